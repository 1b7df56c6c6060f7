//! The list of games on the local network.

use std::time::Duration;

use egui::Ui;

use crate::ui::{form, widgets};
use net::{Announcement, NearbyGames};
use session::wording::{self, sentence};

/// It listens from when it is first shown until it is dropped.
#[derive(Default)]
pub(super) struct NearbyList(Option<Result<NearbyGames, String>>);

impl NearbyList {
    /// Lists the games on the local network. Returns the one that was clicked, with its address.
    pub(super) fn show(&mut self, ui: &mut Ui, address: &str) -> Option<(String, Announcement)> {
        widgets::section(ui, "On your network");
        ui.ctx().request_repaint_after(Duration::from_millis(300));
        let mut chosen = None;
        match self.0.get_or_insert_with(NearbyGames::listen).as_mut().map(|it| it.poll(Duration::ZERO)) {
            Err(cause) => form::note(ui, &sentence(cause)),
            Ok(games) if games.is_empty() => form::note(ui, "Looking for games that have a free seat…"),
            Ok(games) => {
                for game in games {
                    let own = net::shortest(game.address);
                    let text = format!("{own}   {}", wording::announcement(game.announcement));
                    if form::choice(
                        ui,
                        egui_phosphor::regular::BROADCAST,
                        &text,
                        ui.available_width(),
                        own == address,
                    ) {
                        chosen = Some((own, game.announcement));
                    }
                }
            }
        }
        ui.add_space(16.0);
        chosen
    }
}
