//! Random fills that a seed reproduces.
//!
//! A cell is a hash of the seed and of its place in the area, or of the first place that the symmetry
//! takes it to. People trade seeds, so the hash never changes.

use engine::life::{Chance, Family, Point, Rect, Size, State, Transform};
use engine::{Canvas, Error, Pattern, mix};

/// The transforms that leave a soup as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    None,
    Mirror,
    TwoMirrors,
    Diagonal,
    HalfTurn,
    QuarterTurn,
    Full,
}

impl Symmetry {
    pub const NAMED: [(Self, &str); 7] = [
        (Self::None, "None"),
        (Self::Mirror, "Mirror"),
        (Self::TwoMirrors, "Two mirrors"),
        (Self::Diagonal, "Diagonal"),
        (Self::HalfTurn, "Half turn"),
        (Self::QuarterTurn, "Quarter turn"),
        (Self::Full, "Eightfold"),
    ];

    fn group(self) -> &'static [Transform] {
        use Transform::{FlipX, FlipY, Identity, RotateHalf, RotateLeft, RotateRight, Transpose};
        match self {
            Self::None => &[Identity],
            Self::Mirror => &[Identity, FlipX],
            Self::TwoMirrors => &[Identity, FlipX, FlipY, RotateHalf],
            Self::Diagonal => &[Identity, Transpose],
            Self::HalfTurn => &[Identity, RotateHalf],
            Self::QuarterTurn => &[Identity, RotateRight, RotateHalf, RotateLeft],
            Self::Full => &Transform::ALL,
        }
    }

    /// Whether it exchanges the axes, and so fills only a square.
    pub fn needs_square(self) -> bool {
        self.group().iter().any(|transform| transform.parts().0)
    }
}

/// A recipe for random cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Soup {
    pub density: Chance,
    pub seed: u64,
    pub symmetry: Symmetry,
    /// How many of the six colours to use. With none, cells are colourless. Other families ignore it.
    pub colors: u8,
}

impl Soup {
    /// The most cells that one fill may cover. Nothing can interrupt a fill, so it must be short.
    pub const MAX_CELLS: u64 = 1 << 24;

    /// A pattern with a rectangle replaced by the soup. A symmetry that needs a square gets the largest
    /// one in the middle, and the rest is cleared.
    pub fn fill(&self, base: &Pattern, corner: &Point, size: Size, family: Family) -> Result<Pattern, Error> {
        let [full_width, full_height] = [size.width(), size.height()].map(i64::from);
        if full_width * full_height > Self::MAX_CELLS as i64 {
            return Err(Error::TooLarge);
        }
        let side = if self.symmetry.needs_square() { full_width.min(full_height) } else { i64::MAX };
        let (width, height) = (full_width.min(side), full_height.min(side));
        let cleared = base.filled(&Rect::new(corner.clone(), size.width(), size.height()), State::DEAD)?;
        let mut canvas =
            Canvas::new(cleared, corner + &Point::new((full_width - width) / 2, (full_height - height) / 2));
        let group: Vec<_> = self.symmetry.group().iter().map(|transform| transform.parts()).collect();
        let key = mix(self.seed, 0);
        let live_states = self.live_states(family);
        for y in 0..height {
            for x in 0..width {
                let places = group.iter().map(|&(swap, flip_x, flip_y)| {
                    let (x, y) = if swap { (y, x) } else { (x, y) };
                    let x = if flip_x { width - 1 - x } else { x };
                    let y = if flip_y { height - 1 - y } else { y };
                    (y << 32 | x) as u64
                });
                let state = self.state(mix(key ^ places.fold(u64::MAX, u64::min), 0), &live_states);
                if state.is_alive() {
                    canvas.run(x, y, 1, state)?;
                }
            }
        }
        canvas.finish()
    }

    /// The states that live cells are drawn from, with equal chances.
    fn live_states(&self, family: Family) -> Vec<State> {
        match self.colors {
            _ if family.is_of_teams() => family.states().collect(),
            colors @ 1.. if family == Family::Colors => family.states().skip(1).take(colors.into()).collect(),
            _ => vec![State::ALIVE],
        }
    }

    fn state(&self, hash: u64, live_states: &[State]) -> State {
        let below = |bits: u64, limit: u8| (((bits & 0xffff_ffff) * u64::from(limit)) >> 32) as u8;
        let lives = below(hash, 100) < self.density.percent();
        if lives { live_states[usize::from(below(hash >> 32, live_states.len() as u8))] } else { State::DEAD }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Store;

    fn filled(soup: Soup, width: u32, height: u32) -> Pattern {
        let corner = Point::new(-i64::from(width / 2), -i64::from(height / 2));
        soup.fill(&Store::default().empty(), &corner, Size::new(width, height).unwrap(), Family::Colors)
            .unwrap()
    }

    fn soup(percent: u8) -> Soup {
        Soup { density: Chance::new(percent).unwrap(), seed: 1, symmetry: Symmetry::None, colors: 0 }
    }

    #[test]
    fn the_density_is_met_and_colors_share_it_evenly() {
        assert!(filled(soup(0), 100, 100).is_empty());
        assert_eq!(filled(soup(100), 100, 70).population(), 7000u32.into());
        let counts = filled(Soup { colors: 3, ..soup(30) }, 200, 200).counts();
        let counts = State::LIVE.map(|state| u32::try_from(&counts[state]).unwrap());
        assert!(counts[1..4].iter().all(|count| count.abs_diff(4000) < 250), "{counts:?}");
        assert_eq!([counts[0], counts[4], counts[5], counts[6]], [0; 4]);
    }

    #[test]
    fn teams_share_a_soup_and_other_families_get_live_cells() {
        for (rule, states) in [("QuadLife", 4), ("Immigration", 2), ("LifeHistory", 1), ("345/2/4", 1)] {
            let family = rule.parse::<engine::life::Rule>().unwrap().family();
            let size = Size::new(30, 30).unwrap();
            let empty = Store::default().empty();
            let cells = Soup { colors: 3, ..soup(50) }.fill(&empty, &Point::default(), size, family);
            let counts = cells.unwrap().counts();
            assert!(counts.iter().map(|(state, _)| state.number()).eq(1..=states), "{rule}");
        }
    }

    #[test]
    fn the_seed_alone_decides_the_cells() {
        assert_eq!(filled(soup(50), 16, 16), filled(soup(50), 16, 16));
        assert_ne!(filled(soup(50), 16, 16), filled(Soup { seed: 2, ..soup(50) }, 16, 16));
    }

    #[test]
    fn a_soup_has_its_symmetries_and_no_others() {
        for (symmetry, name) in Symmetry::NAMED {
            let cells = filled(Soup { symmetry, colors: 6, ..soup(50) }, 41, 31);
            for transform in Transform::ALL {
                let unchanged = cells.transformed(transform).unwrap() == cells;
                assert_eq!(unchanged, symmetry.group().contains(&transform), "{name}, {transform:?}");
            }
        }
    }
}
