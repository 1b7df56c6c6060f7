//! What the play screen adds for a net game.

use std::time::Duration;

use egui::{Context, Label, Ui};

use super::table::Table;
use crate::ui::form;
use crate::ui::game::field::wording::count;
use crate::ui::widgets::{self, Emphasis};
use game::Seat;
use session::{Session, Status};

/// How often an idle window looks for news.
const POLL: Duration = Duration::from_millis(60);

pub(super) fn keep_listening(table: &Table, context: &Context) {
    if table.status.network.as_ref().is_some_and(|network| network.is_connected) {
        context.request_repaint_after(POLL);
    }
}

/// The spectators, and the host's way to remove someone.
pub(super) fn show(table: &Table, session: &mut dyn Session, ui: &mut Ui) {
    let Some(network) = &table.status.network else { return };
    if !network.spectators.is_empty() {
        ui.add(
            Label::new(form::muted(ui, &format!("Watching: {}", network.spectators.join(", ")))).truncate(),
        );
    }
    if !network.removable.is_empty() {
        ui.menu_button(form::muted(ui, "Remove someone…").size(12.0), |ui| {
            for (member, name) in &network.removable {
                if ui.button(format!("Remove {name}")).clicked() {
                    session.remove(*member);
                    ui.close_menu();
                }
            }
        });
    }
}

/// The shortest leap that another player offers, unless this window's player has offered one too.
fn open_offer(status: &Status) -> Option<(Seat, u64)> {
    let offers = &status.network.as_ref()?.leap_offers;
    let has_agreed = offers.iter().any(|(seat, _)| status.local.contains(seat));
    offers.iter().copied().min_by_key(|&(_, generations)| generations).filter(|_| !has_agreed)
}

/// Notes an offer that has come, changed or gone. One that stays does not undo the player's own choice of length.
pub(super) fn follow_offer(table: &mut Table, before: &Status) {
    let offer = open_offer(&table.status);
    if offer != open_offer(before) {
        table.offered_leap = offer.map(|(_, generations)| generations.max(1));
    }
}

/// What holds the game up, unless it is this window's player.
pub(super) fn holdup(table: &Table) -> Option<String> {
    let status = &table.status;
    if status.network.as_ref()?.is_catching_up {
        return Some("Out of touch with the host. Trying to get back into the game…".into());
    } else if status.leap.is_some() {
        return Some("Leaping…".into());
    }
    let name = |&seat: &Seat| table.looks.name(table.game.setup(), seat);
    if let (Some(own), Some(network)) = (table.player(), &status.network) {
        if let Some((seat, generations)) = open_offer(status) {
            let length = count(generations, "generation");
            return Some(format!("{} offers to leap {length}. Press z to agree.", name(&seat)));
        } else if network.leap_offers.iter().any(|&(seat, _)| seat == own) {
            return Some("You offer to leap. It happens once everyone has agreed.".into());
        }
    }
    let names: Vec<&str> = status.waiting_for.iter().map(name).collect();
    let is_own_turn = status.local.iter().any(|seat| status.waiting_for.contains(seat));
    (!names.is_empty() && !is_own_turn).then(|| format!("Waiting for {}.", names.join(", ")))
}

pub(super) fn cost_of_leaving(table: &Table) -> Option<&'static str> {
    table.status.network.as_ref()?.cost_of_leaving
}

/// Returns whether the player does leave.
pub(super) fn ask_to_leave(table: &mut Table, context: &Context) -> bool {
    let mut answer = None;
    let open = cost_of_leaving(table).filter(|_| table.leaving).is_some_and(|cost| {
        widgets::modal(context, "Leave the game?", |ui| {
            ui.set_width(320.0);
            ui.label(cost);
            answer = widgets::choices(
                ui,
                &[("Leave", Emphasis::Primary, true), ("Stay", Emphasis::Normal, false)],
            );
        })
    });
    table.leaving = open && answer != Some(false);
    answer == Some(true)
}
