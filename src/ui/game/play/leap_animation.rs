//! Shows the film of a leap. The turn is held back until the film is over, so nothing gives its end away.

use std::time::Duration;

use egui::{Align2, Context, Event, Stroke, Ui};

use super::state::PlayView;
use crate::ui::game::field;
use crate::ui::sound::{self, Sound};
use crate::ui::{numbers, theme};
use explore::Camera;
use game::Game;
use platform::task::TryRecvError;
use platform::time::Instant;
use session::Update;
use session::film::{FRAMES_A_SECOND, Film, FilmFrame};

/// How long the last frame stays, if something was struck.
const HOLD: Duration = Duration::from_millis(700);
/// For how many frames a ring spreads from what was struck.
const RING_FRAMES: u32 = 20;

pub(super) struct LeapAnimation {
    film: Film,
    frame: FilmFrame,
    /// When the frame that is shown was due.
    due: Instant,
    /// The view as it was before the film.
    pub(super) camera: Camera,
    pub(super) turn: Update,
}

impl LeapAnimation {
    pub(super) fn new(film: Film, before: Game, camera: Camera, turn: Update) -> Self {
        let frame = FilmFrame { game: before, view: None, lead: None, struck: None };
        Self { film, frame, due: Instant::now(), camera, turn }
    }

    /// Moves on to the frame that is due. Returns whether the film goes on. A key or a click ends it, and does no more.
    pub(super) fn advance(&mut self, context: &Context) -> bool {
        let is_press = |event: &Event| {
            matches!(
                event,
                Event::Text(_)
                    | Event::Key { pressed: true, .. }
                    | Event::PointerButton { pressed: false, .. }
            )
        };
        context.request_repaint();
        if !context.wants_keyboard_input() && context.input(|input| input.events.iter().any(is_press)) {
            context.input_mut(|input| input.events.clear());
            return false;
        }
        let interval = Duration::from_secs(1) / FRAMES_A_SECOND;
        while self.due.elapsed() >= interval {
            match self.film.frames.try_recv() {
                Ok(frame) => {
                    if frame.struck.is_some() && self.frame.struck.is_none() {
                        sound::request(context, Sound::Impact);
                    }
                    self.frame = frame;
                    self.due += interval;
                }
                Err(TryRecvError::Empty) => {
                    self.due = Instant::now() - interval;
                    break;
                }
                Err(TryRecvError::Disconnected) => {
                    return self.frame.struck.is_some() && self.due.elapsed() < HOLD;
                }
            }
        }
        true
    }

    pub(super) fn show(&self, view: &mut PlayView, ui: &mut Ui) {
        let palette = theme::palette(ui.ctx());
        let FilmFrame { game, lead, struck, .. } = &self.frame;
        if let Some(area) = self.frame.view {
            view.field.track(area);
        }
        view.field.invalidate();
        let canvas = view.field.show(ui, game, &view.style);
        let size = field::square_size(&canvas);
        if let Some(square) = *lead {
            let stroke = Stroke::new(1.5_f32, palette.accent);
            canvas.painter.circle_stroke(
                field::rect_of(&canvas, square).center(),
                (4.0 * size).max(9.0),
                stroke,
            );
        }
        if let Some((square, age @ ..RING_FRAMES)) = *struck {
            let spread = age as f32 / RING_FRAMES as f32;
            let stroke = Stroke::new(3.0_f32, palette.text.gamma_multiply(1.0 - spread));
            canvas.painter.circle_stroke(
                field::rect_of(&canvas, square).center(),
                size * (3.0 + 22.0 * spread),
                stroke,
            );
        }
        let caption = format!("Generation {}  ·  Any key skips", numbers::short(game.generation().count()));
        view.field.banner(&canvas, Align2::CENTER_BOTTOM, &caption, palette.text_muted);
    }
}
