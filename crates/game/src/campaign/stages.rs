//! The campaign's levels. Each has a solution in `tests/solutions/campaign.txt`.

use super::Stage;
use crate::picture::{Picture, SNARK, at};
use crate::{Area, Square};

const BLOCK: &str = "YY YY";
const POND: &str = ".YY. Y..Y Y..Y .YY.";
const GREY_LOAF: &str = ".oo. o..o .o.o ..o.";

/// A beehive in place of the home block. Harvesting it would kill it.
const BARREN_HOME: Picture = at(-1, -1, ".RR. R--R .RR.");

const fn zone(x: i64, y: i64, width: u32, height: u32) -> Area {
    Area::new(Square::new(x, y), width, height)
}

/// A block's zone, and a line of fire to it.
const fn heart(x: i64, y: i64, from: Square) -> (Area, Option<[Square; 2]>) {
    (zone(x, y, 2, 2), Some([from, Square::new(x + 1, y + 1)]))
}

const USUAL: Stage = Stage {
    name: "",
    problem: "",
    advice: "",
    seeds: 20,
    turns: 100,
    generations: None,
    pictures: &[],
    zones: &[],
    attackers: &[],
    offer: &[],
};

pub(super) const STAGES: &[Stage] = &[
    Stage {
        name: "Outpost",
        problem: "Two blocks and a pond stand a short walk to the east.",
        advice: "One seed squarely beside each will kill it. Hatch, and leap to let it die.",
        seeds: 8,
        pictures: &[at(20, 2, BLOCK), at(30, 10, BLOCK), at(38, -2, POND)],
        zones: &[(zone(16, -8, 32, 26), None)],
        ..USUAL
    },
    Stage {
        name: "Over the horizon",
        problem: "The enemy's heart, a block, lies 300 squares to the south-west, too far to walk.",
        advice: "Send a glider along its diagonal, and leap about 1,200 generations.",
        turns: 60,
        pictures: &[at(-300, 316, BLOCK)],
        zones: &[heart(-300, 316, Square::new(-2, 18))],
        offer: &[8, 12, 13],
        ..USUAL
    },
    Stage {
        name: "Due east",
        problem: "A pond lies due east. No diagonal within your reach leads to it.",
        advice: "Spaceships fly straight, at twice a glider's speed.",
        turns: 60,
        pictures: &[at(400, 11, POND)],
        zones: &[(zone(400, 11, 4, 4), Some([Square::new(8, 13), Square::new(402, 13)]))],
        offer: &[3, 4, 5],
        ..USUAL
    },
    Stage {
        name: "Under fire",
        problem: "A gun fires at your home, and your own shot has a long way to go.",
        advice: "An eater on the gun's lane stops its gliders for good. Build it before you leap.",
        pictures: &[at(-520, -500, BLOCK)],
        zones: &[heart(-520, -500, Square::new(-12, 8))],
        attackers: &[((-1, -1), 150)],
        offer: &[2, 14, 9],
        ..USUAL
    },
    Stage {
        name: "Thirty walls",
        problem: "Thirty blocks stand in line before the heart, and each costs a glider.",
        advice: "You have no time for thirty gliders. A gun fires for ever.",
        seeds: 40,
        turns: 150,
        pictures: &[at(400, 440, "oo oo").times(30, 8, 8), at(640, 680, BLOCK)],
        zones: &[heart(640, 680, Square::new(-10, 30))],
        offer: &[6, 7],
        ..USUAL
    },
    Stage {
        name: "Dry land",
        problem: "You have no seeds, and this home is a beehive that dies if you harvest it.",
        advice: "A block of yours stands 70 squares to the north. Harvest it, and shoot from there.",
        seeds: 0,
        turns: 130,
        pictures: &[BARREN_HOME, at(0, -64, "RR RR"), at(420, -476, BLOCK)],
        zones: &[heart(420, -476, Square::new(10, -64))],
        offer: &[2, 15, 10, 13],
        ..USUAL
    },
    Stage {
        name: "Round the corner",
        problem: "No straight line from your reach leads to the heart. An old reflector stands to the south-east.",
        advice: "The reflector takes gliders on one lane only: the marked one. Any other shot wrecks it.",
        turns: 60,
        pictures: &[at(283, 306, SNARK), at(452, 157, BLOCK)],
        zones: &[(zone(452, 157, 2, 2), Some([Square::new(0, 20), Square::new(300, 320)]))],
        offer: &[2, 16, 11, 12],
        ..USUAL
    },
    Stage {
        name: "Crossfire",
        problem: "Three guns fire at your home, from three sides and three distances.",
        advice: "Stop the nearest first. You have seeds for two eaters, so harvest home for the rest.",
        seeds: 15,
        turns: 190,
        pictures: &[at(-700, 730, BLOCK)],
        zones: &[heart(-700, 730, Square::new(6, 24))],
        attackers: &[((-1, -1), 50), ((1, 1), 70), ((-1, 1), 110)],
        offer: &[2, 17, 9, 14],
        ..USUAL
    },
    Stage {
        name: "The courier",
        problem: "An enemy spaceship passes 120 squares to the south. It must not get away.",
        advice: "It flies a square in two generations, and a glider a square in four. Aim where it will be.",
        turns: 70,
        generations: Some(1200),
        pictures: &[at(-124, 120, "Y..Y. ....Y Y...Y .YYYY")],
        zones: &[(zone(-134, 90, 660, 64), None)],
        offer: &[3, 4, 8, 10],
        ..USUAL
    },
    Stage {
        name: "The double heart",
        problem: "This heart has two halves, each at the end of its own line of blocks.",
        advice: "One stream clears one line. Build two guns, far enough apart not to touch.",
        seeds: 80,
        turns: 300,
        pictures: &[
            at(-560, -600, "oo oo").times(20, -8, -8),
            at(-720, -760, BLOCK),
            at(-616, -600, "oo oo").times(20, -8, -8),
            at(-776, -760, BLOCK),
        ],
        zones: &[heart(-720, -760, Square::new(28, -12)), heart(-776, -760, Square::new(-28, -12))],
        offer: &[6, 7, 18, 11],
        ..USUAL
    },
    Stage {
        name: "The answer",
        problem: "The near heart is an eater, and it holds back a gun that points at your home.",
        advice: "Once it breaks, the fortress fires. Be ready for that, or break the far heart first.",
        seeds: 24,
        turns: 110,
        pictures: &[at(196, 196, "YY.. .Y.. .Y.Y ..YY"), at(-900, -930, BLOCK)],
        zones: &[(zone(196, 196, 4, 4), None), heart(-900, -930, Square::new(20, -10))],
        attackers: &[((-1, -1), 260)],
        offer: &[2, 19, 5, 15],
        ..USUAL
    },
    Stage {
        name: "The citadel",
        problem: "Two guns fire at you. One heart is behind rubble, and another lies due west.",
        advice: "It takes all that you have learnt: eaters first, then a gun and a spaceship.",
        seeds: 50,
        turns: 330,
        pictures: &[at(1000, 1050, GREY_LOAF).times(6, 16, 16), at(1100, 1150, BLOCK), at(-900, 23, POND)],
        zones: &[
            heart(1100, 1150, Square::new(-14, 36)),
            (zone(-900, 23, 4, 4), Some([Square::new(-36, 25), Square::new(-898, 25)])),
        ],
        attackers: &[((-1, 1), 90), ((1, 1), 140)],
        offer: &[2, 6, 3, 16, 17, 18, 19],
        ..USUAL
    },
];
