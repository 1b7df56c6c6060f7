//! Who sits where: the names of the players, and which are bots.

use egui::{Align, ComboBox, Layout, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{left_label, options, text_field};
use crate::ui::widgets::{Button, CONTROL};
use game::{Seat, Strength};
use session::game_plan::{GamePlan, PlannedSeat};
use session::names::name_in;

pub(in crate::ui) fn name_field(ui: &mut Ui, name: &mut String, hint: &str, width: f32) {
    text_field(ui, name, hint, 24, width);
}

fn describe(bot: Option<Strength>) -> String {
    bot.and_then(|bot| name_in(&Strength::NAMED, &bot)).map_or("Human".into(), |name| format!("Bot, {name}"))
}

/// Chooses between a human and each strength of bot.
fn choose_player(ui: &mut Ui, seat: Seat, bot: &mut Option<Strength>) {
    ComboBox::from_id_salt(("who", seat)).width(116.0).selected_text(describe(*bot)).show_ui(ui, |ui| {
        for choice in [None].into_iter().chain(Strength::NAMED.map(|(strength, _)| Some(strength))) {
            ui.selectable_value(bot, choice, describe(choice));
        }
    });
}

/// A seat's colour, and its controls from right to left.
fn line(ui: &mut Ui, seat: Seat, controls: impl FnOnce(&mut Ui)) {
    let size = vec2(ui.available_width(), CONTROL);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.spacing_mut().interact_size.y = CONTROL;
        options::swatch(ui, seat, Sense::hover());
        ui.with_layout(Layout::right_to_left(Align::Center), controls);
    });
}

/// The seats of a new game. The first one's name defaults to `own_name`, if a human has it.
pub(in crate::ui) fn edit(ui: &mut Ui, plan: &mut GamePlan, own_name: &str) {
    let setup = plan.setup(0, own_name);
    let seats = &mut plan.seats;
    let (mut removed, many) = (None, seats.len() > 1);
    for (seat, planned) in Seat::ALL.into_iter().zip(seats.iter_mut()) {
        line(ui, setup.side(seat), |ui| {
            let remove = ui.add(Button::new(icon::X).compact().enabled(many));
            if remove.on_hover_text("Remove this player").clicked() {
                removed = Some(seat.index());
            }
            choose_player(ui, seat, &mut planned.bot);
            let is_own = seat == Seat::FIRST && planned.bot.is_none() && !own_name.is_empty();
            let hint = if is_own { own_name } else { setup.name(seat) };
            name_field(ui, &mut planned.name, hint, ui.available_width());
        });
    }
    if let Some(index) = removed {
        seats.remove(index);
    }
    if seats.len() < Seat::ALL.len()
        && ui.add(Button::new(icon::PLUS).text("Add a player", ui.available_width())).clicked()
    {
        let strength = if setup.mode.is_solo() { Strength::Strong } else { Strength::Weak };
        seats.push(PlannedSeat { name: String::new(), bot: Some(strength) });
    }
}

/// The seats of a game that has begun, whose names are fixed.
pub(in crate::ui) fn assign(ui: &mut Ui, names: &[String], bots: &mut [Option<Strength>]) {
    for ((seat, name), bot) in Seat::ALL.into_iter().zip(names).zip(bots) {
        line(ui, seat, |ui| {
            choose_player(ui, seat, bot);
            left_label(ui, name);
        });
    }
}
