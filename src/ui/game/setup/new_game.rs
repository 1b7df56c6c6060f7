//! The page that sets a game up: who plays and on what at the left, and the shared options at the right.

use std::path::PathBuf;

use egui::{ComboBox, Context, Frame, Id, Label, Margin, RichText, TopBottomPanel, Ui};
use egui_phosphor::regular as icon;

use super::unfinished::{self, play_button};
use crate::ui::dialog::FilePicker;
use crate::ui::game::controls::options::{self, NUMBER, NumberFormat, scrolled};
use crate::ui::game::controls::settings_form::SettingsForm;
use crate::ui::game::controls::thumbnail::StartPicture;
use crate::ui::game::controls::{row_from_right, seats};
use crate::ui::game::launch::Launch;
use crate::ui::game::lobby::show_hosting_options;
use crate::ui::game::map_loader::MapReader;
use crate::ui::widgets::{self, Button};
use crate::ui::{EngineSettings, form, settings, theme};
use game::{Mode, campaign, challenges};
use session::game_plan::{GameKind, GamePlan};
use session::library::Catalog;
use session::remote::{HostingOptions, LobbyRequest, Source};
use session::wording::count;
use session::wording::{mode_name, sentence};

const LEFT_WIDTH: f32 = 380.0;
const GAP: f32 = 36.0;
const FORM_WIDTH: f32 = 470.0;
/// Where the context keeps the mode that was last chosen for hosting.
const HOSTED_MODE: &str = "hosted mode";

pub(super) struct NewGamePage {
    engine_settings: EngineSettings,
    plan: GamePlan,
    /// The plan as it was last saved in the settings file.
    stored: serde_json::Value,
    seed: String,
    form: SettingsForm,
    hosting: HostingOptions,
    preview: StartPicture,
    picker: FilePicker,
    reader: Option<MapReader>,
    problem: Option<String>,
}

impl NewGamePage {
    pub fn new(kind: GameKind, context: &Context, engine_settings: EngineSettings) -> Self {
        let kind = match kind {
            GameKind::Network(usual) => {
                GameKind::Network(context.data(|data| data.get_temp(Id::new(HOSTED_MODE))).unwrap_or(usual))
            }
            kind => kind,
        };
        let plan = GamePlan::recall(kind, settings::get(context).games.get(&kind.key()).unwrap_or_default());
        Self {
            engine_settings,
            stored: plan.stored(),
            plan,
            seed: short_seed(),
            form: SettingsForm::new(kind),
            hosting: HostingOptions::default(),
            preview: StartPicture::new(engine_settings),
            picker: FilePicker::new(),
            reader: None,
            problem: None,
        }
    }

    pub fn takes_field(&self) -> bool {
        matches!(self.plan.kind.mode(), Mode::Hotseat | Mode::Challenge)
    }

    pub fn read_field(&mut self, path: PathBuf) {
        self.picker = FilePicker::new();
        self.reader = Some(MapReader::new(path, self.plan.kind.mode(), self.engine_settings));
    }

    pub fn show(&mut self, ui: &mut Ui, catalog: &Catalog) -> Option<Launch> {
        let context = ui.ctx().clone();
        self.load(&context);
        let frame = Frame::new().inner_margin(Margin { right: 8, ..Margin::symmetric(0, 12) });
        let mut launch =
            TopBottomPanel::bottom("begin").frame(frame).show_inside(ui, |ui| self.footer(ui, catalog)).inner;
        let mut left = |this: &mut Self, ui: &mut Ui| launch = this.left(ui, catalog).or(launch.take());
        if ui.available_width() < LEFT_WIDTH + GAP + FORM_WIDTH {
            scrolled(ui, "both", |ui| {
                left(self, ui);
                ui.add_space(16.0);
                self.options(ui);
            });
        } else {
            let room = ui.available_rect_before_wrap();
            let (first, second) = room.split_left_right_at_x(room.left() + LEFT_WIDTH);
            let second = second.with_min_x(second.left() + GAP - 14.0);
            scrolled(&mut ui.new_child(egui::UiBuilder::new().max_rect(first)), "left", |ui| left(self, ui));
            scrolled(&mut ui.new_child(egui::UiBuilder::new().max_rect(second)), "right", |ui| {
                self.options(ui)
            });
        }
        let stored = self.plan.stored();
        if stored != self.stored {
            let key = self.plan.kind.key();
            settings::update(&context, |settings| _ = settings.games.insert(key, stored.clone()));
            self.stored = stored;
            context.request_repaint();
        }
        launch
    }

    fn options(&mut self, ui: &mut Ui) {
        if self.plan.is_built_in_challenge() {
            form::note(ui, "A built-in challenge has its own settings. Medals are for winning it alone.");
        } else {
            self.form.show(ui, &mut self.plan.settings, true);
        }
    }

    /// The choice of what to host. Each mode has its own options.
    fn hosted_mode(&mut self, ui: &mut Ui) {
        const MODES: [Mode; 6] =
            [Mode::Siege, Mode::Hotseat, Mode::Campaign, Mode::Frontier, Mode::Conquest, Mode::Challenge];
        let mut mode = self.plan.kind.mode();
        let explanation =
            if mode.is_solo() { "You play together, with one home." } else { "You play against each other." };
        options::row(ui, "Game", explanation, |ui| {
            options::pick(ui, "mode", &mut mode, &MODES.map(|mode| (mode, mode_name(mode))));
        });
        if mode != self.plan.kind.mode() {
            ui.data_mut(|data| data.insert_temp(Id::new(HOSTED_MODE), mode));
            let hosting = std::mem::take(&mut self.hosting);
            *self = Self { hosting, ..Self::new(GameKind::Network(mode), ui.ctx(), self.engine_settings) };
        }
    }

    fn load(&mut self, context: &Context) {
        if let Some(path) = self.picker.show(context) {
            self.reader = Some(MapReader::new(path, self.plan.kind.mode(), self.engine_settings));
        }
        if let Some(read) = self.reader.as_mut().and_then(|reader| reader.poll(context)) {
            self.reader = None;
            self.problem = read.map(|field| self.plan.set_field(Some(field))).err();
        }
    }

    fn game(&self, context: &Context) -> Result<game::Setup, String> {
        let seed = form::whole(self.seed.trim()).ok_or("A seed is a whole number below 2⁶⁴.")?;
        let game = self.plan.setup(seed, &settings::get(context).player_name);
        game.check().map_err(|error| sentence(&error))?;
        Ok(game)
    }

    fn footer(&self, ui: &mut Ui, catalog: &Catalog) -> Option<Launch> {
        let is_primary = !self.continues(catalog);
        let game = self
            .game(ui.ctx())
            .and_then(|game| self.preview.problem().map_or(Ok(game), |why| Err(why.clone())));
        let is_ready = game.is_ok() && self.reader.is_none();
        let clicked = row_from_right(ui, |ui| {
            let text = match self.plan.kind {
                GameKind::Network(_) => "Open the lobby",
                GameKind::Campaign => "Start a new campaign",
                kind if kind.mode().is_course() => "Start a new course",
                _ => "Start the game",
            };
            let button = play_button(text, 184.0, is_primary);
            let clicked = ui.add(button.enabled(is_ready)).clicked();
            ui.add_space(12.0);
            if let Err(problem) = &game {
                ui.add(Label::new(RichText::new(problem).color(theme::palette(ui.ctx()).error)).truncate());
            }
            clicked
        });
        let asked = clicked || (is_primary && super::entered(ui));
        if !asked || !is_ready {
            return None;
        }
        game.ok().map(|game| match self.plan.kind {
            GameKind::Network(_) => {
                Launch::Lobby(LobbyRequest::Hosting(Source::New(Box::new(game)), self.hosting.clone()))
            }
            _ => Launch::New(Box::new(game), self.plan.bots()),
        })
    }

    fn left(&mut self, ui: &mut Ui, catalog: &Catalog) -> Option<Launch> {
        if self.plan.kind.is_hosted() {
            self.hosted_mode(ui);
        }
        let kind = self.plan.kind;
        let launch = self.unfinished(ui, catalog);
        if let Some(&best) = catalog.contents.progress.levels.get(&kind.key()) {
            let levels = count(best.into(), "level");
            form::note(ui, &format!("Your best so far: {levels} won in one course."));
        }
        heading(ui, "Players");
        if kind.is_hosted() {
            show_hosting_options(ui, &mut self.hosting);
            options::row(ui, "Seats", "Yours included. Whoever joins later watches.", |ui| {
                let mut seats = self.plan.seats.len();
                options::number(ui, &mut seats, 1..=game::Seat::ALL.len(), NumberFormat::default(), NUMBER);
                self.plan.seats.resize_with(seats, Default::default);
            });
        } else {
            seats::edit(ui, &mut self.plan, &settings::get(ui.ctx()).player_name);
        }
        if kind.mode() == Mode::Campaign {
            campaign_levels(
                ui,
                catalog.contents.progress.levels.get(&GameKind::Campaign.key()).copied().unwrap_or(0),
            );
            return launch;
        }
        heading(ui, if kind.mode().is_course() { "A new course" } else { "Field" });
        if self.takes_field() {
            self.field(ui);
        }
        match self.game(ui.ctx()) {
            // Names are not in the picture, so typing one should not draw it again.
            Ok(mut game) => {
                game.players.fill(String::new());
                self.preview.show(ui, game);
            }
            Err(_) => StartPicture::show_none(ui),
        }
        let (name, explanation) = match kind.mode().is_course() {
            false => ("Random seed", "Decides all that is left to chance, and the bots' choices."),
            true => ("Course seed", "The same seed gives the same levels. Share it with a friend."),
        };
        options::row(ui, name, explanation, |ui| {
            if ui.add(Button::new(icon::DICE_FIVE)).on_hover_text("Another seed").clicked() {
                self.seed = short_seed();
            }
            seats::name_field(ui, &mut self.seed, "", NUMBER);
        });
        if kind.mode().is_course() {
            options::row(ui, "Levels", "How many win the course. 0 is a course with no end.", |ui| {
                let format = NumberFormat { zero: Some("Endless"), unit: "" };
                options::number(ui, &mut self.plan.levels, 0..=1000, format, NUMBER);
            });
        }
        launch
    }

    /// Whether there is an unfinished course. Enter then continues it instead of starting a new one.
    fn continues(&self, catalog: &Catalog) -> bool {
        self.plan.kind.mode().is_course() && catalog.unfinished(&self.plan.kind.key()).is_some()
    }

    /// The card that offers the latest game that can be played on.
    fn unfinished(&self, ui: &mut Ui, catalog: &Catalog) -> Option<Launch> {
        if self.plan.kind == GameKind::OwnMap {
            return None;
        }
        let (entry, summary) = catalog.unfinished(&self.plan.kind.key())?;
        let clicked = unfinished::card(ui, entry, summary, self.continues(catalog));
        (clicked || (self.continues(catalog) && super::entered(ui)))
            .then(|| Launch::Resume(entry.path.clone(), summary.players.clone()))
    }

    fn built_in_challenge(&mut self, ui: &mut Ui, width: f32) {
        ui.spacing_mut().interact_size.y = widgets::CONTROL;
        ComboBox::from_id_salt("challenge").width(width).height(400.0).selected_text("Built-in…").show_ui(
            ui,
            |ui| {
                for challenge in challenges::all() {
                    if ui
                        .selectable_label(self.plan.field_name() == Some(challenge.name), challenge.name)
                        .clicked()
                    {
                        let field =
                            challenge.setup(&self.engine_settings.store()).map_err(|error| sentence(&error));
                        self.problem = field.map(|field| self.plan.set_field(Some(field))).err();
                    }
                }
            },
        );
    }

    fn field(&mut self, ui: &mut Ui) {
        let is_prepared = self.plan.field_name().is_some();
        ui.horizontal(|ui| {
            let half = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
            if self.plan.kind.mode() == Mode::Challenge {
                self.built_in_challenge(ui, half);
            } else if form::choice(ui, icon::SQUARE, "Blank", half, !is_prepared) {
                self.plan.set_field(None);
                self.reader = None;
                self.problem = None;
            }
            if form::choice(ui, icon::FOLDER_OPEN, "From a file…", ui.available_width(), is_prepared) {
                self.picker.open_file();
            }
        });
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::palette(ui.ctx()).error, problem);
        }
        let opening = self.reader.as_ref().map(MapReader::status_text);
        if let Some(text) = opening.as_deref().or(self.plan.field_name()) {
            ui.add(Label::new(form::muted(ui, text)).truncate());
        }
    }
}

/// The names of the levels, of which so many have been won.
fn campaign_levels(ui: &mut Ui, won: u32) {
    heading(ui, "Levels");
    let palette = theme::palette(ui.ctx());
    for number in 1..=campaign::LEVELS {
        let stage = campaign::stage(number);
        let ink = if number <= won { palette.accent } else { palette.text_muted };
        ui.colored_label(ink, format!("{number}. {}", stage.name)).on_hover_text(stage.problem);
    }
}

/// A section's heading, which needs no room above it at the top of a column.
fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(if ui.min_rect().height() < 1.0 { -12.0 } else { -4.0 });
    widgets::section(ui, title);
}

/// A seed that is easy to tell a friend.
fn short_seed() -> String {
    (form::fresh_seed() % 100_000).to_string()
}
