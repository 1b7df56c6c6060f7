//! The built-in challenges. These teach the craft. Each one's solution plants on its marks.

use super::{Arena, Challenge, Help, Objective, USUAL, field, par, tutorial};
use crate::picture::at;
use crate::{OtherCells, Square};

const BLOCK: &str = "YY YY";
const RED_BLOCK: &str = "RR RR";
const MARKED_BLOCK: &str = "+YY .YY";
const MARKED_BOAT: &str = "YY. Y+Y .Y+";
const POND: &str = ".YY. Y..Y Y..Y .YY.";
const GLIDER_MARKS: &str = ".+. ..+ +++";
const SPACESHIP_MARKS: &str = "+..+. ....+ +...+ .++++";

const GUN_MARKS: &str = "
    ........................+...........
    ......................+.+...........
    ............++......++............++
    ...........+...+....++............++
    ++........+.....+...++..............
    ++........+...+.++....+.+...........
    ..........+.....+.......+...........
    ...........+...+....................
    ............++......................";

pub(super) const GUN: &str = "
    ........................Y...........
    ......................Y.Y...........
    ............YY......YY............YY
    ...........Y...Y....YY............YY
    YY........Y.....Y...YY..............
    YY........Y...Y.YY....Y.Y...........
    ..........Y.....Y.......Y...........
    ...........Y...Y....................
    ............YY......................";

/// In the order in which they are best played. The first two are the tutorial.
pub(super) const TEACHING: &[Challenge] = &[
    Challenge {
        name: "First steps",
        goal: "Learn to move, plant, hatch and harvest, and clear the yellow block.",
        help: Help::Steps,
        arena: Arena::Walled(22, 14),
        objective: Objective::Clear { turns: 300 },
        seeds: 3,
        start: Square::new(-8, -3),
        solution: "3nlKUL_.,u5lL_4.",
        par: par(4, 22, 22),
        pictures: &[at(tutorial::ENEMY.corner.x, tutorial::ENEMY.corner.y, BLOCK)],
        ..USUAL
    },
    Challenge {
        name: "Blueprints and leaps",
        goal: "Learn to build from a blueprint and to leap, and clear a block that is too far to walk to.",
        help: Help::Lesson {
            build: "The yellow block is 100 squares to the south-east. Click Blueprint (p) and choose the glider. \
                    Put it on the marked squares and click: your generator plants it and hatches it for you.",
            then: "The glider flies a square in four generations, and you have too few turns to wait for it. \
                   Click Leap (z): a leap is one turn, however many generations it covers.",
        },
        arena: field(-12, -12, 130, 130),
        objective: Objective::Clear { turns: 40 },
        seeds: 15,
        start: Square::new(-3, -1),
        solution: "2n2lBKJLN_(440)",
        par: par(5, 11, 450),
        pictures: &[at(0, 0, GLIDER_MARKS), at(100, 100, BLOCK)],
        ..USUAL
    },
    Challenge {
        name: "Sparks",
        goal: "Clear three blocks, a pond and a boat with eight seeds, in 100 turns.",
        help: Help::Tip(
            "One seed squarely beside a block or a pond kills it, but one at a corner only changes it. \
             A boat takes two: in its hollow, and across from its thick end.",
        ),
        arena: Arena::Walled(36, 24),
        objective: Objective::Clear { turns: 100 },
        seeds: 8,
        start: Square::new(-15, 0),
        solution: "4u2kKn6lLu12lLb9jJnJb13hH_(64)",
        par: par(6, 59, 122),
        pictures: &[
            at(-11, -7, MARKED_BLOCK),
            at(-3, -6, "..YY. +Y..Y .Y..Y ..YY."),
            at(10, -6, MARKED_BLOCK),
            at(7, 4, MARKED_BOAT),
            at(-6, 6, MARKED_BLOCK),
        ],
        ..USUAL
    },
    Challenge {
        name: "The farm",
        goal: "You have one seed and a red block. Clear eight enemies in 150 turns.",
        help: Help::Tip(
            "Stand on your block and press , again and again: it regrows in time for each harvest. \
             Count what you need before you leave: a seed for a block, two for a boat.",
        ),
        arena: Arena::Walled(44, 28),
        objective: Objective::Clear { turns: 150 },
        seeds: 1,
        start: Square::new(-15, 0),
        solution: "3h9,13lLnL4y4kKu7lL9lL7nLnL6bBb8hH9hH_(64)",
        par: par(10, 95, 158),
        pictures: &[
            at(-19, 0, RED_BLOCK),
            at(-8, -8, MARKED_BLOCK).times(3, 9, 0),
            at(16, -2, MARKED_BOAT),
            at(-8, 7, MARKED_BLOCK).times(3, 9, 0),
            at(-5, -1, MARKED_BOAT),
        ],
        ..USUAL
    },
    Challenge {
        name: "Air mail",
        goal: "The block is 60 squares away and you have 40 turns. Send a glider.",
        help: Help::Marks {
            build: "Plant the five marked squares and hatch them. That is a glider: it flies down and to the \
                    right, a square every four generations.",
            then: "Now leap: z passes many generations in one turn, and + and - choose how many. \
                   The glider needs about 240.",
        },
        arena: field(-12, -12, 84, 84),
        objective: Objective::Clear { turns: 40 },
        seeds: 15,
        start: Square::new(-3, -1),
        solution: "2n2lBKJLN_4(64)",
        par: par(5, 14, 266),
        pictures: &[at(0, 0, GLIDER_MARKS), at(60, 60, BLOCK)],
        ..USUAL
    },
    Challenge {
        name: "Marksman",
        goal: "Three far blocks, three directions, 80 turns. This time you aim.",
        help: Help::Tip(
            "A glider flies along a diagonal, led by the corner where its two sides meet. Turn one to face \
             each block, as a blueprint if you like, on the diagonal through that block. Then leap.",
        ),
        arena: field(-70, -70, 140, 140),
        objective: Objective::Clear { turns: 80 },
        seeds: 25,
        start: Square::new(0, 0),
        solution: "4nLuUNlLN2b8hHyYBhHB2u7kKyKkKUuL_4(64)",
        par: par(15, 50, 302),
        pictures: &[
            at(5, 2, GLIDER_MARKS),
            at(59, 56, BLOCK),
            at(-7, 3, ".+. +.. +++"),
            at(-58, 55, BLOCK),
            at(-5, -8, "+++ +.. .+."),
            at(-56, -59, BLOCK),
        ],
        ..USUAL
    },
    Challenge {
        name: "Converts",
        goal: "Yellow has 44 cells. Have more at generation 120, with three seeds and no harvesting.",
        help: Help::Tip(
            "Grey cells take any colour that touches them, and so do all their offspring. A seed at the tip \
             of a beehive makes it bloom into four. Hatch by generation 90.",
        ),
        arena: Arena::Walled(56, 36),
        objective: Objective::Outnumber { generations: 120 },
        seeds: 3,
        start: Square::new(-24, 8),
        solution: "3uUu17lL18lL_2(64)",
        par: par(3, 45, 120),
        pictures: &[at(-26, -16, BLOCK).times(11, 5, 0), at(-20, 3, "..oo. +o..o ..oo.").times(3, 18, 0)],
        ..USUAL
    },
    Challenge {
        name: "Roadblock",
        goal: "Stop three gliders that circle a torus. Their touch is deadly.",
        help: Help::Tip(
            "Three seeds in an L hatch into a block, and a glider that meets a block head on dies with it. \
             Build well ahead of each glider, then step out of its way.",
        ),
        arena: Arena::Torus(36, 36),
        objective: Objective::Clear { turns: 300 },
        other_cells: OtherCells::Deadly,
        seeds: 15,
        start: Square::new(12, -8),
        solution: "3bHhHB5bBbHB5bBbHB_u3l(64)",
        par: par(9, 31, 94),
        pictures: &[
            at(-5, -17, ".Y. ..Y YYY"),
            at(-12, -12, ".G. ..G GGG"),
            at(-17, -5, ".C. ..C CCC"),
            at(7, -5, "++ +.").times(3, -6, 6),
        ],
        ..USUAL
    },
    Challenge {
        name: "Broadside",
        goal: "The pond lies due east, where no glider flies. Sink it in 40 turns.",
        help: Help::Marks {
            build: "Plant the nine marked squares and hatch them. That is a lightweight spaceship: it flies \
                    straight, at twice a glider's pace.",
            then: "Leap with z. The ship needs about 170 generations.",
        },
        arena: field(-12, -20, 110, 44),
        objective: Objective::Clear { turns: 40 },
        seeds: 18,
        start: Square::new(-3, 1),
        solution: "ulLnJnJNuUnJULN_3(64)",
        par: par(9, 19, 208),
        pictures: &[at(0, 0, SPACESHIP_MARKS), at(80, 0, POND)],
        ..USUAL
    },
    Challenge {
        name: "Under fire",
        goal: "A gun is aimed at your row of blocks. Have the most cells at generation 1000.",
        help: Help::Marks {
            build: "A block stops one glider, but an eater stops them all. Plant the seven marked squares and \
                    hatch them before the first glider comes, at about generation 100.",
            then: "Watch it feed, then leap with z to generation 1000.",
        },
        arena: field(36, 22, 88, 84),
        objective: Objective::Outnumber { generations: 1000 },
        other_cells: OtherCells::Solid,
        seeds: 9,
        start: Square::new(54, 30),
        solution: "4bByHByHhHBnjJ_(1000)",
        par: par(7, 18, 1000),
        pictures: &[
            at(0, 0, GUN),
            at(46, 32, "++.. +.+. ..+. ..++"),
            at(54, 40, RED_BLOCK).times(8, 8, 8),
            at(96, 28, BLOCK).times(5, 5, 0),
        ],
        ..USUAL
    },
    Challenge {
        name: "The gun",
        goal: "Thirty blocks stand in a line, far away. In 160 turns, only a gun can fire that often.",
        help: Help::Marks {
            build: "Lay a Gosper glider gun on the 36 marked squares: as a blueprint from the library, or by \
                    hand from left to right. Hatch only when all are planted.",
            then: "It fires every 30 generations, for ever. Press + a few times, and leap with z: the last \
                   block falls at about generation 2500.",
        },
        arena: field(-12, -12, 430, 416),
        objective: Objective::Clear { turns: 160 },
        seeds: 45,
        start: Square::new(-2, 4),
        solution: "lLNlLN9lLNuL2jJnJnJNuUnLuULkUkKyYyH3nL3uLNlLNuLbjJNnN2uUuK3jJjJ3u6lLNlLN_(2600)",
        par: par(36, 89, 2688),
        pictures: &[at(0, 0, GUN_MARKS), at(174, 160, BLOCK).times(30, 8, 8)],
        ..USUAL
    },
    Challenge {
        name: "Graduation",
        goal: "One seed, one farm and four enemies, two of them out of reach. You have 140 turns.",
        help: Help::Tip(
            "You know it all: harvest first, send a glider along the diagonal and a spaceship along the row, \
             deal with the near ones while those fly, and leap.",
        ),
        arena: field(-24, -24, 200, 200),
        objective: Objective::Clear { turns: 140 },
        other_cells: OtherCells::Solid,
        seeds: 1,
        start: Square::new(-3, 0),
        solution: "2h16,5nJUNlLN4u3kKUyK2kKulLnLNjJN_7y3hYyY4b5hH_(1024)",
        par: par(17, 78, 1101),
        pictures: &[
            at(-6, 0, RED_BLOCK),
            at(0, 4, GLIDER_MARKS),
            at(156, 160, "BB BB"),
            at(4, -6, SPACESHIP_MARKS),
            at(160, -6, ".MM. M..M M..M .MM."),
            at(-6, -14, "CC. C+C .C+"),
            at(-16, -8, "GG+ GG."),
        ],
        ..USUAL
    },
];
