//! A bot of your own, in a match against a built-in one.
//!
//! `cargo run --release --example bot`

use std::collections::VecDeque;

use hashland::engine::Store;
use hashland::game::Direction::{East, Here, South, SouthEast};
use hashland::game::{Action, Bot, Error, Game, Mode, Phase, SealedTurn, Seat, Setup, Strength};
use hashland::life::Count;

/// Three seeds in a corner grow into a block of four cells, which lasts.
const BLOCK: [Action; 4] = [Action::Plant(Here), Action::Plant(East), Action::Plant(South), Action::Hatch];
/// How many turns the bot looks ahead.
const HORIZON: usize = 12;

/// Walks across the field, and builds a block wherever that would add to its score.
#[derive(Default)]
struct Mason {
    plan: VecDeque<Action>,
}

impl Bot for Mason {
    fn act(&mut self, game: &Game, seat: Seat) -> Action {
        if self.plan.is_empty() && score_after(game, seat, &BLOCK) > score_after(game, seat, &[]) {
            self.plan.extend(BLOCK);
        }
        // A step aside now and then, so that each lap of the torus covers new ground.
        let onward = if game.players()[seat.index()].position.x % 8 == 0 { SouthEast } else { East };
        self.plan.pop_front().unwrap_or(Action::Move(onward))
    }
}

/// The seat's score if it did these things and then waited, while the others only waited.
fn score_after(game: &Game, seat: Seat, actions: &[Action]) -> Option<Count> {
    // A clone is cheap, and playing it leaves the real game alone.
    let mut future = game.clone();
    for index in 0..HORIZON {
        let mut turn = SealedTurn::default();
        turn.set(seat, actions.get(index).copied().unwrap_or(Action::WAIT));
        future.play(&turn).ok()?;
    }
    Some(future.score(seat))
}

fn main() -> Result<(), Error> {
    let mut setup = Setup::new(Mode::Hotseat, 2);
    setup.players = vec!["Mason".into(), "The weak bot".into()];
    setup.settings.generation_limit = 300;
    let mut game = Game::new(setup, &Store::default())?;
    let mut bots: [Box<dyn Bot>; 2] = [Box::new(Mason::default()), Strength::Weak.bot()];

    let outcome = loop {
        if let Phase::Over(outcome) = game.phase() {
            break outcome;
        }
        let mut turn = SealedTurn::default();
        for seat in game.seats_in() {
            turn.set(seat, bots[seat.index()].act(&game, seat));
        }
        let events = game.play(&turn)?;
        bots.iter_mut().for_each(|bot| bot.observe(&events));
    };

    for seat in game.setup().seats() {
        println!("{}: {} cells", game.setup().name(seat), game.score(seat));
    }
    println!("{}", outcome.describe(game.setup()));
    Ok(())
}
