//! The part of the lobby that shows the invitation to pass on, and lets the host set a password.

use std::net::SocketAddr;

use egui::{Color32, FontId, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::ui::form;
use crate::ui::game::controls::{is_entered, left_label, row_from_right, text_field};
use crate::ui::widgets::{self, Button};
use net::Order;
use session::remote::Connection;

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
        self.address(ui, super::NETWORK.invitation(likeliest, code));
        let advice = match likeliest.ip().is_loopback() {
            true => "Only this machine can reach it.",
            false if super::NETWORK.serves_page() => {
                "Friends open it in a browser, with nothing installed, or paste it into Join a game."
            }
            false => {
                "Friends choose Join a game and paste it, or pick the game there and type the code: the three words."
            }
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
        row_from_right(ui, |ui| {
            let is_copied = self.copied.as_ref() == Some(&address);
            let copy = Button::new(if is_copied { icon::CHECK } else { icon::COPY }).text("Copy", 76.0);
            if ui.add(copy).clicked() {
                ui.ctx().copy_text(address.clone());
                self.copied = Some(address.clone());
            }
            // A long address gets smaller letters, so that none of its words is cut off.
            let font = FontId::proportional(20.0);
            let width = ui.painter().layout_no_wrap(address.clone(), font, Color32::WHITE).size().x;
            let size = (19.0 * ui.available_width() / width).clamp(10.0, 20.0).floor();
            left_label(ui, RichText::new(address).size(size));
        });
    }

    fn password(&mut self, ui: &mut Ui, connection: &Connection) {
        let is_set = connection.view.roster.has_password;
        row_from_right(ui, |ui| {
            let opens = self.password.is_empty() && is_set;
            let button = Button::new("").text(if opens { "Let anyone in" } else { "Set" }, 110.0);
            let is_clicked = ui.add(button.enabled(is_set || !self.password.is_empty())).clicked();
            let field = text_field(ui, &mut self.password, "New password", net::MAX_PASSWORD, 130.0);
            if is_clicked || is_entered(&field) && !self.password.is_empty() {
                let password = std::mem::take(&mut self.password);
                connection.call(move |client| client.order(Order::Password(password)));
            }
            let state = match (is_set, &connection.view.code) {
                (true, Some(_)) => "Private",
                (true, None) => "Password set",
                (false, _) => "Open",
            };
            left_label(ui, form::muted(ui, state));
        });
    }
}
