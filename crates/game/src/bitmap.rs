//! A game as a bitmap that can be played again.

use crate::{Area, Game, Seat};
use engine::life::State;
use formats::bitmap::{self, Block};

/// Which bitmap of a game to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BitmapKind {
    /// With every generator, and each seat in the colour that the screen gives it.
    Plain {
        /// The colour of each seat.
        colors: [State; 6],
    },

    /// A challenge: it has only this player's generator, and their side's colour is swapped with red.
    Challenge {
        /// Who is to play it.
        player: Seat,
    },
}

/// The bytes of a BMP file. On the plane it shows the field and the generators that `kind` includes.
pub fn bitmap_of(game: &Game, kind: BitmapKind) -> Result<Vec<u8>, String> {
    let (colors, shown): (_, Vec<Seat>) = match kind {
        BitmapKind::Plain { colors } => (colors, game.seats_in().collect()),
        BitmapKind::Challenge { player } => {
            let mut colors = Seat::ALL.map(Seat::color);
            colors.swap(0, game.setup().side(player).index());
            (colors, game.setup().seats().filter(|&seat| seat == player).collect())
        }
    };
    let position = |seat: Seat| game.players()[seat.index()].position;
    let generators = shown.iter().map(|&seat| Area::new(position(seat), 1, 1));
    let gardens = game.level().strongholds.iter().map(|stronghold| stronghold.garden);
    let area = Area::enclosing(game.level().field.iter().copied().chain(gardens).chain(generators));
    let color = |seat: Seat| colors[seat.index()];
    let color_of_piece = |seat: Seat| match kind {
        BitmapKind::Plain { .. } => color(seat),
        BitmapKind::Challenge { .. } => color(game.setup().side(seat)),
    };
    let block = |column: u32, row: u32| {
        let square = area.corner.offset(column.into(), row.into());
        let cell = game.cell(square);
        let generator = shown.iter().copied().find(|&seat| position(seat) == square);
        Block {
            generator: generator.map_or(State::DEAD, color_of_piece),
            cell: Seat::of_color(cell).map_or(cell, color),
            seed: game.seed_at(square).map_or(State::DEAD, color_of_piece),
        }
    };
    bitmap::encode(area.width, area.height, block).map_err(|error| error.to_string())
}
