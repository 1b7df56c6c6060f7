//! The screen on which a game is played.
//!
//! A frame turns keys and clicks into actions and queued tasks, exchanges them with the [`Session`] for
//! the turns that they lead to, and draws the [`Table`] as it then is.

mod advice;
mod bars;
mod board;
mod cards;
mod company;
mod draft;
mod exchange;
mod files;
mod keys;
mod orders;
mod outlook;
mod pleading;
mod rules;
mod shelf;
mod table;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::lobby::Room;
use egui::{CentralPanel, Context, Frame, Key};

use super::field::Scores;
use super::launch;
use super::lobby::Onward;
use super::viewer::Viewer;
use crate::ui::widgets::{self, Emphasis};
use crate::ui::{Screen, help, shell};
use draft::Draft;
use game::Action;
use keys::{Command, Commands, KEYMAP};
use session::{Sequel, Session, Update};
use table::Table;

pub(in crate::ui) struct Play {
    session: Box<dyn Session>,
    /// None until the session has a game.
    table: Option<Table>,
    /// The scores of a game that is being resumed.
    history: Scores,
    /// Why there will be no game.
    refusal: Option<String>,
    title: String,
}

impl Play {
    pub(in crate::ui) fn new(session: Box<dyn Session>) -> Self {
        Self { session, table: None, history: Scores::default(), refusal: None, title: "Game".into() }
    }

    /// Returns whether the player is still willing to wait.
    fn wait_for_game(&mut self, context: &Context) -> bool {
        while let Some(update) = self.session.update(Duration::from_millis(5)) {
            match update {
                Update::Replaced(game) | Update::Turn { game, .. } => {
                    self.table =
                        Some(Table::new(game, self.session.status(), std::mem::take(&mut self.history)));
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
    table: &mut Table,
    session: &mut dyn Session,
    context: &Context,
) -> Option<Box<dyn Screen>> {
    context.request_repaint();
    let on_card = cards::main_button(table, session.offers_rematch()).filter(|_| command == Command::Confirm);
    match on_card.map_or(command, |(command, _)| command) {
        Command::Menu if !table.leaving && company::cost_of_leaving(table).is_some() => table.leaving = true,
        Command::Menu => {
            session.leave();
            return Some(super::home(session.engine_settings()));
        }
        Command::Review => {
            let began = table.game.turns() - table.game.level_turns();
            return Some(Box::new(
                Viewer::open(session.recording()?, session.engine_settings()).starting_at(began),
            ));
        }
        Command::Rematch => {
            match cards::next_challenge(table).map(|next| next.setup(&session.engine_settings().store())) {
                Some(Ok(setup)) => {
                    return Some(launch::new_game(
                        launch::solo(context, setup),
                        vec![None],
                        session.engine_settings(),
                    ));
                }
                Some(Err(error)) => table.tell(error.to_string()),
                None => return Some(Box::new(Play::new(session.rematch()?))),
            }
        }
        command => table.perform(command, session, context),
    }
    table.exchange(session, context);
    None
}

fn windows(table: &mut Table, context: &Context) {
    if let Some(seat) = table.player() {
        let seeds =
            (table.game.settings().starting_seeds > 0).then(|| table.game.players()[seat.index()].seeds);
        if let Some(design) = table.shelf.show(context, table.looks.color(context, seat.color()), seeds) {
            (table.draft, table.looking) = (Some(Draft::new(design, &table.game, seat)), false);
            table.show_aimed_draft();
        }
    } else {
        (table.shelf.is_open, table.surrendering) = (false, false);
    }
    if let Some(said) = table.files.show(context, &table.log) {
        table.tell(said);
    }
    if table.surrendering
        && let Some(does) = cards::ask_to_surrender(table, context)
    {
        table.surrendering = false;
        if does {
            table.order(Action::Surrender);
        }
    }
    table.help_open =
        table.help_open && help::show_with(context, "Rules and keys", &rules::in_full(&table.game), &KEYMAP);
}

impl Screen for Play {
    fn show(&mut self, context: &Context) -> Option<Box<dyn Screen>> {
        if let Some(sequel) = self.session.take_sequel() {
            return Some(match sequel {
                Sequel::Game(session) => Box::new(Self::new(session)),
                Sequel::Lobby(lobby) => Box::new(Room::again(lobby.0, lobby.1, &lobby.2)),
            });
        } else if self.table.is_none() && !self.wait_for_game(context) {
            return Some(super::home(self.session.engine_settings()));
        }
        let (table, session) = (self.table.as_mut()?, &mut *self.session);
        let pressed = KEYMAP.take_pressed(context);
        table.exchange(session, context);
        if let Some(next) = pressed.into_iter().find_map(|command| perform(command, table, session, context))
        {
            return Some(next);
        }

        let mut commands = Commands::default();
        bars::top(table, context, &mut commands);
        bars::side(table, session, context);
        if !cards::card(table, session, context, &mut commands) {
            bars::tools(table, context, &mut commands);
            advice::show(table, context, &mut commands);
        }
        let board = CentralPanel::default().frame(Frame::NONE).show(context, |ui| board::show(table, ui));
        cards::toast(table, context, board.response.rect);
        windows(table, context);
        commands.0.extend(company::ask_to_leave(table, context).then_some(Command::Menu));
        if let Some(lobby) = Onward::show(&mut table.onward, context, session.engine_settings()) {
            return Some(lobby);
        }
        company::keep_listening(table, context);
        if context.input(|input| input.key_pressed(Key::Tab)) && !table.files.is_picking() {
            // Tab would hand the keyboard to a widget, and the game's keys would fall silent.
            context.memory_mut(egui::Memory::stop_text_input);
        }

        let is_reading = table.briefing || table.help_open || table.shelf.is_open || table.surrendering;
        session.pause(is_reading || table.files.is_picking() || context.wants_keyboard_input());
        if session.status().busy || table.seat().is_some_and(|seat| !table.queues[seat.index()].is_empty()) {
            context.request_repaint();
        }
        self.title = table.title();
        commands.0.into_iter().find_map(|command| perform(command, table, session, context))
    }

    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }

    fn close(&mut self, context: &Context) {
        self.session.close();
        shell::quit(context);
    }
}
