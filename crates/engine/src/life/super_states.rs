//! The 26 states of Super rules. Odd states live. The others, and the differences among the odd ones, are notes for
//! the reader, except that the boundary kills.

use std::sync::LazyLock;

use super::Appearance;

pub const LAST: u8 = 25;
/// The states that live, a bit each.
pub const LIVE: u32 = 0xAAAA_AAAA;
pub const BOUNDARY: u8 = 6;
/// The live states from this one on leave no trail.
const FIRST_WITHOUT_TRAIL: u8 = 13;

/// People's comments name the states by their colours, so these are the usual hues.
pub static APPEARANCE: LazyLock<Appearance> = LazyLock::new(|| {
    Appearance::of([
        ("dead", 0x0B0D12),
        ("alive", 0x4FE08A),
        ("history", 0x1E3080),
        ("marked, alive", 0xFFC4E1),
        ("marked, dead", 0xA82F35),
        ("start", 0xF4E04D),
        ("boundary", 0x687080),
        ("trail remover, alive", 0xFF69B4),
        ("trail remover, dead", 0x6A2C91),
        ("alive, second trail", 0x5CB8FF),
        ("second trail", 0x34507A),
        ("alive, third trail", 0x40E0D0),
        ("third trail", 0x14605E),
        ("no trail, white", 0xF4F6FA),
        ("vanishing label", 0xFF6347),
        ("no trail, salmon", 0xFA9080),
        ("removable label", 0xC4707F),
        ("no trail, orange", 0xFFA21F),
        ("label, wheat", 0xE0C995),
        ("no trail, cyan", 0x10F4FF),
        ("label, silver", 0xB4B8C0),
        ("no trail, yellow-green", 0xB8E83C),
        ("label, pink", 0xE8A4B2),
        ("no trail, green", 0x18FF30),
        ("hidden label", 0x181A26),
        ("no trail, magenta", 0xFF2090),
    ])
});

/// A cell's next state. `around` has a bit for each state among its neighbours, and `lives` is what the base rule says.
pub fn next(cell: u8, around: u32, lives: bool) -> u8 {
    let has = |state: u8| around >> state & 1 == 1;
    let live_around = around & LIVE;
    match cell {
        BOUNDARY => BOUNDARY,
        7 | 8 | FIRST_WITHOUT_TRAIL.. if has(BOUNDARY) => 0,
        _ if cell % 2 == 1 && lives && !has(BOUNDARY) => cell,
        1 | 3 | 7 | 9 | 11 => cell + 1,
        5 => 4,
        _ if cell % 2 == 1 => 0,
        4 | 8 if lives => cell - 1,
        _ if lives => newborn(live_around),
        14 => 0,
        16 if live_around != 0 || has(14) => 14,
        18 if has(22) => 22,
        20 if has(18) => 18,
        22 if has(20) => 20,
        24 if live_around != 0 || has(14) || has(18) => 18,
        _ => cell,
    }
}

/// The state of a cell whose parents are in these states, a bit each.
fn newborn(parents: u32) -> u8 {
    let (has_marked, has_remover) = (parents >> 3 & 1 == 1, parents >> 7 & 1 == 1);
    let others = parents & !(1 << 3 | 1 << 7);
    let lowest = others.trailing_zeros() as u8;
    match (others.is_power_of_two(), has_marked, has_remover) {
        _ if parents == 0 => 1,
        (true, false, _) if matches!(lowest, 9 | 11) => lowest,
        _ if lowest < FIRST_WITHOUT_TRAIL => 1,
        (true, _, false) => lowest,
        (_, false, _) => FIRST_WITHOUT_TRAIL,
        _ => 1,
    }
}

/// The state of a History rule that means most nearly the same.
pub fn in_history(state: u8) -> u8 {
    match state {
        0..=BOUNDARY => state,
        7 | 8 => state - 4,
        10 | 12 => 2,
        _ => state % 2,
    }
}
