//! What a paste will do, found by running the board with it and without it.

use super::{PasteMode, PastedCells};
use engine::life::{Count, Family, Grid, Point, Rect};
use engine::{Blend, Control, Error, Pattern, Universe};

/// Only live cells count here, so that trails and colours hide nothing.
#[derive(Clone)]
pub struct Forecast {
    /// Every cell that the paste makes a difference to on the way.
    pub envelope: Pattern,
    /// The cells that live at the end only with the paste, and those that live only without it.
    pub gained: Pattern,
    pub lost: Pattern,
    /// The numbers of those.
    pub counts: [Count; 2],
}

impl Forecast {
    pub const MAX_GENERATIONS: u32 = 10_000;

    /// Looks some generations past a paste with its top-left at `corner`.
    pub async fn of(
        board: &Universe,
        pasted: &PastedCells,
        corner: &Point,
        mode: PasteMode,
        generations: u32,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut with = board.clone();
        pasted.paste(&mut with, corner, mode)?;
        let mut without = board.clone();
        without.set_rule(with.rule().clone())?;
        if with.rule().grid() == Grid::Plane {
            // Nothing from further away can meet anything that the paste affects.
            let margin = 2 * (u64::from(generations) + 1) * u64::from(with.rule().reach());
            let Rect { width, height, .. } = pasted.clip.frame();
            let near =
                Rect::new(corner - &Point::new(margin, margin), width + 2 * margin, height + 2 * margin);
            for universe in [&mut with, &mut without] {
                universe.set_pattern(universe.pattern().cropped(&near)?)?;
            }
        }
        let mut envelope = live(&with)?.combined(&live(&without)?, Blend::Xor)?;
        for _ in 0..generations {
            for universe in [&mut with, &mut without] {
                universe.advance_async(1.into(), control).await?;
            }
            envelope = envelope.combined(&live(&with)?.combined(&live(&without)?, Blend::Xor)?, Blend::Or)?;
        }
        let gained = live(&with)?.combined(&live(&without)?, Blend::Erase)?;
        let lost = live(&without)?.combined(&live(&with)?, Blend::Erase)?;
        Ok(Self { envelope, counts: [gained.population(), lost.population()], gained, lost })
    }
}

fn live(universe: &Universe) -> Result<Pattern, Error> {
    universe.pattern().carried_over(universe.rule().family(), Family::Plain)
}
