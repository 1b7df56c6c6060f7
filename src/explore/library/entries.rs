//! The table of built-in patterns. A test proves what each description claims.

use super::{Category, Entry};

/// What the window opens on when it is given no file.
pub(crate) const SHOWPIECE: Entry = Entry {
    name: "Six acorns",
    category: Category::Colors,
    description: "Six acorns, each of its own colour, that grow into one another.",
    rle: "x = 161, y = 95, rule = HackOfLife\n\
          120.D$118.D.D2$119.D$120.D$120.D$120.D3$48.C$48.C.C2$49.C$48.C$48.C$48.C26$154.2E2.3E$157.E$\
          155.E8$5.B$3.B$3B2.2B26$112.F$112.F$112.F$111.F2$110.F.F$112.F3$40.G$40.G$40.G$41.G2$40.G.G$\
          40.G!",
};

/// Every entry, with those of one category together.
pub(crate) const ENTRIES: &[Entry] = &[
    SHOWPIECE,
    Entry {
        name: "Pulsar",
        category: Category::Oscillator,
        description: "Four-fold symmetry and period 3: the largest oscillator that soups often leave behind.",
        rle: "x = 13, y = 13, rule = B3/S23\n\
              2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo\
              2$2b3o3b3o!",
    },
    Entry {
        name: "Pentadecathlon",
        category: Category::Oscillator,
        description: "What a row of ten cells turns into. It repeats every 15 generations.",
        rle: "x = 10, y = 3, rule = B3/S23\n2bo4bo$2ob4ob2o$2bo4bo!",
    },
    Entry {
        name: "Glider",
        category: Category::Spaceship,
        description: "The smallest spaceship. It moves one cell diagonally every 4 generations.",
        rle: "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    },
    Entry {
        name: "Lightweight spaceship",
        category: Category::Spaceship,
        description: "The smallest ship that flies along a row: two cells every 4 generations.",
        rle: "x = 5, y = 4, rule = B3/S23\nbo2bo$o$o3bo$4o!",
    },
    Entry {
        name: "Gosper glider gun",
        category: Category::Gun,
        description: "Two shuttles that meet to make a glider every 30 generations, for ever.",
        rle: "x = 36, y = 9, rule = B3/S23\n\
              24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11b\
              o3bo$12b2o!",
    },
    Entry {
        name: "R-pentomino",
        category: Category::Methuselah,
        description: "Five cells that take 1,103 generations to settle.",
        rle: "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!",
    },
    Entry {
        name: "Diehard",
        category: Category::Methuselah,
        description: "Seven cells that leave nothing at all after 130 generations.",
        rle: "x = 8, y = 3, rule = B3/S23\n6bo$2o$bo3b3o!",
    },
    Entry {
        name: "Acorn",
        category: Category::Methuselah,
        description: "Seven cells that grow for 5,206 generations and end as 633.",
        rle: "x = 7, y = 3, rule = B3/S23\nbo$3bo$2o2b3o!",
    },
    Entry {
        name: "Switch engine seed",
        category: Category::Growth,
        description: "Ten cells that become an engine laying blocks without end. Try it at a great speed.",
        rle: "x = 8, y = 6, rule = B3/S23\n6bo$4bob2o$4bobo$4bo$2bo$obo!",
    },
];
