//! What the lobby shows of the way in: the address to pass on, and the host's password.

use std::net::SocketAddr;

use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::Connection;
use super::forms::{field, is_entered, leftward, line};
use crate::net::{self, Order};
use crate::ui::form;
use crate::ui::widgets::{self, Button};

const MAX_OTHERS: usize = 3;

#[derive(Default)]
pub(super) struct Invitation {
    password: String,
    copied: Option<String>,
}

impl Invitation {
    pub fn show(&mut self, ui: &mut Ui, connection: &Connection) {
        widgets::section(ui, if connection.is_host() { "The address to share" } else { "Address" });
        if let Some(address) = &connection.address {
            self.address(ui, address.clone());
        }
        let Some((&likeliest, others)) = connection.shared.split_first() else { return };
        self.address(ui, net::shortest(likeliest));
        let advice = match likeliest.ip().is_loopback() {
            true => "Only this machine can reach it.",
            false => "Friends on your network choose Join a game, and type it.",
        };
        ui.label(form::muted(ui, advice).size(12.0));
        let others = others.iter().copied().filter(|other: &SocketAddr| !other.ip().is_loopback());
        let others: Vec<String> = others.take(MAX_OTHERS).map(net::shortest).collect();
        if !others.is_empty() {
            let text = form::muted(ui, &format!("If it fails: {}", others.join("  or  ")));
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
            leftward(ui, RichText::new(address).size(20.0));
        });
    }

    fn password(&mut self, ui: &mut Ui, connection: &Connection) {
        let is_set = connection.view.roster.has_password;
        line(ui, |ui| {
            let verb = if self.password.is_empty() && is_set { "Remove" } else { "Set" };
            let set = ui.add(Button::new("").text(verb, 76.0)).clicked();
            if is_entered(&field(ui, &mut self.password, "New password", net::MAX_PASSWORD, 150.0)) || set {
                let password = self.password.clone();
                connection.call(move |client| client.order(Order::Password(password)));
            }
            leftward(ui, form::muted(ui, if is_set { "Password set" } else { "No password" }));
        });
    }
}
