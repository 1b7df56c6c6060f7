//! The built-in puzzles, which are there to be solved ever more cheaply. Each one's solution plants on its marks.

use super::maps::GUN;
use super::{Arena, Challenge, Help, Objective, USUAL, field, par};
use crate::picture::{SNARK, at};
use crate::{OtherCells, Square};

const BEACON: &str = "YY.. YY.. ..YY ..YY";
const BLINKER: &str = "YYY";
const BLOCK: &str = "YY YY";
const BOAT: &str = "YY. Y.Y .Y.";
const GALAXY: &str = "
    YYYYYY.YY YYYYYY.YY .......YY YY.....YY YY.....YY YY.....YY YY....... YY.YYYYYY YY.YYYYYY";
const GLIDER: &str = "YYY Y.. .Y.";
const GREY: &str = "oo oo";
const GREY_PULSAR: &str = "
    ..ooo...ooo.. . o....o.o....o o....o.o....o o....o.o....o ..ooo...ooo.. . ..ooo...ooo..
    o....o.o....o o....o.o....o o....o.o....o . ..ooo...ooo..";
const HIVE: &str = ".YY. Y..Y .YY.";
const LOAF: &str = ".YY. Y..Y .Y.Y ..Y.";
const PENTA: &str = "..Y....Y.. YY.YYYY.YY ..Y....Y..";
const POND: &str = ".YY. Y..Y Y..Y .YY.";
const PULSAR: &str = "
    ..YYY...YYY.. . Y....Y.Y....Y Y....Y.Y....Y Y....Y.Y....Y ..YYY...YYY.. . ..YYY...YYY..
    Y....Y.Y....Y Y....Y.Y....Y Y....Y.Y....Y . ..YYY...YYY..";
const SHIP: &str = "YY. Y.Y .YY";
const SHUTTLE: &str = "
    .........Y............ .......Y.Y............ ......Y.Y............. YY...Y..Y...........YY
    YY....Y.Y...........YY .......Y.Y............ .........Y............";
const SPACESHIP: &str = "Y..Y. ....Y Y...Y .YYYY";
const TALL_HIVE: &str = ".Y. Y.Y Y.Y .Y.";
const TOAD: &str = ".YYY YYY.";
const TUB: &str = ".Y. Y.Y .Y.";
const UPRIGHT: &str = "Y Y Y";

pub(super) const PUZZLES: &[Challenge] = &[
    Challenge {
        name: "Beehive",
        goal: "Clear one beehive.",
        help: Help::Tip("One seed alone only makes a beehive bloom. Try two, hatched together."),
        arena: Arena::Walled(24, 18),
        objective: Objective::Clear { turns: 80 },
        seeds: 7,
        start: Square::new(-8, 0),
        solution: "n6lNuL_(35)",
        par: par(2, 12, 46),
        pictures: &[at(2, -1, HIVE), at(0, 0, ".+ . +")],
        ..USUAL
    },
    Challenge {
        name: "Loaf and tub",
        goal: "Clear a loaf and a tub.",
        help: Help::Tip("A loaf can die of one seed. A tub needs more."),
        arena: Arena::Walled(32, 20),
        objective: Objective::Clear { turns: 110 },
        seeds: 8,
        start: Square::new(-12, 0),
        solution: "5u4lN_7nlLN_(5)",
        par: par(3, 23, 27),
        pictures: &[at(-4, -3, LOAF), at(7, 2, TUB), at(-2, -4, "+"), at(6, 2, "+ +")],
        ..USUAL
    },
    Challenge {
        name: "Toad and beacon",
        goal: "Clear two oscillators that change with every turn.",
        help: Help::Tip("The turn on which you hatch decides which phase you meet. A wait changes it."),
        arena: Arena::Walled(32, 20),
        objective: Objective::Clear { turns: 110 },
        seeds: 8,
        start: Square::new(-12, 0),
        solution: "3u4lNnN_2n5lN_(46)",
        par: par(3, 21, 66),
        pictures: &[at(-4, -4, TOAD), at(6, 2, BEACON), at(-4, -2, "+ .+"), at(4, 1, "+")],
        ..USUAL
    },
    Challenge {
        name: "Traffic light",
        goal: "Clear four blinkers that stand close together.",
        help: Help::Tip("What disturbs one blinker can take its neighbours with it."),
        arena: Arena::Walled(28, 24),
        objective: Objective::Clear { turns: 70 },
        seeds: 6,
        start: Square::new(-10, 0),
        solution: "u5lN_(21)",
        par: par(1, 9, 29),
        pictures: &[
            at(1, -3, BLINKER),
            at(1, 3, BLINKER),
            at(-1, -1, UPRIGHT),
            at(5, -1, UPRIGHT),
            at(-3, 0, "+"),
        ],
        ..USUAL
    },
    Challenge {
        name: "Honey farm",
        goal: "Clear four beehives in a ring.",
        help: Help::Tip("One large reaction is cheaper than four small ones."),
        arena: Arena::Walled(34, 30),
        objective: Objective::Clear { turns: 90 },
        seeds: 6,
        start: Square::new(-13, 0),
        solution: "u10lN_(56)",
        par: par(1, 14, 69),
        pictures: &[
            at(2, -6, TALL_HIVE),
            at(2, 3, TALL_HIVE),
            at(-3, -1, HIVE),
            at(6, -1, HIVE),
            at(-1, 0, "+"),
        ],
        ..USUAL
    },
    Challenge {
        name: "Harbour",
        goal: "Clear two ships and two boats.",
        help: Help::Tip("Cells that your seeds outnumber turn red, and red cells need not die."),
        arena: Arena::Walled(34, 24),
        objective: Objective::Clear { turns: 70 },
        seeds: 6,
        start: Square::new(-13, 0),
        solution: "5u2lN_(114)",
        par: par(1, 10, 123),
        pictures: &[at(-4, -6, SHIP), at(-1, -3, SHIP), at(6, 2, BOAT), at(-3, 5, BOAT), at(-5, -4, "+")],
        ..USUAL
    },
    Challenge {
        name: "Brickyard",
        goal: "Clear nine blocks with far fewer than nine seeds.",
        help: Help::Tip("A seed at the corner of a block does not kill it, but sets off something larger."),
        arena: Arena::Walled(34, 30),
        objective: Objective::Clear { turns: 110 },
        seeds: 5,
        start: Square::new(-13, 0),
        solution: "u16lNnLN_(62)",
        par: par(3, 23, 84),
        pictures: &[
            at(-2, -6, BLOCK).times(3, 5, 0),
            at(-2, -1, BLOCK).times(3, 5, 0),
            at(-2, 4, BLOCK).times(3, 5, 0),
            at(5, 0, "++ .+"),
        ],
        ..USUAL
    },
    Challenge {
        name: "Pulsar",
        goal: "Clear a pulsar, which has 48 cells or more.",
        help: Help::Tip(
            "A large oscillator is fragile. The work is in finding a spark that leaves no yellow.",
        ),
        arena: Arena::Walled(40, 34),
        objective: Objective::Clear { turns: 100 },
        seeds: 6,
        start: Square::new(-15, 0),
        solution: "3u14lN_(50)",
        par: par(1, 20, 69),
        pictures: &[at(-3, -6, PULSAR), at(3, -2, "+")],
        ..USUAL
    },
    Challenge {
        name: "Fifteen",
        goal: "Clear a pentadecathlon, which has period 15.",
        help: Help::Tip("It reaches far out at each end. Plant where your seeds are safe until they hatch."),
        arena: Arena::Walled(40, 26),
        objective: Objective::Clear { turns: 110 },
        seeds: 6,
        start: Square::new(-16, 0),
        solution: "5u15lN_(72)",
        par: par(1, 23, 94),
        pictures: &[at(-2, -1, PENTA), at(5, -4, "+")],
        ..USUAL
    },
    Challenge {
        name: "Galaxy",
        goal: "Clear Kok's galaxy.",
        help: Help::Tip(
            "Its arms sweep round every eight generations. Keep the walk between your seeds short.",
        ),
        arena: Arena::Walled(40, 34),
        objective: Objective::Clear { turns: 100 },
        seeds: 6,
        start: Square::new(-15, 0),
        solution: "4n10lN_(61)",
        par: par(1, 17, 77),
        pictures: &[at(-1, -4, GALAXY), at(0, 5, "+")],
        ..USUAL
    },
    Challenge {
        name: "Queen bee",
        goal: "Clear a shuttle and the two blocks that keep it going.",
        help: Help::Tip("Without one of its blocks, the shuttle wrecks itself."),
        arena: Arena::Walled(48, 28),
        objective: Objective::Clear { turns: 110 },
        seeds: 8,
        start: Square::new(-19, 0),
        solution: "4n13lNnLJ_(88)",
        par: par(3, 23, 110),
        pictures: &[at(-9, -3, SHUTTLE), at(-1, 5, "++ +")],
        ..USUAL
    },
    Challenge {
        name: "Sabotage",
        goal: "Clear a gun. Gliders that have left the field do not count.",
        help: Help::Tip("The blocks at its ends are still, so they are the easiest to reach."),
        arena: field(-6, -8, 48, 28),
        objective: Objective::Clear { turns: 390 },
        seeds: 12,
        start: Square::new(-12, 4),
        solution: "5u42lNnLN_3b34hB_2u14lNlNnN_(134)",
        par: par(7, 114, 247),
        pictures: &[at(0, 0, GUN), at(-2, 4, "+"), at(16, 2, "++ ..+"), at(36, 0, "++ .+")],
        ..USUAL
    },
    Challenge {
        name: "Hot potato",
        goal: "Clear a beehive and a loaf whose touch is deadly.",
        help: Help::Tip("Whatever you set off can reach you. Hatch, and then choose how far to leap."),
        arena: Arena::Walled(32, 22),
        objective: Objective::Clear { turns: 140 },
        other_cells: OtherCells::Deadly,
        seeds: 8,
        start: Square::new(-12, 0),
        solution: "n18lN_6yhLB_(8)",
        par: par(3, 32, 39),
        pictures: &[at(-3, -5, HIVE), at(6, 3, LOAF), at(-1, -5, "..+ +"), at(8, 2, "+")],
        ..USUAL
    },
    Challenge {
        name: "Ring road",
        goal: "Stop a spaceship that circles a torus.",
        help: Help::Tip("Do not chase it. Put something in its way, or meet it with a glider."),
        arena: Arena::Torus(48, 24),
        objective: Objective::Clear { turns: 70 },
        seeds: 10,
        start: Square::new(0, -8),
        solution: ">UHYJ_(146)",
        par: par(5, 7, 152),
        pictures: &[at(-20, 4, SPACESHIP), at(-1, -9, "+.+ ++ .+")],
        ..USUAL
    },
    Challenge {
        name: "Far hive",
        goal: "A beehive lies 80 squares to the south-east.",
        help: Help::Tip("Not every lane that hits a beehive clears it. Try the ones beside it."),
        arena: field(60, 60, 44, 44),
        objective: Objective::Clear { turns: 40 },
        seeds: 10,
        start: Square::new(0, 0),
        solution: ">YLJB_(318)",
        par: par(5, 7, 324),
        pictures: &[at(80, 80, HIVE), at(-1, -1, "+ .++ ++")],
        ..USUAL
    },
    Challenge {
        name: "Far blinker",
        goal: "A blinker lies 90 squares to the north-west.",
        help: Help::Tip("The lane matters, and so does the phase in which the glider finds it."),
        arena: field(-112, -110, 44, 44),
        objective: Objective::Clear { turns: 40 },
        seeds: 10,
        start: Square::new(0, 0),
        solution: ">HKBN_(369)",
        par: par(5, 7, 375),
        pictures: &[at(-90, -88, BLINKER), at(-1, -1, ".+ ++ +.+")],
        ..USUAL
    },
    Challenge {
        name: "North pole",
        goal: "A beehive lies 120 squares due north.",
        help: Help::Tip("A lightweight spaceship flies straight. Its mirror image hits differently."),
        arena: field(-22, -142, 44, 44),
        objective: Objective::Clear { turns: 40 },
        seeds: 14,
        start: Square::new(0, 0),
        solution: "BNuNkNLUyL>B_(232)",
        par: par(9, 14, 245),
        pictures: &[at(0, -120, HIVE), at(-1, -3, ".+++ +..+ ...+ ...+ +.+")],
        ..USUAL
    },
    Challenge {
        name: "Both ways",
        goal: "A pond lies to the north-east, and a loaf to the south-west.",
        help: Help::Tip("Build both gliders before you leap, so that one leap serves them both."),
        arena: field(-110, -110, 220, 220),
        objective: Objective::Clear { turns: 40 },
        seeds: 15,
        start: Square::new(0, 0),
        solution: "k>KLNB_y>BbHYJ_(352)",
        par: par(10, 16, 367),
        pictures: &[at(84, -90, POND), at(-88, 80, LOAF), at(-3, -2, "+.++ ++.++ .++.+")],
        ..USUAL
    },
    Challenge {
        name: "Needle",
        goal: "A block lies behind a wall that has one gap.",
        help: Help::Tip("Grey cells do not count, but a glider that touches them is lost."),
        arena: field(110, 110, 24, 24),
        objective: Objective::Clear { turns: 40 },
        seeds: 10,
        start: Square::new(0, 0),
        solution: ">YLJB_(475)",
        par: par(5, 7, 481),
        pictures: &[
            at(36, 84, GREY).times(5, 4, -4),
            at(68, 52, GREY).times(5, 4, -4),
            at(120, 120, BLOCK),
            at(-1, -1, "+ .++ ++"),
        ],
        ..USUAL
    },
    Challenge {
        name: "Two for one",
        goal: "Clear two far blocks with a single glider.",
        help: Help::Tip("A clean hit kills one block and ends there. A glancing one makes an explosion."),
        arena: field(56, 56, 40, 40),
        objective: Objective::Clear { turns: 40 },
        seeds: 7,
        start: Square::new(0, 0),
        solution: "hL>YBJ_(306)",
        par: par(5, 8, 313),
        pictures: &[at(74, 72, BLOCK), at(71, 77, BLOCK), at(-2, -1, "+ .++ ++")],
        ..USUAL
    },
    Challenge {
        name: "Mirror",
        goal: "No diagonal from here leads to the block. The grey reflector will help.",
        help: Help::Tip("The reflector takes gliders that fly south-east, on one lane only."),
        arena: field(150, -56, 24, 24),
        objective: Objective::Clear { turns: 40 },
        seeds: 10,
        start: Square::new(0, 0),
        solution: ">YLJB_(638)",
        par: par(5, 7, 644),
        pictures: &[at(43, 46, SNARK), at(160, -47, BLOCK), at(-1, -1, "+ .++ ++")],
        ..USUAL
    },
    Challenge {
        name: "Head on",
        goal: "An enemy glider flies towards you, on a board whose edges wrap. Stop it.",
        help: Help::Tip("Two gliders that meet well leave nothing. A block in the lane works too."),
        arena: Arena::Torus(200, 200),
        objective: Objective::Clear { turns: 40 },
        seeds: 10,
        start: Square::new(0, 8),
        solution: "u>ULJY_(144)",
        par: par(5, 8, 151),
        pictures: &[at(70, 70, GLIDER), at(0, 6, "+.+ .++ .+")],
        ..USUAL
    },
    Challenge {
        name: "Far pulsar",
        goal: "Clear a pulsar 100 squares to the south-west.",
        help: Help::Tip("One glider can do it, on the right lane and in the right one of three phases."),
        arena: field(-112, 88, 22, 22),
        objective: Objective::Clear { turns: 40 },
        seeds: 10,
        start: Square::new(0, 0),
        solution: "hU>HYJ_(662)",
        par: par(5, 8, 669),
        pictures: &[at(-108, 92, PULSAR), at(-2, -1, "+.+ ++ .+")],
        ..USUAL
    },
    Challenge {
        name: "Counter-battery",
        goal: "Clear a gun 120 squares away. Its own gliders fly elsewhere.",
        help: Help::Tip("A gun is a wide target, and most hits wreck it. Few leave its ground clear."),
        arena: field(100, -126, 38, 11),
        objective: Objective::Clear { turns: 40 },
        seeds: 10,
        start: Square::new(0, 0),
        solution: "yhLK>YB_(730)",
        par: par(5, 9, 738),
        pictures: &[at(101, -125, GUN), at(-3, -2, "++ .++ +")],
        ..USUAL
    },
    Challenge {
        name: "Compass",
        goal: "Four targets lie in four directions, two of them straight ahead.",
        help: Help::Tip("Plan the walk: each ship must be built where no earlier one will fly."),
        arena: field(-130, -130, 260, 260),
        objective: Objective::Clear { turns: 200 },
        seeds: 42,
        start: Square::new(0, 0),
        solution: "6bjJnJNbNJ_hByNUhYbYHNJB_9u10kN>HKU_2u6lU>nBlNuNLYKU_(367)",
        par: par(28, 76, 442),
        pictures: &[
            at(110, -9, POND),
            at(-112, 7, POND),
            at(96, 110, BLOCK),
            at(-96, -110, BLOCK),
            at(-11, 7, ".+..+ +....+ +...+.++ ++++.++"),
            at(-2, -11, ".++ ++ ..+"),
            at(7, -13, ".++++ +...+ ....+ +..+"),
        ],
        ..USUAL
    },
    Challenge {
        name: "Bloom",
        goal: "Yellow has 80 cells. Have more at generation 300, with no harvesting.",
        help: Help::Tip(
            "Five cells in the shape of an R grow for a thousand generations. Or set off the yellow.",
        ),
        arena: Arena::Walled(72, 56),
        objective: Objective::Outnumber { generations: 300 },
        seeds: 7,
        start: Square::new(0, 0),
        solution: "2n4lNnNnN_(288)",
        par: par(3, 13, 300),
        pictures: &[
            at(-34, -26, BLOCK).times(10, 7, 0),
            at(-34, 24, BLOCK).times(10, 7, 0),
            at(6, 0, GREY),
            at(7, 3, "+ .+ ..+"),
        ],
        ..USUAL
    },
    Challenge {
        name: "Squatter",
        goal: "Yellow has 40 cells. Have more at generation 200. The grey pulsar belongs to nobody.",
        help: Help::Tip("Grey cells take the colour of whatever touches them, and pass it on."),
        arena: Arena::Walled(64, 44),
        objective: Objective::Outnumber { generations: 200 },
        seeds: 5,
        start: Square::new(-20, 0),
        solution: "13lN_(185)",
        par: par(1, 16, 200),
        pictures: &[at(-30, -20, BLOCK).times(10, 6, 0), at(-4, 0, GREY_PULSAR), at(-6, 1, "+")],
        ..USUAL
    },
    Challenge {
        name: "Orchard",
        goal: "Twelve beehives stand in a line, far away.",
        help: Help::Tip("A gun need not hit each one cleanly. Try the lanes beside the obvious one."),
        arena: field(190, 186, 130, 110),
        objective: Objective::Clear { turns: 200 },
        seeds: 54,
        start: Square::new(0, 0),
        solution: "BJjBJn7lNuJuBUlUH3jBnBJuNuNHuJ>YN5lNkBJH>YuHuHULn2jJnB3u5lNLlLN_(1825)",
        par: par(36, 78, 1902),
        pictures: &[
            at(214, 200, HIVE).times(12, 8, 8),
            at(
                -1,
                -3,
                "........................+ ......................+.+ ............++......++ ...........+...+....++ ++........+.....+...++ ++........+...+.++....+.+ ..........+.....+.......+ ...........+...+ ............++",
            ),
            at(33, -1, "++ ++"),
        ],
        ..USUAL
    },
];
