//! `MAP` rules: the outcome for every arrangement of the neighbourhood, in base 64.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::life::rule::Conditions;
use crate::life::table::{CELL, CROWD};
use crate::life::{Neighborhood, Table};

pub const PREFIX: &str = "MAP";

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The place of an arrangement's bit: its cells in reading order, the first being the highest.
fn place(neighborhood: Neighborhood, cells: usize) -> usize {
    let seen = (0..9).filter(|at| (neighborhood.mask() | CELL) >> at & 1 == 1);
    seen.fold(0, |place, at| place << 1 | cells >> at & 1)
}

fn bytes(neighborhood: Neighborhood) -> usize {
    (place(neighborhood, CROWD) + 1) / 8
}

/// Reads what follows the prefix, and gives what is left after it. Only its length tells the neighbourhood,
/// and `/` is one of its digits, so the longest that fits is taken.
pub fn parse(text: &str) -> Result<(Conditions, &str), &'static str> {
    let read = |neighborhood: Neighborhood| {
        let (digits, rest) = text.split_at_checked((8 * bytes(neighborhood)).div_ceil(6))?;
        Some((neighborhood, BASE64.decode(digits).ok()?, rest.trim_start_matches('=')))
    };
    let found =
        [Neighborhood::Moore, Neighborhood::Hexagonal, Neighborhood::VonNeumann].into_iter().find_map(read);
    let (neighborhood, bits, rest) = found.ok_or(WRONG_LENGTH)?;
    let table = Table::from_fn(|cells| {
        bits[place(neighborhood, cells) / 8] << (place(neighborhood, cells) % 8) >= 0x80
    });
    Ok((Conditions::Map(neighborhood, table), rest))
}

pub const WRONG_LENGTH: &str =
    "MAP is followed by 86 digits of base 64, or 22 for a hexagonal rule, or 6 for a von Neumann one";

/// What follows the prefix.
pub fn spelled(neighborhood: Neighborhood, table: &Table) -> String {
    let mut bits = vec![0; bytes(neighborhood)];
    for place in (0..=CROWD).filter(|&cells| table.lives(cells)).map(|cells| place(neighborhood, cells)) {
        bits[place / 8] |= 0x80 >> (place % 8);
    }
    BASE64.encode(bits)
}
