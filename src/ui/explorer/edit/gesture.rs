//! What the primary button does on the board, from press to release.
//!
//! This reads the pointer's events one by one, since egui's own clicks and drags lose the first few
//! pixels of a stroke, and every turn that it takes within a frame.

use egui::{Event, PointerButton, Pos2};

use super::ghost::Ghost;
use super::{Editor, ExplorerState, PasteInput, Tool};
use crate::ui::board::Canvas;
use crate::ui::numbers;
use engine::life::{Point, Rect, State, Transform};
use explore::edit::{Clip, Figure, Shape};

/// A press that moves less than this many points is a click.
const CLICK_SLACK: f32 = 3.0;

pub(super) enum Gesture {
    /// Drawing freehand, and last at this cell.
    Stroke {
        last: Point,
        ink: State,
    },
    Shape(Figure),
    /// Until the pointer leaves `pressed`, this is a click, which deselects.
    Select {
        anchor: Point,
        pressed: Option<Pos2>,
    },
    Move {
        area: Rect,
        grip: Point,
        target: Rect,
        ghost: Box<Ghost>,
    },
    /// The button is still down, but has done its work or been called off.
    Finished,
}

impl Editor {
    pub(super) fn follow_pointer(&mut self, canvas: &Canvas, state: &mut ExplorerState) {
        let context = canvas.painter.ctx();
        let board = &canvas.response;
        let (events, shift, latest) =
            context.input(|input| (input.events.clone(), input.modifiers.shift, input.pointer.latest_pos()));
        for event in events {
            match event {
                Event::PointerButton { button: PointerButton::Primary, pressed: true, pos, modifiers }
                    if board.rect.contains(pos) && context.layer_id_at(pos) == Some(board.layer_id) =>
                {
                    state.before_action();
                    self.gesture = self.press(canvas.cell_at(pos), pos, modifiers.shift, state);
                    context.request_repaint();
                }
                Event::PointerButton { button: PointerButton::Primary, pressed: false, pos, modifiers } => {
                    self.drag(canvas, pos, modifiers.shift, state);
                    self.release(state);
                    context.request_repaint();
                }
                Event::PointerMoved(position) => self.drag(canvas, position, shift, state),
                _ => {}
            }
        }
        // The view or Shift may have changed under a pointer at rest.
        if let Some(position) = latest
            && !matches!(self.gesture, Some(Gesture::Stroke { .. }))
        {
            self.drag(canvas, position, shift, state);
        }
    }

    fn press(
        &mut self,
        cell: Point,
        position: Pos2,
        shift: bool,
        state: &mut ExplorerState,
    ) -> Option<Gesture> {
        if self.is_pasting() {
            self.handle_paste(PasteInput::Place { middle: cell, keep: shift }, state);
            return Some(Gesture::Finished);
        }
        let board = state.status.snapshot.pattern();
        let lattice = state.rule().lattice();
        let dot =
            Figure { shape: Shape::Line, from: cell.clone(), to: cell.clone(), brush: self.brush, lattice };
        Some(match self.tool {
            Tool::Hand => return None,
            Tool::Draw | Tool::Erase => {
                // The finest brush toggles, so that a second click undoes a mistake.
                let erases =
                    self.tool == Tool::Erase || self.brush.side() == 1 && board.cell(&cell) == self.ink;
                let ink = if erases { State::DEAD } else { self.ink };
                state.runner.edit(stroke_label(ink), move |universe| dot.draw(universe, ink));
                Gesture::Stroke { last: cell, ink }
            }
            Tool::Shape(shape) => Gesture::Shape(Figure { shape, ..dot }),
            Tool::Select => match state.selection.clone().filter(|area| area.contains(&cell)) {
                Some(area) => {
                    let clip = Clip::new(board.clone(), area.clone());
                    let ghost = Box::new(Ghost::new(clip, state.family(), state.rule().clone()));
                    Gesture::Move { target: area.clone(), area, grip: cell, ghost }
                }
                None => Gesture::Select { anchor: cell, pressed: Some(position) },
            },
        })
    }

    fn drag(&mut self, canvas: &Canvas, position: Pos2, shift: bool, state: &mut ExplorerState) {
        let Some(gesture) = &mut self.gesture else { return };
        // Nothing is drawn out of sight, behind the panels.
        let cell = canvas.cell_at(position.min(canvas.response.rect.max).max(canvas.response.rect.min));
        let lattice = state.rule().lattice();
        match gesture {
            Gesture::Stroke { last, ink } if *last != cell => {
                let (from, ink) = (std::mem::replace(last, cell.clone()), *ink);
                let line = Figure { shape: Shape::Line, from, to: cell, brush: self.brush, lattice };
                if line.is_drawable() {
                    state.runner.amend(stroke_label(ink), move |universe| line.draw(universe, ink));
                } else {
                    let problem = "Zoom in to draw freehand: from this far out, a stroke has too many cells";
                    state.notices.error(problem);
                    *gesture = Gesture::Finished;
                }
            }
            Gesture::Shape(figure) => {
                let dragged = Figure { to: cell, brush: self.brush, ..figure.clone() };
                *figure = if shift { dragged.squared() } else { dragged };
            }
            Gesture::Select { anchor, pressed } => {
                pressed.take_if(|pressed| pressed.distance(position) > CLICK_SLACK);
                state.selection = pressed.is_none().then(|| Rect::spanning(anchor, &cell));
            }
            Gesture::Move { area, grip, target, .. } => {
                target.corner = &area.corner + &lattice.nearest_shift(&cell - grip)
            }
            Gesture::Stroke { .. } | Gesture::Finished => {}
        }
    }

    fn release(&mut self, state: &mut ExplorerState) {
        match self.gesture.take() {
            Some(Gesture::Shape(figure)) if figure.is_drawable() => {
                let label = match figure.shape {
                    Shape::Line => "line",
                    Shape::Rectangle => "rectangle",
                    Shape::Ellipse => "ellipse",
                };
                let ink = self.ink;
                state.runner.edit(label, move |universe| figure.draw(universe, ink));
            }
            Some(Gesture::Shape(_)) => {
                let limit = numbers::exact(&Figure::MAX_SIDE.into());
                state
                    .notices
                    .error(format!("An ellipse or a slanted line can be at most {limit} cells across"));
            }
            Some(Gesture::Move { area, target, .. }) if target != area => {
                super::shift(state, "move", area, Transform::Identity, target);
            }
            _ => {}
        }
    }
}

fn stroke_label(ink: State) -> &'static str {
    if ink.is_alive() { "draw" } else { "erase" }
}
