//! One game's aim and rules, in words.

use super::{count, has_fortress};
use engine::life::{Grid, Rule};
use game::siege::{self, Piece};
use game::{Game, Mode, OtherCells, Rules, campaign, territory};

/// How it is won, in a line.
pub fn objective(game: &Game) -> &'static str {
    match (game.setup().mode, game.settings().rules, game.generations_left()) {
        (Mode::Siege, ..) => "Break the other hearts, and keep your own whole.",
        (Mode::Campaign, ..) => campaign::stage(game.level().number).problem,
        (_, Rules::Territory, _) => "Have the most cells in a zone to earn its points. The most points win.",
        (Mode::Frontier, ..) if has_fortress(game) => {
            "Break the fortress's heart, and keep your home block alive."
        }
        (Mode::Frontier, ..) => "Clear the stronghold of enemy colour, and keep your home block alive.",
        (_, Rules::Sandbox, _) => "Build what you like. Nobody wins or loses.",
        (_, Rules::Proliferation, _) => "Hold more than a third of the field.",
        (Mode::Hotseat, Rules::Survival, Some(_)) => {
            "Have the most cells in the field when the generations run out."
        }
        (Mode::Hotseat, _, Some(_)) => {
            "Be the last side left, or have the most cells when the generations run out."
        }
        (Mode::Hotseat, _, None) => "Be the last side left.",
        (_, _, Some(_)) if !game.setup().must_clear() => {
            "Clear the field of enemy colour, or have the most cells when the generations run out."
        }
        _ => "Clear the field of enemy colour.",
    }
}

/// What the players are told before the first move of a level.
pub fn briefing(game: &Game) -> &str {
    match &*game.level().briefing {
        _ if game.setup().mode == Mode::Siege => {
            "Everyone plans at once and in secret. Then all is built, and the board leaps. Put a gun on the \
             lane to an enemy's heart, and an eater on each red lane that leads to yours. A shot takes two rounds \
             to arrive, so you always see it coming."
        }
        "" => objective(game),
        briefing => briefing,
    }
}

/// What a piece of a siege is for.
pub fn purpose(piece: Piece) -> String {
    match piece {
        Piece::Glider => "One shot. It can wreck a gun or a farm, or an eater if it strikes beside its lane.",
        Piece::Gun => "Fires along one lane for as long as it stands.",
        Piece::Eater => "Stops every glider of one lane.",
        Piece::Wall => "Stops a single glider on any of several lanes, and is lost.",
        Piece::Reflector => "Turns a gun's stream by a right angle.",
        _ => return format!("Pays {} more seeds after each round.", siege::FARM_INCOME),
    }
    .into()
}

fn siege_in_full(game: &Game) -> String {
    let round = format!(
        "In each round you have {} turns of building and up to {} orders. Then the board leaps {}, rubble is swept \
         away, and you get {} seeds. A heart is broken if any of its four cells is gone after a leap.",
        siege::TURNS,
        siege::Orders::MAX,
        count(siege::LEAP, "generation"),
        siege::INCOME
    );
    let pieces = Piece::ALL.map(|piece| format!("{}: {}", piece.name(), purpose(piece)));
    [briefing(game), &round, &pieces.join("\n")].join("\n")
}

/// The limits that a player must know before the first move.
pub fn stakes(game: &Game) -> String {
    let settings = game.settings();
    if game.setup().mode == Mode::Siege {
        return format!(
            "Each round: {} turns of building, up to {} orders, and {} new seeds",
            siege::TURNS,
            siege::Orders::MAX,
            siege::INCOME
        );
    }
    let stakes = [
        game.turns_left().map(|turns| count(turns, "turn")),
        game.generations_left().map(|generations| count(generations, "generation")),
        (settings.starting_seeds > 0).then(|| count(game.players()[0].seeds.into(), "seed")),
        (settings.rules == Rules::Extermination).then(|| "no harvesting".into()),
        (settings.other_cells == OtherCells::Solid).then(|| "other cells are solid".into()),
        (settings.other_cells == OtherCells::Deadly).then(|| "other cells are deadly".into()),
    ];
    stakes.into_iter().flatten().collect::<Vec<String>>().join("  ·  ")
}

/// All of them, in a paragraph each on the aim, the turns and the board.
pub fn in_full(game: &Game) -> String {
    if game.setup().mode == Mode::Siege {
        return siege_in_full(game);
    }
    let settings = game.settings();
    let size =
        settings.arena().size().map(|size| format!("{}×{}", size.width(), size.height())).unwrap_or_default();
    let rule = settings.rule.clone().with_grid(Grid::Plane).with_colors(false);
    let settling = settings.settling_time;
    let aim = [
        (game.setup().mode != Mode::Campaign).then(|| objective(game).into()),
        Some(game.level().briefing.clone()).filter(|briefing| !briefing.is_empty()),
        (settings.rules == Rules::Territory).then(|| {
            format!(
                "A zone pays a point every {} generations, and two in the last quarter.",
                territory::INTERVAL
            )
        }),
        (settling > 0 && settings.rules == Rules::Proliferation)
            .then(|| format!("The third must be held for {}.", count(settling, "generation"))),
    ];
    let board = [
        Some(if rule == Rule::LIFE {
            "A cell is born with three neighbours and lives on with two or three.".into()
        } else {
            format!("The rule is {rule}.")
        }),
        Some("It takes the colour that most of its coloured neighbours have.".into()),
        Some(match settings.arena() {
            Grid::Torus(_) => format!("The arena is {size}, and its edges wrap."),
            Grid::Plane => "The plane has no edge, but only the marked field counts.".into(),
            _ => format!("The arena is {size}, with walls."),
        }),
        Some(String::from(match settings.other_cells {
            OtherCells::Passive => "You can walk over any cell.",
            OtherCells::Solid => "Cells that are not yours block your way.",
            _ => "Cells that are not yours block your way, and an enemy cell on your square puts you out.",
        })),
    ];
    let basics = "Each action takes a turn, and the board then steps once. Seeds lie still until they hatch.";
    let turns = [
        Some(basics.into()),
        Some("A leap is one turn of many generations, with no seed planted.".into()),
        (game.players().len() > 1).then(|| "Every player must ask for it.".into()),
        (settings.starting_seeds > 0 && settings.rules != Rules::Sandbox)
            .then(|| "With no seeds and no cells you are out.".into()),
        (settings.rules == Rules::Extermination).then(|| "There is no harvesting.".into()),
        (settling > 0 && game.generations_left().is_some())
            .then(|| format!("Nothing hatches in the last {}.", count(settling, "generation"))),
        (settings.turn_timeout_ms > 0)
            .then(|| format!("After {} ms without an action, you wait.", settings.turn_timeout_ms)),
    ];
    let paragraph =
        |sentences: &[Option<String>]| sentences.iter().flatten().cloned().collect::<Vec<_>>().join(" ");
    [paragraph(&aim), paragraph(&turns), paragraph(&board)].join("\n")
}
