//! The page of built-in challenges: a card each, with a tick for those that have been won.

use std::time::Duration;

use egui::{
    Align2, ColorImage, Context, FontId, Rect, ScrollArea, Sense, StrokeKind, TextureHandle, Ui, Vec2, vec2,
};
use egui_phosphor::regular as icon;

use crate::ui::game::controls::thumbnail::{self, ThumbnailStyle};
use crate::ui::game::launch::{self, Launch};
use crate::ui::{EngineSettings, theme};
use game::Game;
use game::challenges::{ALL, Challenge};
use platform::task::Task;
use session::library::{Catalog, Progress};
use session::names::sentence;
use session::wording::count;

const MIN_WIDTH: f32 = 236.0;
const HEIGHT: f32 = 192.0;
const PICTURE: f32 = 100.0;
const PADDING: f32 = 10.0;
const GAP: f32 = 12.0;

pub(super) enum ChallengeChoice {
    Launch(Launch),
    OwnMap,
}

pub(super) struct Challenges {
    engine_settings: EngineSettings,
    render_task: Task<Vec<Option<ColorImage>>>,
    requested: Option<ThumbnailStyle>,
    pictures: Vec<Option<TextureHandle>>,
    problem: Option<String>,
}

impl Challenges {
    pub fn new(engine_settings: EngineSettings) -> Self {
        Self {
            engine_settings,
            render_task: Task::default(),
            requested: None,
            pictures: Vec::new(),
            problem: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, catalog: &Catalog) -> Option<ChallengeChoice> {
        let progress = &catalog.contents.progress;
        let room = ui.available_width() - 8.0 + GAP;
        let columns = ((room / (MIN_WIDTH + GAP)) as usize).max(1);
        let size = vec2((room / columns as f32 - GAP).floor(), HEIGHT);
        self.draw_pictures(ui.ctx(), vec2(size.x - 2.0 * PADDING, PICTURE));
        if let Some(problem) = &self.problem {
            ui.colored_label(theme::palette(ui.ctx()).error, problem);
        }
        let next = ALL.iter().position(|challenge| !progress.challenges.contains_key(challenge.name));
        let mut chosen = if super::entered(ui) { next } else { None };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            ui.horizontal_wrapped(|ui| {
                for index in 0..=ALL.len() {
                    if self.card(ui, size, index, progress, next == Some(index)) {
                        chosen = Some(index);
                    }
                }
            });
        });
        let Some(challenge) = ALL.get(chosen?) else { return Some(ChallengeChoice::OwnMap) };
        match challenge.setup(&self.engine_settings.store()) {
            Ok(game) => {
                let game = Box::new(launch::solo(ui.ctx(), game));
                Some(ChallengeChoice::Launch(Launch::New(game, vec![None])))
            }
            Err(error) => {
                self.problem = Some(sentence(&error));
                None
            }
        }
    }

    fn draw_pictures(&mut self, context: &Context, size: Vec2) {
        if let Some(images) = self.render_task.poll(Duration::ZERO) {
            self.pictures =
                images.into_iter().map(|image| Some(thumbnail::texture(context, image?))).collect();
        }
        let style = ThumbnailStyle::new(context, size);
        let store = self.engine_settings.store();
        let draw = async move || {
            let game = |challenge: &Challenge| Game::new(challenge.setup(&store).ok()?, &store).ok();
            ALL.iter().map(|challenge| Some(style.draw(&game(challenge)?))).collect()
        };
        if self.requested != Some(style) && self.render_task.start_if_idle(draw) {
            self.requested = Some(style);
        }
        if self.render_task.is_running() {
            context.request_repaint_after(Duration::from_millis(30));
        }
    }

    /// The card after the last challenge's opens a file. Returns whether it was clicked.
    fn card(&self, ui: &mut Ui, size: Vec2, index: usize, progress: &Progress, is_next: bool) -> bool {
        let (palette, challenge) = (theme::palette(ui.ctx()), ALL.get(index));
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let (painter, inner) = (ui.painter_at(rect), rect.shrink(PADDING));
        painter.rect_filled(rect, 10, if response.hovered() { palette.control } else { palette.panel });
        let edge = if is_next { palette.accent } else { palette.border };
        painter.rect_stroke(rect, 10, (1.0_f32, edge), StrokeKind::Inside);
        let picture = Rect::from_min_size(inner.min, vec2(inner.width(), PICTURE));
        thumbnail::paint(ui, picture, self.pictures.get(index).and_then(Option::as_ref));
        let (name, goal) = match challenge {
            Some(challenge) => (format!("{}. {}", index + 1, challenge.name), challenge.goal),
            None => {
                let (at, font) = (picture.center(), theme::icons(32.0));
                painter.text(at, Align2::CENTER_CENTER, icon::FOLDER_OPEN, font, palette.text_muted);
                let goal = "Open a challenge bitmap or any pattern file, and choose the settings.";
                ("A map of your own".into(), goal)
            }
        };
        let line = picture.bottom() + 16.0;
        let start = [inner.left(), line].into();
        painter.text(start, Align2::LEFT_CENTER, name, FontId::proportional(14.0), palette.text);
        let (small, end) = (FontId::proportional(12.0), [inner.right(), line].into());
        if let Some(&turns) = challenge.and_then(|challenge| progress.challenges.get(challenge.name)) {
            let tick = egui_phosphor::fill::CHECK_CIRCLE;
            let tick =
                painter.text(end, Align2::RIGHT_CENTER, tick, theme::solid_icons(17.0), palette.accent);
            let at = tick.left_center() - vec2(5.0, 0.0);
            painter.text(at, Align2::RIGHT_CENTER, count(turns, "turn"), small.clone(), palette.text_muted);
        } else if is_next {
            let word = if index == 0 { "Start here" } else { "Next" };
            painter.text(end, Align2::RIGHT_CENTER, word, small.clone(), palette.accent);
        }
        let goal = painter.layout(goal.into(), small, palette.text_muted, inner.width());
        painter.galley([inner.left(), line + 13.0].into(), goal, palette.text_muted);
        response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
    }
}
