//! John von Neumann's 29 states, and the 32 of Renato Nobili's and Tim Hutton's variants.
//!
//! Arrows, ordinary or special, pass a signal on. A confluent cell delays it by two generations, hands it to every
//! arrow that does not point at it, and needs all its ordinary inputs at once. A signal that runs into empty space
//! starts a sensitized cell, and the signals after it spell what that cell becomes. The states are numbered as in Golly.

use super::{MIDDLE, Surroundings};
use crate::life::{Appearance, Icon};

const GROUND: u8 = 0;
/// The first sensitized state. States 2 to 8 have received the bits 0, 1, 00, 01, 10, 11 and 000.
const SENSITIZED: u8 = 1;
/// Each kind of arrow has four states, which point east, north, west and south.
const ORDINARY: u8 = 9;
const EXCITED_ORDINARY: u8 = 13;
const SPECIAL: u8 = 17;
const EXCITED_SPECIAL: u8 = 21;
/// A quiet confluent cell. Add 1 if it will emit in the next generation, and 2 if it emits now.
const CONFLUENT: u8 = 25;
/// Add 1 for a crossing that emits east and west, and 2 for one that emits north and south.
const CROSSING: u8 = 28;

/// A set of directions, a bit each, anticlockwise from east.
type Sides = u8;
const EAST_AND_WEST: Sides = 0b0101;
const NORTH_AND_SOUTH: Sides = 0b1010;

/// What a cell's four neighbours do to it.
struct Inputs {
    neighbors: [u8; 4],
    /// The arrows that point at it: quiet ordinary ones, excited ordinary ones, and the same of special ones.
    quiet: Sides,
    ordinary: Sides,
    quiet_special: Sides,
    special: Sides,
    /// The arrows that point elsewhere.
    outputs: Sides,
    /// The confluent cells that emit towards it.
    confluent: Sides,
}

impl Inputs {
    fn of(cells: &Surroundings) -> Self {
        let neighbors = [cells[5], cells[1], cells[3], cells[7]];
        let sides = |test: &dyn Fn(u8, u8) -> bool| -> Sides {
            (0..4).filter(|&side| test(side, neighbors[usize::from(side)])).map(|side| 1 << side).sum()
        };
        let pointing = |kind: u8| sides(&|side, state| state == kind + (side + 2) % 4);
        let emits = |side: u8, state: u8| matches!(state, 27 | 28 | 31) || state == CROSSING + 1 + side % 2;
        Self {
            neighbors,
            quiet: pointing(ORDINARY),
            ordinary: pointing(EXCITED_ORDINARY),
            quiet_special: pointing(SPECIAL),
            special: pointing(EXCITED_SPECIAL),
            outputs: sides(&|side, state| direction(state).is_some_and(|way| way != (side + 2) % 4)),
            confluent: sides(&emits),
        }
    }

    /// Whether an arrow is excited by a confluent cell or by these arrows. Its front takes no signal.
    fn excite(&self, arrows: Sides, way: u8) -> bool {
        (arrows | self.confluent) & !(1 << way) != 0
    }

    fn all_ordinary_are_excited(&self) -> bool {
        self.ordinary != 0 && self.quiet == 0
    }

    /// The next state of a confluent cell through which two lines cross.
    fn crossing(&self) -> u8 {
        let axes =
            u8::from(self.ordinary & EAST_AND_WEST != 0) + 2 * u8::from(self.ordinary & NORTH_AND_SOUTH != 0);
        if axes == 0 { CONFLUENT } else { CROSSING + axes }
    }
}

/// Where an arrow points.
fn direction(state: u8) -> Option<u8> {
    (ORDINARY..CONFLUENT).contains(&state).then(|| (state - ORDINARY) % 4)
}

pub(super) fn original(cells: &Surroundings) -> u8 {
    by_von_neumann(cells[MIDDLE], &Inputs::of(cells))
}

fn by_von_neumann(cell: u8, inputs: &Inputs) -> u8 {
    /// For the ground state and each sensitized one, the next state without a signal and with one.
    const SPELLING: [[u8; 2]; 9] =
        [[0, 1], [2, 3], [4, 5], [6, 7], [8, 11], [12, 17], [18, 19], [20, 25], [9, 10]];
    let arrow = |kind: u8, own: Sides, other: Sides, way: u8| match other {
        0 => kind + way + 4 * u8::from(inputs.excite(own, way)),
        _ => GROUND,
    };
    match direction(cell) {
        Some(way) if cell < SPECIAL => arrow(ORDINARY, inputs.ordinary, inputs.special, way),
        Some(way) => arrow(SPECIAL, inputs.special, inputs.ordinary, way),
        None if cell < ORDINARY => {
            SPELLING[usize::from(cell)][usize::from(inputs.ordinary | inputs.special != 0)]
        }
        None if inputs.special != 0 => GROUND,
        None => {
            CONFLUENT + u8::from(inputs.all_ordinary_are_excited()) + 2 * u8::from(matches!(cell, 26 | 28))
        }
    }
}

/// A confluent cell between two lines at a right angle lets them cross, and one with no output keeps its signal.
pub(super) fn nobili(cells: &Surroundings) -> u8 {
    let (cell, inputs) = (cells[MIDDLE], Inputs::of(cells));
    let feeding = inputs.quiet | inputs.ordinary;
    let has_both_axes = feeding & EAST_AND_WEST != 0 && feeding & NORTH_AND_SOUTH != 0;
    match cell {
        _ if cell < CONFLUENT || inputs.special != 0 => by_von_neumann(cell, &inputs),
        _ if has_both_axes && inputs.outputs.count_ones() == 2 => inputs.crossing(),
        ..=CROSSING if inputs.outputs == 0 && !inputs.all_ordinary_are_excited() => cell,
        _ => by_von_neumann(cell, &inputs),
    }
}

/// One line of ordinary arrows writes a cell and draws back, and what it writes is turned as the line is. While it
/// writes, its tip is an excited ordinary arrow for a 1 and an excited special one for a 0.
pub(super) fn hutton(cells: &Surroundings) -> u8 {
    let (cell, inputs) = (cells[MIDDLE], Inputs::of(cells));
    let pointing = inputs.quiet | inputs.ordinary | inputs.quiet_special | inputs.special;
    let is_crossed = pointing.count_ones() == 2 && inputs.outputs.count_ones() == 2;
    match direction(cell) {
        None if cell < ORDINARY => written_cell(cell, &inputs),
        Some(way) if cell >= EXCITED_SPECIAL => tip_at_zero(way, &inputs),
        Some(way) if cell < SPECIAL && inputs.special == 0 => ordinary_tip(cell, way, &inputs),
        None if inputs.special == 0 && (cell > CROSSING || cell == CONFLUENT && is_crossed) => {
            inputs.crossing()
        }
        _ => by_von_neumann(cell, &inputs),
    }
}

/// Hutton's ground and sensitized states.
fn written_cell(cell: u8, inputs: &Inputs) -> u8 {
    // Of several excited arrows, the one that points east comes first, then north, west and south.
    let excited = inputs.ordinary | inputs.special;
    let writer = (0..4).find(|way| excited >> ((way + 2) % 4) & 1 == 1);
    let turned = |kind: u8, left_turns: u8| writer.map(|way| kind + (way + left_turns) % 4);
    // Without a writer, the fixed states below are what Golly gives.
    match (cell, inputs.ordinary != 0) {
        (GROUND, true) => SENSITIZED,
        (GROUND | 8, false) => turned(ORDINARY, 0).unwrap_or(cell),
        (1..=3, bit) => 2 * cell + u8::from(bit),
        (4, false) => 8,
        (4, true) => turned(ORDINARY, 2).unwrap_or(cell),
        (5, false) => turned(ORDINARY, 3).unwrap_or(7),
        // Four states past the writer's own: a special arrow, unless a special one came first.
        (5, true) => writer.map_or(cell, |way| inputs.neighbors[usize::from(way + 2) % 4] + 4),
        (6, bit) => turned(SPECIAL, 1 + u8::from(bit)).unwrap_or(SPECIAL),
        (7, false) => turned(SPECIAL, 3).unwrap_or(15),
        (7, true) => CONFLUENT,
        _ => turned(ORDINARY, 1).unwrap_or(cell),
    }
}

/// Hutton's ordinary arrows, which draw back when the cell ahead is finished.
fn ordinary_tip(cell: u8, way: u8, inputs: &Inputs) -> u8 {
    let ahead = inputs.neighbors[usize::from(way)];
    match (cell >= EXCITED_ORDINARY, inputs.excite(inputs.ordinary, way), ahead) {
        (false, true, 5) | (true, true, 4) | (_, true, 8 | SPECIAL..EXCITED_SPECIAL) | (true, false, 7) => {
            GROUND
        }
        (true, true, 7) => SENSITIZED,
        (_, true, _) => EXCITED_ORDINARY + way,
        (true, false, 0..=3) => EXCITED_SPECIAL + way,
        (_, false, _) => ORDINARY + way,
    }
}

/// Hutton's excited special arrows.
fn tip_at_zero(way: u8, inputs: &Inputs) -> u8 {
    let special = |is_excited: bool| way + if is_excited { EXCITED_SPECIAL } else { SPECIAL };
    match inputs.neighbors[usize::from(way)] {
        GROUND => special(inputs.special != 0),
        1..=4 if inputs.ordinary != 0 => EXCITED_ORDINARY + way,
        _ if inputs.ordinary != 0 => GROUND,
        1..=4 if inputs.quiet != 0 => special(true),
        5..=8 if inputs.quiet != 0 => ORDINARY + way,
        _ => special(inputs.excite(inputs.special, way)),
    }
}

pub(super) fn appearance(states: usize) -> Appearance {
    let mut all = vec![("ground".to_owned(), 0x0B0D12, Icon::Square)];
    for (at, bits) in (0..).zip(["", " 0", " 1", " 00", " 01", " 10", " 11", " 000"]) {
        all.push((format!("sensitized{bits}"), 0xFF4A20 + at * 0x1808, Icon::Circle));
    }
    for (kind, color) in [
        ("ordinary", 0x4F6FF0),
        ("excited ordinary", 0x4FE08A),
        ("special", 0xD0383C),
        ("excited special", 0xE060F0),
    ] {
        for (turns, way) in (0..).zip(["east", "north", "west", "south"]) {
            all.push((format!("{kind}, {way}"), color + u32::from(turns) * 0x040404, Icon::Arrow { turns }));
        }
    }
    for (name, color) in [
        ("confluent", 0xB8A860),
        ("confluent, emits next", 0xFF9A30),
        ("confluent, emits", 0x30D8D8),
        ("confluent, emits twice", 0xF4F6FA),
        ("crossing, east and west", 0xA0E8A0),
        ("crossing, north and south", 0xA0C8F8),
        ("crossing, both ways", 0xF8C0E0),
    ] {
        all.push((name.to_owned(), color, Icon::Diamond));
    }
    all.truncate(states);
    let icons = all[1..].iter().map(|(.., icon)| icon.clone()).collect();
    Appearance { icons, ..Appearance::of(all.into_iter().map(|(name, color, _)| (name, color))) }
}
