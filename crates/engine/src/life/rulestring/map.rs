//! `MAP` rules: the outcome for every arrangement of the neighbourhood, in base 64.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use crate::life::rule::Conditions;
use crate::life::table::{ALL_ALIVE, CELL};
use crate::life::{Family, Neighborhood, Table};

pub const PREFIX: &str = "MAP";

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

/// The order in which the cells of an arrangement give the bits of its number, from the highest.
#[derive(Clone, Copy)]
pub enum Order {
    /// Reading order, except that the rows of a hexagonal neighbourhood go from the bottom to the top.
    TwoStates,
    /// Reading order. Golly's rules with more states have it for every neighbourhood.
    MoreStates,
}

impl Order {
    pub fn of(family: Family) -> Self {
        match family {
            Family::Plain | Family::Colors | Family::Teams { .. } => Self::TwoStates,
            _ => Self::MoreStates,
        }
    }
}

/// The place of an arrangement's bit.
fn place(neighborhood: Neighborhood, order: Order, cells: usize) -> usize {
    let all = match (neighborhood, order) {
        (Neighborhood::Hexagonal, Order::TwoStates) => [6, 7, 8, 3, 4, 5, 0, 1, 2],
        _ => [0, 1, 2, 3, 4, 5, 6, 7, 8],
    };
    let seen = all.into_iter().filter(|at| (neighborhood.mask() | CELL) >> at & 1 == 1);
    seen.fold(0, |place, at| place << 1 | cells >> at & 1)
}

fn bytes(neighborhood: Neighborhood) -> usize {
    (2 << neighborhood.count(ALL_ALIVE)) / 8
}

/// Reads what follows the prefix, and gives what is left after it. Only its length tells the neighbourhood,
/// and `/` is one of its digits, so the longest that fits is taken.
pub fn parse(text: &str, order: Order) -> Result<(Conditions, &str), &'static str> {
    let read = |neighborhood: Neighborhood| {
        let (digits, rest) = text.split_at_checked((8 * bytes(neighborhood)).div_ceil(6))?;
        Some((neighborhood, BASE64.decode(digits).ok()?, rest.trim_start_matches('=')))
    };
    let longest_first = [Neighborhood::Moore, Neighborhood::Hexagonal, Neighborhood::VonNeumann];
    let (neighborhood, bits, rest) = longest_first.into_iter().find_map(read).ok_or(WRONG_LENGTH)?;
    // What is left is a number of states.
    let order = if rest.is_empty() { order } else { Order::MoreStates };
    let table = Table::from_fn(|cells| {
        let place = place(neighborhood, order, cells);
        bits[place / 8] << (place % 8) >= 0x80
    });
    Ok((Conditions::Map(neighborhood, table), rest))
}

pub const WRONG_LENGTH: &str =
    "MAP is followed by 86 digits of base 64, or 22 for a hexagonal rule, or 6 for a von Neumann one";

/// What follows the prefix.
pub fn spelled(neighborhood: Neighborhood, order: Order, table: &Table) -> String {
    let mut bits = vec![0; bytes(neighborhood)];
    for cells in (0..=ALL_ALIVE).filter(|&cells| table.lives(cells)) {
        let place = place(neighborhood, order, cells);
        bits[place / 8] |= 0x80 >> (place % 8);
    }
    BASE64.encode(bits)
}
