//! The board that soups and objects run on: a [`SmallBoard`] where the rule allows one, and otherwise a universe.

use std::num::NonZeroUsize;

use engine::life::{Point, Rule, State};
use engine::{Blend, Canvas, Error, Instructions, Pattern, Place, SmallBoard, Store, Universe};

use crate::Settings;

/// The generations that a soup advances at a time.
pub(crate) const STEP: usize = SmallBoard::STEP;

/// The methods are those of [`SmallBoard`].
pub(crate) trait Board {
    fn load(&mut self, cells: &[Place], generation: usize) -> Result<(), Error>;
    fn advance(&mut self, generations: usize) -> Result<(), Error>;
    fn advance_with_trail(&mut self) -> Result<(), Error>;
    fn population(&self) -> u32;
    fn cells(&self) -> Result<Vec<Place>, Error>;
    fn take_trail(&mut self) -> Result<Vec<Place>, Error>;
}

/// The fastest board for a rule.
pub(crate) fn for_rule(rule: &Rule) -> Result<Box<dyn Board>, Error> {
    Ok(match SmallBoard::new(rule, Instructions::Best) {
        Some(board) => Box::new(board),
        None => Box::new(UniverseBoard::new(rule)?),
    })
}

impl Board for SmallBoard {
    fn load(&mut self, cells: &[Place], generation: usize) -> Result<(), Error> {
        SmallBoard::load(self, cells, generation);
        Ok(())
    }

    fn advance(&mut self, generations: usize) -> Result<(), Error> {
        SmallBoard::advance(self, generations);
        Ok(())
    }

    fn advance_with_trail(&mut self) -> Result<(), Error> {
        SmallBoard::advance_with_trail(self);
        Ok(())
    }

    fn population(&self) -> u32 {
        SmallBoard::population(self)
    }

    fn cells(&self) -> Result<Vec<Place>, Error> {
        Ok(SmallBoard::cells(self))
    }

    fn take_trail(&mut self) -> Result<Vec<Place>, Error> {
        Ok(SmallBoard::take_trail(self))
    }
}

pub(crate) struct UniverseBoard {
    universe: Universe,
    trail: Pattern,
}

impl UniverseBoard {
    pub fn new(rule: &Rule) -> Result<Self, Error> {
        /// A store of its own spares each thread from waiting for the others.
        const BUDGET: usize = 64 << 20;
        let trail = Store::new(BUDGET).empty();
        let mut universe = Universe::new(trail.clone(), rule.clone())?;
        universe.set_threads(NonZeroUsize::MIN);
        Ok(Self { universe, trail })
    }
}

impl Board for UniverseBoard {
    fn load(&mut self, cells: &[Place], generation: usize) -> Result<(), Error> {
        self.trail = self.trail.store().empty();
        self.universe.set_pattern(draw(self.trail.store(), cells)?)?;
        self.universe.set_generation((generation as u64).into());
        Ok(())
    }

    fn advance(&mut self, generations: usize) -> Result<(), Error> {
        // Under a large range, a few generations could add millions of cells. A caller gives up long before that.
        for _ in 0..generations {
            if self.population() > 2 * Settings::MAX_POPULATION {
                break;
            }
            self.universe.advance(1u64.into())?;
        }
        Ok(())
    }

    fn advance_with_trail(&mut self) -> Result<(), Error> {
        for _ in 0..STEP {
            self.trail = self.trail.combined(self.universe.pattern(), Blend::Or)?;
            self.advance(1)?;
        }
        Ok(())
    }

    fn population(&self) -> u32 {
        u32::try_from(self.universe.population()).unwrap_or(u32::MAX)
    }

    fn cells(&self) -> Result<Vec<Place>, Error> {
        list(self.universe.pattern())
    }

    fn take_trail(&mut self) -> Result<Vec<Place>, Error> {
        let empty = self.trail.store().empty();
        list(&std::mem::replace(&mut self.trail, empty))
    }
}

pub(crate) fn draw(store: &Store, cells: &[Place]) -> Result<Pattern, Error> {
    let mut canvas = Canvas::new(store.empty(), Point::default());
    cells.iter().try_for_each(|cell| canvas.run(cell.x.into(), cell.y.into(), 1, State::ALIVE))?;
    canvas.finish()
}

/// A pattern's cells, in order.
pub(crate) fn list(pattern: &Pattern) -> Result<Vec<Place>, Error> {
    let corner = pattern.bounds().map(|bounds| bounds.corner).unwrap_or_default();
    let (Ok(left), Ok(top)) = (i32::try_from(corner.x), i32::try_from(corner.y)) else {
        return Err(Error::TooLarge);
    };
    let mut cells = Vec::new();
    for run in pattern.runs()? {
        let y = top + run.y as i32;
        cells.extend((run.x..run.x + run.length).map(|x| Place { y, x: left + x as i32 }));
    }
    Ok(cells)
}
