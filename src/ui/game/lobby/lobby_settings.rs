//! What is to be played: the settings that everyone reads, and that the host can still change.

use egui::{Context, Ui};

use crate::ui::game::controls::options::{self, NUMBER, NumberFormat};
use crate::ui::game::controls::settings_form::SettingsForm;
use game::siege::LEAP;
use game::{Mode, Rules, Seat, Settings};
use net::REAL_TIME_MS;
use session::game_plan::GameKind;
use session::remote::Connection;
use session::wording::count;
use session::wording::{mode_name, rules_name, sentence};

pub(super) struct LobbySettings {
    /// As the host last sent it.
    pub game: game::Setup,
    /// The settings and the number of seats, as the form has them.
    draft: (Settings, usize),
    /// The same, as they were last sent to the server or received from it.
    synced: (Settings, usize),
    form: SettingsForm,
}

impl LobbySettings {
    pub fn new(game: game::Setup) -> Self {
        let draft = (game.settings.clone(), game.players.len());
        Self { form: SettingsForm::new(GameKind::Network(game.mode)), game, synced: draft.clone(), draft }
    }

    /// Takes the server's settings, but keeps any edits that have not been sent yet.
    pub fn update(&mut self, game: game::Setup) {
        let received = (game.settings.clone(), game.players.len());
        if self.draft == self.synced {
            self.draft = received.clone();
        }
        self.game = game;
        self.synced = received;
    }

    pub fn show(&mut self, ui: &mut Ui, connection: &Connection) {
        let editable = connection.is_host() && !connection.view.roster.is_resumed;
        if editable {
            options::row(ui, "Seats", "Yours included. Whoever joins later watches.", |ui| {
                options::number(ui, &mut self.draft.1, 1..=Seat::ALL.len(), NumberFormat::default(), NUMBER);
            });
        }
        self.form.show(ui, &mut self.draft.0, editable);
    }

    /// Why the edited settings are invalid, if they are.
    pub fn problem(&self) -> Option<String> {
        let mut setup = self.game.clone().with_settings(self.draft.0.clone());
        setup.players.resize(self.draft.1, String::new());
        setup.starts.truncate(self.draft.1);
        setup.check().err().map(|error| sentence(&error))
    }

    /// Sends the edits to the server, once a drag is over.
    pub fn send(&mut self, context: &Context, connection: &Connection) {
        let is_dragging = context.input(|input| input.pointer.any_down());
        if self.draft != self.synced && self.problem().is_none() && !is_dragging {
            self.synced = self.draft.clone();
            let (settings, seats) = self.draft.clone();
            connection.call(move |client| client.change(settings, seats));
        }
    }

    /// A sentence on the ending, the length and the pace, which are easy to miss at the bottom of the form.
    pub fn summary(&self) -> String {
        let Settings { rules, generation_limit, turn_timeout_ms, .. } = self.game.settings;
        let mode = self.game.mode;
        let name = if mode == Mode::Hotseat { rules_name(rules) } else { mode_name(mode) };
        let turn = if mode == Mode::Siege { "round" } else { "turn" };
        let length = match generation_limit {
            _ if mode.is_solo() => " together".into(),
            limit @ 1.. if mode == Mode::Siege => {
                format!(" of up to {}", count(limit.div_ceil(LEAP), "round"))
            }
            _ if rules == Rules::Sandbox => String::new(),
            0 => " with no limit".into(),
            limit => format!(" for {}", count(limit, "generation")),
        };
        let pace = match turn_timeout_ms {
            0 => format!("by {turn}s"),
            1..=REAL_TIME_MS => "in real time".into(),
            ms => format!("at {} s a {turn}", f64::from(ms) / 1000.0),
        };
        sentence(&format!("{name}{length}, {pace}"))
    }
}
