//! `hashland host`: opens a game for others to join.

use std::path::PathBuf;
use std::process::ExitCode;

use super::game_options::GameOptions;
use super::net_options::{Lobby, NetOptions, record, tell_message};
use super::{Failure, output, progress};
use crate::engine::{Control, Store};
use crate::game::{Game, Phase};
use crate::net::{self, HostOptions, Scribe, Server};
use crate::replay::Replay;

const EXAMPLES: &str = "\
Examples:
  hashland host --players 3 --name Ann                  Host from the window
  hashland host --headless --players 4 --timeout 100    A dedicated server, in real time
  hashland host --listen 127.0.0.1:7777 --headless --bot
  hashland host --resume game.replay                    Go on from a recording";

/// Host a game over the network
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Hosting {
    /// An address with its port, or only a port on every interface [default: 7777]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<String>,
    /// Go on from the end of a recording, with its settings. Players get the seats that had their names
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "mode", "players", "seed", "rule", "rules", "arena", "map", "noise", "other_cells", "seeds", "max_seeds",
        "generations", "settling", "timeout", "levels", "start", "net_hang",
    ])]
    resume: Option<PathBuf>,
    /// The milliseconds for which a silent peer is waited for [default: 10000]
    #[arg(long, value_name = "MS")]
    net_hang: Option<u32>,
    #[command(flatten)]
    net: NetOptions,
    #[command(flatten)]
    game: GameOptions,
}

impl Hosting {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        self.net.results.check()?;
        self.net.check_recording()?;
        let control = if self.net.headless { progress::interruptible()? } else { Control::default() };
        let (log, game) = self.game(&self.net.results.compute.store(), &control)?;
        let options = HostOptions {
            password: self.net.password.clone(),
            own_bot: self.net.bot.then(|| (self.net.name.clone(), self.net.strength)),
            bots: vec![self.net.strength; self.game.bots.into()],
            control: control.clone(),
            tuning: self.net.results.compute.tuning(),
        };
        let (address, port) = net::listening_on(self.listen.as_deref().unwrap_or_default())?;
        let server = Server::open(log, game, options, address, port)?;
        if !self.net.headless {
            return self.net.open_lobby(Lobby::Host(Box::new(server)));
        }

        net::shareable(server.listening()).iter().for_each(|address| output::tell("listening", address));
        let (mut scribe, mut told) =
            (Scribe::new(self.net.record.clone()), server.host().log().messages.len());
        let host = server.run(|host| {
            let log = host.log();
            if host.has_started() {
                record(&mut scribe, log);
            }
            log.messages.iter().skip(std::mem::replace(&mut told, log.messages.len())).for_each(tell_message);
            (host.game().phase() != Phase::Playing).then_some("the game is over")
        });
        self.net.finish(host.has_started().then(|| host.game()), host.ended(), &control)
    }

    fn game(&self, store: &Store, control: &Control) -> Result<(Replay, Game), Failure> {
        let Some(path) = &self.resume else {
            let mut setup = self.game.setup(store)?;
            setup.settings.net_hang_ms = self.net_hang.unwrap_or(setup.settings.net_hang_ms);
            let game = Game::new(setup, store)?;
            return Ok((Replay::new(game.setup().clone()), game));
        };
        Ok(net::resume(path, store, control)?)
    }
}
