//! Agreeing to another player's leap. A bot never asks first.

use super::forecast::Forecast;
use super::patch::PatchRule;
use crate::{Event, Game, OtherCells, Rules, Seat};

/// The generations before the settling time that a bot wants to play, since they decide the count.
const ENDGAME: u64 = 200;
/// The longest leap among deadly cells, which is as far as a forecast is trusted.
const MAX_DEADLY_LEAP: usize = 64;
/// The turns after a request in which other seats' requests are taken for answers to it.
const ANSWER_TURNS: u32 = 8;

/// Tracks from each turn's events who is asking to leap.
#[derive(Default)]
pub(super) struct LeapRequests {
    /// Who asked first, and how many turns ago they last did.
    request: Option<(Vec<Seat>, u32)>,
    /// Whether the last turn was a leap, which the asker may want to follow with another.
    has_leapt: bool,
}

/// The seats that asked for a leap in vain.
pub(super) fn refused_seats(events: &[Event]) -> Vec<Seat> {
    let refused_seat = |event: &Event| if let Event::LeapRefused(seat) = *event { Some(seat) } else { None };
    events.iter().filter_map(refused_seat).collect()
}

impl LeapRequests {
    pub fn observe(&mut self, events: &[Event]) {
        let refused = refused_seats(events);
        self.has_leapt = events.iter().any(|event| matches!(event, Event::Leapt(_)));
        self.request = match self.request.take() {
            Some((askers, _)) if self.has_leapt || askers.iter().any(|seat| refused.contains(seat)) => {
                Some((askers, 0))
            }
            Some((askers, age)) if age < ANSWER_TURNS => Some((askers, age + 1)),
            _ => (!refused.is_empty()).then_some((refused, 0)),
        };
    }

    /// How far the seat would leap, if someone is asking and it costs the seat nothing that it can foresee.
    pub fn offer(&self, game: &Game, seat: Seat, patch_rule: &PatchRule) -> Option<u64> {
        // With a turn timeout, an offer straight after a leap would expire before anyone could accept it.
        let would_expire = self.has_leapt && game.settings().turn_timeout_ms > 0;
        if would_expire || !matches!(self.request, Some((_, 0))) {
            return None;
        }
        let mut most = longest_leap(game, seat).ok()?;
        if game.settings().other_cells == OtherCells::Deadly {
            most = most.min(Forecast::new(game, seat, patch_rule, MAX_DEADLY_LEAP).calm_turns() as u64);
        }
        (most > 1).then_some(most)
    }
}

/// The longest leap that the score lets a bot agree to, or why bots agree to none.
pub fn longest_leap(game: &Game, seat: Seat) -> Result<u64, &'static str> {
    let settings = game.settings();
    let is_near_winning = |rival: Seat| game.cells(rival.color()) * 4u8 > game.level().field_size().into();
    let mut rivals = Seat::ALL.into_iter().filter(|&other| other != seat);
    if settings.rules == Rules::Proliferation && rivals.any(is_near_winning) {
        return Err("someone is too near to winning");
    }
    let most = match game.generations_left() {
        Some(left) if game.may_hatch() => (left - settings.settling_time).saturating_sub(ENDGAME),
        _ => u64::MAX,
    };
    if most > 1 { Ok(most) } else { Err("they want to play the last generations") }
}
