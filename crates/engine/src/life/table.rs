//! Who lives next, for every arrangement of a cell and its eight neighbours.

use std::array;
use std::sync::LazyLock;

use super::Truth;

/// The cell's own bit in an arrangement, whose bits are the nine cells in reading order, from the lowest.
pub const CELL: usize = 1 << 4;
/// The arrangement in which all nine live.
pub const ALL_ALIVE: usize = (1 << 9) - 1;

/// The neighbours that a rule looks at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Neighborhood {
    /// All eight.
    Moore,
    /// All but the north-east and the south-west one: a hexagonal grid, sheared.
    Hexagonal,
    /// The four that share an edge with the cell.
    VonNeumann,
}

impl Neighborhood {
    /// The neighbours as an arrangement.
    pub fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    /// How many of the neighbours live in an arrangement.
    pub fn count(self, cells: usize) -> usize {
        (cells & self.mask()).count_ones() as usize
    }
}

/// A row for each arrangement.
pub type Table = Truth<8>;

impl Table {
    pub fn lives(&self, cells: usize) -> bool {
        self.get(cells)
    }

    /// The table in which a dead cell, and then a live one, lives next with the marked counts of eight neighbours.
    ///
    /// Each new universe needs its rule's table, so this joins whole classes of rows in place of visiting each row.
    pub(crate) fn of_counts(lives: [[bool; 9]; 2]) -> Self {
        static CLASSES: LazyLock<[[Table; 9]; 2]> = LazyLock::new(|| {
            let class = |cell, count| {
                Table::from_fn(|cells| cells & CELL == cell && Neighborhood::Moore.count(cells) == count)
            };
            [0, CELL].map(|cell| array::from_fn(|count| class(cell, count)))
        });
        let classes = CLASSES.as_flattened().iter().zip(lives.as_flattened());
        classes.filter(|&(_, &lives)| lives).fold(Self::NONE, |table, (&class, _)| table | class)
    }

    /// The tables for even and for odd generations that leave empty space empty, as in Golly.
    ///
    /// Under B0 empty space comes alive, so wherever it is alive the board shows the negative. With S8
    /// it stays alive, and the board is taken to be a negative from the start. Without, it lives in
    /// the odd generations.
    pub(crate) fn with_empty_background(&self) -> [Self; 2] {
        let negative = |before: bool, after: bool| {
            Self::from_fn(|cells| self.lives(if before { cells ^ ALL_ALIVE } else { cells }) != after)
        };
        match (self.lives(0), self.lives(ALL_ALIVE)) {
            (false, _) => [*self; 2],
            (true, true) => [negative(true, true); 2],
            (true, false) => [negative(false, true), negative(true, false)],
        }
    }
}

#[test]
fn a_table_of_counts_has_the_rows_with_those_counts() {
    for marks in (0..1 << 18).step_by(1009) {
        let lives: [[bool; 9]; 2] =
            array::from_fn(|alive| array::from_fn(|count| marks >> (9 * alive + count) & 1 == 1));
        let row = |cells| lives[usize::from(cells & CELL != 0)][Neighborhood::Moore.count(cells)];
        assert_eq!(Table::of_counts(lives), Table::from_fn(row));
    }
}
