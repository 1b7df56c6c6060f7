//! What the lobby shows of the way in: the invitation to pass on, and the host's password.

use std::net::SocketAddr;

use egui::{Color32, FontId, RichText, Ui};
use egui_phosphor::regular as icon;

use super::Connection;
use super::forms::{field, is_entered, leftward, line};
use crate::ui::form;
use crate::ui::widgets::{self, Button};
use net::Order;

const MAX_OTHERS: usize = 3;

#[derive(Default)]
pub(super) struct Invitation {
    password: String,
    copied: Option<String>,
}

impl Invitation {
    pub fn show(&mut self, ui: &mut Ui, connection: &Connection) {
        widgets::section(ui, if connection.is_host() { "The invitation to share" } else { "Invitation" });
        let code = connection.view.code.as_deref().unwrap_or_default();
        if let Some(address) = &connection.address {
            self.address(ui, net::with_code(address, code));
        }
        let Some((&likeliest, others)) = connection.shared.split_first() else { return };
        self.address(ui, net::invitation(likeliest, code));
        let advice = match likeliest.ip().is_loopback() {
            true => "Only this machine can reach it.",
            false => "Friends on your network choose Join a game, and paste it.",
        };
        ui.label(form::muted(ui, advice).size(12.0));
        let others = others.iter().copied().filter(|other: &SocketAddr| !other.ip().is_loopback());
        let others: Vec<String> = others.take(MAX_OTHERS).map(net::shortest).collect();
        if !others.is_empty() {
            let text = form::muted(ui, &format!("If it fails, try the address {}", others.join("  or  ")));
            ui.add(egui::Label::new(text.size(12.0)).selectable(true));
        }
        self.password(ui, connection);
    }

    fn address(&mut self, ui: &mut Ui, address: String) {
        line(ui, |ui| {
            let is_copied = self.copied.as_ref() == Some(&address);
            if ui
                .add(Button::new(if is_copied { icon::CHECK } else { icon::COPY }).text("Copy", 76.0))
                .clicked()
            {
                ui.ctx().copy_text(self.copied.insert(address.clone()).clone());
            }
            // A long one gets smaller letters, so that none of its words is cut off.
            let width = ui
                .painter()
                .layout_no_wrap(address.clone(), FontId::proportional(20.0), Color32::WHITE)
                .size()
                .x;
            let size = (19.0 * ui.available_width() / width).clamp(10.0, 20.0).floor();
            leftward(ui, RichText::new(address).size(size));
        });
    }

    fn password(&mut self, ui: &mut Ui, connection: &Connection) {
        let is_set = connection.view.roster.has_password;
        line(ui, |ui| {
            let opens = self.password.is_empty() && is_set;
            let button = Button::new("").text(if opens { "Let anyone in" } else { "Set" }, 110.0);
            let is_clicked = ui.add(button.enabled(is_set || !self.password.is_empty())).clicked();
            let field = field(ui, &mut self.password, "New password", net::MAX_PASSWORD, 130.0);
            if is_clicked || is_entered(&field) && !self.password.is_empty() {
                let password = std::mem::take(&mut self.password);
                connection.call(move |client| client.order(Order::Password(password)));
            }
            let state = match (is_set, &connection.view.code) {
                (true, Some(_)) => "Private",
                (true, None) => "Password set",
                (false, _) => "Open",
            };
            leftward(ui, form::muted(ui, state));
        });
    }
}
