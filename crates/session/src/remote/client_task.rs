//! The client's task: it connects, and turns the client's updates into reports for the window.

use std::net::SocketAddr;

use platform::task::{Sender, Task};

use super::game_record::GameRecord;
use super::lobby_request::{HostingOptions, LobbyRequest};
use super::reports::{ClientControls, ConnectionEvent, Files, Report, View};
use super::tokens::SeatTokens;
use crate::wording::sentence;
use crate::{EngineSettings, Peer, Server, Update};
use game::replay::folder;
use net::{Client, HostOptions, Identity, Network};

/// How much earlier chat a game opens with.
const MAX_EARLIER_MESSAGES: usize = 100;

pub(super) struct ClientTask {
    pub outbox: Sender<Report>,
    pub controls: ClientControls,
    pub files: Files,
    pub engine_settings: EngineSettings,
    /// `None` for a spectator.
    pub seat_tokens: Option<SeatTokens>,
    pub last_view: View,
    /// From the start of a game until the next setup.
    pub record: Option<GameRecord>,
}

impl ClientTask {
    /// Returns when the connection has ended, and one's own server with it.
    pub async fn run(mut self, network: &dyn Network, request: LobbyRequest, name: String) {
        if let Err(cause) = self.connect(network, request, name).await {
            let news = Update::Ended(sentence(&cause)).into();
            _ = self.outbox.send_async(Report::State(View::default(), Some(news))).await;
        }
    }

    async fn connect(
        &mut self,
        network: &dyn Network,
        request: LobbyRequest,
        name: String,
    ) -> Result<(), String> {
        let settings = self.engine_settings;
        let shutdown = self.controls.shutdown.clone();
        let mut server = match request {
            LobbyRequest::Join(address, identity) => {
                let transport = network.dial(&address).map_err(|cause| format!("cannot join {cause}"))?;
                let peer = Peer::new(transport, self.client(Identity { name, ..identity }));
                self.follow(peer, Vec::new()).await;
                return Ok(());
            }
            LobbyRequest::Server(server) => *server,
            LobbyRequest::Hosting(source, HostingOptions { listen, password, is_open }) => {
                let game = source.open(settings, &shutdown).await?;
                let options = HostOptions { password, ..HostOptions::default() };
                Server::open(network, &listen, is_open, game, options, settings, shutdown)?
            }
        };
        let password = server.host().password().to_owned();
        let identity = Identity { name, password, tokens: vec![server.host().owner()], spectator: false };
        let peer = server.connect(network, self.client(identity))?;
        let addresses = server.addresses.clone();
        let serving = Task::spawn(async || {
            server.serve(|_| false).await;
            server.close().await;
        });
        self.follow(peer, addresses).await;
        serving.join().await;
        Ok(())
    }

    fn client(&mut self, mut identity: Identity) -> Client {
        if !identity.spectator {
            let seat_tokens =
                SeatTokens { file: self.files.tokens.clone(), name: identity.name.clone(), kept: None };
            if identity.tokens.is_empty() {
                identity.tokens = seat_tokens.recall();
            }
            self.seat_tokens = Some(seat_tokens);
        }
        Client::new(identity, self.engine_settings.store(), self.controls.leaping.clone())
            .persistent(net::ALL_AWAY_TIMEOUT)
    }

    /// Plays until the client ends. `addresses` are those of one's own server.
    async fn follow(&mut self, peer: Peer, addresses: Vec<SocketAddr>) {
        let (handle, settings) = (peer.handle(), self.engine_settings);
        if self.outbox.send_async(Report::Started(peer.handle(), addresses)).await.is_ok() {
            let watch = async |client: &mut Client, update| {
                // It queues behind whatever else the window has asked for, which may be to leave.
                if self.controls.shutdown.is_cancelled() {
                    handle.call(Client::hang_up);
                }
                self.report(client, update).await;
            };
            peer.run(None, settings, watch).await;
        }
        self.controls.shutdown.cancel();
    }

    async fn report(&mut self, client: &Client, update: Option<net::Update>) {
        let mut news = update.map_or_else(Vec::new, |update| self.translate(client, update));
        if let (Some(record), Some(log)) = (&mut self.record, client.log())
            && let Err(fault) = record.recorder.follow(log)
        {
            news.push(Update::Problem(format!("The game goes on unrecorded: {fault}")).into());
        }
        if let (Some(token), Some(seat_tokens)) = (client.token(), &mut self.seat_tokens)
            && let Err(cause) = seat_tokens.keep(token)
        {
            news.push(Update::Problem(format!("If this window closes, your seat is lost: {cause}")).into());
        }
        let recording = self.record.as_ref().map(|record| record.recording.clone());
        let view = View::of(client, recording, &self.controls);
        // A window that has gone has cancelled `shutdown`.
        if news.is_empty() && view != self.last_view {
            _ = self.outbox.send_async(Report::State(view.clone(), None)).await;
        }
        for news in news {
            _ = self.outbox.send_async(Report::State(view.clone(), Some(news))).await;
        }
        self.last_view = view;
        // This comes after the updates, since only the game's screen has a chart.
        if let (Some(record), Some(log), Some(game)) = (&mut self.record, client.log(), client.game())
            && client.is_in_step()
        {
            record.update_chart(game, log, &self.outbox);
        }
    }

    fn translate(&mut self, client: &Client, update: net::Update) -> Vec<ConnectionEvent> {
        let update = match (update, client.log(), client.game()) {
            (net::Update::Setup, Some(log), _) => {
                self.record = None;
                return vec![ConnectionEvent::Welcomed(Box::new(log.setup.clone()))];
            }
            (net::Update::Synced, Some(log), Some(game)) => {
                let record = self.record.get_or_insert_with(|| {
                    let usual =
                        || folder::net_recording(&self.files.games, log, client.name(), game.board().store());
                    GameRecord::new(self.files.record.take().unwrap_or_else(usual))
                });
                let messages_sent = std::mem::replace(&mut record.messages_sent, log.messages.len());
                let first = messages_sent.max(log.messages.len().saturating_sub(MAX_EARLIER_MESSAGES));
                let missed = log.messages.iter().skip(first).cloned().map(Update::Message);
                return [Update::Replaced(game.clone())]
                    .into_iter()
                    .chain(missed)
                    .map(ConnectionEvent::from)
                    .collect();
            }
            (net::Update::Turn(turn, events), _, Some(game)) => {
                Update::Turn { game: game.clone(), turn, events }
            }
            (net::Update::Message(message), Some(log), _) => {
                if let Some(record) = &mut self.record {
                    record.messages_sent = log.messages.len();
                }
                Update::Message(message)
            }
            (net::Update::Diverged { turn }, ..) => {
                Update::Problem(format!("Turn {turn} came out differently here. Fetching the host's game…"))
            }
            (net::Update::Reconnecting, ..) => {
                Update::Problem("The connection dropped. Trying again…".into())
            }
            (net::Update::Ended(reason), ..) => Update::Ended(sentence(&reason)),
            _ => return Vec::new(),
        };
        vec![update.into()]
    }
}
