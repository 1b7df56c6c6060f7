//! The patterns that fill a stronghold. All of it is stable, so that none of it dies unaided.

use crate::modes::scatter;
use crate::random::GameRng;
use crate::shapes::Shape;
use crate::{Area, Error, Square};
use engine::life::{Rule, State};
use engine::{Pattern, Store, Universe};

/// The block twice, the beehive both ways, the boat, the tub and the loaf.
const STILL_LIFES: [&str; 7] = [
    "OO OO",
    "OO OO",
    ".OO. O..O .OO.",
    ".O. O.O O.O .O.",
    "OO. O.O .O.",
    ".O. O.O .O.",
    ".OO. O..O .O.O ..O.",
];
/// The side of the plot that one still life stands in, with two empty squares to the next at least.
const PLOT: u32 = 8;
/// How many soups are tried. About one in five will do.
const MAX_TRIES: u32 = 100;

/// A still life in every plot.
pub(super) fn still_lifes(store: &Store, garden: Area, rng: &mut GameRng) -> Result<Pattern, Error> {
    drawn(store, plots(garden).flat_map(|plot| still_life(plot, rng)))
}

/// A block on the heart (a fortress's zone), and a still life in half of the plots that are clear of it.
pub(in crate::modes) fn around_heart(
    store: &Store,
    garden: Area,
    heart: Area,
    rng: &mut GameRng,
) -> Result<Pattern, Error> {
    let mut cells: Vec<Square> = heart.squares().collect();
    for plot in plots(garden) {
        let plant = still_life(plot, rng);
        if rng.one_in(2) && !plant.iter().any(|&square| heart.grown(2).contains(square)) {
            cells.extend(plant);
        }
    }
    drawn(store, cells)
}

/// What a soup leaves in the garden, if that is of a fair size and only blinks.
pub(super) fn settled_soup(store: &Store, garden: Area, rng: &mut GameRng) -> Result<Pattern, Error> {
    for _ in 0..MAX_TRIES {
        let mut soup = Universe::new(scatter(store, garden, rng, |_| State::ALIVE)?, Rule::LIFE)?;
        soup.advance(512.into())?;
        let ash = soup.pattern().cropped(&garden.rect())?;
        soup.set_pattern(ash.clone())?;
        soup.advance(2.into())?;
        if *soup.pattern() == ash && (28u8.into()..=44u8.into()).contains(&ash.population()) {
            return Ok(ash);
        }
    }
    still_lifes(store, garden, rng)
}

fn plots(garden: Area) -> impl Iterator<Item = Square> {
    let plots = Area::new(Square::default(), garden.width / PLOT, garden.height / PLOT).squares();
    plots.map(move |plot| garden.corner.offset(plot.x * i64::from(PLOT), plot.y * i64::from(PLOT)))
}

fn still_life(plot: Square, rng: &mut GameRng) -> Vec<Square> {
    let shape = Shape(STILL_LIFES[rng.below(STILL_LIFES.len() as u32) as usize], 0, 0);
    let corner = plot.offset((1 + rng.below(3)).into(), (1 + rng.below(3)).into());
    shape.cells().map(|(x, y)| corner.offset(x, y)).collect()
}

fn drawn(store: &Store, cells: impl IntoIterator<Item = Square>) -> Result<Pattern, Error> {
    Ok(store.empty().with_cells(cells.into_iter().map(|square| (square.point(), State::ALIVE)))?)
}
