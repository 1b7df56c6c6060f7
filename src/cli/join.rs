//! `hashland join`: takes part in a game that someone hosts.

use std::process::ExitCode;

use super::net_options::{NetOptions, Recording, tell_message};
use super::{Failure, output, signals};
use engine::Control;
use game::{Phase, Seat};
use net::{Client, Identity, Token, Update};
use platform::task::block_on;
use session::Peer;
use session::remote::LobbyRequest;

const EXAMPLES: &str = "\
Examples:
  hashland join 192.168.1.20/tiger-piano-salad --name Bob
  hashland join example.org --ask-password
  hashland join 192.168.1.20:7777 --watch
  hashland join [::1]:7777 --headless --bot --record game.replay";

/// Join a game over the network
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Joining {
    /// The host's invitation, or its name or address alone. The port is 7777 unless it is given
    address: String,
    /// Take no seat. A headless peer without --bot always watches
    #[arg(long, conflicts_with = "bot")]
    watch: bool,
    /// Take back the seat that this token was given for
    #[arg(long, value_name = "HEX")]
    token: Option<Token>,
    #[command(flatten)]
    net: NetOptions,
}

impl Joining {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let NetOptions { name, headless, bot, .. } = &self.net;
        self.net.check_files()?;
        let (address, code) = net::split_invitation(&self.address);
        let identity = Identity {
            name: name.clone(),
            password: code.map_or_else(|| self.net.password(), |code| Ok(code.to_owned()))?,
            tokens: self.token.into_iter().collect(),
            spectator: self.watch || *headless && !bot,
        };
        if !headless {
            return self.net.open_lobby(LobbyRequest::Join(address.to_owned(), identity));
        }

        let (settings, control) = (self.net.results.compute.settings(), signals::interruptible());
        let client = Client::new(identity, settings.store(), control.clone());
        let mut seat = Headless {
            wants_seat: *bot,
            recording: Recording::new(self.net.record.clone()),
            control: control.clone(),
            told_seat: None,
            has_played: false,
        };
        let peer = Peer::connect(&net::Tcp, net::resolve(address)?, client)?;
        let bot = bot.then_some(self.net.strength);
        let client = block_on(peer.run(bot, settings, async |client, news| seat.watch(client, news)));
        let ended = client.ended().map(|reason| format!("{address}: {reason}"));
        self.net.finish(client.game(), ended.as_deref(), &control)
    }
}

/// Stands in for a person at a window, for one game.
struct Headless {
    wants_seat: bool,
    recording: Recording,
    control: Control,
    /// The seat that the user was last told of, or that they watch.
    told_seat: Option<Option<Seat>>,
    has_played: bool,
}

impl Headless {
    fn watch(&mut self, client: &mut Client, news: Option<Update>) {
        if let (Some(log), Some(game), Some(me)) = (client.log(), client.game(), client.me()) {
            self.has_played = true;
            self.recording.follow(log, &me.name, game.board().store());
        }
        match news {
            // The game ended while the line was down, and a rematch has taken its place.
            Some(Update::Setup) if self.has_played => client.leave(),
            Some(Update::Setup) => client.set_ready(true),
            Some(Update::Message(message)) => tell_message(&message),
            Some(Update::Diverged { turn }) => {
                output::tell("warning", format_args!("turn {turn} gave a wrong digest; repairing"))
            }
            Some(Update::Reconnecting) => output::tell("warning", "the connection dropped; trying again"),
            Some(Update::Turn(..) | Update::Synced | Update::Ended(_)) | None => {}
        }
        if let (Some(me), Some(token)) = (client.me(), client.token())
            && self.told_seat.replace(me.seat()) != Some(me.seat())
        {
            let seated = |seat| format!("in seat {seat}; to come back, add --token {token}");
            output::tell("joined", me.seat().map_or("watching".into(), seated));
            if me.seat().is_none() && self.wants_seat && client.roster().is_resumed {
                output::tell(
                    "note",
                    "the game is resumed, so a seat needs its --token, or the host must give it",
                );
            }
        }
        if client.game().is_some_and(|game| game.phase() != Phase::Playing) {
            client.hang_up();
        } else if self.control.is_cancelled() && signals::was_ctrl_c() {
            client.leave();
        } else if self.control.is_cancelled() {
            // The user did not choose to go, so the seat is kept.
            client.hang_up();
        }
    }
}
