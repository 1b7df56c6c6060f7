//! A game in words.

mod line;
pub mod rules;
mod terms;
mod viewpoint;

pub use line::Line;
pub use terms::{RULES, ago, announcement, count, mode_name, rules_name, sentence};
pub use viewpoint::Viewpoint;

use game::siege::Piece;
use game::{Elimination, Ending, Event, Game, Mode, Outcome, Player, Seat, campaign};

/// What the game is called.
pub fn title(game: &Game) -> String {
    let (mode, level) = (game.setup().mode, game.level().number);
    match mode {
        Mode::Frontier | Mode::Conquest => format!("{} · Level {level}", mode_name(mode)),
        Mode::Campaign => format!("{} · {level}. {}", mode_name(mode), campaign::stage(level).name),
        Mode::Hotseat | Mode::Challenge if !game.setup().title.is_empty() => game.setup().title.clone(),
        Mode::Hotseat => rules_name(game.settings().rules).into(),
        _ => mode_name(mode).into(),
    }
}

/// An event as a sentence, unless it is routine, or another player's small mishap.
pub fn event(game: &Game, event: &Event, viewpoint: &Viewpoint) -> Option<String> {
    let name = |seat| viewpoint.name(game.setup(), seat);
    let concerns = |seat| viewpoint.own == Some(seat);
    Some(match *event {
        Event::Contested(seat, _) if concerns(seat) => {
            "Two players planted one square, so neither seed took.".into()
        }
        Event::Blocked(seat, _) if concerns(seat) => "A solid cell is in the way.".into(),
        Event::SeedDestroyed(seat, _) if concerns(seat) => {
            format!("A birth destroyed a seed of {}'s.", name(seat))
        }
        Event::Hatched(seat, seeds) if concerns(seat) || viewpoint.own.is_none() => {
            format!("{} hatched {}.", name(seat), count(seeds as u64, "seed"))
        }
        Event::TooLateToHatch(seat) if concerns(seat) => "Too near the generation limit to hatch.".into(),
        Event::Stasis(true) => "Stasis: the board stands still.".into(),
        Event::Stasis(false) => "Stasis ended.".into(),
        Event::Leapt(_) if game.setup().mode == Mode::Siege => return None,
        Event::Built(seat, Piece::Glider) => format!("{} sent a glider.", name(seat)),
        Event::Built(seat, piece) => format!("{} built {}.", name(seat), a_piece(piece)),
        Event::Wrecked(seat, piece) => format!("{} lost {}.", name(seat), a_piece(piece)),
        Event::Leapt(generations) => format!("Leapt {}.", count(generations, "generation")),
        Event::LeapRefused(seat) if concerns(seat) && game.seeds().next().is_some() => {
            "No leap while a seed is planted, so that was a wait.".into()
        }
        Event::LeapRefused(seat) => {
            format!("{} asked to leap. It happens only if every player asks.", name(seat))
        }
        Event::Eliminated(seat, why) => elimination(game, seat, why, viewpoint),
        Event::Ended(ended) => outcome(game, ended, viewpoint),
        Event::LevelBegan(_) if game.setup().mode == Mode::Challenge => "The challenge began again.".into(),
        Event::LevelBegan(number) => format!("Level {number} began."),
        _ => return None,
    })
}

fn elimination(game: &Game, seat: Seat, why: Elimination, viewpoint: &Viewpoint) -> String {
    let name = viewpoint.name(game.setup(), seat);
    match why {
        Elimination::Surrendered => format!("{name} surrendered."),
        Elimination::Starved => format!("{name} ran out of seeds and cells."),
        Elimination::Touched(color) => {
            let owner =
                Seat::of_color(color).map_or("another", |owner| viewpoint.side_name(game.setup(), owner));
            format!("{name} was caught by a deadly cell of {owner}'s.")
        }
        Elimination::HeartBroken => format!("{name}'s heart was broken."),
        _ => format!("{name} is out."),
    }
}

/// Such as "an eater".
pub fn a_piece(piece: Piece) -> String {
    format!("{} {}", if piece == Piece::Eater { "an" } else { "a" }, piece.name().to_lowercase())
}

/// Whether the level has a fortress, which only a shot can reach.
pub fn has_fortress(game: &Game) -> bool {
    game.level().strongholds.iter().any(|stronghold| stronghold.line_of_fire.is_some())
}

/// Who won and why.
pub fn outcome(game: &Game, outcome: Outcome, viewpoint: &Viewpoint) -> String {
    if let (Ending::Eliminated, [Player { out: Some(why), .. }]) = (outcome.ending, game.players()) {
        return elimination(game, Seat::FIRST, *why, viewpoint);
    }
    if outcome.ending == Ending::Cleared && game.setup().mode == Mode::Frontier {
        if has_fortress(game) {
            return "The fortress's heart is broken.".into();
        }
        return "No enemy colour is left in the stronghold.".into();
    }
    outcome.describe_with(game.setup(), |side| viewpoint.side_name(game.setup(), side))
}
