//! The screen on which a game is played.

use std::time::Duration;

use super::field::{Field, Looks};
use super::session::{Session, Update};
use crate::game::Game;
use crate::ui::Screen;

pub(in crate::ui) struct Play {
    session: Box<dyn Session>,
    game: Option<Game>,
    field: Field,
}

impl Play {
    pub(in crate::ui) fn new(session: Box<dyn Session>) -> Self {
        Self { session, game: None, field: Field::new() }
    }
}

impl Screen for Play {
    fn show(&mut self, context: &egui::Context) -> Option<Box<dyn Screen>> {
        while let Some(update) = self.session.update(Duration::ZERO) {
            if let Update::Replaced(game) | Update::Turn { game, .. } = update {
                self.game = Some(game);
            }
        }
        context.request_repaint();
        let game = self.game.as_ref()?;
        egui::CentralPanel::default().show(context, |ui| self.field.show(ui, game, &Looks::default()));
        None
    }
}
