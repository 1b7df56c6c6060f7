//! The page of built-in challenges: a card each, with a medal for those that have been won.

use std::time::Duration;

use egui::{
    Align2, ColorImage, Context, FontId, Rect, ScrollArea, Sense, StrokeKind, TextureHandle, Ui, Vec2, vec2,
};
use egui_phosphor::regular as icon;

use super::shared_solution::SharedSolution;
use crate::ui::game::controls::medal;
use crate::ui::game::controls::thumbnail::{self, ThumbnailStyle};
use crate::ui::game::launch::{self, Launch};
use crate::ui::widgets::Button;
use crate::ui::{EngineSettings, theme};
use game::Game;
use game::challenges::{self, Challenge};
use game::solution::{Medal, Score};
use platform::task::Task;
use session::library::{Catalog, Progress};
use session::wording::count;
use session::wording::sentence;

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
    daily: Challenge,
    shared: SharedSolution,
}

impl Challenges {
    pub fn new(engine_settings: EngineSettings) -> Self {
        Self {
            engine_settings,
            render_task: Task::default(),
            requested: None,
            pictures: Vec::new(),
            problem: None,
            daily: challenges::daily(challenges::day_of(platform::time::now())),
            shared: SharedSolution::default(),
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
        let next =
            challenges::all().find(|challenge| !progress.challenges.contains_key(challenge.name)).copied();
        let mut chosen = if super::entered(ui) { next } else { None };
        let mut wants_own_map = false;
        ui.horizontal_wrapped(|ui| {
            let best = progress.bests.get(&self.daily.title());
            let text = best.map_or("Today's puzzle".into(), |best| {
                format!("Today's puzzle: {}", medal(best.medal(self.daily.par)).0)
            });
            if ui.add(Button::new(icon::CALENDAR).text(&text, 184.0)).on_hover_text(self.daily.goal).clicked()
            {
                chosen = Some(self.daily);
            }
            if ui.add(Button::new(icon::CLIPBOARD).text("Watch a friend's solution", 200.0)).clicked() {
                self.shared.open();
            }
            wants_own_map =
                ui.add(Button::new(icon::USERS_THREE).text("Together, or your own map", 212.0)).clicked();
        });
        ui.add_space(6.0);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            ui.horizontal_wrapped(|ui| {
                for (index, challenge) in challenges::all().enumerate() {
                    if self.card(ui, size, index, challenge, progress, next == Some(*challenge)) {
                        chosen = Some(*challenge);
                    }
                }
            });
        });
        if let Some(recording) = self.shared.show(ui.ctx(), self.engine_settings) {
            return Some(ChallengeChoice::Launch(Launch::Watch(recording)));
        } else if wants_own_map {
            return Some(ChallengeChoice::OwnMap);
        }
        let challenge = chosen?;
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
            challenges::all().map(|challenge| Some(style.draw(&game(challenge)?))).collect()
        };
        if self.requested != Some(style) && self.render_task.start_if_idle(draw) {
            self.requested = Some(style);
        }
        if self.render_task.is_running() {
            context.request_repaint_after(Duration::from_millis(30));
        }
    }

    /// Returns whether it was clicked.
    fn card(
        &self,
        ui: &mut Ui,
        size: Vec2,
        index: usize,
        challenge: &Challenge,
        progress: &Progress,
        is_next: bool,
    ) -> bool {
        let palette = theme::palette(ui.ctx());
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let (painter, inner) = (ui.painter_at(rect), rect.shrink(PADDING));
        painter.rect_filled(rect, 10, if response.hovered() { palette.control } else { palette.panel });
        let edge = if is_next { palette.accent } else { palette.border };
        painter.rect_stroke(rect, 10, (1.0_f32, edge), StrokeKind::Inside);
        let picture = Rect::from_min_size(inner.min, vec2(inner.width(), PICTURE));
        thumbnail::paint(ui, picture, self.pictures.get(index).and_then(Option::as_ref));
        let name = format!("{}. {}", index + 1, challenge.name);
        let line = picture.bottom() + 16.0;
        let start = [inner.left(), line].into();
        painter.text(start, Align2::LEFT_CENTER, name, FontId::proportional(14.0), palette.text);
        let (small, end) = (FontId::proportional(12.0), [inner.right(), line].into());
        let best = progress.bests.get(challenge.name);
        if progress.challenges.contains_key(challenge.name) {
            // A win from before there were scores has only its turns.
            let (word, color) = medal(best.map_or(Medal::Bronze, |best| best.medal(challenge.par)));
            let mark = painter.text(
                end,
                Align2::RIGHT_CENTER,
                egui_phosphor::fill::MEDAL,
                theme::solid_icons(17.0),
                color,
            );
            painter.text(
                mark.left_center() - vec2(5.0, 0.0),
                Align2::RIGHT_CENTER,
                word,
                small.clone(),
                color,
            );
        } else if is_next {
            let word = if index == 0 { "Start here" } else { "Next" };
            painter.text(end, Align2::RIGHT_CENTER, word, small.clone(), palette.accent);
        }
        let goal = painter.layout(challenge.goal.into(), small, palette.text_muted, inner.width());
        painter.galley([inner.left(), line + 13.0].into(), goal, palette.text_muted);
        let figures = |score: Score| score.figures().map(|(figure, noun)| count(figure, noun)).join(", ");
        let own = best.map(|&best| format!("\nYour bests: {}", figures(best))).unwrap_or_default();
        response
            .on_hover_text(format!("Par: {}{own}", figures(challenge.par)))
            .on_hover_cursor(egui::CursorIcon::PointingHand)
            .clicked()
    }
}
