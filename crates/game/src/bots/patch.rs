//! A bot's 64×64 copy of the cells around it, which it can step in a few microseconds.
//!
//! It is a guess, not the game: all rivals count as one colour, what lies beyond 64×64 squares is taken
//! to be dead, and a fuzzy rule's rolls are the bot's own.

use crate::random::GameRng;
use crate::{Area, Game, Seat, Square};
use engine::Viewport;
use engine::life::{Chance, Grid, Rule};

const SIDE: usize = 64;
/// How many random rows are drawn in advance for each chance of birth or survival.
const ROLLS: usize = 256;

/// A set of squares: bit x of row y.
pub(super) type Rows = [u64; SIDE];
/// A square of a [`Window`], as (x, y).
pub(super) type Spot = (usize, usize);

pub(super) fn has(rows: &Rows, (x, y): Spot) -> bool {
    rows[y] >> x & 1 == 1
}

pub(super) fn union(a: &Rows, b: &Rows) -> Rows {
    std::array::from_fn(|y| a[y] | b[y])
}

/// The cells in a window.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Patch {
    pub live: Rows,
    pub own: Rows,
    pub hostile: Rows,
}

impl Patch {
    const EMPTY: Self = Self { live: [0; SIDE], own: [0; SIDE], hostile: [0; SIDE] };

    /// Brings a dead square to life.
    pub fn hatch(&mut self, (x, y): Spot, own: bool) {
        let bit = 1 << x & !self.live[y];
        self.live[y] |= bit;
        (if own { &mut self.own } else { &mut self.hostile })[y] |= bit;
    }

    pub fn remove(&mut self, (x, y): Spot) {
        for rows in [&mut self.live, &mut self.own, &mut self.hostile] {
            rows[y] &= !(1 << x);
        }
    }
}

/// A rule in the form that steps a [`Patch`], with its random outcomes drawn in advance.
pub(super) struct PatchRule {
    transitions: Vec<Transition>,
    births_in_empty_space: bool,
}

/// Where cells with one number of neighbours are born, and where they survive.
struct Transition {
    /// Each bit of the number, inverted and repeated across a row. XOR with a count marks where they agree.
    unlike: [u64; 4],
    rolls: [(u64, u64); ROLLS],
}

impl PatchRule {
    pub fn new(rule: &Rule, rng: &mut GameRng) -> Self {
        let mut row = |chance: Chance| match chance {
            Chance::NEVER => 0,
            Chance::ALWAYS => !0,
            _ => (0..SIDE).fold(0, |row, _| row << 1 | u64::from(rng.below(100) < chance.percent().into())),
        };
        let chances = rule.birth().into_iter().zip(rule.survival()).enumerate();
        let transitions = chances.filter(|&(_, chances)| chances != (Chance::NEVER, Chance::NEVER)).map(
            |(neighbors, (birth, survival))| Transition {
                unlike: [0, 1, 2, 3].map(|bit| if neighbors >> bit & 1 == 1 { 0 } else { !0 }),
                rolls: std::array::from_fn(|_| (row(birth), row(survival))),
            },
        );
        Self { transitions: transitions.collect(), births_in_empty_space: rule.births_in_empty_space() }
    }
}

/// The part of the arena that a patch pictures.
pub(super) struct Window {
    arena: Grid,
    area: Area,
    /// Whether it goes all the way round a torus: across, and down.
    wraps: (bool, bool),
    /// The squares that score.
    field: Rows,
    /// Under territory rules, the squares of each zone that is in view.
    zones: Vec<Rows>,
}

impl Window {
    pub fn around(game: &Game, center: Square) -> Self {
        let arena = game.settings().arena();
        let sides = arena.size().map_or([u32::MAX; 2], |size| [size.width(), size.height()]);
        let [width, height] = sides.map(|side| side.min(SIDE as u32));
        let mut area = Area::around(center, width, height);
        if let Grid::Walled(_) = arena {
            let (right, down) = (i64::from(width) - 1, i64::from(height) - 1);
            area.corner = area.corner.on(arena).offset(right, down).on(arena).offset(-right, -down);
        }
        let is_torus = matches!(arena, Grid::Torus(_));
        let mut field = [!0; SIDE];
        if arena == Grid::Plane {
            field = [0; SIDE];
            for (index, square) in area.squares().enumerate() {
                let scores = game.level().in_field(square);
                field[index / SIDE] |= u64::from(scores) << (index % SIDE);
            }
        }
        let wraps = (is_torus && width == sides[0], is_torus && height == sides[1]);
        let rows_of = |zone: Area| {
            let mut rows = [0; SIDE];
            for square in area.squares().filter(|square| zone.contains(square.on(arena))) {
                rows[(square.y - area.corner.y) as usize] |= 1 << (square.x - area.corner.x);
            }
            rows
        };
        let zones = crate::territory::zones(game).into_iter().map(rows_of).collect();
        Self { arena, area, wraps, field, zones }
    }

    /// What a patch is worth. Each rival cell counts against it as `rival_weight` quarters of an own one.
    pub fn worth(&self, patch: &Patch, rival_weight: i64) -> i64 {
        /// A lead of this many cells holds a zone safely, and more adds little.
        const SAFE_LEAD: i64 = 8;
        let cells = 4 * self.count(&patch.own) - rival_weight * self.count(&patch.hostile);
        if self.zones.is_empty() {
            return cells;
        }
        let lead = |zone: &Rows| -> i64 {
            let count = |rows: &Rows, y: usize| i64::from((rows[y] & zone[y]).count_ones());
            (0..self.area.height as usize).map(|y| count(&patch.own, y) - count(&patch.hostile, y)).sum()
        };
        let held = self
            .zones
            .iter()
            .map(lead)
            .map(|lead| SAFE_LEAD * lead.signum() + lead.clamp(-SAFE_LEAD, SAFE_LEAD));
        cells / 4 + 8 * held.sum::<i64>()
    }

    /// Where a square is, if it is in view.
    pub fn spot(&self, square: Square) -> Option<Spot> {
        let (mut x, mut y) = (square.x - self.area.corner.x, square.y - self.area.corner.y);
        if let Grid::Torus(size) = self.arena {
            (x, y) = (x.rem_euclid(size.width().into()), y.rem_euclid(size.height().into()));
        }
        self.area.contains(self.area.corner.offset(x, y)).then_some((x as usize, y as usize))
    }

    /// The squares of a set.
    pub fn squares(&self, rows: &Rows) -> impl Iterator<Item = Square> {
        let rest = |row: &u64| Some(row & row.wrapping_sub(1));
        (0..).zip(rows).flat_map(move |(y, &row)| {
            let tails = std::iter::successors(Some(row), rest).take_while(|&row| row != 0);
            tails.map(move |tail| self.area.corner.offset(tail.trailing_zeros().into(), y).on(self.arena))
        })
    }

    pub fn read(&self, game: &Game, seat: Seat) -> Patch {
        let Area { corner, width, height } = self.area;
        // A window on a torus shows up to four parts of it, and outside the grid the board is dead.
        let far = corner.offset(i64::from(width) - 1, i64::from(height) - 1);
        let (first, last) = (corner.on(self.arena), far.on(self.arena));
        let (xs, ys) = ([first.x, last.x - (far.x - corner.x)], [first.y, last.y - (far.y - corner.y)]);
        let mut corners: Vec<Square> = xs.into_iter().flat_map(|x| ys.map(|y| Square::new(x, y))).collect();
        corners.sort_unstable();
        corners.dedup();
        let mut patch = Patch::EMPTY;
        for corner in corners {
            let raster = game.board().raster(&Viewport { corner: corner.point(), scale: 0, width, height });
            for (y, row) in raster.pixels.chunks(width as usize).enumerate() {
                for (x, shade) in row.iter().enumerate().filter(|(_, shade)| shade.density != 0) {
                    match Seat::of_color(shade.state) {
                        Some(owner) => patch.hatch((x, y), owner == seat),
                        None => patch.live[y] |= 1 << x,
                    }
                }
            }
        }
        patch
    }

    /// How many squares of a set are in the field.
    pub fn count(&self, rows: &Rows) -> i64 {
        rows.iter().zip(&self.field).map(|(row, field)| i64::from((row & field).count_ones())).sum()
    }

    /// A set with all its neighbours.
    pub fn spread(&self, rows: &Rows) -> Rows {
        let wide = rows.map(|row| {
            let (left, right) = self.horizontal(row);
            left | row | right
        });
        let mut spread = [0; SIDE];
        for (y, row) in spread.iter_mut().enumerate().take(self.area.height as usize) {
            let (above, below) = self.vertical(&wide, y);
            *row = (above | wide[y] | below) & self.columns();
        }
        spread
    }

    /// The generation after `patch`. The same `time` gives the same rolls.
    pub fn step(&self, patch_rule: &PatchRule, patch: &Patch, time: usize) -> Patch {
        let mut next = Patch::EMPTY;
        for y in 0..self.area.height as usize {
            let (above, below) = self.vertical(&patch.live, y);
            let was = patch.live[y];
            if above | was | below == 0 && !patch_rule.births_in_empty_space {
                continue;
            }
            let count = self.neighbors(&patch.live, y);
            let mut live = 0;
            for Transition { unlike, rolls } in &patch_rule.transitions {
                let (born, survives) = rolls[(y + 67 * time) % ROLLS];
                let matches = (count[0] ^ unlike[0])
                    & (count[1] ^ unlike[1])
                    & (count[2] ^ unlike[2])
                    & (count[3] ^ unlike[3]);
                live |= matches & (born & !was | survives & was);
            }
            live &= self.columns();
            let (own, hostile) = (self.neighbors(&patch.own, y), self.neighbors(&patch.hostile, y));
            let (more, fewer) = (exceeds(own, hostile), exceeds(hostile, own));
            next.live[y] = live;
            next.own[y] = live & (more | !fewer & patch.own[y]);
            next.hostile[y] = live & (fewer | !more & patch.hostile[y]);
        }
        next
    }

    #[inline(always)]
    fn columns(&self) -> u64 {
        !0 >> (SIDE as u32 - self.area.width)
    }

    /// A row moved one square each way. Bits beyond the window are left for the caller to clear.
    #[inline(always)]
    fn horizontal(&self, row: u64) -> (u64, u64) {
        let around = if self.wraps.0 { row } else { 0 };
        let last = self.area.width.wrapping_sub(1);
        (row << 1 | around.wrapping_shr(last), row >> 1 | around.wrapping_shl(last))
    }

    /// The rows above and below row `y`.
    #[inline(always)]
    fn vertical(&self, rows: &Rows, y: usize) -> (u64, u64) {
        let last = self.area.height as usize - 1;
        let around = if self.wraps.1 { !0 } else { 0 };
        let above = if y == 0 { rows[last] & around } else { rows[y - 1] };
        let below = if y == last { rows[0] & around } else { rows[y + 1] };
        (above, below)
    }

    /// How many neighbours in a set each square of a row has, lowest bit first.
    #[inline(always)]
    fn neighbors(&self, rows: &Rows, y: usize) -> [u64; 4] {
        let (above, below) = self.vertical(rows, y);
        let (ones, twos) = add(above, rows[y], below);
        let (ones, twos) = (self.horizontal(ones), self.horizontal(twos));
        let (one, carry) = add(ones.0, ones.1, above ^ below);
        let (two, four) = add(twos.0, twos.1, above & below);
        [one, two ^ carry, four ^ (two & carry), four & two & carry]
    }
}

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

/// Where the first count is the greater.
#[inline(always)]
fn exceeds(a: [u64; 4], b: [u64; 4]) -> u64 {
    let more = a[0] & !b[0];
    let more = a[1] & !b[1] | more & !(a[1] ^ b[1]);
    let more = a[2] & !b[2] | more & !(a[2] ^ b[2]);
    a[3] & !b[3] | more & !(a[3] ^ b[3])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Purpose;
    use crate::{Map, Mode, SealedTurn, Setup};
    use engine::Store;
    use engine::life::State;

    #[test]
    fn a_patch_steps_as_the_game_does() {
        let (rng, store) = (&mut GameRng::new(1, Purpose::Bot, 0), Store::default());
        let rules = [
            "B3/S23:T20,31",
            "B36/S238:T64,64",
            "B3/S23:P9,64",
            "B038/S4:T7,7",
            "B3/S23:T100,70",
            "B3/S23:P100,70",
            "B3/S23",
        ];
        for rule in rules {
            let mut setup = Setup::new(Mode::Hotseat, 1);
            setup.settings.rule = rule.parse().unwrap();
            let arena = setup.settings.arena();
            let center = Square::new(48, -33).on(arena);
            let cells = Area::around(center, 24, 24).squares().map(|square| (square, rng.below(8) as usize));
            let cells =
                cells.filter(|cell| cell.1 < 3).map(|(at, state)| (at.on(arena).point(), State::LIVE[state]));
            setup.map = Some(Map::new(store.empty().with_cells(cells).unwrap()));
            let mut game = Game::new(setup, &store).unwrap();
            let window = Window::around(&game, center);
            let patch_rule = PatchRule::new(&game.settings().rule, rng);
            let mut patch = window.read(&game, Seat::FIRST);
            for time in 0..16 {
                assert_eq!(game.board().population(), window.squares(&patch.live).count().into(), "{rule}");
                for (rows, state) in [(&patch.own, State::RED), (&patch.hostile, State::YELLOW)] {
                    assert!(window.squares(rows).all(|square| game.cell(square) == state), "{rule}");
                }
                game.play(&SealedTurn::default()).unwrap();
                patch = window.step(&patch_rule, &patch, time);
                assert!(patch == window.read(&game, Seat::FIRST), "{rule}");
            }
        }
    }
}
