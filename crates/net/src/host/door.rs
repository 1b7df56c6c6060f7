//! Who comes in, and how they leave.

use super::Host;
use super::guest::{Guest, new_token};
use crate::handshake::Secrets;
use crate::noise::Role;
use crate::protocol::{Hello, MAX_NAME, MAX_PASSWORD, MAX_SPECTATORS, Token};
use crate::{Line, Outgoing, Time};
use game::Seat;
use game::replay::printable;
use game::replay::wire::Fingerprint;

/// How long a line may stay open without saying who it is, and how many may do so at once.
const INTRODUCTION: Time = Time::from_secs(10);
const MAX_STRANGERS: usize = 32;

pub(super) fn check_password(password: &str) -> Result<(), String> {
    if password.chars().count() > MAX_PASSWORD {
        Err("a password has at most 128 characters".into())
    } else {
        Ok(())
    }
}

impl Host {
    /// Tells the switchboard whom to let through, if that has changed.
    pub(super) fn publish_secrets(&mut self) {
        let people = self.guests.iter().filter(|guest| !guest.gone && guest.bot.is_none());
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

    pub(super) fn meet(&mut self, now: Time, line: Line, fingerprint: Option<Fingerprint>) {
        if let Some(reason) = self.ended.clone() {
            return self.dismiss(line, &reason);
        }
        self.strangers.insert(line, (now, fingerprint));
        // The oldest goes, so that idle lines cannot keep a player out.
        if self.strangers.len() > MAX_STRANGERS
            && let Some((oldest, _)) = self.strangers.pop_first()
        {
            self.dismiss(oldest, "too many are connecting at once");
        }
    }

    /// Takes in someone who has passed the handshake, by `fingerprint` or else by the password.
    pub(super) fn admit(
        &mut self,
        now: Time,
        line: Line,
        fingerprint: Option<Fingerprint>,
        mut hello: Hello,
    ) {
        if hello.token.map(Token::fingerprint) != fingerprint {
            return self.dismiss(line, "the token is wrong");
        }
        let mut known = self.guests.iter().position(|guest| Some(guest.token) == hello.token && !guest.gone);
        let is_owner = hello.token == Some(self.owner);
        let is_claim = self.claims().any(|(_, claim)| Some(claim) == fingerprint);
        let is_token_stale = hello.token.is_some() && known.is_none() && !is_owner && !is_claim;
        if is_owner && hello.earlier.is_none() && known.is_some_and(|at| self.guests[at].line.is_some()) {
            // A second window of the person who hosts has found the first one's token.
            known = None;
            hello.token = None;
        }
        if is_token_stale || known.is_some_and(|at| !self.guests[at].repairs.take(now)) {
            // No farewell, so the client tries again.
            return self.outgoing.push(Outgoing::Close(line));
        }
        let at = match known.map_or_else(|| self.add_newcomer(now, &hello), Ok) {
            Ok(at) => at,
            Err(reason) => return self.dismiss(line, reason),
        };
        if let Some(old) = self.guests[at].line.take() {
            self.dismiss(old, "you have connected again from elsewhere");
        }
        let Guest { ref name, seat, away, .. } = self.guests[at];
        let news = match (known, seat) {
            (Some(_), _) => away.then(|| format!("{name} is back.")),
            (None, Some(seat)) => Some(format!("{name} joined in seat {seat}.")),
            (None, None) => Some(format!("{name} is watching.")),
        };
        news.into_iter().for_each(|news| self.announce(&news));
        let guest = &mut self.guests[at];
        (guest.line, guest.expected_by, guest.away) = (Some(line), None, false);
        let mark = hello.earlier.map(|(_, mark)| mark).filter(|mark| mark.edition == self.edition);
        self.welcome(at, mark.is_some());
        if self.started {
            // So that they know their seat when the game comes.
            self.publish(now, false);
            self.sync(at, mark.unwrap_or_default());
        }
    }

    /// Gives the new guest's place in the list, or why there is none.
    fn add_newcomer(&mut self, now: Time, hello: &Hello) -> Result<usize, &'static str> {
        if let Some((id, mark)) = hello.earlier {
            if !(self.first_edition..=self.edition).contains(&mark.edition) {
                return Err("the host has opened a new lobby; join it afresh");
            } else if self.guests.iter().any(|guest| guest.id == id && guest.gone) {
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

    /// Sends a guest away for good. They are told one thing, and the others another.
    pub(super) fn remove(&mut self, at: usize, reason: &str, news: &str) {
        if let Some(line) = self.guests[at].line.take() {
            self.dismiss(line, reason);
        }
        let guest = &mut self.guests[at];
        (guest.gone, guest.bot, guest.expected_by, guest.repair) = (true, None, None, None);
        let news = format!("{} {news}.", guest.name);
        if !self.started || guest.seat.is_none() {
            self.guests.remove(at);
        }
        self.announce(&news);
    }

    /// Gives up on the lines that never spoke and the guests who have not come back.
    pub(super) fn time_out(&mut self, now: Time) {
        let mute = self.strangers.extract_if(.., |_, (since, _)| now > *since + INTRODUCTION);
        let mute: Vec<Line> = mute.map(|(line, _)| line).collect();
        mute.into_iter().for_each(|line| self.dismiss(line, "expected a greeting"));
        for at in (0..self.guests.len()).rev() {
            let guest = &mut self.guests[at];
            if guest.expected_by.take_if(|by| now >= *by).is_none() {
            } else if guest.seat.is_none() || !self.started {
                self.remove(at, "you were silent for too long", "lost the connection");
            } else {
                guest.away = true;
                let news = format!(
                    "{} is not answering. Their generator waits, and they can come back.",
                    guest.name
                );
                self.announce(&news);
            }
        }
    }
}
