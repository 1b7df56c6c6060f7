//! What the play screen adds for a net game.

use std::time::Duration;

use egui::{Context, Label, Ui};

use super::state::PlayState;
use crate::ui::form;
use crate::ui::game::controls::confirm;
use game::Seat;
use session::Session;
use session::wording::count;

/// How often an idle window checks for updates from the network.
const POLL: Duration = Duration::from_millis(60);

pub(super) fn schedule_poll(state: &PlayState, context: &Context) {
    if state.status.network.as_ref().is_some_and(|network| network.is_connected) {
        context.request_repaint_after(POLL);
    }
}

/// The spectators, and the host's way to remove someone.
pub(super) fn show(state: &PlayState, session: &mut dyn Session, ui: &mut Ui) {
    let Some(network) = &state.status.network else { return };
    if !network.spectators.is_empty() {
        let spectators = format!("Watching: {}", network.spectators.join(", "));
        ui.add(Label::new(form::muted(ui, &spectators)).truncate());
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

/// What holds the game up, unless it is this window's player.
pub(super) fn waiting_text(state: &PlayState) -> Option<String> {
    let status = &state.status;
    if status.network.as_ref()?.is_catching_up {
        return Some("Out of touch with the host. Trying to get back into the game…".into());
    } else if status.leap.is_some() {
        return Some("Leaping…".into());
    }
    let name = |&seat: &Seat| state.view.style.name(state.game.setup(), seat);
    if let (Some(own), Some(network)) = (state.player(), &status.network) {
        if let Some((seat, generations)) = status.open_offer() {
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

pub(super) fn cost_of_leaving(state: &PlayState) -> Option<&'static str> {
    state.status.network.as_ref()?.cost_of_leaving
}

/// Returns whether the player does leave.
pub(super) fn ask_to_leave(state: &mut PlayState, context: &Context) -> bool {
    state.dialogs.leaving &= cost_of_leaving(state).is_some();
    if !state.dialogs.leaving {
        return false;
    }
    let answer = confirm(context, ["Leave the game?", "Leave", "Stay"], 320.0, |ui| {
        ui.label(cost_of_leaving(state).unwrap_or_default());
    });
    state.dialogs.leaving = answer != Some(false);
    answer == Some(true)
}
