//! The table of parts for building circuits. A test sends a signal through each one.

use super::{Category, Entry};
use crate::circuits::Port;
use crate::circuits::Signal::{Glider, Herschel};
use engine::life::Transform::{
    AntiTranspose, FlipX, FlipY, Identity, RotateHalf, RotateLeft, RotateRight, Transpose,
};

/// Those of one category are together.
pub(super) const PARTS: &[Entry] = &[
    Entry {
        name: "Eater",
        category: Category::Eater,
        description: "A hook of seven cells that swallows a glider and mends itself.",
        discoverer: Some("Bill Gosper"),
        rle: "x = 4, y = 4, rule = B3/S23\n2o$obo$2bo$2b2o!",
        ports: &[Port::input(Glider, Identity, [-8, -8])],
        ..Entry::PLAIN
    },
    Entry {
        name: "Eater 2",
        category: Category::Eater,
        description: "A still life around a block, which swallows a glider.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 7, y = 7, rule = B3/S23\n3bob2o$b3ob2o$o$b3ob2o$3bobo$3bobo$4bo!",
        ports: &[Port::input(Glider, RotateRight, [13, -8])],
        ..Entry::PLAIN
    },
    Entry {
        name: "Eater 3",
        category: Category::Eater,
        description: "A still life around a loaf, which swallows a glider.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 12, y = 12, rule = B3/S23\n\
              9b2o$4b2o2bo2bo$bo2bo4bobo$obobo5bo$bo2bob2o$4bo2bo$5bo4bo$6b5o2$8bo$7bobo$8bo!",
        ports: &[Port::input(Glider, FlipX, [18, -8])],
        ..Entry::PLAIN
    },
    Entry {
        name: "Snark",
        category: Category::Reflector,
        description: "A still life that turns a glider by 90°.",
        discoverer: Some("Mike Playle"),
        rle: "x = 17, y = 23, rule = B3/S23\n\
              6b2o3b2o$6b2o2bob3o$10bo4bo$6b4ob2o2bo$6bo2bobobob2o$9bobobobo$10b2obobo$14bo2$2o$bo7b2o\
              $bobo5b2o$2b2o7$12b2o$12bo$13b3o$15bo!",
        ports: &[Port::input(Glider, FlipY, [4, 21]), Port::output(Glider, Identity, [20, 18], 68)],
        ..Entry::PLAIN
    },
    Entry {
        name: "Boojum reflector",
        category: Category::Reflector,
        description: "A still life that turns a glider by 180°.",
        discoverer: Some("Dave Greene"),
        rle: "x = 44, y = 32, rule = B3/S23\n\
              13b2o$13b2o8$40bo$39bobo$39bobo$20b2o16b2ob2o$20b2o$38b2ob2o$2b2o34b2obo$bobo39bo$bo40b2\
              o$2o2$34b2o$34b2o4b2o$11b2o27bobo$10bobo29bo$10bo31b2o$9b2o23b2o$34b2o3$29bo$28bobo$29bo\
              !",
        ports: &[Port::input(Glider, Identity, [5, 0]), Port::output(Glider, AntiTranspose, [6, 10], 123)],
        ..Entry::PLAIN
    },
    Entry {
        name: "Rectifier",
        category: Category::Reflector,
        description: "A still life that turns a glider by 180°.",
        discoverer: Some("Adam P. Goucher"),
        rle: "x = 41, y = 33, rule = B3/S23\n\
              11bo$10bobo$10bobo$11bo12$20b2o$20b2o2$2b2o$bobo$bo$2o$31b2o$30bo2bo2b2o$30bobo4bo$11b2o\
              18bo5bob2o$10bobo21b2obobo$10bo23bo2bo2bo$9b2o20bo4bo2b2o$31b5o2$33b2obo$33bob2o!",
        ports: &[Port::input(Glider, Identity, [2, 0]), Port::output(Glider, AntiTranspose, [6, 13], 135)],
        ..Entry::PLAIN
    },
    Entry {
        name: "Silver's reflector",
        category: Category::Reflector,
        description: "Small still lifes that turn a glider by 90°, by way of a Herschel.",
        discoverer: Some("Stephen Silver"),
        rle: "x = 64, y = 81, rule = B3/S23\n\
              52b2o$52b2o$32bo$20bo11b3o$18b3o14bo$2bo14bo16b2o$2b3o12b2o$5bo$4b2o3$5b2o$5b2o17b2o$24b\
              2o2$62b2o$62b2o3$21b2o$21bo19b2o$22b3o15bobo$24bo15bo$18b2o19b2o$18bo$19b3o$21bo4$2b2o$b\
              obo$bo25b2o$2o25bo$8b2o15bobo$8b2o15b2o12$7b2o$6bobo$6bo$5b2o9$17b2o$17b2o6$6b2o$7bo19b2\
              o$7bobo17bo$8b2o15bobo$20bo4b2o$19bobo$19bobo$8b2o10bo$7bobo$7bo$6b2o$21b2o$21bo$22b3o$2\
              4bo!",
        ports: &[Port::input(Glider, RotateLeft, [4, 84]), Port::output(Glider, Transpose, [33, 66], 208)],
        ..Entry::PLAIN
    },
    Entry {
        name: "p4 bumper",
        category: Category::Reflector,
        description: "An oscillator of period 4 that turns a glider by 90°.",
        discoverer: Some("Tanner Jacobi"),
        rle: "x = 19, y = 10, rule = B3/S23\n\
              4b2o4b2o$3bo2bo2bo2bo$10bobo$11bo$2bo2bo$2bob2o9b2o$3bob3o7bo$3o3bobo7b3o$o7bo9bo$8b2o!",
        ports: &[Port::input(Glider, RotateRight, [18, -8]), Port::output(Glider, RotateHalf, [7, -5], 51)],
        period: 4,
        ..Entry::PLAIN
    },
    Entry {
        name: "p8 bouncer",
        category: Category::Reflector,
        description: "An oscillator of period 8 that turns a glider by 90°.",
        discoverer: Some("Noam Elkies"),
        rle: "x = 14, y = 11, rule = B3/S23\n\
              12b2o$8b2o2b2o$7bobo$8bo2$4b2o4b2o$2bob2o4bo$bo9b3o$4bo8bo$2obo$2o!",
        ports: &[Port::input(Glider, RotateRight, [15, -8]), Port::output(Glider, RotateHalf, [6, -4], 35)],
        period: 8,
        ..Entry::PLAIN
    },
    Entry {
        name: "p15 bouncer",
        category: Category::Reflector,
        description: "An oscillator of period 15 that turns a glider by 90°.",
        discoverer: Some("Noam Elkies and Karel Suhajda"),
        rle: "x = 22, y = 12, rule = B3/S23\n\
              3b2o4b2o9b2o$2bo2bo2bo2bo4b2o2b2o$2bo2bo2bo2bo3bobo$3bob4obo5bo$5bo2bo$18b2o$18bo$2b2o6b\
              2o7b3o$o4bo2bo4bo7bo$o4bo2bo4bo$o4bo2bo4bo$2b2o6b2o!",
        ports: &[Port::input(Glider, RotateRight, [23, -8]), Port::output(Glider, RotateHalf, [13, -5], 39)],
        period: 15,
        ..Entry::PLAIN
    },
    Entry {
        name: "Scorbie splitter",
        category: Category::Splitter,
        description: "A still life that makes two gliders of one.",
        discoverer: Some("praosylen"),
        rle: "x = 58, y = 29, rule = B3/S23\n\
              46bo$46b3o$49bo$40bo7b2o$40b3o$18bo24bo$16b3o23b2o$15bo$15b2o$2o$bo$bob2o$2bo2bo$3b2o$18\
              b2o13b2o$18b2o13b2o7$21b2obo6b2o$21b2ob3o3bobo21b2o$27bo2bo23bobo$21b2ob3o2b2o25bo$22bob\
              o31b2o$10b2o10bobo$10b2o11bo!",
        ports: &[
            Port::input(Glider, Transpose, [1, 1]),
            Port::output(Glider, FlipX, [49, 20], 240),
            Port::output(Glider, Transpose, [52, 9], 247),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "Syringe splitter",
        category: Category::Splitter,
        description: "A syringe and the converter NW31, which make two gliders of one.",
        discoverer: Some("Tanner Jacobi (the syringe)"),
        rle: "x = 52, y = 27, rule = B3/S23\n\
              27b2o$28bo$28bobo$18bo10b2o$16b3o$15bo$15b2o$2o48b2o$bo48b2o$bob2o$2bo2bo$3b2o$18b2o$18b\
              2o4$27bo3b2o$26bobo3bo$25bobo3bo$21b2obobo3bo$21b2obo2b4obo5b2o$25bobo3bobo5bo$21b2ob2o2\
              bo2bobo2b3o$22bobo2b2o3bo3bo$10b2o10bobo$10b2o11bo!",
        ports: &[
            Port::input(Glider, Transpose, [1, -1]),
            Port::output(Glider, Identity, [44, 19], 207),
            Port::output(Glider, AntiTranspose, [39, -11], 223),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "Syringe",
        category: Category::Conduit,
        description: "It turns a glider into a Herschel.",
        discoverer: Some("Tanner Jacobi"),
        rle: "x = 34, y = 24, rule = B3/S23\n\
              18bo$16b3o$15bo$15b2o$2o$bo$bob2o$2bo2bo$3b2o$18b2o$18b2o4$27bo3b2o$26bobo3bo$25bobo3bo$\
              21b2obobo3bo$21b2obo2b4obo$25bobo3bobo$21b2ob2o2bo2bobo$22bobo2b2o3bo$10b2o10bobo$10b2o1\
              1bo!",
        ports: &[Port::input(Glider, Transpose, [1, -4]), Port::output(Herschel, Identity, [29, 7], 133)],
        ..Entry::PLAIN
    },
    Entry {
        name: "R64",
        category: Category::Conduit,
        description: "It turns a Herschel to the right in 64 generations.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 23, y = 26, rule = B3/S23\n\
              10b2o$10b2o5b2o$17b2o3$15b2o$15b2o$21b2o$21b2o11$3b2ob2o$2bobobobo$2bobo2bo$b2obo$o3b2o$\
              bobo2bobo$2ob2o2b2o!",
        ports: &[
            Port::input(Herschel, Identity, [1, 12]),
            Port::output(Herschel, RotateRight, [15, 22], 64),
            Port::output(Glider, RotateRight, [-5, 20], 55),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "L112",
        category: Category::Conduit,
        description: "It turns a Herschel to the left in 112 generations.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 24, y = 24, rule = B3/S23\n\
              13b2o$13b2o$4b2o$4bo2bo$2o4b2o$bo20b2o$bobo18bo$2b2o16bobo$20b2o11$14b2o$14b2o2b2o$18bob\
              o$20bo$20b2o!",
        ports: &[
            Port::input(Herschel, Identity, [2, 14]),
            Port::output(Herschel, RotateLeft, [13, -16], 112),
            Port::output(Glider, RotateRight, [1, 17], 35),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "F116",
        category: Category::Conduit,
        description: "It moves a Herschel in 116 generations.",
        discoverer: Some("Paul Callahan"),
        rle: "x = 19, y = 28, rule = B3/S23\n\
              o$3o$3bo$2b2o20$17b2o$11b2o5bo$11bobob3o$4b2o7bobo$4b2o7b2o!",
        ports: &[
            Port::input(Herschel, Identity, [-8, 14]),
            Port::output(Herschel, Identity, [24, 15], 116),
            Port::output(Glider, RotateRight, [-9, 17], 35),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "F117",
        category: Category::Conduit,
        description: "It moves a Herschel in 117 generations.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 27, y = 22, rule = B3/S23\n\
              22b2o$23bo$10bo11bo$10b3o9b2o$13bo$2o10b2o$bo$bobo$2b2o$25b2o$25b2o8$16b2o$16bo$17b3o$19\
              bo!",
        ports: &[
            Port::input(Herschel, Identity, [2, 15]),
            Port::output(Herschel, Identity, [42, 9], 117),
            Port::output(Glider, RotateRight, [1, 18], 35),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "Fx119",
        category: Category::Conduit,
        description: "It moves and mirrors a Herschel in 119 generations.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 10, y = 9, rule = B3/S23\n8b2o$3b2o3b2o$3b2o3$2b2o$3bo4b2o$3o5b2o$o!",
        ports: &[
            Port::input(Herschel, Identity, [-1, -15]),
            Port::output(Herschel, FlipY, [19, 3], 119),
            Port::output(Glider, RotateHalf, [8, -36], 92),
            Port::output(Glider, RotateRight, [-2, -12], 35),
            Port::output(Glider, FlipX, [10, -17], 131),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "L156",
        category: Category::Conduit,
        description: "It turns a Herschel to the left in 156 generations.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 29, y = 29, rule = B3/S23\n\
              17b2o$17b2o2$8b2obo$8bob2o$26b2o$26bo$24bobo$24b2o2$9bo$9b3o$o11bo$3o8b2o14bo$3bo22bobo$\
              2b2o23bo7$22b2o$22bobo$24bo$15b2o7b2o$15bo$16b3o$18bo!",
        ports: &[
            Port::input(Herschel, Identity, [1, 22]),
            Port::output(Herschel, RotateLeft, [17, -16], 156),
            Port::output(Glider, RotateRight, [0, 25], 35),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "Fx158",
        category: Category::Conduit,
        description: "It moves and mirrors a Herschel in 158 generations.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 24, y = 30, rule = B3/S23\n\
              8bo4b2o$7bobo2bobo7b2o$6bo2b4o9bo$6bobo4bo6bobo$4b3ob2o2b2o6b2o$3bo$o2b4ob2o$3o3bob2o$3b\
              o$2b2o16$14b2o$8b2o4bobo$9bo6bo$6b3o7b2o$6bo!",
        ports: &[
            Port::input(Herschel, Identity, [-1, 20]),
            Port::output(Herschel, FlipY, [26, 19], 158),
            Port::output(Glider, RotateRight, [-2, 23], 35),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "Fx176",
        category: Category::Conduit,
        description: "It moves and mirrors a Herschel in 176 generations.",
        discoverer: Some("Paul Callahan"),
        rle: "x = 50, y = 38, rule = B3/S23\n\
              30b2o$30b2o2$17b2o$18bo$18bobo$19b2o3$14b2o$6bo7b2o$6b3o$9bo$8b2o2$2o$bo$bobo37b2o$2b2o3\
              8bo$42bobo$43bobo$44bo3b2o$48b2o4$36b2o$36b2o3$14b2o8b2o$14b2o2b2o5bo$18bobob3o$20bobo$2\
              0b2o4b2o$25bobo4b2o$25bo6b2o$24b2o!",
        ports: &[
            Port::input(Herschel, Identity, [2, 25]),
            Port::output(Herschel, FlipY, [47, 29], 176),
            Port::output(Glider, RotateRight, [1, 28], 35),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "R190",
        category: Category::Conduit,
        description: "It turns a Herschel to the right in 190 generations.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 36, y = 30, rule = B3/S23\n\
              9b2o$6b2o2bo$4b3ob2o$3bo$o2b4ob2o$3o3bob2o$3bo$2b2o26b2o$30bo$28bobo$28b2o5$32b2obo$32bo\
              b2o2$25b2o$25b2o5$8b2o3b2o$9bo3bo$6b3o5b3o$6bo9bo$16bobo$17b2o!",
        ports: &[
            Port::input(Herschel, Identity, [-1, 18]),
            Port::output(Herschel, RotateRight, [26, 35], 190),
            Port::output(Glider, RotateRight, [-2, 21], 35),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "Rx202",
        category: Category::Conduit,
        description: "It mirrors a Herschel and turns it to the right in 202 generations.",
        discoverer: Some("Dave Buckingham"),
        rle: "x = 31, y = 47, rule = B3/S23\n\
              14b2o$11b2o2bo$9b3ob2o6bo$8bo10b3o$9b3ob2o3bo$11bob2o3b2o5$23b2o$23bo$21bobo$21b2o10$22b\
              2o$22b2o8$ob2o$2obo$21b2o$9b2o9bo2bo2b2o$9b2o9bobo4bo$21bo5bob2o$24b2obobo$24bo2bo2bo$21\
              bo4bo2b2o$21b5o2$19b7o$19bo2bo2bo$17bobo$17b2o!",
        ports: &[
            Port::input(Herschel, Identity, [3, 19]),
            Port::output(Herschel, Transpose, [9, 52], 202),
            Port::output(Glider, RotateRight, [-5, 29], 63),
        ],
        ..Entry::PLAIN
    },
    Entry {
        name: "Block synthesis",
        category: Category::Synthesis,
        description: "Two gliders that collide and leave only a block.",
        rle: "x = 11, y = 5, rule = B3/S23\n2bo$obo$b2o6bo$8bo$8b3o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Beehive synthesis",
        category: Category::Synthesis,
        description: "Two gliders that collide and leave only a beehive.",
        rle: "x = 9, y = 6, rule = B3/S23\n7bo$6bo$6b3o$bo$2bo$3o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Blinker synthesis",
        category: Category::Synthesis,
        description: "Two gliders that collide and leave only a blinker.",
        rle: "x = 4, y = 11, rule = B3/S23\n2bo$2o$b2o6$2bo$b2o$bobo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Boat synthesis",
        category: Category::Synthesis,
        description: "Two gliders that collide and leave only a boat.",
        rle: "x = 15, y = 12, rule = B3/S23\n2bo$obo$b2o7$13b2o$12b2o$14bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Loaf synthesis",
        category: Category::Synthesis,
        description: "Two gliders that collide and leave only a loaf.",
        rle: "x = 15, y = 13, rule = B3/S23\n13bo$12bo$12b3o8$b2o$obo$2bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Pond synthesis",
        category: Category::Synthesis,
        description: "Two gliders that collide and leave only a pond.",
        rle: "x = 3, y = 11, rule = B3/S23\no$b2o$2o6$b2o$obo$2bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Eater synthesis",
        category: Category::Synthesis,
        description: "Two gliders that collide and leave only an eater.",
        rle: "x = 12, y = 5, rule = B3/S23\nb2o$obo$2bo7bo$9b2o$9bobo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Tub synthesis",
        category: Category::Synthesis,
        description: "Three gliders that collide and leave only a tub.",
        rle: "x = 14, y = 17, rule = B3/S23\no$b2o$2o2$9bo$7b2o$8b2o8$12bo$11b2o$11bobo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Ship synthesis",
        category: Category::Synthesis,
        description: "Three gliders that collide and leave only a ship.",
        rle: "x = 14, y = 15, rule = B3/S23\n11bo$11bobo$11b2o$o$b2o$2o7$2b2o$bobo$3bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Pulsar synthesis",
        category: Category::Synthesis,
        description: "Three gliders that collide and leave only a pulsar.",
        rle: "x = 15, y = 16, rule = B3/S23\no$b2o$2o2$10bobo$10b2o$11bo7$13b2o$12b2o$14bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Middleweight spaceship synthesis",
        category: Category::Synthesis,
        description: "Three gliders that collide and leave only a middleweight spaceship.",
        rle: "x = 21, y = 26, rule = B3/S23\n18bo$18bobo$18b2o18$18b2o$17b2o$19bo$2o$b2o$o!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Lightweight spaceship synthesis",
        category: Category::Synthesis,
        description: "Three gliders that collide and leave only a lightweight spaceship.",
        rle: "x = 14, y = 13, rule = B3/S23\n11bobo$bo9b2o$2bo9bo$3o7$11b3o$11bo$12bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Heavyweight spaceship synthesis",
        category: Category::Synthesis,
        description: "Three gliders that collide and leave only a heavyweight spaceship.",
        rle: "x = 14, y = 15, rule = B3/S23\n2bobo$3b2o$3bo3$obo$b2o$bo5$11b2o$11bobo$11bo!",
        ..Entry::PLAIN
    },
    Entry {
        name: "Pentadecathlon synthesis",
        category: Category::Synthesis,
        description: "Three gliders that collide and leave only a pentadecathlon.",
        rle: "x = 25, y = 25, rule = B3/S23\n2bo$obo$b2o18$22b3o$22bo$16b2o5bo$15b2o$17bo!",
        ..Entry::PLAIN
    },
];
