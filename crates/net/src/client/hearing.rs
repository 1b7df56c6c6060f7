//! What a client does with all that comes from the network, and with the time.

use super::{Client, Follower, Redial, Update};
use crate::protocol::{Hello, MAX_DELAY, MAX_MEMBERS, Member, Roster, ToClient, ToHost};
use crate::{Hangup, Identity, Incoming, Line, Outgoing, StateMachine, Time};
use game::replay::{Message, codec, printable};
use game::{Digest, Phase, PlayedTurn, Setup, TurnRequest};

const POLL: Time = Time::from_millis(50);

impl Client {
    /// How long a silent host is waited for, once it has said.
    fn patience(&self) -> Option<Time> {
        self.setup().map(|setup| Time::from_millis(setup.settings.net_hang_ms.into()))
    }

    fn hear(&mut self, message: ToClient) -> Result<(), String> {
        match (message, &mut self.follower) {
            (ToClient::Welcome { id, token, setup }, _) => {
                if let Some((edition, setup)) = setup {
                    let former = self.follower.replace(Follower::new(edition, setup.setup(&self.store)?));
                    (self.ready, self.in_step) = (self.ready && former.is_none(), false);
                    self.updates.push_back(Update::Setup);
                }
                self.outgoing.push(Outgoing::Timeout(self.patience().ok_or("it has no setup")?));
                self.id = Some(id);
                self.identity.tokens = vec![token];
                self.redial = None;
                self.set_ready(self.ready);
            }
            (ToClient::Farewell(reason), _) => self.end(printable(&reason, Message::MAX_TEXT)),
            (_, None) => return Err("it came before the welcome".into()),
            (ToClient::Roster(mut roster), _) => {
                roster.members.truncate(MAX_MEMBERS);
                for member in &mut roster.members {
                    member.name = printable(&member.name, Setup::MAX_NAME);
                }
                self.roster = Roster { delay: roster.delay.min(MAX_DELAY), ..roster };
            }
            (ToClient::Sync(catchup), Some(follower)) => {
                follower.catch_up(*catchup, &self.store)?;
                (self.in_step, self.in_flight) = (true, 0);
                self.updates.push_back(Update::Synced);
                self.report_finish();
            }
            (ToClient::Turn { turn, digest, taken }, Some(follower)) if self.in_step => {
                let digest = Digest(u64::from_le_bytes(digest));
                self.request = Some(follower.add_turn(turn.sealed()?, digest, &self.control)?);
                self.count_taken(taken);
            }
            (ToClient::Said(said), Some(follower)) if self.in_step || follower.game.is_none() => {
                self.updates.extend(follower.note(said, &self.store)?.map(Update::Message));
            }
            (ToClient::LeapCancelled { taken }, _) if self.in_step => self.count_taken(taken),
            (ToClient::Notice(text), Some(follower)) => {
                let turn = follower.log.turns.len() as u64;
                self.updates.push_back(Update::Message(Message::new(turn, None, "", &text)));
            }
            // The snapshot that is on its way brings these too.
            (ToClient::Turn { .. } | ToClient::Said(_) | ToClient::LeapCancelled { .. }, _) => {}
        }
        Ok(())
    }

    /// `taken` has a bit for each seat of which the host has used up an action.
    fn count_taken(&mut self, taken: u8) {
        let mine = self.me().and_then(Member::seat).is_some_and(|seat| taken >> seat.index() & 1 == 1);
        self.in_flight = self.in_flight.saturating_sub(mine.into());
    }

    /// A dedicated server stays until everyone has said this.
    fn report_finish(&mut self) {
        if self.game().is_some_and(|game| game.phase() != Phase::Playing) {
            self.send(&ToHost::Finished);
        }
    }

    fn receive_played(&mut self, PlayedTurn { game, turn, events }: PlayedTurn) {
        let Some(follower) = &mut self.follower else { return };
        let is_as_the_hosts = follower.log.turns.last().is_some_and(|&(_, digest)| digest == game.digest());
        let events = if is_as_the_hosts { events.ok() } else { None };
        follower.game = Some(game);
        let (mark, is_timed) = (follower.mark(), follower.log.setup.settings.turn_timeout_ms > 0);
        match events {
            Some(events) => {
                self.updates.push_back(Update::Turn(turn, events));
                if is_timed {
                    self.send(&ToHost::Played(mark.turns));
                }
                self.report_finish();
            }
            // Whoever cancelled it goes on to leave or to hang up.
            None if self.control.is_cancelled() => self.in_step = false,
            // A leap that is too much for this machine's memory is mended in the same way.
            None => {
                self.in_step = false;
                self.updates.push_back(Update::Diverged { turn: mark.turns });
                self.send(&ToHost::Repair(mark));
            }
        }
    }

    fn lose_line(&mut self, now: Time, why: Hangup) {
        (self.line, self.in_step) = (None, false);
        if let Hangup::Refused(reason) = why {
            return self.end(reason);
        } else if self.game().is_some_and(|game| game.phase() != Phase::Playing) {
            return self.end("the game is over".into());
        } else if self.redial.is_none() {
            self.updates.push_back(Update::Reconnecting);
        }
        self.redial.get_or_insert(Redial::new(now)).failed(now, &why);
    }
}

impl StateMachine for Client {
    fn handle(&mut self, now: Time, line: Line, incoming: Incoming) {
        self.silence.1 = Time::ZERO;
        match incoming {
            Incoming::Opened(_) if self.ended.is_some() || self.line.is_some() => {
                self.outgoing.push(Outgoing::Close(line))
            }
            Incoming::Opened(fingerprint) => {
                self.line = Some(line);
                let Identity { name, tokens, spectator, .. } = self.identity.clone();
                let token = tokens.into_iter().find(|token| Some(token.fingerprint()) == fingerprint);
                let earlier = self.id.zip(self.follower.as_ref().map(Follower::mark));
                self.send(&ToHost::Hello(Hello { name, spectator, token, earlier }));
            }
            Incoming::Message(bytes) if self.line == Some(line) => {
                if let Err(cause) = codec::decode(&bytes).and_then(|message| self.hear(message)) {
                    self.end(format!(
                        "the host sent something that cannot be used: {}",
                        printable(&cause, Message::MAX_TEXT)
                    ));
                }
            }
            Incoming::Closed(why) if self.ended.is_none() && self.line.is_none_or(|own| own == line) => {
                self.lose_line(now, why)
            }
            _ => {}
        }
    }

    fn poll(&mut self, now: Time) -> Time {
        // The time that a leap took was not spent listening.
        let (polled, silence) = self.silence;
        self.silence = (now, silence + now.saturating_sub(polled).min(2 * POLL));
        let patience = self.patience();
        if let (None, Some(redial)) = (self.line, &mut self.redial) {
            let is_due = redial.is_due(now);
            let reason = match patience {
                Some(patience) => redial.lost(now, patience, self.persistence),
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

    fn finish_turn(&mut self, _: Time, played: PlayedTurn) {
        self.receive_played(played);
    }
}
