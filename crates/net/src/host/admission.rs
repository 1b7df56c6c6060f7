//! Admits guests after their handshake, removes them, and times them out.

use super::Host;
use super::guest::{Guest, new_token};
use crate::handshake::Secrets;
use crate::noise::Role;
use crate::protocol::{Hello, MAX_NAME, MAX_PASSWORD, MAX_SPECTATORS, Token};
use crate::{ConnectionId, Outgoing, Time};
use game::Seat;
use game::replay::printable;
use game::replay::wire::Fingerprint;

/// How long a connection may stay open without saying who it is, and how many may do so at once.
const HELLO_TIMEOUT: Time = Time::from_secs(10);
const MAX_UNIDENTIFIED: usize = 32;

pub(super) fn check_password(password: &str) -> Result<(), String> {
    if password.chars().count() > MAX_PASSWORD {
        return Err("a password has at most 128 characters".into());
    }
    Ok(())
}

impl Host {
    /// Tells the transport which secrets to accept, if they have changed.
    pub(super) fn publish_secrets(&mut self) {
        let people = self.guests.iter().filter(|guest| !guest.has_left && guest.bot.is_none());
        let fingerprints = people.map(|guest| guest.fingerprint).chain([self.owner.fingerprint()]);
        let secrets = Secrets {
            role: Role::Host,
            password: Some(self.password.clone()),
            fingerprints: fingerprints.chain(self.claims().map(|(_, fingerprint)| fingerprint)).collect(),
        };
        if self.secrets_sent.as_ref() != Some(&secrets) {
            self.outgoing.push(Outgoing::Secrets(secrets.clone()));
            self.secrets_sent = Some(secrets);
        }
    }

    pub(super) fn accept(&mut self, now: Time, connection: ConnectionId, fingerprint: Option<Fingerprint>) {
        if let Some(reason) = self.ended.clone() {
            return self.dismiss(connection, &reason);
        }
        self.unidentified.insert(connection, (now, fingerprint));
        // The oldest goes, so that idle connections cannot keep a player out.
        if self.unidentified.len() > MAX_UNIDENTIFIED
            && let Some((oldest, _)) = self.unidentified.pop_first()
        {
            self.dismiss(oldest, "too many are connecting at once");
        }
    }

    /// Takes in someone who has passed the handshake, by `fingerprint` or else by the password.
    pub(super) fn admit(
        &mut self,
        now: Time,
        connection: ConnectionId,
        fingerprint: Option<Fingerprint>,
        mut hello: Hello,
    ) {
        if hello.token.map(Token::fingerprint) != fingerprint {
            return self.dismiss(connection, "the token is wrong");
        }
        let has_token = |guest: &Guest| Some(guest.token) == hello.token && !guest.has_left;
        let mut known = self.guests.iter().position(has_token);
        let is_owner = hello.token == Some(self.owner);
        let is_claim = self.claims().any(|(_, claim)| Some(claim) == fingerprint);
        let is_token_stale = hello.token.is_some() && known.is_none() && !is_owner && !is_claim;
        if is_owner && hello.earlier.is_none() && known.is_some_and(|at| self.guests[at].connection.is_some())
        {
            // A second window of the person who hosts has found the first one's token.
            known = None;
            hello.token = None;
        }
        if is_token_stale || known.is_some_and(|at| !self.guests[at].repair_limit.take(now)) {
            // Without a `Disconnect` message, the client tries again.
            return self.outgoing.push(Outgoing::Close(connection));
        }
        let at = match known.map_or_else(|| self.add_newcomer(now, &hello), Ok) {
            Ok(at) => at,
            Err(reason) => return self.dismiss(connection, reason),
        };
        if let Some(old) = self.guests[at].connection.take() {
            self.dismiss(old, "you have connected again from elsewhere");
        }
        let Guest { ref name, seat, away, .. } = self.guests[at];
        match (known, seat) {
            (Some(_), _) if away => self.announce(&format!("{name} is back.")),
            (Some(_), _) => {}
            (None, Some(seat)) => self.announce(&format!("{name} joined in seat {seat}.")),
            (None, None) => self.announce(&format!("{name} is watching.")),
        }
        let guest = &mut self.guests[at];
        guest.connection = Some(connection);
        guest.expected_by = None;
        guest.away = false;
        let from = hello.earlier.map(|(_, from)| from).filter(|from| from.edition == self.edition);
        self.welcome(at, from.is_some());
        if self.started {
            // The roster goes first, so that they know their seat when the game comes.
            self.publish_roster(now, false);
            self.sync(at, from.unwrap_or_default());
        }
    }

    /// Gives the new guest's place in the list, or why there is none.
    fn add_newcomer(&mut self, now: Time, hello: &Hello) -> Result<usize, &'static str> {
        if let Some((id, position)) = hello.earlier {
            if !(self.first_edition..=self.edition).contains(&position.edition) {
                return Err("the host has opened a new lobby; join it afresh");
            } else if self.guests.iter().any(|guest| guest.id == id && guest.has_left) {
                return Err("your place in this game is gone");
            }
        }
        let seat = if hello.spectator || self.started { None } else { self.seat_for(hello) };
        let spectators = self.guests.iter().filter(|guest| guest.seat.is_none()).count();
        if seat.is_none() && spectators >= MAX_SPECTATORS && hello.token != Some(self.owner) {
            return Err("the game is full");
        } else if !self.admissions[usize::from(seat.is_some())].take(now) {
            return Err("too many are joining; try again in a moment");
        }
        self.add(&hello.name, seat, hello.token).wants_seat = !hello.spectator;
        Ok(self.guests.len() - 1)
    }

    /// Adds a guest, under a name that is safe to print and that nobody else has.
    pub(super) fn add(&mut self, name: &str, seat: Option<Seat>, token: Option<Token>) -> &mut Guest {
        let name = printable(name.trim(), MAX_NAME);
        let name = match (name.trim(), seat) {
            ("", Some(seat)) => self.log.setup.name(seat),
            ("", None) => "Spectator",
            (name, _) => name,
        };
        let mut variants =
            (1..).map(|number| if number == 1 { name.into() } else { format!("{name} {number}") });
        let name =
            variants.find(|name| self.guests.iter().all(|guest| guest.name != *name)).unwrap_or_default();
        self.next_id += 1;
        let token = token.unwrap_or_else(|| new_token(&mut self.random));
        self.guests.push_mut(Guest::new(self.next_id, name, token, seat))
    }

    /// Removes a guest for good. They are told `reason`, and the others get their name followed by `notice`.
    pub(super) fn remove(&mut self, at: usize, reason: &str, notice: &str) {
        if let Some(connection) = self.guests[at].connection.take() {
            self.dismiss(connection, reason);
        }
        let guest = &mut self.guests[at];
        guest.has_left = true;
        guest.bot = None;
        guest.expected_by = None;
        guest.repair = None;
        let notice = format!("{} {notice}.", guest.name);
        if !self.started || guest.seat.is_none() {
            self.guests.remove(at);
        }
        self.announce(&notice);
    }

    /// Gives up on the connections that sent no `Hello`, and on the guests who have not come back.
    pub(super) fn time_out(&mut self, now: Time) {
        let expired = self.unidentified.extract_if(.., |_, (since, _)| now > *since + HELLO_TIMEOUT);
        let expired: Vec<ConnectionId> = expired.map(|(connection, _)| connection).collect();
        expired.into_iter().for_each(|connection| self.dismiss(connection, "expected a greeting"));
        for at in (0..self.guests.len()).rev() {
            let guest = &mut self.guests[at];
            if guest.expected_by.take_if(|by| now >= *by).is_none() {
                continue;
            }
            if guest.seat.is_none() || !self.started {
                self.remove(at, "you were silent for too long", "lost the connection");
            } else {
                guest.away = true;
                let name = guest.name.clone();
                self.announce(&format!(
                    "{name} is not answering. Their generator waits, and they can come back."
                ));
            }
        }
    }
}
