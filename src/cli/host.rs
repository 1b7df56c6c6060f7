//! `hashland host`: opens a game for others to join.

use std::path::PathBuf;
use std::process::ExitCode;

use super::game_options::GameOptions;
use super::net_options::{HeadlessRecorder, NetOptions, tell_message};
use super::{Failure, output, signals};
use engine::{Control, Store};
use net::{HostOptions, Network};
use platform::task::block_on;
use session::Server;
use session::remote::{LobbyRequest, Source};

const EXAMPLES: &str = "\
Examples:
  hashland host --players 3 --name Ann                  Host from the window
  hashland host --headless --players 4 --timeout 100    A dedicated server, in real time
  hashland host --mode siege --players 4 --teams 2      Two against two
  hashland host --mode frontier --players 2             Together against the map
  hashland host --listen 127.0.0.1:7777 --headless --bot
  hashland host --resume game.replay                    Resume a recorded game";

/// Host a game over the network
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct HostArgs {
    /// The address and port to listen on, or just a port to listen on every interface [default: 7777]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<String>,
    /// Let anyone who can reach the port join. Without this, a game that other machines can reach gets a
    /// random code that players need in order to join
    #[arg(long, conflicts_with_all = ["password", "ask_password"])]
    open: bool,
    /// Resume a recorded game with its settings. Players get their seats back by joining with --token
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "mode", "players", "seed", "rule", "rules", "arena", "map", "noise", "other_cells", "seeds", "max_seeds",
        "generations", "settling", "timeout", "levels", "start", "net_hang", "teams", "must_clear", "resign", "unaided",
    ])]
    resume: Option<PathBuf>,
    /// How many milliseconds to wait for a player whose connection has gone silent [default: 10000]
    #[arg(long, value_name = "MS")]
    net_hang: Option<u32>,
    #[command(flatten)]
    net: NetOptions,
    #[command(flatten)]
    game: GameOptions,
}

impl HostArgs {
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

        tell_how_to_join(&server);
        let mut recording = HeadlessRecorder::new(self.net.record.clone());
        let mut told = server.host().log().messages.len();
        block_on(server.serve(|host| {
            let log = host.log();
            if host.has_started() {
                // No player has an empty name, so the host's file is distinct from theirs.
                recording.follow(log, "", host.game().board().store());
            }
            log.messages.iter().skip(told).for_each(tell_message);
            told = log.messages.len();
            host.game().is_over()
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
fn tell_how_to_join(server: &Server) {
    let host = server.host();
    for address in &server.addresses {
        output::tell("listening", address);
    }
    if net::as_code(host.password()).is_some() || net::Tcp.serves_page() {
        for &address in &server.addresses {
            output::tell("invitation", net::Tcp.invitation(address, host.password()));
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
