//! The rule editor: a rulestring, a name and the parts of a [`Design`], each of which follows the others.

mod conditions;
mod wide;

use std::sync::LazyLock;

use egui::{ComboBox, DragValue, Ui, vec2};

use super::{form, widgets};
use engine::life::{Family, Grid, Neighborhood, Rule, RuleTable};
use explore::design::{Basis, Design};
use formats::ReadOptions;

/// The width that the form needs.
pub(super) const WIDTH: f32 = 480.0;

const NEIGHBORHOODS: [(Neighborhood, &str); 3] = [
    (Neighborhood::Moore, "All eight"),
    (Neighborhood::Hexagonal, "Hexagonal"),
    (Neighborhood::VonNeumann, "Von Neumann"),
];
const GROUPS: [&str; 5] = ["By count", "By shape", "With more states", "Wide", "Rule tables"];

fn name_of(rule: &Rule) -> Option<&'static str> {
    let plain = rule.clone().with_grid(Grid::Plane);
    NAMED.iter().find(|(_, named)| *named == plain).map(|&(name, _)| name)
}

/// Parsed once, since a name is looked up in every frame.
static NAMED: LazyLock<Vec<(&str, Rule)>> = LazyLock::new(|| Rule::named().collect());

/// A rule's name or else its rulestring, without the grid.
pub(super) fn describe(rule: &Rule) -> String {
    name_of(rule).map_or_else(|| rule.clone().with_grid(Grid::Plane).to_string(), String::from)
}

fn describe_table(table: &RuleTable) -> String {
    let origin = match table.source.as_ref().map(|source| &source.path) {
        None => "It is built in.".to_owned(),
        Some(None) => "It came with the pattern, and is saved with it.".to_owned(),
        Some(Some(path)) => format!("It is read again whenever {} is saved.", path.display()),
    };
    format!("A rule table with {} states. {origin}", u16::from(table.last) + 1)
}

/// The width of each of so many controls that fill the rest of a row.
fn share_of_row(ui: &Ui, count: u8) -> f32 {
    (ui.available_width() + ui.spacing().item_spacing.x) / f32::from(count) - ui.spacing().item_spacing.x
}

fn offer_family(ui: &mut Ui, chosen: &mut Family, offered: Family, name: &str, width: f32) {
    if form::choice(ui, "", name, width, *chosen == offered) {
        *chosen = offered;
    }
}

fn first_with_letters(design: &Design) -> Option<(usize, usize)> {
    let at = design.conditions.as_flattened().iter().position(|condition| condition.is_partial())?;
    Some((at / 9, at % 9))
}

pub(super) struct RuleForm {
    text: String,
    /// The rule as last set with the controls, or as last typed if that was valid.
    design: Design,
    /// What the last change led to.
    rule: Result<Rule, String>,
    /// The highest state that Generations had or would have.
    last_dying: u8,
    /// Birth (0) or survival (1), and the neighbour count, whose shapes are shown.
    focus: (usize, usize),
    wide: wide::WideForm,
    /// Finds the rule that a typed name stands for. Without it, only built-in rules are known.
    finder: Option<ReadOptions>,
    for_game: bool,
}

impl RuleForm {
    pub(super) fn new(rule: &Rule) -> Self {
        let design = Design::of(rule);
        let focus = first_with_letters(&design).unwrap_or((0, 3));
        Self {
            text: rule.to_string(),
            design,
            rule: Ok(rule.clone()),
            last_dying: 2,
            focus,
            wide: wide::WideForm::default(),
            finder: None,
            for_game: false,
        }
    }

    pub(super) fn finding_rules_with(self, options: ReadOptions) -> Self {
        Self { finder: Some(options), ..self }
    }

    /// With controls only for the plain counts that a game takes.
    pub(super) fn for_game(self) -> Self {
        Self { for_game: true, ..self }
    }

    pub(super) fn is_fuzzy(&self) -> bool {
        self.design.conditions.as_flattened().iter().any(|condition| condition.chance.is_fuzzy())
    }

    /// Returns the rule, or what is wrong with it.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Result<Rule, String> {
        let text =
            form::row(ui, "Rulestring", |ui| form::first_field(ui, &mut self.text, ui.available_width()));
        if text.changed() {
            self.read_text();
        }
        let before = self.design.clone();
        let named = form::row(ui, "Name", |ui| self.names(ui));
        let table =
            if let Basis::Fixed(rule) = &self.design.basis { rule.rule_table().cloned() } else { None };
        if !self.for_game && table.is_none() {
            self.states(ui);
            // Teams go only with Life.
            let is_enabled = !self.design.family.is_of_teams();
            ui.add_enabled_ui(is_enabled, |ui| form::row(ui, "Neighbours", |ui| self.neighborhoods(ui)));
        }
        ui.add_space(4.0);
        let mut lists = Ok(());
        match &mut self.design.basis {
            Basis::Conditions => {
                let focus = (!self.for_game).then_some(&mut self.focus);
                let is_enabled = !self.design.family.is_of_teams();
                ui.add_enabled_ui(is_enabled, |ui| conditions::show(ui, &mut self.design, focus));
            }
            Basis::Wide(parts) => lists = self.wide.show(ui, parts),
            Basis::Fixed(_) => table.iter().for_each(|table| form::note(ui, &describe_table(table))),
        }
        // Two lines, whatever it says, so that the controls hold still.
        ui.allocate_ui(vec2(ui.available_width(), 32.0), |ui| {
            ui.set_min_height(32.0);
            form::note(ui, self.hint());
        });
        if named || self.design != before {
            self.read_design();
            ui.ctx().request_repaint();
        }
        lists.and(self.rule.clone())
    }

    fn offers(&self, rule: &Rule) -> bool {
        let is_arena = matches!(rule.grid(), Grid::Plane | Grid::Walled(_) | Grid::Torus(_));
        !self.for_game || rule.goes_by_counts() && rule.clone().with_colors(true).has_colors() && is_arena
    }

    fn read_text(&mut self) {
        self.rule = match &self.finder {
            Some(finder) => finder.find_rule(&self.text).map_err(|error| error.to_string()),
            None => self.text.parse::<Rule>().map_err(|error| error.to_string()),
        };
        if let Some(rule) = self.rule.as_ref().ok().filter(|rule| self.offers(rule)) {
            self.adopt(Design::of(rule));
        }
    }

    fn adopt(&mut self, design: Design) {
        self.focus = first_with_letters(&design).unwrap_or(self.focus);
        self.design = design;
    }

    fn read_design(&mut self) {
        self.rule = self.design.rule();
        if let Ok(rule) = &self.rule {
            self.text = rule.to_string();
        }
    }

    /// Returns whether one was chosen. It keeps the grid.
    fn names(&mut self, ui: &mut Ui) -> bool {
        let current = self.rule.as_ref().ok().and_then(name_of);
        let group_of = |rule: &Rule| match rule {
            _ if rule.rule_table().is_some() => 4,
            _ if rule.wide().is_some() => 3,
            _ if rule.states() > 2 => 2,
            _ => usize::from(!rule.goes_by_counts()),
        };
        // Each line is a heading, or a name with its rule.
        let mut lines = Vec::new();
        for (group, heading) in GROUPS.into_iter().enumerate() {
            let named = NAMED.iter().filter(|(_, rule)| group_of(rule) == group && self.offers(rule));
            // A game gives every rule colours, so it would list Life twice.
            let named = named.filter(|(_, rule)| !(self.for_game && rule.has_colors()));
            if !self.for_game {
                lines.push((heading, None));
            }
            lines.extend(named.map(|(name, rule)| (*name, Some(rule))));
        }
        let mut chosen = None;
        let names = ComboBox::from_id_salt("rule name").width(ui.available_width()).height(440.0);
        names.selected_text(current.unwrap_or("Unnamed")).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.columns(3, |columns| {
                for (ui, lines) in columns.iter_mut().zip(lines.chunks(lines.len().div_ceil(3))) {
                    for &(text, rule) in lines {
                        if rule.is_none() {
                            widgets::list_heading(ui, text);
                        } else if widgets::list_row(ui, text, current == Some(text)).clicked() {
                            chosen = rule;
                        }
                    }
                }
            });
        });
        if let Some(rule) = chosen {
            self.adopt(Design::of(&rule.clone().with_grid(self.design.grid)));
        }
        chosen.is_some()
    }

    fn states(&mut self, ui: &mut Ui) {
        if let Family::Generations { last } = self.design.family {
            self.last_dying = last;
        }
        let generations = Family::Generations { last: self.last_dying };
        let is_wide = matches!(self.design.basis, Basis::Wide(_));
        let family = &mut self.design.family;
        form::row(ui, "States", |ui| {
            let width = share_of_row(ui, 4);
            offer_family(ui, family, Family::Plain, "Two", width);
            ui.add_enabled_ui(!is_wide, |ui| offer_family(ui, family, Family::Colors, "Colours", width));
            offer_family(ui, family, generations, "Generations", width);
            let mut states = u16::from(self.last_dying) + 1;
            ui.spacing_mut().interact_size.x = ui.available_width();
            let number = DragValue::new(&mut states).range(3..=256).speed(0.1).suffix(" states");
            if ui
                .add_enabled(*family == generations, number)
                .on_hover_text("Drag, or click and type.")
                .changed()
            {
                *family = Family::Generations { last: (states - 1) as u8 };
            }
        });
        ui.add_enabled_ui(!is_wide, |ui| {
            form::row(ui, "", |ui| {
                let width = share_of_row(ui, 4);
                offer_family(ui, family, Family::History, "History", width);
                offer_family(ui, family, Family::Super, "Super", width);
                offer_family(ui, family, Family::Investigator, "Investigator", width);
            })
        });
    }

    fn neighborhoods(&mut self, ui: &mut Ui) {
        let width = share_of_row(ui, 4);
        for (neighborhood, name) in NEIGHBORHOODS {
            let is_chosen =
                self.design.basis == Basis::Conditions && self.design.neighborhood == neighborhood;
            if form::choice(ui, "", name, width, is_chosen) {
                self.design.set_neighborhood(neighborhood);
            }
        }
        if form::choice(ui, "", "Wide", width, matches!(self.design.basis, Basis::Wide(_))) {
            self.design.widen();
        }
    }

    fn hint(&self) -> &'static str {
        match &self.design.basis {
            Basis::Wide(parts) if wide::takes_clicks(parts) => {
                return "Type counts and ranges, such as 2,5-7. Click the picture to add or remove a neighbour.";
            }
            Basis::Wide(_) => {
                return "Type counts and ranges, such as 2,5-7. Weights are part of the rulestring.";
            }
            Basis::Fixed(rule) if rule.rule_table().is_some() => {
                return "To use another rule table, type the name of its .rule file, or open that file.";
            }
            _ => {}
        }
        let is_inverted =
            |rule: &&Rule| !self.for_game && rule.table().lives(0) && !rule.births_in_empty_space();
        match self.rule.as_ref().ok().filter(is_inverted) {
            Some(rule) if rule.alternates() => {
                "Under B0 all of empty space is alive in odd generations, so those are shown as negatives."
            }
            Some(_) => "Under this B0 rule empty space stays alive, so the board is shown as a negative.",
            None if self.design.basis != Basis::Conditions => {
                "This rule lists the outcome of every arrangement of cells. Edit it as text, or pick a name to start afresh."
            }
            None if self.design.family.is_of_teams() => {
                "Teams play by the rule of Life. Choose other states to change births and survivals."
            }
            None if self.design.takes_chances() => {
                "By number of live neighbours. Click a bar to switch a count on or off; drag it to a chance in between for a fuzzy rule."
            }
            None => "By number of live neighbours. Click a bar to switch a count on or off.",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(mut form: RuleForm, text: &str) -> RuleForm {
        form.text = text.into();
        form.read_text();
        form
    }

    #[test]
    fn showing_a_rule_of_any_family_leaves_it_alone() {
        let context = egui::Context::default();
        crate::ui::theme::install(&context);
        for text in [
            "B3/S2-i34q",
            "B2/S34H:T0,9",
            "MAPARYXfg/256",
            "QuadLife",
            "LifeHistory",
            "B03(5)/S:T5,5",
            "B2o/S2m34HSuper",
            "R3,C4,S2,5-7,B3,NL:K9*,20",
            "R500,C0,M1,S1..9,B5..9,NC",
            "JvN29",
            "W110",
        ] {
            let rule: Rule = text.parse().unwrap();
            let mut form = RuleForm::new(&rule);
            let _ = context.run(egui::RawInput::default(), |context| {
                egui::CentralPanel::default().show(context, |ui| assert_eq!(form.show(ui), Ok(rule.clone())));
            });
            assert_eq!(form.design.rule(), Ok(rule));
        }
    }

    #[test]
    fn the_controls_of_a_game_keep_to_what_a_game_takes() {
        for text in ["tlife", "B2/S34H", "Star Wars", "LifeHistory", "QuadLife", "B36/S23:T0,9", "nonsense"] {
            let mut form = typed(RuleForm::new(&Rule::LIFE).for_game(), text);
            form.read_design();
            assert_eq!(form.rule, Ok(Rule::LIFE), "{text}");
        }
        assert_eq!(typed(RuleForm::new(&Rule::LIFE), "tlife").design.rule().ok(), "tlife".parse().ok());
    }
}
