//! The forms that a player fills in before hosting or joining a game.

use std::path::PathBuf;

use egui::{Context, Response, Ui};

use super::nearby::NearbyList;
use crate::ui::game::controls::{confirm, is_entered, options, row_from_right, text_field};
use crate::ui::widgets::{Button, Emphasis};
use crate::ui::{Route, form, settings};
use net::Identity;
use session::remote::{HostingOptions, LobbyRequest, Source};

const FIELD_WIDTH: f32 = 250.0;
const MAX_ADDRESS: usize = 300;
/// Names the typed invitation in egui's memory.
const INVITATION_ID: &str = "invitation to join";

fn row(
    ui: &mut Ui,
    [name, explanation, hint]: [&str; 3],
    text: &mut String,
    limit: usize,
) -> Option<Response> {
    let mut response = None;
    options::row(ui, name, explanation, |ui| response = Some(text_field(ui, text, hint, limit, FIELD_WIDTH)));
    response
}

fn name_row(ui: &mut Ui, name: &mut String) -> Option<Response> {
    row(ui, ["Your name", "What the others see you as.", "Name"], name, net::MAX_NAME)
}

/// Asks how others get to one's own server. The name and the port are remembered, and the password is not.
pub(in crate::ui) fn show_hosting_options(ui: &mut Ui, hosting: &mut HostingOptions) {
    let (context, port) = (ui.ctx().clone(), net::DEFAULT_PORT.to_string());
    settings::update(&context, |local| {
        name_row(ui, &mut local.player_name);
        let words = ["Port", "Or an address with its port, to listen only there.", &port];
        row(ui, words, &mut local.listen_on, MAX_ADDRESS);
        hosting.listen.clone_from(&local.listen_on);
    });
    let explanation = "The lobby shows an invitation with a code. Nobody else can join or watch.";
    options::row(ui, "Who can join", explanation, |ui| {
        options::choose(ui, &mut hosting.is_open, &[(false, "Invited"), (true, "Anyone")]);
    });
    if !hosting.is_open {
        let words = ["Password", "Your own, in place of the invitation's code.", "Make up a code"];
        row(ui, words, &mut hosting.password, net::MAX_PASSWORD);
    }
}

#[derive(Default)]
pub(in crate::ui) struct JoinForm {
    password: String,
    has_focused: bool,
    nearby: NearbyList,
}

impl JoinForm {
    /// Fills in an invitation, for the next time that the form is shown.
    pub fn suggest(context: &Context, invitation: &str) {
        context.data_mut(|data| data.insert_temp(egui::Id::new(INVITATION_ID), invitation.to_owned()));
    }

    pub fn show(&mut self, ui: &mut Ui) -> Option<LobbyRequest> {
        // A long error message above the form would stretch it.
        ui.set_max_width(ui.available_width().min(560.0));
        let (context, mut fields) = (ui.ctx().clone(), Vec::new());
        // The settings get only the address, so the code is kept here for another try.
        let typed = egui::Id::new(INVITATION_ID);
        let mut invitation = context
            .data(|data| data.get_temp(typed))
            .unwrap_or_else(|| settings::get(&context).last_host.clone());
        let chosen = self.nearby.show(ui, net::split_invitation(&invitation).0);
        if let Some((address, _)) = &chosen {
            invitation.clone_from(address);
        }
        settings::update(&context, |local| {
            fields.extend(name_row(ui, &mut local.player_name));
            let explanation = "As the host's lobby shows it, or the host's name or address alone.";
            let words = ["Invitation", explanation, "192.168.1.20/tiger-piano-salad"];
            fields.extend(row(ui, words, &mut invitation, MAX_ADDRESS));
            if !std::mem::replace(&mut self.has_focused, true) {
                fields[usize::from(!local.player_name.is_empty())].request_focus();
            }
        });
        if fields[1].changed() || chosen.is_some() {
            context.data_mut(|data| data.insert_temp(typed, invitation.clone()));
        }
        let words =
            ["Code or password", "Ask the host for it, unless the invitation ends in three words.", ""];
        fields.extend(row(ui, words, &mut self.password, net::MAX_PASSWORD));
        if chosen.is_some_and(|(_, game)| game.is_private) {
            fields[2].request_focus();
        }
        // The choice is kept in the context, because the form is made anew after each failed attempt.
        let watches = egui::Id::new("join to watch");
        let mut spectator = context.data(|data| data.get_temp(watches)).unwrap_or(false);
        options::row(ui, "Take part", "Whoever finds no free seat, or comes late, watches.", |ui| {
            options::choose(ui, &mut spectator, &[(false, "Play"), (true, "Watch")]);
        });
        context.data_mut(|data| data.insert_temp(watches, spectator));
        let (address, code) = net::split_invitation(&invitation);
        let mut asked = fields.iter().any(is_entered);
        if asked && address.is_empty() {
            fields[1].request_focus();
        }
        ui.add_space(10.0);
        row_from_right(ui, |ui| {
            let join =
                Button::new(egui_phosphor::fill::PLAY).text("Join", FIELD_WIDTH).emphasis(Emphasis::Primary);
            asked |= ui.add(join.enabled(!address.is_empty())).clicked();
        });
        (asked && !address.is_empty()).then(|| {
            let password = code.unwrap_or(&self.password).to_owned();
            LobbyRequest::Join(address.to_owned(), Identity { password, spectator, ..Identity::default() })
        })
    }
}

/// Asks for the hosting options before a recorded game is continued over a network.
pub(in crate::ui) struct RehostDialog {
    path: PathBuf,
    hosting: HostingOptions,
}

impl RehostDialog {
    pub fn new(path: PathBuf) -> Self {
        Self { path, hosting: HostingOptions::default() }
    }

    /// Returns the lobby once it is answered.
    pub fn show(dialog: &mut Option<Self>, context: &Context) -> Option<Route> {
        let hosting = &mut dialog.as_mut()?.hosting;
        let confirmed = confirm(context, ["Host this game onward", "Host", "Cancel"], 400.0, |ui| {
            form::note(
                ui,
                "It goes on from its last turn. Players get their own seats back, and you can give a free seat to anyone.",
            );
            ui.add_space(8.0);
            show_hosting_options(ui, hosting);
        })?;
        let Self { path, hosting } = dialog.take()?;
        confirmed.then(|| Route::Lobby(LobbyRequest::Hosting(Source::Recording(path), hosting)))
    }
}
