//! A rule taken apart into what an editor has controls for.
//!
//! A design remembers what its present choices have no use for, such as counts past 6 under a hexagonal
//! neighbourhood. So it may be no rule at all for a while, and taking a choice back loses nothing.

use engine::life::table::{ALL_ALIVE, CELL};
use engine::life::{self, Chance, Family, Grid, Neighborhood, Rule, Sums, WideParts, WideShape};

/// Birth or survival with one number of live neighbours.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    pub chance: Chance,
    /// A bit for each of [`life::shapes`], and those for which the chance holds.
    all: u16,
    shapes: u16,
}

impl Condition {
    /// Whether each of [`life::shapes`] can lead to life.
    pub fn shapes(self) -> impl ExactSizeIterator<Item = bool> {
        (0..self.all.count_ones()).map(move |at| self.chance != Chance::NEVER && self.shapes >> at & 1 == 1)
    }

    /// Whether it holds for some shapes and not for others.
    pub fn is_partial(self) -> bool {
        self.chance != Chance::NEVER && self.shapes != self.all
    }

    pub fn toggle(&mut self) {
        self.chance = if self.chance == Chance::NEVER { Chance::ALWAYS } else { Chance::NEVER };
    }

    pub fn toggle_shape(&mut self, at: usize) {
        if self.chance == Chance::NEVER {
            self.chance = Chance::ALWAYS;
            self.shapes = 0;
        }
        self.shapes ^= 1 << at;
        if self.shapes == 0 {
            self.chance = Chance::NEVER;
            self.shapes = self.all;
        }
    }

    pub fn take_all_shapes(&mut self) {
        self.shapes = self.all;
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    pub neighborhood: Neighborhood,
    /// Births and then survivals, by count.
    pub conditions: [[Condition; 9]; 2],
    pub family: Family,
    pub grid: Grid,
    /// What stands in place of the neighbourhood and the conditions, if anything does.
    pub basis: Basis,
}

/// Where a design's births and survivals come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Basis {
    /// Its neighbourhood and its conditions.
    Conditions,
    Wide(WideParts),
    /// A rule that has no controls: `MAP`, Wolfram's, or a rule table.
    Fixed(Rule),
}

impl Design {
    pub fn of(rule: &Rule) -> Self {
        let basis = match rule.wide() {
            Some(wide) => Basis::Wide(wide.parts().clone()),
            None if rule.is_isotropic() => Basis::Conditions,
            None => Basis::Fixed(rule.clone().plain()),
        };
        let (family, grid) = (rule.family(), rule.grid());
        // Leaving a wide rule leads to Life.
        let rule = if rule.wide().is_some() { Rule::LIFE } else { rule.clone() };
        let (table, neighborhood) = (rule.table(), rule.neighborhood());
        let has_letters = neighborhood != Neighborhood::VonNeumann && !rule.goes_by_counts();
        let half = |chances: [Chance; 9], cell: usize| {
            std::array::from_fn(|count| {
                let listed = life::shapes(neighborhood, count);
                let all = (1 << listed.len()) - 1;
                let lives = listed.iter().map(|(_, cells)| has_letters && table.lives(cells | cell));
                match lives.rfold(0, |shapes, lives| shapes << 1 | u16::from(lives)) {
                    0 => Condition { chance: chances[count], all, shapes: all },
                    shapes => Condition { chance: Chance::ALWAYS, all, shapes },
                }
            })
        };
        Self {
            neighborhood,
            conditions: [half(rule.birth(), 0), half(rule.survival(), CELL)],
            family,
            grid,
            basis,
        }
    }

    /// Changes to one of the nearest neighbourhoods. Another one has other letters, so they are dropped.
    pub fn set_neighborhood(&mut self, neighborhood: Neighborhood) {
        self.basis = Basis::Conditions;
        if neighborhood != self.neighborhood {
            self.neighborhood = neighborhood;
            for (at, condition) in self.conditions.as_flattened_mut().iter_mut().enumerate() {
                condition.all = (1 << life::shapes(neighborhood, at % 9).len()) - 1;
                condition.take_all_shapes();
            }
        }
    }

    /// Changes to a wide rule, unless it is one. It starts with a range of 2 and lively counts.
    pub fn widen(&mut self) {
        if self.family.dying_states() == 0 {
            self.family = Family::Plain;
        }
        if !matches!(self.basis, Basis::Wide(_)) {
            let [birth, survival] = [7..=8, 6..=9].map(|counts| Sums::from_iter([counts]));
            let shape = WideShape::Moore;
            self.basis = Basis::Wide(WideParts { range: 2, shape, counts_middle: None, birth, survival });
        }
    }

    /// The highest count.
    pub fn neighbors(&self) -> usize {
        self.neighborhood.count(ALL_ALIVE)
    }

    /// Whether counts can be told apart by shape.
    pub fn has_letters(&self) -> bool {
        self.neighborhood != Neighborhood::VonNeumann && self.basis == Basis::Conditions
    }

    /// Whether a chance between never and always would make a rule.
    pub fn takes_chances(&self) -> bool {
        self.has_letters()
            && self.neighborhood == Neighborhood::Moore
            && [Family::Plain, Family::Colors].contains(&self.family)
            && !self.conditions.as_flattened().iter().any(|condition| condition.is_partial())
    }

    /// The rule, or why the choices do not go together.
    pub fn rule(&self) -> Result<Rule, String> {
        let plain = match &self.basis {
            Basis::Conditions => self.rulestring().parse::<Rule>().map_err(|error| error.to_string())?,
            Basis::Wide(parts) => Rule::of_wide(parts.clone(), u16::from(self.family.dying_states()) + 2)?,
            Basis::Fixed(rule) => rule.clone(),
        };
        Ok(plain.in_family(self.family)?.with_grid(self.grid))
    }

    fn rulestring(&self) -> String {
        let spell = |(count, condition): (usize, &Condition)| {
            let shapes = life::shapes(self.neighborhood, count).into_iter().zip(condition.shapes());
            let shapes = shapes.filter(|&(_, on)| on && self.has_letters() && condition.is_partial());
            let letters: String = shapes.filter_map(|((letter, _), _)| letter).collect();
            match condition.chance {
                Chance::NEVER => String::new(),
                Chance::ALWAYS => format!("{count}{letters}"),
                chance => format!("{count}{letters}({})", chance.percent()),
            }
        };
        let spell_all =
            |half: [Condition; 9]| half[..=self.neighbors()].iter().enumerate().map(spell).collect();
        let [birth, survival]: [String; 2] = self.conditions.map(spell_all);
        format!("B{birth}/S{survival}{}", life::suffix(self.neighborhood))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn design(text: &str) -> Design {
        Design::of(&text.parse().unwrap())
    }

    fn rules() -> impl Iterator<Item = Rule> {
        let others =
            ["B3(90)/S23Colors:T9,8", "B2/S34H", "B2/S013V:P0,7", "34/2/256H", "2-a/2ce/5", "B017/S01"];
        let others = others.into_iter().chain([
            "MAPARYXfg",
            "MAPARY/fg/4",
            "B3-q/S234yHistory:T5,0",
            "B2o/S2m34HSuper:K9*,8",
            "W110",
            "R2,C5,S3-4,B5,NX",
        ]);
        Rule::named().map(|(_, rule)| rule).chain(others.map(|text| text.parse().unwrap()))
    }

    #[test]
    fn an_edit_that_is_taken_back_leaves_a_rule_of_any_family_as_it_was() {
        for rule in rules() {
            let start = Design::of(&rule);
            assert_eq!(start.rule().as_ref(), Ok(&rule));
            for (half, count) in [(0, 2), (0, 3), (1, 0), (1, 2), (1, 4)] {
                let (mut design, before) = (start.clone(), start.conditions[half][count]);
                for at in 0..before.shapes().len() {
                    (0..2).for_each(|_| design.conditions[half][count].toggle_shape(at));
                }
                if !before.chance.is_fuzzy() {
                    (0..2).for_each(|_| design.conditions[half][count].toggle());
                }
                assert_eq!(design.rule().as_ref(), Ok(&rule));
            }
        }
    }

    #[test]
    fn each_choice_changes_only_its_own_part() {
        let mut design = design("Life:T8,0");
        let mut after = |edit: &dyn Fn(&mut Design)| {
            edit(&mut design);
            design.rule().map_or_else(|problem| problem, |rule| rule.to_string())
        };
        assert_eq!(after(&|design| design.conditions[1][2].toggle_shape(3)), "B3/S2-i3:T8,0");
        assert_eq!(after(&|design| design.conditions[1][4].toggle_shape(7)), "B3/S2-i34q:T8,0");
        assert_eq!(after(&|design| design.conditions[0][8].toggle()), "B38/S2-i34q:T8,0");
        assert_eq!(after(&|design| design.set_neighborhood(Neighborhood::Hexagonal)), "B3/S234H:T8,0");
        assert_eq!(after(&|design| design.family = Family::Generations { last: 4 }), "234/3/5H:T8,0");
        assert_eq!(after(&|design| design.conditions[0][2].toggle_shape(0)), "234/2m3/5H:T8,0");
        assert_eq!(after(&|design| design.widen()), "R2,C5,S6-9,B7-8:T8,0");
        assert_eq!(after(&|design| design.set_neighborhood(Neighborhood::Moore)), "234/238/5:T8,0");
        assert!(after(&|design| design.conditions[0][0].toggle()).contains("B0"));
        assert_eq!(after(&|design| design.family = Family::Plain), "B0238/S234:T8,0");
    }

    #[test]
    fn a_map_keeps_its_table_in_another_family() {
        let design = Design { family: Family::Generations { last: 3 }, ..design("MAPARYXfg") };
        assert_eq!(design.rule().unwrap().to_string(), "MAPARYXfg/4");
    }
}
