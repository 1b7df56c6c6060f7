//! The one loop that asks bots for their actions and plays turns.

use std::collections::BTreeMap;

use game::{Action, Bot, Event, Game, Phase, PlayedTurn, Seat, Strength, TurnRequest};
use platform::task::{Task, checkpoint, first_of};

use crate::EngineSettings;

/// What a [`Driver`] needs next.
pub enum Request {
    /// These bots' actions for the game's next turn.
    Think(Game, Vec<(Seat, Strength)>),
    Play(TurnRequest),
}

/// Where a game's actions come from, and where its results go.
#[expect(async_fn_in_trait, reason = "the loop never moves between threads")]
pub trait Driver {
    /// Waits until there is something to do. `None` ends the loop.
    async fn next_request(&mut self) -> Option<Request>;

    /// Takes one bot's answer to [`Request::Think`].
    fn set_action(&mut self, _seat: Seat, _action: Action) {}

    /// Takes the answer to [`Request::Play`].
    fn finish_turn(&mut self, played: PlayedTurn);

    /// The seats whose offer to leap still stands after a turn.
    fn standing_offers(&self) -> Vec<Seat> {
        Vec::new()
    }

    /// Keeps the driver's other work going while a leap is computed. It never returns, and is dropped at any await.
    async fn during_leap(&mut self) -> Option<PlayedTurn> {
        std::future::pending().await
    }
}

/// Answers a driver's requests until it has no more.
pub async fn run_game(driver: &mut impl Driver, settings: EngineSettings) {
    let mut bots: BTreeMap<(Seat, usize), Box<dyn Bot>> = BTreeMap::new();
    let mut turns = 0;
    while let Some(request) = driver.next_request().await {
        match request {
            Request::Think(mut game, seats) => {
                settings.apply_to_game(&mut game);
                // After a rematch or an undo, their plans are of no use.
                if game.turns() < turns {
                    bots.clear();
                }
                turns = game.turns();
                for (seat, strength) in seats {
                    let bot = bots.entry((seat, strength as usize)).or_insert_with(|| strength.bot());
                    let action = match game.phase() {
                        Phase::Playing if game.players()[seat.index()].out.is_none() => {
                            bot.think(&game, seat).await
                        }
                        Phase::BetweenLevels(_) if game.is_level_won() => Action::Proceed,
                        // A bot would only lose the level again. It plays on if a person wants to.
                        Phase::BetweenLevels(_) => Action::Surrender,
                        _ => Action::WAIT,
                    };
                    driver.set_action(seat, action);
                }
            }
            Request::Play(mut request) => {
                settings.apply_to_game(&mut request.game);
                let played = if request.is_leap() {
                    first_of(Task::spawn(async || request.play().await).join(), driver.during_leap()).await
                } else {
                    Some(request.play().await)
                };
                let Some(played) = played else { return };
                let events = played.events.as_ref().ok().cloned();
                driver.finish_turn(played);
                if let Some(mut events) = events {
                    // To a bot, an offer that stands is one that is made again in every turn.
                    events.extend(driver.standing_offers().into_iter().map(Event::LeapRefused));
                    bots.values_mut().for_each(|bot| bot.observe(&events));
                }
            }
        }
        checkpoint().await;
    }
}
