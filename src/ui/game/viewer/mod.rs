//! The viewer of recorded games: the board, the scores and the log at any turn.

mod keys;
mod playback_bar;
mod side;

use std::path::PathBuf;
use std::time::Duration;

use egui::{Align, Align2, CentralPanel, Context, Frame, Layout, Margin, RichText, TopBottomPanel, Ui};
use egui_phosphor::regular as icon;

use super::controls::gif_export::GifExporter;
use super::controls::left_label;
use super::field::{Field, FieldStyle};
use super::launch::{self};
use super::resume::ResumeDialog;
use crate::ui::dialog::FilePicker;
use crate::ui::link::{self, LinkRequest};
use crate::ui::widgets::{self, Button, Emphasis};
use crate::ui::{EngineSettings, Route, Screen, help, numbers, settings, theme, window_requests};
use game::replay::folder;
use game::{Area, Game, Phase, Seat};
use keys::{KEYMAP, ViewerAction, button};
use playback_bar::PlaybackBar;
use session::viewing::{Moment, ReplayCursor, own_seat};
use session::{library, wording};

/// How long a frame waits for a seek. Most take less, and so appear in the frame that asked for them.
const SEEK_TIMEOUT: Duration = Duration::from_millis(4);
/// A seek that takes longer than this shows a banner.
const SLOW_SEEK: Duration = Duration::from_millis(250);

pub(in crate::ui) struct Viewer {
    path: PathBuf,
    engine_settings: EngineSettings,
    title: String,
    /// Opened in the first frame, when the settings can be read.
    cursor: Option<ReplayCursor>,
    playback_bar: PlaybackBar,
    field: Field,
    /// The level that the view was last set for.
    level: Option<u32>,
    /// The place of an attack, a win or a loss, while the view has left the followed generator for it.
    place: Option<Area>,
    /// The moment that was last drawn.
    drawn: Moment,
    /// The turn to begin at.
    first_turn: u64,
    followed: Option<Seat>,
    exporter: GifExporter,
    picker: FilePicker,
    resume: Option<ResumeDialog>,
    notice: Option<Result<String, String>>,
    help_open: bool,
}

impl Viewer {
    pub(in crate::ui) fn open(path: PathBuf, first_turn: u64, engine_settings: EngineSettings) -> Self {
        Self {
            exporter: GifExporter::new(path.clone(), engine_settings),
            title: widgets::title_of(&path),
            path,
            engine_settings,
            cursor: None,
            playback_bar: PlaybackBar::playing(),
            field: Field::new(),
            level: None,
            drawn: Moment::default(),
            place: None,
            first_turn,
            followed: None,
            picker: FilePicker::new(),
            resume: None,
            notice: None,
            help_open: false,
        }
    }

    fn perform(
        &mut self,
        action: ViewerAction,
        cursor: &mut ReplayCursor,
        game: &Game,
        context: &Context,
    ) -> Option<Route> {
        context.request_repaint();
        let dialogs = [ViewerAction::TakeOver, ViewerAction::Export, ViewerAction::Open, ViewerAction::Help];
        if dialogs.contains(&action) {
            self.playback_bar.pause();
        }
        match action {
            ViewerAction::Fit => {
                self.followed = None;
                self.field.fit(game);
            }
            ViewerAction::Follow => {
                self.followed = game.seats_in().find(|&seat| Some(seat) > self.followed);
                if let Some(seat) = self.followed {
                    self.field.close_in_on(game.players()[seat.index()].position);
                }
            }
            ViewerAction::Zoom { closer } => self.field.board.zoom_step(closer),
            ViewerAction::TakeOver if is_over(cursor, game) => {
                self.notice = Some(Ok("The game is over here. Go back a turn or more to take over.".into()));
            }
            ViewerAction::TakeOver => {
                let turn = game.turns() - u64::from(cursor.shown.partway.is_some());
                cursor.seek(turn);
                let names = game.setup().seats().map(|seat| game.setup().name(seat).into()).collect();
                self.resume = Some(ResumeDialog::new(self.path.clone(), Some(turn), names));
            }
            ViewerAction::Export => self.exporter.open(0, cursor.end),
            ViewerAction::CopyLink => {
                link::share(context, LinkRequest::recording(self.path.clone(), self.engine_settings.store()))
            }
            ViewerAction::Open => self.picker.open_file(),
            ViewerAction::Theme => theme::toggle(context),
            ViewerAction::Help => self.help_open = true,
            ViewerAction::Back => return Some(Route::Menu(None, None)),
            ViewerAction::Quit => window_requests::quit(context),
            _ => self.playback_bar.perform(action, cursor),
        }
        None
    }

    fn begin(&mut self, game: &Game, context: &Context) {
        self.title = library::title_of(game.setup());
        self.followed = own_seat(game);
        if self.path.starts_with(folder::path()) {
            // The file's own name is only a time.
            self.exporter.name_after(&self.title);
        } else {
            settings::update(context, |settings| settings.remember(&self.path));
        }
    }

    fn header(&self, ui: &mut Ui, cursor: &ReplayCursor, game: &Game, actions: &mut Vec<ViewerAction>) {
        button(ui, actions, ViewerAction::Back, Button::new(icon::ARROW_LEFT).emphasis(Emphasis::Quiet));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let quiet = |symbol| Button::new(symbol).emphasis(Emphasis::Quiet);
            if !widgets::is_narrow(ui.ctx()) {
                button(ui, actions, ViewerAction::Help, quiet(icon::QUESTION));
                button(ui, actions, ViewerAction::Theme, quiet(theme::other_icon(ui.ctx())));
            }
            button(ui, actions, ViewerAction::CopyLink, quiet(icon::LINK));
            button(ui, actions, ViewerAction::Export, Button::new(icon::EXPORT).text("GIF", 72.0));
            let take_over = Button::new(icon::GAME_CONTROLLER).text("Take over", 112.0);
            button(ui, actions, ViewerAction::TakeOver, take_over.enabled(!is_over(cursor, game)));
            let emphasis = if self.followed.is_some() { Emphasis::On } else { Emphasis::Quiet };
            button(ui, actions, ViewerAction::Follow, Button::new(icon::CROSSHAIR).emphasis(emphasis));
            button(ui, actions, ViewerAction::Fit, quiet(icon::CORNERS_OUT));
            left_label(ui, RichText::new(&self.title).size(15.0));
        });
    }

    fn board(&mut self, ui: &mut Ui, cursor: &ReplayCursor, game: &Game, style: &FieldStyle) {
        let followed = self.followed.map(|seat| game.players()[seat.index()].position);
        let is_new_level = self.level.replace(game.level().number) != Some(game.level().number);
        let place = followed.and(cursor.front);
        let is_new_place = std::mem::replace(&mut self.place, place) != place;
        match followed {
            Some(_) if is_new_place && let Some(place) = place => self.field.show_area(place),
            Some(_) if place.is_some() => {}
            Some(square) if is_new_level || is_new_place => self.field.fit_or_close_in(game, square),
            None if is_new_level => self.field.fit(game),
            Some(square) => self.field.keep_in_view(game, square),
            None => {}
        }
        // Moments within a leap share their number of turns.
        if std::mem::replace(&mut self.drawn, cursor.shown).partway != cursor.shown.partway {
            self.field.invalidate();
        }
        let canvas = self.field.show(ui, game, style);
        // Any use of the mouse over the board may be a move of the view, which following would undo.
        let is_handled = ui.input(|input| input.pointer.any_pressed() || input.raw_scroll_delta.y != 0.0);
        if is_handled && ui.rect_contains_pointer(canvas.response.rect) {
            self.followed = None;
        }
        let banner = match game.phase() {
            _ if cursor.delay() > SLOW_SEEK => {
                format!("Playing to turn {}…", numbers::exact(&cursor.wanted().into()))
            }
            _ if cursor.shown.partway.is_some() => "Inside the leap".into(),
            Phase::Over(outcome) | Phase::BetweenLevels(outcome) => wording::outcome(game, outcome, style),
            _ if game.in_stasis() => "[S] Stasis".into(),
            _ => return,
        };
        self.field.banner(&canvas, Align2::CENTER_TOP, &banner, theme::palette(ui.ctx()).text);
    }

    fn show_frame(&mut self, context: &Context, cursor: &mut ReplayCursor) -> Option<Route> {
        self.playback_bar.tick(context, cursor);
        cursor.update(SEEK_TIMEOUT);
        let Some(game) = cursor.game.clone() else {
            let problem =
                cursor.problem.as_ref().map(|cause| format!("Cannot open {}: {cause}", self.path.display()));
            let gives_up = launch::wait(context, &format!("Opening {}…", self.title));
            return (gives_up || problem.is_some()).then_some(Route::Start(problem));
        };
        if self.level.is_none() {
            self.begin(&game, context);
            cursor.seek(self.first_turn);
        }
        let style = FieldStyle::chosen(context).seated(&game, own_seat(&game));
        let mut actions = KEYMAP.take_pressed(context);
        let frame = Frame::new().fill(theme::palette(context).panel);
        let header_frame = frame.inner_margin(Margin::symmetric(10, 0));
        let header = TopBottomPanel::top("header").exact_height(48.0).frame(header_frame);
        header.show(context, |ui| ui.horizontal_centered(|ui| self.header(ui, cursor, &game, &mut actions)));
        self.playback_bar.show(context, cursor, &mut actions);
        widgets::side_or_below(context, "scores", 272.0, frame.inner_margin(14), |ui| {
            side::show(ui, cursor, &mut self.playback_bar, &game, &style, self.notice.as_ref())
        });
        CentralPanel::default().frame(Frame::NONE).show(context, |ui| self.board(ui, cursor, &game, &style));

        self.notice = self.exporter.show(context, self.field.board.camera()).or(self.notice.take());
        self.help_open = self.help_open && help::show(context, &KEYMAP);
        let next = ResumeDialog::show(&mut self.resume, context, self.engine_settings);
        let next =
            next.or_else(|| crate::ui::loading::chosen_file(&mut self.picker, context).map(Route::File));
        next.or_else(|| actions.into_iter().find_map(|action| self.perform(action, cursor, &game, context)))
    }
}

/// A leap that is stopped partway can seem to end a game that in fact went on.
fn is_over(cursor: &ReplayCursor, game: &Game) -> bool {
    matches!(game.phase(), Phase::Over(_)) && cursor.shown.partway.is_none()
}

impl Screen for Viewer {
    fn show(&mut self, context: &Context) -> Option<Route> {
        let mut cursor = self.cursor.take().unwrap_or_else(|| {
            let viewpoint = FieldStyle::chosen(context).viewpoint;
            ReplayCursor::open(self.path.clone(), self.engine_settings, viewpoint)
        });
        let next = self.show_frame(context, &mut cursor);
        if cursor.is_busy() {
            context.request_repaint_after(Duration::from_millis(if cursor.has_arrived() { 100 } else { 10 }));
        }
        self.cursor = Some(cursor);
        next
    }

    fn title(&self) -> Option<&str> {
        Some(&self.title)
    }
}
