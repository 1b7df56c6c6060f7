//! The 21 states of Investigator rules. States 0 and 1 live and die. The others stay or blink, and act on those two.

use std::sync::LazyLock;

use super::Appearance;

pub const LAST: u8 = 20;
/// The state that acts as the boundary of a History rule does.
pub const BOUNDARY: u8 = 3;

const fn set<const COUNT: usize>(states: [u8; COUNT]) -> u32 {
    let mut bits = 0;
    let mut at = 0;
    while at < COUNT {
        bits |= 1 << states[at];
        at += 1;
    }
    bits
}

const LIVE: u32 = set([1, 2, 4, 6, 8, 10, 12, 15, 16]);
const KILLERS: u32 = set([2, 3, 6, 7, 14, 16]);
const EGGS: u32 = set([8, 9, 12, 13, 14]);
/// Beside these, a birth needs a neighbour in state 1.
const CATALYSTS: u32 = set([15, 16]);

pub static APPEARANCE: LazyLock<Appearance> = LazyLock::new(|| {
    Appearance::of([
        ("dead", 0x0B0D12),
        ("alive", 0x4FE08A),
        ("killer, on", 0x10F4FF),
        ("killer, off", 0xE0343A),
        ("eternal, on", 0xF4F6FA),
        ("eternal, off", 0x4A4E58),
        ("blinking killer, on", 0xF040F0),
        ("blinking killer, off", 0x641C78),
        ("egg, on", 0xF8EE40),
        ("egg, off", 0xB89418),
        ("blinking, on", 0x2CA03C),
        ("blinking, off", 0x14501E),
        ("blinking egg, on", 0xFF9A1F),
        ("blinking egg, off", 0x96500C),
        ("inverter", 0x3060FF),
        ("catalyst", 0xC0C4CC),
        ("killing catalyst", 0x80848E),
        ("on for births", 0xFF9CC8),
        ("on for survival", 0x962060),
        ("blinking, on for births", 0x70BCC0),
        ("blinking, on for survival", 0x1C6468),
    ])
});

/// The states that a cell counts as live neighbours, a bit each.
pub fn counted_by(cell: u8) -> u32 {
    LIVE | if cell == 0 { set([17, 19]) } else { set([18, 20]) }
}

/// A cell's next state. `around` has a bit for each state among its neighbours, and `lives` is what the base rule says.
pub fn next(cell: u8, around: u32, lives: bool) -> u8 {
    match cell {
        0 if around & EGGS != 0 => 1,
        0 => u8::from(lives && (around & CATALYSTS == 0 || around & set([1]) != 0)),
        1 => u8::from(lives && around & KILLERS == 0),
        6 | 10 | 12 | 19 => cell + 1,
        7 | 11 | 13 | 20 => cell - 1,
        _ => cell,
    }
}
