//! Harvesting the seeds that a build lacks. A block grows a harvested cell back at once, so one gives any number.

use super::flight::squares;
use game::blueprint::{Reason, Step, Walk, distance};
use game::{Action, Area, Game, Rules, Seat, Square};

/// How far from the generator a block is looked for. Home counts at any distance.
const REACH: u32 = 100;

pub struct Harvest {
    walk: Walk,
    /// The store that it fills up to.
    wanted: u32,
}

impl Harvest {
    /// None if the seat has that many seeds already, or cannot harvest them.
    pub fn up_to(wanted: u32, game: &Game, seat: Seat) -> Option<Self> {
        let settings = game.settings();
        if wanted <= game.available_seeds(seat)
            || wanted > settings.max_seeds
            || settings.rules == Rules::Extermination
        {
            return None;
        }
        let here = game.players()[seat.index()].position;
        let nearby = game.board().cropped(&Area::new(here, 1, 1).grown(REACH).rect()).ok()?;
        let corners =
            squares(&nearby).unwrap_or_default().into_iter().chain(game.level().home.map(|home| home.corner));
        let is_own_block = |block: &Area| {
            block.squares().all(|square| game.cell(square) == game.color(seat))
                && game.board().counts_in(&block.grown(2).rect()).total() == 4u8.into()
        };
        let blocks = corners.map(|corner| Area::new(corner, 2, 2)).filter(is_own_block);
        let nearest =
            blocks.flat_map(Area::squares).min_by_key(|&at| distance(settings.arena(), here, at))?;
        Some(Self { walk: Walk::new(nearest), wanted })
    }

    /// The square that is harvested.
    pub fn square(&self) -> Square {
        self.walk.goal()
    }

    pub fn next(&mut self, game: &Game, seat: Seat) -> Step {
        if game.available_seeds(seat) >= self.wanted {
            return Step::Done;
        }
        match self.walk.next(game, seat) {
            Step::Done if game.cell(self.square()) == game.color(seat) => Step::Act(Action::Harvest),
            Step::Done => Step::Stopped(Reason::TooFewSeeds),
            step => step,
        }
    }
}
