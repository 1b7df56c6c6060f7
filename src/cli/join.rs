//! `hashland join`: takes part in a game that someone hosts.

use std::process::ExitCode;

use super::net_options::{Lobby, NetOptions, record, tell_message};
use super::{Failure, output, progress};
use crate::engine::Control;
use crate::game::{Bot, Event, Phase};
use crate::net::{self, Client, Identity, Member, Peer, Scribe, Token, Update};

const EXAMPLES: &str = "\
Examples:
  hashland join example.org --name Bob
  hashland join 192.168.1.20:7777 --watch
  hashland join [::1]:7777 --headless --bot --record game.replay";

/// Join a game over the network
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Joining {
    /// The host's name, or its IPv4 or IPv6 address. The port is 7777 unless it is given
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
        let NetOptions { name, password, headless, bot, .. } = &self.net;
        let spectator = self.watch || *headless && !bot;
        let identity =
            Identity { name: name.clone(), password: password.clone(), token: self.token, spectator };
        self.net.results.check()?;
        self.net.check_recording()?;
        if !headless {
            return self.net.open_lobby(Lobby::Join(self.address.clone(), identity));
        }

        let (compute, control) = (&self.net.results.compute, progress::interruptible()?);
        let client = Client::new(identity, compute.store(), control.clone()).tuned(compute.tuning());
        let mut seat = Headless {
            bot: bot.then(|| self.net.strength.bot()),
            scribe: Scribe::new(self.net.record.clone()),
            control: control.clone(),
            is_introduced: false,
            has_played: false,
        };
        let client =
            Peer::new(client, net::resolve(&self.address)?)?.run(|client, news| seat.watch(client, news));
        let ended = client.ended().map(|reason| format!("{}: {reason}", self.address));
        self.net.finish(client.game(), ended.as_deref(), &control)
    }
}

/// Stands in for a person at a window, for one game.
struct Headless {
    bot: Option<Box<dyn Bot>>,
    scribe: Scribe,
    control: Control,
    is_introduced: bool,
    has_played: bool,
}

impl Headless {
    fn watch(&mut self, client: &mut Client, news: Option<Update>) {
        if let (Some(log), Some(_)) = (client.log(), client.game()) {
            self.has_played = true;
            record(&mut self.scribe, log);
        }
        match news {
            // The game ended while the line was down, and a rematch has taken its place.
            Some(Update::Setup) if self.has_played => client.leave(),
            Some(Update::Setup) => client.set_ready(true),
            Some(Update::Message(message)) => tell_message(&message),
            Some(Update::Diverged { turn }) => {
                output::tell("warning", format_args!("turn {turn} gave a wrong digest; repairing"))
            }
            Some(Update::Turn(_, mut events)) => {
                // To a bot, an offer that stands is one that is made again in every turn.
                let offering = client.roster().members.iter().filter(|member| member.leap.is_some());
                events.extend(offering.filter_map(Member::seat).map(Event::LeapRefused));
                self.bot.iter_mut().for_each(|bot| bot.observe(&events));
            }
            Some(Update::Reconnecting) => output::tell("warning", "the connection dropped; trying again"),
            Some(Update::Synced | Update::Ended(_)) | None => {}
        }
        if let (false, Some(me), Some(token)) = (self.is_introduced, client.me(), client.token()) {
            self.is_introduced = true;
            let seated = |seat| format!("in seat {seat}; to come back, add --token {token}");
            output::tell("joined", me.seat().map_or("watching".into(), seated));
        }
        if client.game().is_some_and(|game| game.phase() != Phase::Playing) {
            client.hang_up();
        } else if self.control.is_cancelled() {
            client.leave();
        } else if let (Some(bot), Some(game), Some(seat), 0) =
            (&mut self.bot, client.game(), client.seat_to_act(), client.in_flight())
        {
            let action = bot.act(game, seat);
            client.act(action);
        }
    }
}
