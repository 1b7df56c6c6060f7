//! Asking for a leap again on the player's behalf, while only bots have not agreed.
//!
//! A bot hears of a request when its turn is over, and hatches its seeds before it agrees.

use super::table::Table;
use game::{Event, SealedTurn, Seat};

/// About twice the turns that five bots take at worst to finish their builds.
const MOST_PLEAS: u32 = 20;

/// Takes a turn's events, and gives those that the player is to hear of.
pub(super) fn follow(table: &mut Table, turn: &SealedTurn, mut events: Vec<Event>) -> Vec<Event> {
    let is_bot = |seat: &Seat| table.status.presence.get(seat.index()).is_some_and(|presence| presence.bot);
    let (bots, people): (Vec<Seat>, Vec<Seat>) = table.game.seats_in().partition(is_bot);
    // In a timed net game the host keeps an offer standing.
    let stands = table.status.network.is_some() && table.game.settings().turn_timeout_ms > 0;
    let has_asked = |&seat: &Seat| events.contains(&Event::LeapRefused(seat)) && !table.has_planted(seat);
    let is_up_to_bots = !stands && !bots.is_empty() && !people.is_empty() && people.iter().all(has_asked);
    // An offer that stands has not been refused, and the banner tells of it.
    let is_open = stands && !table.game.seats_in().all(|seat| events.contains(&Event::LeapRefused(seat)));
    let is_quiet =
        |seat| is_up_to_bots || bots.contains(&seat) || is_open && table.status.local.contains(&seat);
    events.retain(|event| !matches!(*event, Event::LeapRefused(seat) if is_quiet(seat)));

    let pleas = std::mem::take(&mut table.pleas);
    if !is_up_to_bots {
        return events;
    }
    let objection = bots.iter().find_map(|&bot| game::longest_leap(&table.game, bot).err());
    if let Some(reason) = objection.or((pleas == MOST_PLEAS).then_some("they are busy, or in danger")) {
        table.typed.clear();
        table.tell(format!("The bots will not leap now: {reason}."));
    } else {
        table.pleas = pleas + 1;
        for seat in people.into_iter().filter(|seat| table.status.local.contains(seat)) {
            table.queues[seat.index()].repeat(turn.action(seat));
        }
    }
    events
}
