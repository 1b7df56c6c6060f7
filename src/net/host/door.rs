//! Who comes in, and how they leave.

use super::Host;
use super::guest::{Guest, new_token};
use crate::game::Seat;
use crate::net::protocol::{Identity, MAX_MEMBERS, MAX_NAME, MAX_PASSWORD, Mark};
use crate::net::{Line, Outgoing, Time};
use crate::replay::printable;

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
    pub(super) fn meet(&mut self, now: Time, line: Line) {
        if let Some(reason) = self.ended.clone() {
            return self.dismiss(line, &reason);
        }
        self.strangers.insert(line, now);
        // The oldest goes, so that idle lines cannot keep a player out.
        if self.strangers.len() > MAX_STRANGERS
            && let Some((oldest, _)) = self.strangers.pop_first()
        {
            self.dismiss(oldest, "too many are connecting at once");
        }
    }

    pub(super) fn admit(&mut self, now: Time, line: Line, identity: Identity, mark: Option<Mark>) {
        let known = self.guests.iter().position(|guest| Some(guest.token) == identity.token && !guest.gone);
        let is_owner = identity.token == Some(self.owner);
        let has_left = self.guests.iter().any(|guest| Some(guest.token) == identity.token && guest.gone);
        let is_of_another_host = |mark: Mark| !(self.first_edition..=self.edition).contains(&mark.edition);
        let at = match known {
            Some(at) if self.guests[at].repairs.take(now) => at,
            // No farewell, so the client tries again.
            Some(_) => return self.outgoing.push(Outgoing::Close(line)),
            None if mark.is_some_and(is_of_another_host) => {
                return self.dismiss(line, "the host has opened a new lobby; join it afresh");
            }
            None if mark.is_some() && has_left => {
                return self.dismiss(line, "your place in this game is gone");
            }
            None if !self.admissions.take(now) => {
                return self.dismiss(line, "too many are joining; try again in a moment");
            }
            None if !is_owner && !self.password.is_empty() && identity.password != self.password => {
                let reason = if identity.password.is_empty() {
                    "this game needs a password"
                } else {
                    "the password is wrong"
                };
                return self.dismiss(line, reason);
            }
            None if self.guests.len() >= MAX_MEMBERS => return self.dismiss(line, "the game is full"),
            None => {
                let seat = self.free_seat(&identity.name).filter(|_| !identity.spectator && !self.started);
                let token = if is_owner { self.owner } else { new_token(&mut self.random) };
                let guest = self.add(&identity.name, seat);
                (guest.token, guest.wants_seat) = (token, !identity.spectator);
                self.guests.len() - 1
            }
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
        let mark = mark.filter(|mark| mark.edition == self.edition);
        self.welcome(at, mark.is_some());
        if self.started {
            // So that they know their seat when the game comes.
            self.publish(now, false);
            self.sync(at, mark.unwrap_or_default());
        }
    }

    /// Adds a guest, under a name that is safe to print and that nobody else has.
    pub(super) fn add(&mut self, name: &str, seat: Option<Seat>) -> &mut Guest {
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
        self.guests.push_mut(Guest::new(self.next_id, name, new_token(&mut self.random), seat))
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
        let mute: Vec<(Line, Time)> =
            self.strangers.extract_if(.., |_, since| now > *since + INTRODUCTION).collect();
        mute.into_iter().for_each(|(line, _)| self.dismiss(line, "expected a greeting"));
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
