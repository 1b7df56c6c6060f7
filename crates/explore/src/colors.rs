//! What each state looks like, by its role in the rule's family.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::picture::{Inks, premultiplied};
use engine::life::{Count, Family, Rect, Rgb, Role, Rule, State};
use engine::{Pattern, Raster, Viewport};

/// The sRGB colours of cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellColors {
    rule: Rule,
    /// In the order of [`State::LIVE`]. The six hues follow Okabe and Ito's palette for colour-blind
    /// readers, with their lightness moved to suit each background.
    states: [u32; 7],
    /// From newborn to old. Lightness runs one way along it, so it reads without its hues.
    ages: [u32; 4],
    /// From just past life to almost gone.
    dying: [u32; 4],
    /// A live cell among trails and marks. It is green in other programs too, and people's comments
    /// name the states by their colours.
    unmarked: u32,
    trail: u32,
    mark: u32,
    boundary: u32,
    /// The colours that the user has given to states. That of state 0 is the board's.
    chosen: Option<Arc<BTreeMap<State, Rgb>>>,
}

impl CellColors {
    pub const ON_DARK: Self = Self {
        rule: Rule::HACK_OF_LIFE,
        states: [0xE8ECF2, 0xF2622E, 0xF4E04D, 0x1FBF8F, 0x86D5FA, 0x3F78F2, 0xE283BC],
        ages: [0xFFF0A0, 0x7FDDA4, 0x35A9C4, 0x4F63C8],
        dying: [0x4FB0E0, 0x3A66D0, 0x4C3596, 0x271B44],
        unmarked: 0x4FE08A,
        trail: 0x1A2A66,
        mark: 0xA82F35,
        boundary: 0x687080,
        chosen: None,
    };
    pub const ON_LIGHT: Self = Self {
        rule: Rule::HACK_OF_LIFE,
        states: [0x1B2230, 0xC8400A, 0xDBAA00, 0x008F68, 0x45AEE6, 0x1B47B8, 0xC9629F],
        ages: [0xF0962A, 0xD2504E, 0x86338C, 0x252A66],
        dying: [0x3576D4, 0x6FA6E6, 0xB4BDF0, 0xE6E0F6],
        unmarked: 0x087F42,
        trail: 0xCBDAF8,
        mark: 0xF08F86,
        boundary: 0x9CA3AE,
        chosen: None,
    };
    /// Cells this old look like all older ones.
    pub(crate) const OLD: f32 = 64.0;
    /// Up to this scale a live cell shows in front of the trail that shares its pixel. That takes a pass
    /// over all that is in view, which further out can be a whole vast pattern.
    const MAX_LIVE_FIRST_SCALE: u32 = 4;

    /// The same for the states of another rule. At first they are those of the game.
    pub fn under(&self, rule: &Rule) -> Self {
        let base = match self.clone().with_rule(rule).background() {
            Some(background) if is_light(background) => Self::ON_LIGHT,
            Some(_) => Self::ON_DARK,
            None => self.clone(),
        };
        Self { chosen: self.chosen.clone(), ..base.with_rule(rule) }
    }

    /// The same, with the colours that the user has chosen for some states.
    pub fn with_chosen(self, chosen: BTreeMap<State, Rgb>) -> Self {
        let rule = self.rule.clone();
        Self { chosen: (!chosen.is_empty()).then(|| Arc::new(chosen)), ..self }.under(&rule)
    }

    fn chosen_color(&self, state: State) -> Option<Rgb> {
        self.chosen.as_ref()?.get(&state).copied()
    }

    fn with_rule(self, rule: &Rule) -> Self {
        Self { rule: rule.clone(), ..self }
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    fn family(&self) -> Family {
        self.rule.family()
    }

    fn own_color(&self, state: State) -> Option<Rgb> {
        self.chosen_color(state)
            .or_else(|| *self.rule.appearance()?.colors.get(usize::from(state.number()))?)
    }

    /// The colour of the board, if the user has chosen one, or the rule has colours of its own. Those may not show on any other.
    pub fn background(&self) -> Option<Rgb> {
        let has_colors = self.rule.appearance().is_some_and(|own| own.colors.iter().any(Option::is_some));
        self.own_color(State::DEAD).or(has_colors.then_some(DARK_BOARD))
    }

    /// The colour of any state but 0.
    pub fn rgb(&self, state: State) -> Option<[u8; 3]> {
        if let (true, Some(own)) = (state.is_alive(), self.own_color(state)) {
            return Some(own);
        }
        let hue = |state: State| self.states[usize::from(state.number() - 1)];
        Some(channels(match self.family().role(state) {
            Role::Dead => return None,
            Role::Alive if self.family().keeps_notes() => self.unmarked,
            Role::Alive | Role::MarkedAlive => hue(State::ALIVE),
            Role::Colored(color) => hue(color),
            Role::Dying { age, ages } => {
                return Some(gradient(self.dying, (f32::from(age) - 0.75) / f32::from(ages)));
            }
            Role::Trail => self.trail,
            Role::MarkedDead => self.mark,
            Role::Start => hue(State::YELLOW),
            Role::Boundary | Role::Fixed => self.boundary,
            Role::Numbered if state <= State::MAGENTA => hue(state),
            Role::Numbered => {
                // Steps of the golden ratio keep states with near numbers apart.
                let along = (f32::from(state.number()) * 0.618_034).fract() * 6.0;
                let [from, to] = [0, 1].map(|next| channels(self.states[1 + (along as usize + next) % 6]));
                return Some(mix(
                    mix(from, to, along.fract()),
                    [0x80; 3],
                    f32::from(state.number() % 3) / 5.0,
                ));
            }
        }))
    }

    /// The colour of each state, from 1.
    pub fn all(&self) -> Vec<[u8; 3]> {
        self.family().states().filter_map(|state| self.rgb(state)).collect()
    }

    /// The same, with another colour for cells that have none of their own.
    pub fn with_plain(mut self, [red, green, blue]: [u8; 3]) -> Self {
        let plain = if self.family().keeps_notes() { &mut self.unmarked } else { &mut self.states[0] };
        *plain = u32::from_be_bytes([0, red, green, blue]);
        if let Some(chosen) = &mut self.chosen {
            Arc::make_mut(chosen).remove(&State::ALIVE);
        }
        self
    }

    /// The same, with each live state in the colour of another.
    pub fn rearranged(&self, shown_as: impl Fn(State) -> State) -> Self {
        let states = State::LIVE.map(|state| self.states[usize::from(shown_as(state).number().max(1) - 1)]);
        Self { states, ..self.clone() }
    }

    /// Whether ages can be told: they cannot where a cell stays in sight after its death.
    pub fn shows_ages(&self) -> bool {
        self.family().all_live()
    }

    /// Premultiplied RGBA for a raster that holds ages in place of densities. A cell with a colour of its
    /// own keeps it, and fades.
    pub fn by_age(&self) -> Inks<[u8; 4]> {
        Inks::new([0; 4], self.family().last(), |state, age| {
            let oldness = f32::from(age).log(Self::OLD).min(1.0);
            match self.family().role(state) {
                Role::Alive => premultiplied(gradient(self.ages, oldness), 1.0),
                _ => premultiplied(self.rgb(state).unwrap_or_default(), 1.0 - 0.5 * oldness),
            }
        })
    }

    /// The raster to show in these colours.
    pub fn raster(&self, pattern: &Pattern, viewport: &Viewport) -> Raster {
        let mut raster = pattern.raster(viewport);
        if !self.family().keeps_notes() || !(1..=Self::MAX_LIVE_FIRST_SCALE).contains(&viewport.scale) {
            return raster;
        }
        let cells = |pixels: u32| Count::from(pixels) << viewport.scale as usize;
        let area = Rect::new(raster.viewport.corner.clone(), cells(viewport.width), cells(viewport.height));
        let live_only = |state| if self.family().role(state).lives() { state } else { State::DEAD };
        // In a store too full for this, the trail hides the cells.
        if let Ok(live) = pattern.cropped(&area).and_then(|seen| seen.recolored(live_only)) {
            let front = raster.pixels.iter_mut().zip(live.raster(viewport).pixels);
            front.filter(|(_, live)| live.density > 0).for_each(|(pixel, live)| pixel.state = live.state);
        }
        raster
    }
}

/// The board of the dark theme.
pub(crate) const DARK_BOARD: Rgb = [0x0B, 0x0D, 0x12];

pub(crate) fn is_light([red, green, blue]: Rgb) -> bool {
    3 * u32::from(red) + 6 * u32::from(green) + u32::from(blue) > 1280
}

/// The colour at a share of the way from one to another.
pub(crate) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|at| (f32::from(from[at]) + (f32::from(to[at]) - f32::from(from[at])) * share) as u8)
}

fn channels(color: u32) -> [u8; 3] {
    let [_, rgb @ ..] = color.to_be_bytes();
    rgb
}

/// The colour at a share of the way through four.
fn gradient(stops: [u32; 4], share: f32) -> [u8; 3] {
    let stop = ((share * 3.0) as usize).min(2);
    mix(channels(stops[stop]), channels(stops[stop + 1]), share * 3.0 - stop as f32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Store;
    use engine::life::Point;

    /// For each state from 1, how far its lightness is from the board's.
    fn strengths(rule: &str) -> [Vec<f32>; 2] {
        let lightness = |[r, g, b]: [u8; 3]| 0.3 * f32::from(r) + 0.59 * f32::from(g) + 0.11 * f32::from(b);
        [(CellColors::ON_DARK, 13.0), (CellColors::ON_LIGHT, 253.0)].map(|(colors, board)| {
            colors
                .under(&rule.parse().unwrap())
                .all()
                .into_iter()
                .map(|rgb| (lightness(rgb) - board).abs())
                .collect()
        })
    }

    #[test]
    fn dying_cells_fade_with_age_and_stay_in_sight() {
        for strengths in ["/2/3", "345/2/4", "2/13/21", "23/3/256"].into_iter().flat_map(strengths) {
            assert!(strengths[0] > strengths[1] + 50.0 && strengths[strengths.len() - 1] > 15.0);
            assert!(strengths.windows(2).all(|pair| pair[0] + 1.0 > pair[1]), "{strengths:?}");
        }
    }

    #[test]
    fn live_cells_stand_out_from_the_trail() {
        for strengths in strengths("LifeHistory") {
            assert!([0, 2, 4].iter().all(|&live| strengths[live] > 2.0 * strengths[1]), "{strengths:?}");
        }
    }

    #[test]
    fn no_two_states_of_a_small_family_look_alike() {
        for rule in [
            "HackOfLife",
            "LifeHistory",
            "QuadLife",
            "Immigration",
            "2/13/21",
            "LifeSuper",
            "LifeInvestigator",
            "Nobili32",
        ] {
            for colors in [CellColors::ON_DARK, CellColors::ON_LIGHT] {
                let all = colors.under(&rule.parse().unwrap()).all();
                assert!((0..all.len()).all(|at| !all[..at].contains(&all[at])), "{rule}");
            }
        }
    }

    #[test]
    fn a_live_cell_shows_in_front_of_the_trail_in_its_pixel() {
        let trail = Store::default().empty().filled(&Rect::new(Point::default(), 64u8, 64u8), 2.into());
        let pattern = trail.unwrap().with_cells([(Point::new(20, 20), State::ALIVE)]).unwrap();
        let viewport = Viewport { corner: Point::default(), scale: 3, width: 9, height: 9 };
        let raster = CellColors::ON_DARK.under(&"LifeHistory".parse().unwrap()).raster(&pattern, &viewport);
        assert_eq!(raster.pixels.iter().filter(|pixel| pixel.state == State::ALIVE).count(), 1);
    }
}
