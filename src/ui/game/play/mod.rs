//! The screen on which a game is played.
//!
//! A frame turns keys and clicks into actions and queued tasks, exchanges them with the [`Session`] for
//! the turns that they lead to, and draws the [`PlayState`] as it then is.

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

use crate::ui::Route;
use egui::{CentralPanel, Context, Frame, Key};

use super::field::Scores;
use super::launch;
use super::lobby::Onward;
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{Screen, help, window_requests};
use game::Action;
use keys::{Command, Commands, KEYMAP};
use session::planning::draft::Draft;
use session::wording::rules;
use session::{Sequel, Session, Update};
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
                    self.state =
                        Some(PlayState::new(game, self.session.status(), std::mem::take(&mut self.history)));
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
        let open =
            widgets::modal(context, if self.refusal.is_some() { "No game" } else { "One moment" }, |ui| {
                ui.set_width(380.0);
                ui.label(self.refusal.as_deref().unwrap_or("Setting up the board…"));
                left = widgets::choices(ui, &[("Menu", Emphasis::Normal, ())]).is_some();
            });
        open && !left
    }
}

/// Carries out a command, and returns the screen that it leads to, if another.
fn perform(
    command: Command,
    state: &mut PlayState,
    session: &mut dyn Session,
    context: &Context,
) -> Option<Route> {
    context.request_repaint();
    let on_card = cards::main_button(state, session.offers_rematch()).filter(|_| command == Command::Confirm);
    match on_card.map_or(command, |(command, _)| command) {
        Command::Menu if !state.dialogs.leaving && network::cost_of_leaving(state).is_some() => {
            state.dialogs.leaving = true
        }
        Command::Menu => {
            session.leave();
            return Some(Route::Menu(None, None));
        }
        Command::Review => {
            let began = state.game.turns() - state.game.level_turns();
            return Some(Route::Viewer(session.recording()?, began));
        }
        Command::Rematch => {
            match cards::next_challenge(state).map(|next| next.setup(&session.engine_settings().store())) {
                Some(Ok(setup)) => {
                    return Some(launch::new_game(
                        launch::solo(context, setup),
                        vec![None],
                        session.engine_settings(),
                    ));
                }
                Some(Err(error)) => state.tell(error.to_string()),
                None => return Some(Route::Play(session.rematch()?)),
            }
        }
        command => state.perform(command, session, context),
    }
    state.exchange(session, context);
    None
}

fn windows(state: &mut PlayState, context: &Context) {
    if let Some(seat) = state.player() {
        let seeds =
            (state.game.settings().starting_seeds > 0).then(|| state.game.players()[seat.index()].seeds);
        if let Some(design) =
            state.dialogs.blueprints.show(context, state.view.looks.color(context, seat.color()), seeds)
        {
            state.tool.draft = Some(Draft::new(design, &state.game, seat));
            state.view.looking = false;
            state.show_aimed_draft();
        }
    } else {
        state.dialogs.blueprints.is_open = false;
        state.dialogs.surrendering = false;
    }
    if let Some(said) = state.messages.files.show(context, &state.messages.log) {
        state.tell(said);
    }
    if state.dialogs.surrendering
        && let Some(does) = cards::ask_to_surrender(state, context)
    {
        state.dialogs.surrendering = false;
        if does {
            state.order(Action::Surrender);
        }
    }
    state.dialogs.help_open = state.dialogs.help_open
        && help::show_with(context, "Rules and keys", &rules::in_full(&state.game), &KEYMAP);
}

impl Screen for Play {
    fn show(&mut self, context: &Context) -> Option<Route> {
        if let Some(sequel) = self.session.take_sequel() {
            return Some(match sequel {
                Sequel::Game(session) => Route::Play(session),
                Sequel::Lobby(lobby) => Route::Rematch(lobby),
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
        windows(state, context);
        commands.0.extend(network::ask_to_leave(state, context).then_some(Command::Menu));
        if let Some(lobby) = Onward::show(&mut state.dialogs.onward, context) {
            return Some(lobby);
        }
        network::keep_listening(state, context);
        if context.input(|input| input.key_pressed(Key::Tab)) && !state.messages.files.is_picking() {
            // Tab would hand the keyboard to a widget, and the game's keys would fall silent.
            context.memory_mut(egui::Memory::stop_text_input);
        }

        let is_reading = state.guide.briefing
            || state.dialogs.help_open
            || state.dialogs.blueprints.is_open
            || state.dialogs.surrendering;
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
