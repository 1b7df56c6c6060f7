//! `hashland join`: takes part in a game that someone hosts.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use super::net_options::{HeadlessRecorder, NetOptions, tell_message};
use super::{Failure, output, signals};
use engine::Control;
use game::{Game, Seat};
use net::{Client, Identity, Token, Update};
use platform::task::block_on;
use session::remote::LobbyRequest;
use session::{Peer, wording};

const EXAMPLES: &str = "\
Examples:
  hashland join 192.168.1.20/tiger-piano-salad --name Bob
  hashland join --list
  hashland join example.org --ask-password
  hashland join 192.168.1.20:7777 --watch
  hashland join [::1]:7777 --headless --bot --record game.replay";

/// Join a game over the network
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct JoinArgs {
    /// The invitation that the host gave you, or just the host's name or address. The default port is 7777
    #[arg(required_unless_present = "list")]
    address: Option<String>,
    /// List the games on the local network that have a free seat, and join none
    #[arg(long, conflicts_with = "address")]
    list: bool,
    /// Watch without playing. With --headless, this is the default unless you add --bot
    #[arg(long, conflicts_with = "bot")]
    watch: bool,
    /// Get your seat back, using the token that you were given when you first joined
    #[arg(long, value_name = "HEX")]
    token: Option<Token>,
    #[command(flatten)]
    net: NetOptions,
}

impl JoinArgs {
    pub fn execute(self) -> Result<ExitCode, Failure> {
        let Some(invitation) = &self.address else { return list_nearby_games() };
        let NetOptions { name, headless, bot, .. } = &self.net;
        self.net.check_files()?;
        let (address, code) = net::split_invitation(invitation);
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
        let mut seat = HeadlessPlayer {
            wants_seat: *bot,
            recording: HeadlessRecorder::new(self.net.record.clone()),
            control: control.clone(),
            told_seat: None,
            has_played: false,
        };
        let peer = Peer::new(net::Network::dial(&net::Tcp, address)?, client);
        let bot = bot.then_some(self.net.strength);
        let client = block_on(peer.run(bot, settings, async |client, update| seat.watch(client, update)));
        let ended = client.ended().map(|reason| format!("{address}: {reason}"));
        self.net.finish(client.game(), ended.as_deref(), &control)
    }
}

fn list_nearby_games() -> Result<ExitCode, Failure> {
    /// Hosts announce their games each second.
    const LISTENING_TIME: Duration = Duration::from_millis(2500);
    let mut nearby = net::NearbyGames::listen()?;
    let began = Instant::now();
    while let Some(left) = LISTENING_TIME.checked_sub(began.elapsed()) {
        nearby.poll(left);
    }
    let games = nearby.poll(Duration::ZERO);
    if games.is_empty() {
        output::tell("note", "no game with a free seat was announced on the local network");
    }
    for game in games {
        output::print(format_args!(
            "{}  {}",
            net::shortest(game.address),
            wording::announcement(game.announcement)
        ))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Handles a client's updates when there is no window: it records, prints messages and leaves at the end.
struct HeadlessPlayer {
    wants_seat: bool,
    recording: HeadlessRecorder,
    control: Control,
    /// The seat that was last printed for the user. `Some(None)` means that they were told they are watching.
    told_seat: Option<Option<Seat>>,
    has_played: bool,
}

impl HeadlessPlayer {
    fn watch(&mut self, client: &mut Client, update: Option<Update>) {
        if let (Some(log), Some(game), Some(me)) = (client.log(), client.game(), client.me()) {
            self.has_played = true;
            self.recording.follow(log, &me.name, game.board().store());
        }
        match update {
            // The game ended while the connection was down, and a rematch has taken its place.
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
                let note = "the game is resumed, so a seat needs its --token, or the host must give it";
                output::tell("note", note);
            }
        }
        if client.game().is_some_and(Game::is_over) {
            client.hang_up();
        } else if self.control.is_cancelled() && signals::was_ctrl_c() {
            client.leave();
        } else if self.control.is_cancelled() {
            // The user did not choose to go, so the seat is kept.
            client.hang_up();
        }
    }
}
