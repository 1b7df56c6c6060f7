//! The screen on which a game is played.
//!
//! Each frame turns keys and clicks into actions and queued jobs, sends them to the [`Session`], applies
//! the turns that come back to the [`PlayState`], and draws it.

mod advice;
mod bars;
mod blueprints;
mod board;
mod cards;
mod commands;
mod exchange;
mod files;
mod ghost;
mod keys;
mod messages;
mod network;
mod previews;
mod state;
#[cfg(test)]
mod tests;

use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Key};

use super::launch;
use super::lobby::RehostDialog;
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{Route, Screen, help, window_requests};
use game::Action;
use keys::{Commands, KEYMAP, PlayCommand};
use session::planning::draft::Draft;
use session::scores::Scores;
use session::wording::rules;
use session::{NextSession, Session, Update};
use state::PlayState;

pub(in crate::ui) struct Play {
    session: Box<dyn Session>,
    /// None until the session has a game.
    state: Option<PlayState>,
    /// The scores of a game that is being resumed.
    history: Scores,
    /// Why there will be no game.
    refusal: Option<String>,
    title: String,
}

impl Play {
    pub(in crate::ui) fn new(session: Box<dyn Session>) -> Self {
        Self { session, state: None, history: Scores::default(), refusal: None, title: "Game".into() }
    }

    /// Returns whether the player is still willing to wait.
    fn wait_for_game(&mut self, context: &Context) -> bool {
        while let Some(update) = self.session.update(Duration::from_millis(5)) {
            match update {
                Update::Replaced(game) | Update::Turn { game, .. } => {
                    let history = std::mem::take(&mut self.history);
                    self.state = Some(PlayState::new(game, self.session.status(), history));
                    return true;
                }
                Update::Passed(game) => self.history.record(&game),
                Update::Ended(why) => self.refusal = Some(why),
                Update::Message(_) | Update::Problem(_) => {}
            }
        }
        if self.refusal.is_none() {
            context.request_repaint_after(Duration::from_millis(20));
        }
        let mut left = false;
        let title = if self.refusal.is_some() { "No game" } else { "One moment" };
        let open = widgets::modal(context, title, |ui| {
            ui.set_width(380.0);
            ui.label(self.refusal.as_deref().unwrap_or("Setting up the board…"));
            left = widgets::choices(ui, &[("Menu", Emphasis::Normal, ())]).is_some();
        });
        open && !left
    }
}

/// Carries out a command, and returns the screen that it leads to, if another.
fn perform(
    command: PlayCommand,
    state: &mut PlayState,
    session: &mut dyn Session,
    context: &Context,
) -> Option<Route> {
    context.request_repaint();
    let command = match cards::main_button(state, session.offers_rematch()) {
        Some((on_card, _)) if command == PlayCommand::Confirm => on_card,
        _ => command,
    };
    match command {
        PlayCommand::Menu if !state.dialogs.leaving && network::cost_of_leaving(state).is_some() => {
            state.dialogs.leaving = true
        }
        PlayCommand::Menu => {
            session.leave();
            return Some(Route::Menu(None, None));
        }
        PlayCommand::Review => {
            let began = state.game.turns() - state.game.level_turns();
            return Some(Route::Viewer(session.recording()?, began));
        }
        PlayCommand::Rematch => {
            let Some(next) = cards::next_challenge(state) else { return session.rematch().map(Route::Play) };
            let engine_settings = session.engine_settings();
            match next.setup(&engine_settings.store()) {
                Ok(setup) => return Some(launch::solo_game(context, setup, engine_settings)),
                Err(error) => state.tell(error.to_string()),
            }
        }
        command => state.perform(command, session, context),
    }
    state.exchange(session, context);
    None
}

fn show_dialogs(state: &mut PlayState, context: &Context) {
    if let Some(seat) = state.player() {
        let seeds =
            (state.game.settings().starting_seeds > 0).then(|| state.game.players()[seat.index()].seeds);
        let color = state.view.looks.color(context, seat.color());
        if let Some(design) = state.dialogs.blueprints.show(context, color, seeds) {
            state.tool.draft = Some(Draft::new(design, &state.game, seat));
            state.view.looking = false;
            state.show_aimed_draft();
        }
    } else {
        state.dialogs.blueprints.is_open = false;
        state.dialogs.surrendering = false;
    }
    if let Some(notice) = state.messages.files.show(context, &state.messages.log) {
        state.tell(notice);
    }
    if state.dialogs.surrendering
        && let Some(confirmed) = cards::ask_to_surrender(state, context)
    {
        state.dialogs.surrendering = false;
        if confirmed {
            state.order(Action::Surrender);
        }
    }
    state.dialogs.help_open = state.dialogs.help_open
        && help::show_with(context, "Rules and keys", &rules::in_full(&state.game), &KEYMAP);
}

impl Screen for Play {
    fn show(&mut self, context: &Context) -> Option<Route> {
        if let Some(sequel) = self.session.take_next_session() {
            return Some(match sequel {
                NextSession::Game(session) => Route::Play(session),
                NextSession::Lobby(lobby) => Route::Rematch(lobby),
            });
        } else if self.state.is_none() && !self.wait_for_game(context) {
            return Some(Route::Menu(None, None));
        }
        let (state, session) = (self.state.as_mut()?, &mut *self.session);
        let pressed = KEYMAP.take_pressed(context);
        state.exchange(session, context);
        if let Some(next) = pressed.into_iter().find_map(|command| perform(command, state, session, context))
        {
            return Some(next);
        }

        let mut commands = Commands::default();
        bars::top(state, context, &mut commands);
        bars::side(state, session, context);
        if !cards::card(state, session, context, &mut commands) {
            bars::tools(state, context, &mut commands);
            advice::show(state, context, &mut commands);
        }
        let board = CentralPanel::default().frame(Frame::NONE).show(context, |ui| board::show(state, ui));
        cards::toast(state, context, board.response.rect);
        show_dialogs(state, context);
        commands.0.extend(network::ask_to_leave(state, context).then_some(PlayCommand::Menu));
        if let Some(lobby) = RehostDialog::show(&mut state.dialogs.onward, context) {
            return Some(lobby);
        }
        network::schedule_poll(state, context);
        if context.input(|input| input.key_pressed(Key::Tab)) && !state.messages.files.is_picking() {
            // Tab would hand the keyboard to a widget, and the game's keys would stop working.
            context.memory_mut(egui::Memory::stop_text_input);
        }

        let dialogs = &state.dialogs;
        let is_reading =
            state.guide.briefing || dialogs.help_open || dialogs.blueprints.is_open || dialogs.surrendering;
        session.pause(is_reading || state.messages.files.is_picking() || context.wants_keyboard_input());
        if session.status().busy || state.seat().is_some_and(|seat| !state.orders[seat].is_empty()) {
            context.request_repaint();
        }
        self.title = state.title();
        commands.0.into_iter().find_map(|command| perform(command, state, session, context))
    }

    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn close(&mut self, context: &Context) {
        self.session.close();
        window_requests::quit(context);
    }
}
