//! The lobby's list of seats and spectators, with the host's buttons for them.

use egui::{Align, Label, Layout, RichText, Sense, Ui};
use egui_phosphor::regular as icon;

use crate::ui::game::controls::{options, row_from_right};
use crate::ui::widgets::{Button, CONTROL};
use crate::ui::{form, theme};
use game::{Seat, Strength};
use net::{Member, Order};
use session::remote::Connection;

pub(super) fn show(ui: &mut Ui, connection: &Connection, game: &game::Setup) {
    let members = &connection.view.roster.members;
    for seat in game.seats() {
        row_from_right(ui, |ui| match members.iter().find(|member| member.seat() == Some(seat)) {
            Some(member) => taken(ui, connection, member, Some(game.side(seat))),
            None => empty(ui, connection, seat, game.side(seat), &game.players[seat.index()]),
        });
    }
    for member in members.iter().filter(|member| member.seat().is_none()) {
        row_from_right(ui, |ui| taken(ui, connection, member, None));
    }
}

fn seated(ui: &mut Ui, seat: Option<Seat>, name: RichText) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        match seat {
            Some(seat) => options::swatch(ui, seat, Sense::hover()),
            None => {
                ui.add_sized([26.0, CONTROL], Label::new(RichText::new(icon::EYE).font(theme::icons(16.0))))
            }
        };
        ui.add(Label::new(name.size(14.0)).truncate());
    });
}

fn taken(ui: &mut Ui, connection: &Connection, member: &Member, side: Option<Seat>) {
    let (palette, id) = (theme::palette(ui.ctx()), member.id);
    if connection.is_host() {
        let remove = ui.add_visible(!member.is_host, Button::new(icon::X).compact());
        if remove.on_hover_text("Remove from the game").clicked() {
            connection.call(move |client| client.order(Order::Remove(id)));
        }
    }
    let (state, ink) = match member.seat() {
        _ if member.away => ("Away", palette.text_muted),
        None => ("Watching", palette.text_muted),
        Some(_) if member.ready || member.is_bot => ("Ready", palette.accent),
        Some(_) => ("Not ready", palette.text_muted),
    };
    ui.add_sized([80.0, CONTROL], Label::new(RichText::new(state).color(ink)));
    let has_ping = !member.is_bot && !member.is_host && !member.away;
    let ping = if has_ping { member.ping_ms } else { None };
    let remarks = [
        connection.view.me.as_ref().filter(|me| me.id == id).map(|_| "you".into()),
        member.is_host.then(|| "host".into()),
        ping.map(|ping| format!("{ping} ms")),
    ];
    ui.label(form::muted(ui, &remarks.into_iter().flatten().collect::<Vec<String>>().join(" · ")).size(12.0));
    seated(ui, side, RichText::new(&member.name));
}

/// A seat that nobody has taken. In a resumed game, `former` names the player who had it.
fn empty(ui: &mut Ui, connection: &Connection, seat: Seat, side: Seat, former: &str) {
    let roster = &connection.view.roster;
    let is_free = !roster.is_resumed || roster.free_seats().any(|free| free == seat);
    let give = |order: Order| connection.call(move |client| client.order(order));
    let place = seat.index() as u8;
    let bots = (0..)
        .zip(Strength::NAMED)
        .map(|(strength, named)| (named.0.title(), Order::SeatBot { seat: place, strength }));
    let bots: Vec<(&str, Order)> = bots.collect();
    if is_free && connection.is_host() && roster.is_resumed {
        ui.menu_button("Give to…", |ui| {
            let people = roster.members.iter().filter(|member| !member.is_bot);
            let people =
                people.map(|member| (&*member.name, Order::GiveSeat { seat: place, member: member.id }));
            for (name, order) in people.chain(bots) {
                if ui.button(name).clicked() {
                    give(order);
                    ui.close_menu();
                }
            }
        });
    } else if is_free && connection.is_host() {
        for (name, order) in bots.into_iter().rev() {
            if ui.add(Button::new("").text(name, 86.0)).on_hover_text("Give it this seat").clicked() {
                give(order);
            }
        }
    }
    let text = match (is_free, former) {
        (false, _) => format!("{former} (out)"),
        (true, "") => "Free".into(),
        (true, _) => format!("Kept for {former}"),
    };
    seated(ui, Some(side), form::muted(ui, &text));
}
