//! The client's thread: it connects, and turns the client's updates into the window's news.

use std::sync::mpsc::SyncSender;
use std::thread;

use super::connection::{Files, Levers, News, Report, View};
use super::opening::{Opened, Way};
use super::sitting::Sitting;
use super::tokens::Locker;
use crate::ui::Setup;
use crate::ui::game::session::Update;
use crate::ui::game::setup::sentence;
use game::Game;
use game::replay::{Replay, folder};
use net::{Client, Peer};

/// How much earlier chat a game opens with.
const RECAP: usize = 100;

pub(super) struct Relay {
    outbox: SyncSender<Report>,
    levers: Levers,
    files: Files,
    computing: Setup,
    locker: Option<Locker>,
    last: View,
    /// From the start of a game until the next setup.
    sitting: Option<Sitting>,
}

impl Relay {
    pub fn new(outbox: SyncSender<Report>, levers: Levers, files: Files, computing: Setup) -> Self {
        Self { outbox, levers, files, computing, locker: None, last: View::default(), sitting: None }
    }

    /// Returns when the connection has ended, and one's own server with it.
    pub fn run(mut self, way: Way, name: String) {
        let opened = way.open(name, self.computing, &self.levers.wanted);
        if let Err(cause) = opened.and_then(|opened| self.connect(opened)) {
            let news = News::Game(Box::new(Update::Ended(sentence(&cause))));
            _ = self.outbox.send(Report::Standing(View::default(), Some(news)));
        }
    }

    fn connect(&mut self, Opened { targets, mut identity, server }: Opened) -> Result<(), String> {
        if !identity.spectator {
            let locker = Locker { file: self.files.tokens.clone(), name: identity.name.clone(), kept: None };
            if identity.tokens.is_empty() {
                identity.tokens = locker.recall();
            }
            self.locker = Some(locker);
        }
        let client = Client::new(identity, self.computing.store(), self.levers.leaping.clone());
        let client = client.tuned(super::tuning(self.computing)).persistent(net::DESERTED);
        let peer = Peer::new(client, targets).map_err(|error| error.to_string())?;
        let shared = server.as_ref().map_or_else(Vec::new, |server| net::shareable(server.listening()));
        if self.outbox.send(Report::Dialling(peer.remote(), shared)).is_err() {
            return Ok(());
        }
        let serving = server.map(|mut server| {
            thread::spawn(move || {
                server.serve(|_| false);
                server.close();
            })
        });
        let remote = peer.remote();
        peer.run(|client, update| {
            // It queues behind whatever else the window has asked for, which may be to leave.
            if self.levers.wanted.is_cancelled() {
                remote.call(Client::hang_up);
            }
            self.pass_on(client, update);
        });
        self.levers.wanted.cancel();
        serving.map(thread::JoinHandle::join);
        Ok(())
    }

    fn pass_on(&mut self, client: &Client, update: Option<net::Update>) {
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
        let view = View::of(client, recording, &self.levers);
        // A window that has gone has cancelled `wanted`.
        if news.is_empty() && view != self.last {
            _ = self.outbox.send(Report::Standing(view.clone(), None));
        }
        news.into_iter().for_each(|news| _ = self.outbox.send(Report::Standing(view.clone(), Some(news))));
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
