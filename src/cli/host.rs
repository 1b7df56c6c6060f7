//! `hashland host`: opens a game for others to join.

use std::path::PathBuf;
use std::process::ExitCode;

use super::game_options::GameOptions;
use super::net_options::{NetOptions, Recording, tell_message};
use super::{Failure, output, signals};
use engine::{Control, Store};
use game::Phase;
use net::HostOptions;
use platform::task::block_on;
use session::Server;
use session::remote::{LobbyRequest, Source};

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
    /// Let anyone in who can reach the port. Otherwise a host beyond loopback makes up a code
    #[arg(long, conflicts_with_all = ["password", "ask_password"])]
    open: bool,
    /// Go on from the end of a recording, with its settings. Players get their seats back with their tokens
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
        self.net.check_files()?;
        let password = self.net.password()?;
        let control = if self.net.headless { signals::interruptible() } else { Control::default() };
        let options = HostOptions {
            password,
            own_bot: self.net.bot.then(|| (self.net.name.clone(), self.net.strength)),
            bots: vec![self.net.strength; self.game.bots.into()],
        };
        let settings = self.net.results.compute.settings();
        let game = block_on(self.source(&settings.store())?.open(settings, &control))?;
        let listen = self.listen.as_deref().unwrap_or_default();
        let mut server =
            Server::open(&net::Tcp, listen, self.open, game, options, settings, control.clone())?;
        if !self.net.headless {
            return self.net.open_lobby(LobbyRequest::Server(Box::new(server)));
        }

        tell_way_in(&server);
        let mut recording = Recording::new(self.net.record.clone());
        let mut told = server.host().log().messages.len();
        block_on(server.serve(|host| {
            let log = host.log();
            if host.has_started() {
                // No player can have this name.
                recording.follow(log, "", host.game().board().store());
            }
            log.messages.iter().skip(std::mem::replace(&mut told, log.messages.len())).for_each(tell_message);
            host.game().phase() != Phase::Playing
        }));
        let host = server.host();
        let status = self.net.finish(host.has_started().then(|| host.game()), host.ended(), &control);
        block_on(server.close());
        status
    }

    fn source(&self, store: &Store) -> Result<Source, Failure> {
        if let Some(path) = &self.resume {
            return Ok(Source::Recording(path.clone()));
        }
        let mut setup = self.game.setup(store)?;
        setup.settings.net_hang_ms = self.net_hang.unwrap_or(setup.settings.net_hang_ms);
        Ok(Source::New(Box::new(setup)))
    }
}

/// Prints what the players need in order to join.
fn tell_way_in(server: &Server) {
    let (host, addresses) = (server.host(), &server.addresses);
    for address in addresses {
        output::tell("listening", address);
    }
    if net::as_code(host.password()).is_some() {
        for &address in addresses {
            output::tell("invitation", net::invitation(address, host.password()));
        }
    }
    for (seat, token) in host.spare_tokens() {
        let name = host.game().setup().name(seat);
        let advice = format!(
            "it is kept for {name}'s token; to give it to anyone, have them join with --token {token}"
        );
        output::tell(&format!("seat {seat}"), advice);
    }
}
