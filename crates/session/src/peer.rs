//! A client with its transport, as a driver of the game loop.

use std::time::Duration;

use game::{Action, Event, Game, PlayedTurn, Seat, Strength};
use net::{Client, Member, StateMachine, Transport, Update};
use platform::task::{Receiver, Sender};

use crate::endpoint::{Call, Endpoint};
use crate::{Driver, EngineSettings, Request, run_game};

/// Reaches a running client, without waiting for it.
#[derive(Clone)]
pub struct ClientHandle(Sender<Call<Client>>);

impl ClientHandle {
    /// Does nothing if the client has stopped.
    pub fn call(&self, call: impl FnOnce(&mut Client) + Send + 'static) {
        _ = self.0.send(Box::new(call));
    }
}

/// A client that is about to connect.
pub struct Peer {
    pub(crate) endpoint: Endpoint<Client>,
    pub(crate) played_by_host: Option<Receiver<(Game, Vec<Event>)>>,
}

impl Peer {
    pub fn new(transport: Box<dyn Transport>, client: Client) -> Self {
        Self { endpoint: Endpoint::new(client, transport), played_by_host: None }
    }

    pub fn handle(&self) -> ClientHandle {
        ClientHandle(self.endpoint.calls.0.clone())
    }

    /// Plays until the client ends, by a bot if one is given. `watch` is handed each update, and is also called in
    /// between.
    pub async fn run(
        self,
        bot: Option<Strength>,
        settings: EngineSettings,
        watch: impl AsyncFnMut(&mut Client, Option<Update>),
    ) -> Client {
        let mut driver = ClientDriver { peer: self, bot, watch };
        run_game(&mut driver, settings).await;
        // That is long enough for a last message to leave.
        driver.peer.endpoint.close(Duration::from_millis(100)).await
    }
}

struct ClientDriver<F> {
    peer: Peer,
    bot: Option<Strength>,
    watch: F,
}

impl<F: AsyncFnMut(&mut Client, Option<Update>)> Driver for ClientDriver<F> {
    async fn next_request(&mut self) -> Option<Request> {
        let Peer { endpoint, played_by_host } = &mut self.peer;
        loop {
            let client = &mut endpoint.machine;
            while let Some(update) = client.next_update() {
                (self.watch)(client, Some(update)).await;
            }
            if client.ended().is_some() {
                return None;
            }
            (self.watch)(client, None).await;
            if let (Some(bot), Some(game), Some(seat)) = (self.bot, client.game(), client.seat_to_act())
                && client.in_flight() == 0
            {
                return Some(Request::Think(game.clone(), vec![(seat, bot)]));
            }
            endpoint.poll();
            if endpoint.machine.ended().is_none() {
                endpoint.receive().await;
            }
            if let Some(request) = endpoint.machine.take_turn_request() {
                let mut known = played_by_host.iter().flat_map(Receiver::try_iter);
                let Some((game, events)) = known.find(|(game, _)| game.turns() == request.game.turns() + 1)
                else {
                    return Some(Request::Play(request));
                };
                endpoint.finish_turn(PlayedTurn { game, turn: request.turn, events: Ok(events) });
            }
        }
    }

    fn set_action(&mut self, _: Seat, action: Action) {
        self.peer.endpoint.machine.act(action);
    }

    fn finish_turn(&mut self, played: PlayedTurn) {
        self.peer.endpoint.finish_turn(played);
    }

    fn standing_offers(&self) -> Vec<Seat> {
        let members = self.peer.endpoint.machine.roster().members.iter();
        members.filter(|member| member.leap.is_some()).filter_map(Member::seat).collect()
    }
}
