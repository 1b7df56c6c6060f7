//! The table of built-in patterns. A test proves what each description claims.

use super::{Category, Entry, ViewPreset};

/// What the window opens on when it is given no file.
pub const DEFAULT_PATTERN: Entry = Entry {
    name: "Six acorns",
    category: Category::Colors,
    description: "Six acorns, each of its own colour, that grow into one another.",
    rle: "x = 161, y = 95, rule = HackOfLife\n\
          120.D$118.D.D2$119.D$120.D$120.D$120.D3$48.C$48.C.C2$49.C$48.C$48.C$48.C26$154.2E2.3E$157.E$\
          155.E8$5.B$3.B$3B2.2B26$112.F$112.F$112.F$111.F2$110.F.F$112.F3$40.G$40.G$40.G$41.G2$40.G.G$\
          40.G!",
    ..Entry::PLAIN
};

/// Those of one category are together.
pub(super) const PATTERNS: &[Entry] = &[
    Entry {
        name: "Block",
        category: Category::StillLife,
        description: "Four cells in a square, each with three neighbours, so nothing ever changes.",
        rle: "x = 2, y = 2, rule = B3/S23\n2o$2o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Beehive",
        category: Category::StillLife,
        description: "A ring of six cells that stays as it is.",
        rle: "x = 4, y = 3, rule = B3/S23\nb2o$o2bo$b2o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Blinker",
        category: Category::Oscillator,
        description: "Three cells in a line that lies down and stands up by turns: period 2.",
        rle: "x = 3, y = 1, rule = B3/S23\n3o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Toad",
        category: Category::Oscillator,
        description: "Two staggered rows that open and close, with period 2.",
        rle: "x = 4, y = 2, rule = B3/S23\nb3o$3o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Beacon",
        category: Category::Oscillator,
        description: "Two blocks whose touching corners go out and come back, with period 2.",
        rle: "x = 4, y = 4, rule = B3/S23\n2o$2o$2b2o$2b2o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Pulsar",
        category: Category::Oscillator,
        description: "Four matching quarters that throb together, with period 3.",
        rle: "x = 13, y = 13, rule = B3/S23\n\
              2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo\
              2$2b3o3b3o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Kok's galaxy",
        category: Category::Oscillator,
        description: "Four arms that curl and uncurl, with period 8.",
        rle: "x = 9, y = 9, rule = B3/S23\n\
              2bo2bobo$2obob3o$bo6bo$2o5bo2$bo5b2o$o6bo$b3obob2o$bobo2bo!",
        discoverer: Some("Jan Kok"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Pentadecathlon",
        category: Category::Oscillator,
        description: "What a row of ten cells turns into. It repeats every 15 generations.",
        rle: "x = 10, y = 3, rule = B3/S23\n2bo4bo$2ob4ob2o$2bo4bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Queen bee shuttle",
        category: Category::Oscillator,
        description: "A swarm that flies to and fro between two blocks. The round trip takes 30 \
                      generations.",
        rle: "x = 22, y = 7, rule = B3/S23\n9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
        discoverer: Some("Bill Gosper"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Glider",
        category: Category::Spaceship,
        description: "The smallest spaceship. It moves one cell diagonally every 4 generations.",
        rle: "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Lightweight spaceship",
        category: Category::Spaceship,
        description: "The LWSS is the smallest ship that flies along a row: two cells every 4 generations.",
        rle: "x = 5, y = 4, rule = B3/S23\nbo2bo$o$o3bo$4o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Middleweight spaceship",
        category: Category::Spaceship,
        description: "The MWSS is one cell longer than the lightweight, and as fast: two cells every 4 generations.",
        rle: "x = 6, y = 5, rule = B3/S23\n3bo$bo3bo$o$o4bo$5o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Heavyweight spaceship",
        category: Category::Spaceship,
        description: "The HWSS is the longest of the three standard ships: two cells every 4 generations.",
        rle: "x = 7, y = 5, rule = B3/S23\n3b2o$bo4bo$o$o5bo$6o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Weekender",
        category: Category::Spaceship,
        description: "A broad ship that climbs two cells every 7 generations.",
        rle: "x = 16, y = 11, rule = B3/S23\n\
              bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
        discoverer: Some("David Eppstein"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Loafer",
        category: Category::Spaceship,
        description: "Twenty cells in no hurry: they move one cell every 7 generations.",
        rle: "x = 9, y = 9, rule = B3/S23\nb2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
        discoverer: Some("Josh Ball"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Copperhead",
        category: Category::Spaceship,
        description: "A slow, symmetric ship that creeps one cell every 10 generations.",
        rle: "x = 8, y = 12, rule = B3/S23\n\
              b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
        discoverer: Some("zdr"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Sir Robin",
        category: Category::Spaceship,
        description: "It moves like a knight in chess: two cells up and one across every 6 generations.",
        rle: "x = 31, y = 79, rule = B3/S23\n\
              4b2o$4bo2bo$4bo3bo$6b3o$2b2o6b4o$2bob2o4b4o$bo4bo6b3o$2b4o4b2o3bo$o9b2o$bo3bo$6b3o2b2o2b\
              o$2b2o7bo4bo$13bob2o$10b2o6bo$11b2ob3obo$10b2o3bo2bo$10bobo2b2o$10bo2bobobo$10b3o6bo$11b\
              obobo3bo$14b2obobo$11bo6b3o2$11bo9bo$11bo3bo6bo$12bo5b5o$12b3o$16b2o$13b3o2bo$11bob3obo$\
              10bo3bo2bo$11bo4b2ob3o$13b4obo4b2o$13bob4o4b2o$19bo$20bo2b2o$20b2o$21b5o$25b2o$19b3o6bo$\
              20bobo3bobo$19bo3bo3bo$19bo3b2o$18bo6bob3o$19b2o3bo3b2o$20b4o2bo2bo$22b2o3bo$21bo$21b2ob\
              o$20bo$19b5o$19bo4bo$18b3ob3o$18bob5o$18bo$20bo$16bo4b4o$20b4ob2o$17b3o4bo$24bobo$28bo$2\
              4bo2b2o$25b3o$22b2o$21b3o5bo$24b2o2bobo$21bo2b3obobo$22b2obo2bo$24bobo2b2o$26b2o$22b3o4b\
              o$22b3o4bo$23b2o3b3o$24b2ob2o$25b2o$25bo2$24b2o$26bo!",
        discoverer: Some("Adam P. Goucher and Tom Rokicki"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Gosper glider gun",
        category: Category::Gun,
        description: "Two shuttles that meet to make a glider every 30 generations, for ever.",
        rle: "x = 36, y = 9, rule = B3/S23\n\
              24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11b\
              o3bo$12b2o!",
        discoverer: Some("Bill Gosper"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Simkin glider gun",
        category: Category::Gun,
        description: "Blocks pass a burst of cells round a loop, which gives off a glider every 120 \
                      generations.",
        rle: "x = 33, y = 21, rule = B3/S23\n\
              2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b\
              3o$23bo!",
        discoverer: Some("Michael Simkin"),
        ..Entry::PLAIN
    },
    Entry {
        name: "p22 gun",
        category: Category::Gun,
        description: "It fires a glider every 22 generations.",
        discoverer: Some("David Eppstein"),
        rle: "x = 45, y = 21, rule = B3/S23\n\
              18b2o$19bo7bo$19bobo14b2o$20b2o12b2o2bo$24b3o7b2ob2o$24b2ob2o7b3o$24bo2b2o12b2o$25b2o14b\
              obo$35bo7bo$43b2o2$2o23bo$bo21bobo$bobo13b3o4b2o$2b2o3bo8bo3bo$6bob2o6bo4bo$5bo4bo6b2obo\
              9bo$6bo3bo8bo3b2o6bo$7b3o13bobo3b3o$25bo$25b2o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "p36 gun",
        category: Category::Gun,
        description: "It fires a glider every 36 generations.",
        discoverer: Some("Jason Summers"),
        rle: "x = 50, y = 49, rule = B3/S23\n\
              48bo$46b3o$45bo$45b2o4$41bo$40bo2$33b2o$32bo2bo$32bobo2bo$33bo3bo$37bo$34bo7b2o$35b2o4bo\
              bo$41bo2bo$42b2o$38bo4bo$38b2o$37bo2bo$38bobo4b2o$38b2o7bo$26b2o16bo$2o23bo2bo15bo3bo$bo\
              21bo2bobo15bo2bobo$bobo18bo4bo18bo2bo$2b2o18bo24b2o$13b3o8b3o$13bo$13bobo19bo$14b2o20b2o\
              $23b2o10b2o$23bobo$25bo$12b3o8b3o$16bo$11bo4bo$10bobo2bo$10bo2bo17b2o$11b2o11bo3bo5bob2o\
              $23bobo11bo$23bobo9b2o$20b2obobob8o2b3o$20b2obo12bo2bo$23bo13b2o$23bobo4b2o$24b2o4b2o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "p44 gun",
        category: Category::Gun,
        description: "It fires a glider every 44 generations.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 44, y = 41, rule = B3/S23\n\
              17b2o6b2o$17b2o6b2o7$b2o38b2o$obo38bobo$obob2o32b2obobo$bobobo32bobobo$3bo36bo$2bo2bo13b\
              o4bo13bo2bo$2bo15b2o4b2o15bo$2bo3bo10bo8bo10bo3bo$2bo3bo11b2o4b2o11bo3bo$2bo16bo4bo16bo$\
              2bo2bo32bo2bo$3bo36bo$bobobo32bobobo$obob2o32b2obobo$obo38bobo$b2o38b2o4$15b2o$16bo$13b3\
              o$13bo20b2o$18b2o14bobo$18b2o16bo$36b2o4$20b2o$19bobo$19bo$18b2o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "p46 gun",
        category: Category::Gun,
        description: "It fires a glider every 46 generations.",
        discoverer: Some("Bill Gosper"),
        rle: "x = 34, y = 34, rule = B3/S23\n\
              25b2o5b2o$25b2o5b2o12$27b2ob2o$26bo5bo2$25bo7bo$25bo2bobo2bo$25b3o3b3o5$17bo$2o15b2o$2o1\
              6b2o$13b2o2b2o4$13b2o2b2o$2o16b2o7b2o$2o15b2o8b2o$17bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "p60 gun",
        category: Category::Gun,
        description: "It fires a glider every 60 generations.",
        discoverer: Some("Bill Gosper"),
        rle: "x = 39, y = 27, rule = B3/S23\n\
              27bo$27b4o$11bo16b4o$10bobo5b2o8bo2bo5b2o$3b2o3b2o3bo14b4o5b2o$3b2o3b2o3bo4bobob2o3b4o$8\
              b2o3bo5b2o3bo2bo$10bobo10bo$11bo8bo2bo2$26bobo$28bo$24bo$26bo$25bo2$11b2o$11b2o4bo$2o6b2\
              o6b5ob2o$2o5b3o5bo2b2o4bo$8b2o5b2o8bo12bo$11b2o4bo7bo10bobo$11b2o12bo11b2o$24bo8b2o$22b2\
              o9bobo$35bo$35b2o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "p90 gun",
        category: Category::Gun,
        description: "It fires a glider every 90 generations.",
        discoverer: Some("Dean Hickerson"),
        rle: "x = 64, y = 26, rule = B3/S23\n\
              39bo$39bobo$32b2o8b2o6b2o$27bo3bo2bo7b2o4bo3bo$26b8o8b2o3bo5bo$9b2o14b2obob2o7bobo4b2obo\
              3bo8b2o$9bo2bo11b3obo2bo7bo7bo5bo8b2o$b5o7bo11b2obobo17bo3bo$o5bo6bo12b4o20b2o$o3b2o7bo7\
              bo5bo12bo$bo7bo2bo9bo15b2o$9b2o9b3o16b2o3$43b2o$43b2o2$29bo$27bobo$28b2o3$40b2o$40bo$41b\
              3o$43bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "R-pentomino",
        category: Category::Methuselah,
        description: "Five cells that take 1,103 generations to settle.",
        rle: "x = 3, y = 3, rule = B3/S23\nb2o$2o$bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Diehard",
        category: Category::Methuselah,
        description: "Seven cells that leave nothing at all after 130 generations.",
        rle: "x = 8, y = 3, rule = B3/S23\n6bo$2o$bo3b3o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Acorn",
        category: Category::Methuselah,
        description: "Seven cells that grow for 5,206 generations and end as 633.",
        rle: "x = 7, y = 3, rule = B3/S23\nbo$3bo$2o2b3o!",
        discoverer: Some("Charles Corderman"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Rabbits",
        category: Category::Methuselah,
        description: "Nine cells that breed for 17,331 generations and end as 1,744.",
        rle: "x = 7, y = 3, rule = B3/S23\no3b3o$3o2bo$bo!",
        discoverer: Some("Andrew Trevorrow"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Puffer train",
        category: Category::Puffer,
        description: "Two ships escort a fire at half the speed of light. The trail that it leaves grows \
                      for ever.",
        rle: "x = 18, y = 5, rule = B3/S23\nb3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
        discoverer: Some("Bill Gosper"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Space rake",
        category: Category::Puffer,
        description: "A convoy that sends out a glider every 20 generations as it flies.",
        rle: "x = 22, y = 19, rule = B3/S23\n\
              11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob\
              2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Switch engine seed",
        category: Category::Puffer,
        description: "Ten cells that become an engine laying blocks without end. Try it at a great speed.",
        rle: "x = 8, y = 6, rule = B3/S23\n6bo$4bob2o$4bobo$4bo$2bo$obo!",
        discoverer: Some("Paul Callahan"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Max",
        category: Category::Growth,
        description: "A spacefiller: it covers the plane with stripes. After a billion generations it has \
                      250 million billion cells.",
        rle: "x = 27, y = 27, rule = B3/S23\n\
              18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bob\
              o4bo3bob3o$o3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo\
              2b2obob2o3bo$o5b2o3bobobo3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bo\
              b2o2bo$13bo5b2o5bo$b2o9b2ob3obob2o3bo$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5b\
              obo2bobo3bo$4b2obo2b3o2bo$6b2o4b3o$7b3o$8bo!",
        discoverer: Some("Tim Coe"),
        ..Entry::PLAIN
    },
    Entry {
        name: "Metacatacryst",
        category: Category::Growth,
        description: "Fifty-two cells, far apart, whose population grows with the square of time. A \
                      fractal appears after some billions of generations.",
        rle: "x = 59739, y = 14663, rule = B3/S23\n\
              15366bo$15366bo$15364b2o$15363bo$15363bo$15363bo$15363bo6$15393bo$15392b2o$15390bo2bo2$1\
              5390bobo$15391bo133$15568b2o$15569b2o$15569bo29$15554bo$15553bobo$15555bo$15556bo507$597\
              22b2o$59721b2o$59722bo29$59737bo$59736bobo$59736bo$59735bo13907$bo3bo$2bobo$o2bo$o$o21$3\
              3bo$32bo$31bo$32bo$33bo$29b3o!",
        discoverer: Some("Nick Gotts"),
        view: Some(ViewPreset::VAST),
        ..Entry::PLAIN
    },
    Entry {
        name: "HighLife replicator",
        category: Category::Growth,
        description: "Under the rule B36/S23, twelve cells become two copies of themselves in 12 \
                      generations, and the copies do the same.",
        rle: "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Fredkin replicator",
        category: Category::Growth,
        description: "Under the rule B1357/S1357 everything copies itself. This letter is eight letters at \
                      generation 8, and at each later power of two.",
        rle: "x = 4, y = 5, rule = B1357/S1357\no2bo$o2bo$4o$o2bo$o2bo!",
        ..Entry::PLAIN
    },
    DEFAULT_PATTERN,
    Entry {
        name: "T ship",
        category: Category::OtherRules,
        description: "In tlife the shape that the neighbours make counts too, and four cells in a T move one \
                      cell in five generations.",
        rle: "x = 3, y = 2, rule = B3/S2-i34q\n3o$bo!",
        view: Some(ViewPreset::FLYING),
        ..Entry::PLAIN
    },
    Entry {
        name: "Hexagonal p48",
        category: Category::OtherRules,
        description: "Seven cells that come back after 48 generations, under a rule in which a cell has six \
                      neighbours.",
        rle: "x = 5, y = 5, rule = B2/S34H\no2$2o$b2o$2bobo!",
        view: Some(ViewPreset::SMALL),
        ..Entry::PLAIN
    },
    Entry {
        name: "Brian's diamond",
        category: Category::OtherRules,
        description: "In Brian's Brain a cell lives for one generation and rests for the next. A block \
                      becomes a diamond that grows at the speed of light.",
        rle: "x = 2, y = 2, rule = /2/3\n2A$2A!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Star Wars block",
        category: Category::OtherRules,
        description: "Under the Generations rule Star Wars, four cells are thousands within 100 generations.",
        rle: "x = 2, y = 2, rule = 345/2/4\n2A$2A!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Traced R-pentomino",
        category: Category::OtherRules,
        description: "LifeHistory runs as Life does, and leaves a blue trail wherever a cell has lived.",
        rle: "x = 3, y = 3, rule = LifeHistory\n.2E$2E$.E!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Four teams",
        category: Category::OtherRules,
        description: "An R-pentomino in QuadLife, which runs as Life does and gives each newborn to one of \
                      four teams.",
        rle: "x = 3, y = 3, rule = QuadLife\n.AB$CD$.A!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Two trails",
        category: Category::OtherRules,
        description: "In LifeSuper, each of these gliders leaves a trail in its own colour.",
        rle: "x = 13, y = 3, rule = LifeSuper\n.I9.K$2.I7.K$3I7.3K!",
        view: Some(ViewPreset::SMALL),
        ..Entry::PLAIN
    },
    Entry {
        name: "Lone egg",
        category: Category::OtherRules,
        description: "In LifeInvestigator, an egg gives birth all around it. This one soon repeats every 871 \
                      generations.",
        rle: "x = 1, y = 1, rule = LifeInvestigator\nH!",
        view: Some(ViewPreset::SMALL),
        ..Entry::PLAIN
    },
    Entry {
        name: "Glider and killer",
        category: Category::OtherRules,
        description: "In LifeInvestigator, one fixed cell is enough to destroy a glider.",
        rle: "x = 9, y = 8, rule = LifeInvestigator\n.A$2.A$3A5$8.C!",
        view: Some(ViewPreset::SMALL),
        ..Entry::PLAIN
    },
    Entry {
        name: "Hexagonal ship",
        category: Category::OtherRules,
        description: "Six cells that move two cells every 4 generations, under an isotropic hexagonal rule.",
        rle: "x = 5, y = 4, rule = B2o/S2m34H\n2bo2$o$b4o!",
        view: Some(ViewPreset::FLYING),
        ..Entry::PLAIN
    },
    Entry {
        name: "Rule 90",
        category: Category::OtherRules,
        description: "Under Wolfram's rule 90, one cell draws Sierpinski's triangle, a row in each generation.",
        rle: "x = 1, y = 1, rule = W90\no!",
        view: Some(ViewPreset::GROWING),
        ..Entry::PLAIN
    },
    Entry {
        name: "Rule 30",
        category: Category::OtherRules,
        description: "Under Wolfram's rule 30, one cell draws an irregular triangle that widens by two cells a row.",
        rle: "x = 1, y = 1, rule = W30\no!",
        view: Some(ViewPreset::GROWING),
        ..Entry::PLAIN
    },
    Entry {
        name: "Wire clock",
        category: Category::RuleTables,
        description: "In WireWorld, an electron circles a loop, and sends another down the wire every 10 \
                      generations.",
        rle: "x = 17, y = 3, rule = WireWorld\n.BA2C$C4.12C$.4C!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Lone ant",
        category: Category::RuleTables,
        description: "Langton's ant wanders for about 10,000 generations. Then it builds a road, which gains 12 \
                      cells every 104 generations.",
        rle: "x = 1, y = 1, rule = Langtons-Ant\nB!",
        view: Some(ViewPreset::WANDERING),
        ..Entry::PLAIN
    },
    Entry {
        name: "Growing wire",
        category: Category::RuleTables,
        description: "Under von Neumann's rule, the pulses from a loop add a cell to a wire every 8 generations.",
        rle: "x = 4, y = 2, rule = JvN29\nMIpAI$J2K!",
        view: Some(ViewPreset::GROWING),
        ..Entry::PLAIN
    },
    Entry {
        name: "Straight bug",
        category: Category::WideRules,
        description: "A ship of Bosco's rule, whose range is 5. It moves five cells every 6 generations.",
        rle: "x = 10, y = 10, rule = R5,C0,M1,S34..58,B34..45,NM\n3b3o$2b6o$b9o$2o3b5o$o4b5o$o4b5o$2o3b5o$b9o$2b6o$3b3o!",
        view: Some(ViewPreset::FLYING),
        ..Entry::PLAIN
    },
    Entry {
        name: "Circling bug",
        category: Category::WideRules,
        description: "Under Bosco's rule, this bug turns about, and is back after 166 generations.",
        rle: "x = 10, y = 11, rule = R5,C0,M1,S34..58,B34..45,NM\n4b3o$3b5o$2b7o$b8o$5ob4o$4o3b3o$4o5bo$5o3b2o$b4o3bo$2b6o$4b3o!",
        view: Some(ViewPreset::BUSY),
        ..Entry::PLAIN
    },
    Entry {
        name: "Range 2 ship",
        category: Category::WideRules,
        description: "Twelve cells that move one cell every 5 generations, under a rule with 24 neighbours.",
        rle: "x = 4, y = 5, rule = R2,C2,S6-9,B7-8\nb2o$ob2o$o2bo$ob2o$b2o!",
        view: Some(ViewPreset::FLYING),
        ..Entry::PLAIN
    },
    Entry {
        name: "Triangular p6",
        category: Category::WideRules,
        description: "Six triangles that repeat every 6 generations. Each has twelve neighbours.",
        rle: "x = 4, y = 2, rule = B45/S34L\n4o$o2bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Klein bottle glider",
        category: Category::Grids,
        description: "The glider is mirrored whenever it leaves at the bottom, and is back after 160 generations.",
        rle: "x = 3, y = 3, rule = B3/S23:K20*,20\nbo$2bo$3o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Shifted torus glider",
        category: Category::Grids,
        description: "The glider moves five cells along whenever it leaves at the bottom, and is back after 320 \
                      generations.",
        rle: "x = 3, y = 3, rule = B3/S23:T20+5,20\nbo$2bo$3o!",
        ..Entry::PLAIN
    },
];
