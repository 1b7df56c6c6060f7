//! What is to be played: the settings that everyone reads, and that the host can still change.

use egui::{Context, Ui};

use super::Connection;
use crate::ui::game::field::wording::count;
use crate::ui::game::setup::options::{self, NUMBER, Reading};
use crate::ui::game::setup::sentence;
use crate::ui::game::setup::shared::SettingsForm;
use game::{Mode, Rules, Seat, Settings};
use net::REAL_TIME_MS;

pub(super) struct Terms {
    /// As the host last sent it.
    pub game: game::Setup,
    /// The settings and the number of seats in the form, and as they were last sent or ordered.
    draft: (Settings, usize),
    ordered: (Settings, usize),
    form: SettingsForm,
}

impl Terms {
    pub fn new(game: game::Setup) -> Self {
        let draft = (game.settings.clone(), game.players.len());
        Self { game, ordered: draft.clone(), draft, form: SettingsForm::new(Mode::Hotseat) }
    }

    /// Keeps what the host has edited since the last order.
    pub fn update(&mut self, game: game::Setup) {
        let held = (game.settings.clone(), game.players.len());
        if self.draft == self.ordered {
            self.draft = held.clone();
        }
        (self.game, self.ordered) = (game, held);
    }

    pub fn show(&mut self, ui: &mut Ui, connection: &Connection) {
        let editable = connection.is_host() && !connection.view.roster.is_resumed;
        if editable {
            options::row(ui, "Seats", "Yours included. Anyone else can watch.", |ui| {
                options::number(ui, &mut self.draft.1, 1..=Seat::ALL.len(), Reading::default(), NUMBER);
            });
        }
        self.form.show(ui, &mut self.draft.0, editable);
    }

    /// Why the draft makes no game.
    pub fn problem(&self) -> Option<String> {
        self.draft.0.check().err().map(|error| sentence(&error))
    }

    /// Orders what has been edited, once a drag is over.
    pub fn send(&mut self, context: &Context, connection: &Connection) {
        if self.draft != self.ordered
            && self.problem().is_none()
            && !context.input(|input| input.pointer.any_down())
        {
            self.ordered = self.draft.clone();
            let (settings, seats) = self.draft.clone();
            connection.call(move |client| client.change(settings, seats));
        }
    }

    /// What decides how the game feels, which is at the far end of the form.
    pub fn summary(&self) -> String {
        let Settings { rules, generation_limit, turn_timeout_ms, .. } = self.game.settings;
        let name = Rules::NAMED.iter().find(|named| named.0 == rules).map_or("", |named| named.1);
        let length = match generation_limit {
            _ if rules == Rules::Sandbox => String::new(),
            0 => " with no limit".into(),
            limit => format!(" for {}", count(limit, "generation")),
        };
        let pace = match turn_timeout_ms {
            0 => "by turns".into(),
            1..=REAL_TIME_MS => "in real time".into(),
            ms => format!("at {} s a turn", f64::from(ms) / 1000.0),
        };
        sentence(&format!("{name}{length}, {pace}"))
    }
}
