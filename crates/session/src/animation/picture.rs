//! A game as an image: the explorer's picture of its board, with the field, seeds and generators on top.

use engine::Pattern;
use engine::life::{Grid, Point, Rect};
use explore::Camera;
use explore::export::{Image, Look};
use game::{Area, Ending, Game, Phase, Seat, Square, siege};

/// A frontier level wider than this is not shown whole, since its cells would be lost in it.
const WIDEST_LEVEL: u32 = 320;
/// What is shown around the generator in such a level.
const SURROUNDINGS: [u32; 2] = [96, 72];
/// How far the approaches to a fortress or to home reach.
const APPROACH: u32 = 16;
/// However far out the view, a generator has this many pixels a side.
const SMALLEST_GENERATOR: i64 = 7;

/// Draws games in one look.
pub struct Painter {
    look: Look,
    palette: Vec<[u8; 3]>,
    /// Where the seats' colours start in the palette. That of the field's edge follows them.
    first_mark: u8,
}

/// The first and one past the last pixel along each axis.
type Span = [[i64; 2]; 2];

impl Painter {
    pub fn new(look: Look) -> Self {
        let mut palette = look.palette();
        let first_mark = palette.len() as u8;
        palette.extend(Seat::ALL.map(|seat| look.cells.rgb(seat.color()).unwrap_or_default()));
        palette.push([0x7C, 0x86, 0x96]);
        Self { look, palette, first_mark }
    }

    pub fn palette(&self) -> &[[u8; 3]] {
        &self.palette
    }

    /// A seed is a dot and a generator a ring, as in a challenge bitmap. The board is the game's, or one within its
    /// next leap.
    pub fn draw(&self, game: &Game, board: &Pattern, camera: &Camera) -> Image {
        let arena = game.settings().arena();
        let mut image = self.look.draw(board, arena, camera);
        let span_of = |area: Area| -> Span {
            let area = area.rect();
            let [start, end] = [&area.corner, &area.end()].map(|cell| camera.pixel_of(cell));
            [0, 1].map(|axis| [start[axis], end[axis]].map(|at| at.clamp(-1e6, 1e6).round() as i64))
        };
        let ink = |seat: Seat| self.first_mark + game.setup().side(seat).index() as u8;
        let cell = camera.cell_size().round() as i64;
        if arena == Grid::Plane {
            for &area in game.level().field.iter().chain(&game.level().home) {
                ring(&mut image, grown(span_of(area), 1), 1, self.first_mark + Seat::ALL.len() as u8);
            }
        }
        for (square, seat) in game.seeds() {
            let dot = grown(span_of(Area::new(square, 1, 1)), -cell / 3);
            fill(&mut image, dot.map(|[start, end]| [start, end.max(start + 1)]), ink(seat));
        }
        for seat in game.generators() {
            let square = span_of(Area::new(game.players()[seat.index()].position, 1, 1));
            let thickness = (cell / 6).max(1);
            let reach = (thickness + 1).max((SMALLEST_GENERATOR - cell) / 2);
            ring(&mut image, grown(square, reach), thickness, ink(seat));
        }
        image
    }
}

/// The part of the board where the play is.
pub fn stage(game: &Game) -> Rect {
    let level = game.level();
    let generators = game.seats_in().map(|seat| Area::around(game.players()[seat.index()].position, 1, 1));
    let gardens = level.strongholds.iter().map(|stronghold| stronghold.garden);
    let areas = level.field.iter().copied().chain(gardens).chain(level.home).chain(generators);
    let corners = areas.flat_map(|area| {
        [area.corner, area.corner.offset(i64::from(area.width) - 1, i64::from(area.height) - 1)]
    });
    let corner = |pick: fn(i64, i64) -> i64| {
        let furthest = corners.clone().reduce(|a, b| Square::new(pick(a.x, b.x), pick(a.y, b.y)));
        furthest.map_or_else(Point::default, Square::point)
    };
    let whole = Rect::spanning(&corner(i64::min), &corner(i64::max));
    if level.home.is_some() && whole.width.clone().max(whole.height.clone()) > WIDEST_LEVEL.into() {
        return Area::around(game.players()[0].position, SURROUNDINGS[0], SURROUNDINGS[1]).rect();
    }
    whole
}

/// The place to watch instead of the generator: where the level was decided, or a fortress once a leap has brought
/// the player's cells there.
pub fn front(game: &Game, board: &Pattern, is_leap: bool) -> Option<Area> {
    let level = game.level();
    if game.hearts_broken() > 0 && game.is_over() {
        return game
            .setup()
            .seats()
            .find(|&seat| !game.is_heart_whole(seat))
            .map(|seat| siege::garden(siege::heart(game, seat)));
    }
    let garden = level.strongholds.iter().find(|stronghold| stronghold.line_of_fire.is_some())?.garden;
    match game.phase() {
        Phase::BetweenLevels(outcome) | Phase::Over(outcome) => match outcome.ending {
            Ending::Cleared => Some(garden),
            Ending::HomeLost => level.home.map(around),
            _ => None,
        },
        _ => (is_leap && !board.counts_in(&around(garden).rect())[Seat::FIRST.color()].is_zero())
            .then_some(garden),
    }
}

/// An area with its approaches.
pub fn around(area: Area) -> Area {
    Area::around(area.center(), area.width + 2 * APPROACH, area.height + 2 * APPROACH)
}

fn grown(span: Span, by: i64) -> Span {
    span.map(|[start, end]| [start - by, end + by])
}

fn fill(image: &mut Image, span: Span, ink: u8) {
    let [[left, right], [top, bottom]] =
        [0, 1].map(|axis| span[axis].map(|at| at.clamp(0, image.size[axis].into()) as usize));
    for row in image.pixels.chunks_mut(image.size[0] as usize).take(bottom).skip(top) {
        row[left..right.max(left)].fill(ink);
    }
}

fn ring(image: &mut Image, [across @ [left, right], down @ [top, bottom]]: Span, thickness: i64, ink: u8) {
    for side in [
        [across, [top, top + thickness]],
        [across, [bottom - thickness, bottom]],
        [[left, left + thickness], down],
        [[right - thickness, right], down],
    ] {
        fill(image, side, ink);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Store;
    use explore::export::Framing;
    use game::{Action, Direction, Mode, SealedTurn, Setup};

    #[test]
    fn a_cell_fills_its_square_a_seed_is_a_dot_and_a_generator_a_ring() {
        let mut game = Game::new(Setup::new(Mode::Hotseat, 1), &Store::default()).unwrap();
        let painter = Painter::new(Look::DARK);
        let camera = Framing::Whole([720, 720]).camera(Some(stage(&game)));
        let red = Look::DARK.cells.rgb(Seat::FIRST.color()).unwrap();
        // Whether a square is red at its middle, and near its corner.
        let redness = |game: &Game, x: i64| {
            let image = painter.draw(game, game.board(), &camera);
            let [left, top] = camera.pixel_of(&Point::new(x, 0));
            [0.5, 0.85].map(|share| {
                let [x, y] = [left, top].map(|edge| (edge + share * camera.cell_size()) as usize);
                painter.palette()[usize::from(image.pixels[y * 720 + x])] == red
            })
        };
        let image = painter.draw(&game, game.board(), &camera);
        let reds = image.pixels.into_iter().filter(|&ink| ink == painter.first_mark);
        assert!(reds.count() > 40 && redness(&game, 0) == [false, false]);
        game.play(&SealedTurn::of(&[Action::Plant(Direction::East)])).unwrap();
        assert_eq!(redness(&game, 1), [true, false]);
        game.play(&SealedTurn::of(&[Action::Hatch])).unwrap();
        assert_eq!(redness(&game, 1), [true, true]);
    }
}
