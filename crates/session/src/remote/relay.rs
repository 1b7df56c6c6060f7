//! The client's task: it connects, and turns the client's updates into the window's news.

use std::net::SocketAddr;

use platform::task::{Sender, Task};

use super::opening::{HostingOptions, LobbyRequest};
use super::reports::{ClientControls, Files, News, Report, View};
use super::sitting::Sitting;
use super::tokens::SeatTokens;
use crate::EngineSettings;
use crate::Update;
use crate::names::sentence;
use crate::{Peer, Server};
use game::Game;
use game::replay::{Replay, folder};
use net::{Client, HostOptions, Identity, Network};

/// How much earlier chat a game opens with.
const RECAP: usize = 100;

pub(super) struct Relay {
    outbox: Sender<Report>,
    controls: ClientControls,
    files: Files,
    engine_settings: EngineSettings,
    locker: Option<SeatTokens>,
    last: View,
    /// From the start of a game until the next setup.
    sitting: Option<Sitting>,
}

impl Relay {
    pub fn new(
        outbox: Sender<Report>,
        controls: ClientControls,
        files: Files,
        engine_settings: EngineSettings,
    ) -> Self {
        Self { outbox, controls, files, engine_settings, locker: None, last: View::default(), sitting: None }
    }

    /// Returns when the connection has ended, and one's own server with it.
    pub async fn run(mut self, network: &dyn Network, way: LobbyRequest, name: String) {
        if let Err(cause) = self.connect(network, way, name).await {
            let news = News::Game(Box::new(Update::Ended(sentence(&cause))));
            _ = self.outbox.send_async(Report::Standing(View::default(), Some(news))).await;
        }
    }

    async fn connect(
        &mut self,
        network: &dyn Network,
        way: LobbyRequest,
        name: String,
    ) -> Result<(), String> {
        let (settings, wanted) = (self.engine_settings, self.controls.wanted.clone());
        let mut server = match way {
            LobbyRequest::Join(address, identity) => {
                let addresses = net::resolve(&address).map_err(|cause| format!("cannot join {cause}"))?;
                let peer = Peer::connect(network, addresses, self.client(Identity { name, ..identity }))?;
                self.follow(peer, Vec::new()).await;
                return Ok(());
            }
            LobbyRequest::Server(server) => *server,
            LobbyRequest::Hosting(source, HostingOptions { listen, password, is_open }) => {
                let (game, options) = (
                    source.open(settings, &wanted).await?,
                    HostOptions { password, ..HostOptions::default() },
                );
                Server::open(network, &listen, is_open, game, options, settings, wanted)?
            }
        };
        let (password, tokens) = (server.host().password().to_owned(), vec![server.host().owner()]);
        let peer =
            server.connect(network, self.client(Identity { name, password, tokens, spectator: false }))?;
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
            let locker =
                SeatTokens { file: self.files.tokens.clone(), name: identity.name.clone(), kept: None };
            if identity.tokens.is_empty() {
                identity.tokens = locker.recall();
            }
            self.locker = Some(locker);
        }
        Client::new(identity, self.engine_settings.store(), self.controls.leaping.clone())
            .persistent(net::DESERTED)
    }

    /// Plays until the client ends. `addresses` are those of one's own server.
    async fn follow(&mut self, peer: Peer, addresses: Vec<SocketAddr>) {
        let (handle, settings) = (peer.handle(), self.engine_settings);
        if self.outbox.send_async(Report::Dialling(peer.handle(), addresses)).await.is_ok() {
            let watch = async |client: &mut Client, update| {
                // It queues behind whatever else the window has asked for, which may be to leave.
                if self.controls.wanted.is_cancelled() {
                    handle.call(Client::hang_up);
                }
                self.pass_on(client, update).await;
            };
            peer.run(None, settings, watch).await;
        }
        self.controls.wanted.cancel();
    }

    async fn pass_on(&mut self, client: &Client, update: Option<net::Update>) {
        let mut news = update.map_or_else(Vec::new, |update| self.translate(client, update));
        if let (Some(sitting), Some(log)) = (&mut self.sitting, client.log())
            && let Err(fault) = sitting.scribe.follow(log)
        {
            news.push(Update::Problem(format!("The game goes on unrecorded: {fault}")).into());
        }
        if let (Some(token), Some(locker)) = (client.token(), &mut self.locker)
            && let Err(cause) = locker.keep(token)
        {
            news.push(Update::Problem(format!("If this window closes, your seat is lost: {cause}")).into());
        }
        let recording = self.sitting.as_ref().map(|sitting| sitting.recording.clone());
        let view = View::of(client, recording, &self.controls);
        // A window that has gone has cancelled `wanted`.
        if news.is_empty() && view != self.last {
            _ = self.outbox.send_async(Report::Standing(view.clone(), None)).await;
        }
        for news in news {
            _ = self.outbox.send_async(Report::Standing(view.clone(), Some(news))).await;
        }
        self.last = view;
        // After the news, since only the game's screen has a chart.
        if let (Some(sitting), Some(log), Some(game)) = (&mut self.sitting, client.log(), client.game())
            && client.is_in_step()
        {
            sitting.keep_chart(game, log, &self.outbox);
        }
    }

    fn translate(&mut self, client: &Client, update: net::Update) -> Vec<News> {
        let update = match (update, client.log(), client.game()) {
            (net::Update::Setup, Some(log), _) => {
                self.sitting = None;
                return vec![News::Welcomed(Box::new(log.setup.clone()))];
            }
            (net::Update::Synced, Some(log), Some(game)) => {
                let sitting = self.sitting.take().unwrap_or_else(|| self.sit_down(client.name(), log, game));
                let told = std::mem::replace(&mut self.sitting.insert(sitting).told, log.messages.len());
                let missed = log.messages.iter().skip(told.max(log.messages.len().saturating_sub(RECAP)));
                let missed = missed.cloned().map(Update::Message);
                return [Update::Replaced(game.clone())].into_iter().chain(missed).map(News::from).collect();
            }
            (net::Update::Turn(turn, events), _, Some(game)) => {
                Update::Turn { game: game.clone(), turn, events }
            }
            (net::Update::Message(message), Some(log), _) => {
                self.sitting.iter_mut().for_each(|sitting| sitting.told = log.messages.len());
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

    fn sit_down(&mut self, player: &str, log: &Replay, game: &Game) -> Sitting {
        let usual = || folder::net_recording(&self.files.games, log, player, game.board().store());
        Sitting::new(self.files.record.take().unwrap_or_else(usual))
    }
}
