//! `hashland join`: takes part in a game that someone hosts.

use std::process::ExitCode;

use super::net_options::{Lobby, NetOptions, tell_message};
use super::{Failure, output, progress};
use crate::game::Phase;
use crate::net::{self, Client, Identity, Peer, Token, Update};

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
        let mut client = compute.tuned(Client::new(identity, compute.store(), control.clone()));
        client.set_ready(true);
        let (mut bot, mut introduced) = (bot.then(|| self.net.strength.bot()), false);
        let client =
            Peer::new(client, net::resolve(&self.address)?)?.run(self.net.record.clone(), |client, news| {
                match news {
                    Some(Ok(Update::Message(message))) => tell_message(&message),
                    Some(Ok(Update::Diverged { turn })) => {
                        output::tell("warning", format_args!("turn {turn} gave a wrong digest; repairing"))
                    }
                    Some(Ok(Update::Turn(_, events))) => bot.iter_mut().for_each(|bot| bot.observe(&events)),
                    Some(Ok(Update::Reconnecting)) => {
                        output::tell("warning", "the connection dropped; trying again")
                    }
                    Some(Err(fault)) => {
                        output::tell("warning", format_args!("the recording stopped: {fault}"))
                    }
                    Some(Ok(_)) | None => {}
                }
                if let (false, Some(me), Some(token)) = (introduced, client.me(), client.token()) {
                    introduced = true;
                    let place = me.seat().map_or("watching".into(), |seat| {
                        format!("in seat {seat}; to come back, add --token {token}")
                    });
                    output::tell("joined", place);
                }
                if client.game().is_some_and(|game| game.phase() != Phase::Playing) {
                    client.hang_up();
                } else if control.is_cancelled() {
                    client.leave();
                } else if let (Some(bot), Some(game), Some(seat), 0) =
                    (&mut bot, client.game(), client.seat_to_act(), client.in_flight())
                {
                    let action = bot.act(game, seat);
                    client.act(action);
                }
            });
        let ended = client.ended().map(|reason| format!("{}: {reason}", self.address));
        self.net.finish(client.game(), ended.as_deref(), &control)
    }
}
