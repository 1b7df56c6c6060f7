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
mod leap_animation;
mod messages;
mod network;
mod previews;
mod results;
mod sharing;
mod siege;
mod state;
#[cfg(test)]
mod tests;

use std::time::Duration;

use egui::{CentralPanel, Context, Frame, Key};

use super::launch;
use super::lobby::RehostDialog;
use crate::ui::bindings::Keymap;
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{Route, Screen, help, sound, window_requests};
use game::{Action, campaign};
use keys::{Commands, KEYMAP, PlayCommand, SIEGE_KEYMAP};
use leap_animation::LeapAnimation;
use session::planning::draft::Draft;
use session::scores::Scores;
use session::wording::{self, rules};
use session::{NextSession, Session, Update};
use state::PlayState;

/// How often a clock that is running is drawn.
const CLOCK_INTERVAL: Duration = Duration::from_millis(100);

pub(in crate::ui) struct Play {
    session: Box<dyn Session>,
    /// None until the session has a game.
    state: Option<PlayState>,
    /// The film of the leap that comes after that state.
    leap_animation: Option<LeapAnimation>,
    /// The scores of a game that is being resumed.
    history: Scores,
    /// Why there will be no game.
    refusal: Option<String>,
    title: String,
}

impl Play {
    pub(in crate::ui) fn new(session: Box<dyn Session>) -> Self {
        Self {
            session,
            state: None,
            leap_animation: None,
            history: Scores::default(),
            refusal: None,
            title: "Game".into(),
        }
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
            widgets::set_width(ui, 380.0);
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
        PlayCommand::Rematch => return session.rematch().map(Route::Play),
        PlayCommand::NextChallenge => {
            let next = cards::next_challenge(state)?;
            let engine_settings = session.engine_settings();
            match next.setup(&engine_settings.store()) {
                Ok(setup) => return Some(launch::solo_game(context, setup, engine_settings)),
                Err(error) => state.tell(error.to_string()),
            }
        }
        command => state.perform(command, session, context),
    }
    None
}

fn keymap(state: &PlayState) -> &'static Keymap<PlayCommand> {
    if state.is_siege() { &SIEGE_KEYMAP } else { &KEYMAP }
}

/// Exchanges actions and turns with the session, unless a film is showing.
fn exchange(
    state: &mut PlayState,
    leap_animation: &mut Option<LeapAnimation>,
    session: &mut dyn Session,
    context: &Context,
) {
    if leap_animation.is_none() {
        *leap_animation = state.exchange(session, context);
    }
}

fn show_panels(
    state: &mut PlayState,
    leap_animation: Option<&LeapAnimation>,
    session: &mut dyn Session,
    context: &Context,
) -> Vec<PlayCommand> {
    let mut commands = Commands { asked: Vec::new(), keymap: keymap(state) };
    bars::top(state, context, &mut commands);
    let has_result = results::show(state, session, context, &mut commands);
    bars::side(state, session, context);
    if leap_animation.is_none() && !has_result && !cards::card(state, session, context, &mut commands) {
        if state.is_siege() {
            siege::tools(state, context, &mut commands);
        } else {
            bars::tools(state, session, context, &mut commands);
        }
        advice::show(state, context, &mut commands);
    }
    let board = CentralPanel::default().frame(Frame::NONE).show(context, |ui| match leap_animation {
        Some(leap_animation) => leap_animation.show(&mut state.view, ui),
        None if state.is_siege() => siege::board(state, ui),
        None => board::show(state, ui),
    });
    cards::toast(state, context, board.response.rect);
    commands.asked
}

fn show_dialogs(state: &mut PlayState, context: &Context) {
    let color = state.own_color(context);
    let offer = campaign::offer(&state.game);
    if let Some(seat) = state.player() {
        let seeds =
            (state.game.settings().starting_seeds > 0).then(|| state.game.players()[seat.index()].seeds);
        if let Some(design) = state.dialogs.blueprints.show(context, color, seeds) {
            state.tool.draft = Some(Draft::new(design, &state.game, seat));
            state.view.looking = false;
            state.show_aimed_draft();
        }
    } else if offer.is_empty() {
        state.dialogs.blueprints.is_open = false;
    } else if let Some(design) = state.dialogs.blueprints.show(context, color, None) {
        let choice = offer.iter().position(|&name| name == design.name).unwrap_or_default();
        state.orders.typed = [Action::Choose(choice as u8)].into();
    }
    state.dialogs.surrendering &= state.player().is_some();
    let camera = state.view.field.board.camera();
    if let Some(Ok(notice) | Err(notice)) =
        state.dialogs.gif.as_mut().and_then(|gif| gif.show(context, camera))
    {
        state.tell(notice);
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
        && help::show_with(context, "Rules and keys", &rules::in_full(&state.game), keymap(state));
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
        if let Some(leap_animation) =
            self.leap_animation.take_if(|leap_animation| !leap_animation.advance(context))
        {
            state.end_film(leap_animation);
        }
        let pressed = keymap(state).take_pressed(context);
        exchange(state, &mut self.leap_animation, session, context);
        for command in pressed {
            if let Some(next) = perform(command, state, session, context) {
                return Some(next);
            }
            exchange(state, &mut self.leap_animation, session, context);
        }

        let mut commands = show_panels(state, self.leap_animation.as_ref(), session, context);
        show_dialogs(state, context);
        commands.extend(network::ask_to_leave(state, context).then_some(PlayCommand::Menu));
        if let Some(sound) = state.messages.sound.take() {
            sound::request(context, sound);
        }
        if let Some(lobby) = RehostDialog::show(&mut state.dialogs.onward, context) {
            return Some(lobby);
        }
        network::schedule_poll(state, context);
        if context.input(|input| input.key_pressed(Key::Tab)) && !state.messages.files.is_picking() {
            // Tab would hand the keyboard to a widget, and the game's keys would stop working.
            context.memory_mut(egui::Memory::stop_text_input);
        }

        let dialogs = &state.dialogs;
        let is_reading = self.leap_animation.is_some()
            || state.guide.briefing
            || dialogs.help_open
            || dialogs.blueprints.is_open
            || dialogs.surrendering;
        session.pause(is_reading || state.messages.files.is_picking() || context.wants_keyboard_input());
        if session.status().busy || state.seat().is_some_and(|seat| !state.orders[seat].is_empty()) {
            context.request_repaint();
        }
        if state.status.clock.is_some() {
            context.request_repaint_after(CLOCK_INTERVAL);
        }
        self.title = wording::title(&state.game);
        commands.into_iter().find_map(|command| perform(command, state, session, context))
    }

    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn summary(&self) -> Option<String> {
        let PlayState { game, status, .. } = self.state.as_ref()?;
        let seats: Vec<&str> = status.local.iter().map(|&seat| game.setup().name(seat)).collect();
        let standing = if game.outcome().is_some() { ", ended" } else { "" };
        Some(format!("{}: turn {}{standing}, played by {}", self.title, game.turns(), seats.join(" and ")))
    }

    fn close(&mut self, context: &Context) {
        self.session.close();
        window_requests::quit(context);
    }
}
