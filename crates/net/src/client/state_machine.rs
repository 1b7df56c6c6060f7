//! The client's state machine: how it handles messages, connection events and timers.

use super::{Client, Redial, Replica, Update};
use crate::protocol::{Hello, MAX_DELAY, MAX_MEMBERS, Member, Roster, ToClient, ToHost};
use crate::{ConnectionId, Hangup, Identity, Incoming, Outgoing, StateMachine, Time};
use game::replay::{Message, codec, printable};
use game::{Digest, Game, PlayedTurn, Setup, TurnRequest};

const POLL: Time = Time::from_millis(50);

impl Client {
    /// How long a silent host is waited for, once it has sent the setup.
    fn hang_timeout(&self) -> Option<Time> {
        self.setup().map(|setup| Time::from_millis(setup.settings.net_hang_ms.into()))
    }

    fn handle_message(&mut self, message: ToClient) -> Result<(), String> {
        match (message, &mut self.replica) {
            (ToClient::Welcome { id, token, setup }, _) => {
                if let Some((edition, setup)) = setup {
                    let former = self.replica.replace(Replica::new(edition, setup.setup(&self.store)?));
                    self.ready = self.ready && former.is_none();
                    self.in_step = false;
                    self.updates.push_back(Update::Setup);
                }
                self.outgoing.push(Outgoing::Timeout(self.hang_timeout().ok_or("it has no setup")?));
                self.id = Some(id);
                self.identity.tokens = vec![token];
                self.redial = None;
                self.set_ready(self.ready);
            }
            (ToClient::Disconnect(reason), _) => self.end(printable(&reason, Message::MAX_TEXT)),
            (_, None) => return Err("it came before the welcome".into()),
            (ToClient::Roster(mut roster), _) => {
                roster.members.truncate(MAX_MEMBERS);
                for member in &mut roster.members {
                    member.name = printable(&member.name, Setup::MAX_NAME);
                }
                self.roster = Roster { delay: roster.delay.min(MAX_DELAY), ..roster };
            }
            (ToClient::Sync(catchup), Some(replica)) => {
                replica.catch_up(*catchup, &self.store)?;
                self.in_step = true;
                self.in_flight = 0;
                self.updates.push_back(Update::Synced);
                self.report_finish();
            }
            (ToClient::Turn { turn, digest, taken }, Some(replica)) if self.in_step => {
                let digest = Digest(u64::from_le_bytes(digest));
                self.request = Some(replica.add_turn(turn.sealed()?, digest, &self.control)?);
                self.count_taken(taken);
            }
            (ToClient::ChatLine(chat), Some(replica)) if self.in_step || replica.game.is_none() => {
                self.updates.extend(replica.add_chat(chat, &self.store)?.map(Update::Message));
            }
            (ToClient::LeapCancelled { taken }, _) if self.in_step => self.count_taken(taken),
            (ToClient::Notice(text), Some(replica)) => {
                let turn = replica.log.turns.len() as u64;
                self.updates.push_back(Update::Message(Message::new(turn, None, "", &text)));
            }
            // The snapshot that is on its way brings these too.
            (ToClient::Turn { .. } | ToClient::ChatLine(_) | ToClient::LeapCancelled { .. }, _) => {}
        }
        Ok(())
    }

    /// `taken` has a bit for each seat of which the host has used up an action.
    fn count_taken(&mut self, taken: u8) {
        let mine = self.me().and_then(Member::seat).is_some_and(|seat| taken >> seat.index() & 1 == 1);
        self.in_flight = self.in_flight.saturating_sub(mine.into());
    }

    /// A dedicated server keeps running until every client has reported the end.
    fn report_finish(&mut self) {
        if self.game().is_some_and(Game::is_over) {
            self.send(&ToHost::Finished);
        }
    }

    fn lose_connection(&mut self, now: Time, why: Hangup) {
        self.connection = None;
        self.in_step = false;
        if let Hangup::Refused(reason) = why {
            return self.end(reason);
        } else if self.game().is_some_and(Game::is_over) {
            return self.end("the game is over".into());
        } else if self.redial.is_none() {
            self.updates.push_back(Update::Reconnecting);
        }
        self.redial.get_or_insert(Redial::new(now)).failed(now, &why);
    }
}

impl StateMachine for Client {
    fn handle(&mut self, now: Time, connection: ConnectionId, incoming: Incoming) {
        self.silence = Time::ZERO;
        match incoming {
            Incoming::Opened(_) if self.ended.is_some() || self.connection.is_some() => {
                self.outgoing.push(Outgoing::Close(connection))
            }
            Incoming::Opened(fingerprint) => {
                self.connection = Some(connection);
                let Identity { name, tokens, spectator, .. } = self.identity.clone();
                let token = tokens.into_iter().find(|token| Some(token.fingerprint()) == fingerprint);
                let earlier = self.id.zip(self.replica.as_ref().map(Replica::position));
                self.send(&ToHost::Hello(Hello { name, spectator, token, earlier }));
            }
            Incoming::Message(bytes) if self.connection == Some(connection) => {
                if let Err(cause) = codec::decode(&bytes).and_then(|message| self.handle_message(message)) {
                    let cause = printable(&cause, Message::MAX_TEXT);
                    self.end(format!("the host sent something that cannot be used: {cause}"));
                }
            }
            Incoming::Closed(why)
                if self.ended.is_none() && self.connection.is_none_or(|own| own == connection) =>
            {
                self.lose_connection(now, why)
            }
            _ => {}
        }
    }

    fn poll(&mut self, now: Time) -> Time {
        // A long gap between polls was spent on a leap, so it does not count as the host's silence.
        self.silence += now.saturating_sub(self.last_polled).min(2 * POLL);
        self.last_polled = now;
        let hang_timeout = self.hang_timeout();
        if let (None, Some(redial)) = (self.connection, &mut self.redial) {
            let is_due = redial.is_due(now);
            let reason = match hang_timeout {
                Some(hang_timeout) => redial.lost(now, hang_timeout, self.persistence),
                None => redial.never_found(now),
            };
            match reason {
                Some(reason) => self.end(reason.into()),
                None if is_due => self.outgoing.extend([Outgoing::Secrets(self.secrets()), Outgoing::Dial]),
                None => {}
            }
        }
        now + POLL
    }

    fn take_outgoing(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.outgoing)
    }

    fn take_turn_request(&mut self) -> Option<TurnRequest> {
        self.request.take()
    }

    fn finish_turn(&mut self, _: Time, PlayedTurn { game, turn, events }: PlayedTurn) {
        let Some(replica) = &mut self.replica else { return };
        let matches_host = replica.log.turns.last().is_some_and(|&(_, digest)| digest == game.digest());
        // A game that has gone wrong is dropped. It might have ended, while the host's goes on.
        if matches_host {
            replica.game = Some(game);
        }
        let position = replica.position();
        let is_timed = replica.log.setup.settings.turn_timeout_ms > 0;
        match events {
            Ok(events) if matches_host => {
                self.updates.push_back(Update::Turn(turn, events));
                if is_timed {
                    self.send(&ToHost::Played(position.turns));
                }
                self.report_finish();
            }
            // Whoever cancelled the turn is about to leave or hang up, so no repair is needed.
            _ if self.control.is_cancelled() => self.in_step = false,
            // A leap that needs more memory than this machine has is repaired like a wrong digest.
            _ => {
                self.in_step = false;
                self.updates.push_back(Update::Diverged { turn: position.turns });
                self.send(&ToHost::Repair(position));
            }
        }
    }
}
