//! What the primary button does on the board, from press to release.
//!
//! This reads the pointer's events one by one, since egui's own clicks and drags lose the first few
//! pixels of a stroke, and every turn that it takes within a frame.

use egui::{Event, PointerButton, Pos2};

use super::ghost::Ghost;
use super::ruler::Ruler;
use super::{Editor, ExplorerState, PasteInput, Tool, commands};
use crate::ui::board::Canvas;
use crate::ui::numbers;
use engine::Error;
use engine::life::{Point, Rect, State, Transform};
use explore::edit::{Clip, Figure, Selection, Shape};

/// A press that moves less than this many points is a click.
const CLICK_SLACK: f32 = 3.0;
/// Two presses within this many seconds are a double click.
const DOUBLE_CLICK: f64 = 0.4;
/// The most corners of a lasso. After that, the last one follows the pointer.
const MAX_LASSO_CORNERS: usize = 4096;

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
        selection: Selection,
        grip: Point,
        target: Rect,
        ghost: Box<Ghost>,
    },
    /// The cells that the pointer has passed.
    Lasso(Vec<Point>),
    /// Dragging the far end of the ruler.
    Measure,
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
                    if board.rect.contains(pos)
                        && context.layer_id_at(pos) == Some(board.layer_id)
                        && !commands::is_menu_open(context) =>
                {
                    state.before_action();
                    self.work.gesture = if self.is_double_click(pos, context.input(|input| input.time)) {
                        Some(self.select_object(&canvas.cell_at(pos), state))
                    } else {
                        self.press(canvas.cell_at(pos), pos, modifiers.shift, state)
                    };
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
            && !matches!(self.work.gesture, Some(Gesture::Stroke { .. }))
        {
            self.drag(canvas, position, shift, state);
        }
    }

    /// Notes a press. The tools that draw or measure have no double click.
    fn is_double_click(&mut self, position: Pos2, time: f64) -> bool {
        let last = self.work.last_press.take();
        if self.paste.is_some() || !matches!(self.tool, Tool::Hand | Tool::Select | Tool::Lasso) {
            return false;
        }
        self.work.last_press = Some((time, position));
        last.is_some_and(|(then, there)| {
            time - then < DOUBLE_CLICK && there.distance(position) <= 2.0 * CLICK_SLACK
        })
    }

    /// Cells belong together if they share a neighbour.
    fn select_object(&mut self, cell: &Point, state: &mut ExplorerState) -> Gesture {
        let (board, gap) = (state.status.snapshot.pattern(), 2 * state.rule().reach());
        match Selection::of_object(board, state.family(), cell, gap) {
            Ok(Some(object)) => {
                state.selection = Some(object);
                self.tool = Tool::Select;
            }
            Ok(None) => {}
            Err(Error::TooLarge) => {
                state.notices.error("That object is too large to follow. Drag a box or a lasso around it.")
            }
            Err(error) => state.notices.error(error),
        }
        Gesture::Finished
    }

    fn press(
        &mut self,
        cell: Point,
        position: Pos2,
        shift: bool,
        state: &mut ExplorerState,
    ) -> Option<Gesture> {
        if self.paste.is_some() {
            self.handle_paste(PasteInput::Click { cell, keeps: shift });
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
            Tool::Ruler => {
                self.work.ruler = Some(Ruler::new(cell, state));
                Gesture::Measure
            }
            Tool::Select | Tool::Lasso => {
                match state.selection.clone().filter(|selection| selection.area.contains(&cell)) {
                    Some(selection) => {
                        let clip = Clip::new(board.clone(), selection.clone());
                        let ghost = Box::new(Ghost::new(clip, state.family(), state.rule().clone()));
                        Gesture::Move { target: selection.area.clone(), selection, grip: cell, ghost }
                    }
                    None if self.tool == Tool::Lasso => Gesture::Lasso(vec![cell]),
                    None => Gesture::Select { anchor: cell, pressed: Some(position) },
                }
            }
        })
    }

    fn drag(&mut self, canvas: &Canvas, position: Pos2, shift: bool, state: &mut ExplorerState) {
        let Some(gesture) = &mut self.work.gesture else { return };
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
                state.selection = pressed.is_none().then(|| Rect::spanning(anchor, &cell).into());
            }
            Gesture::Move { selection, grip, target, .. } => {
                target.corner = &selection.area.corner + &lattice.nearest_shift(&cell - grip)
            }
            Gesture::Lasso(path) => {
                if path.last() != Some(&cell) {
                    path.truncate(MAX_LASSO_CORNERS - 1);
                    path.push(cell);
                }
            }
            Gesture::Measure => self.work.ruler.iter_mut().for_each(|ruler| ruler.ends[1].clone_from(&cell)),
            Gesture::Stroke { .. } | Gesture::Finished => {}
        }
    }

    fn release(&mut self, state: &mut ExplorerState) {
        match self.work.gesture.take() {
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
            Some(Gesture::Move { selection, target, .. }) if target != selection.area => {
                let target = selection.placed(Transform::Identity, target.corner);
                super::shift(state, "move", selection, Transform::Identity, target);
            }
            Some(Gesture::Lasso(path)) => {
                state.selection = if path.len() > 2 { Selection::of_lasso(&path) } else { None }
            }
            Some(Gesture::Measure) => _ = self.work.ruler.take_if(|ruler| ruler.ends[0] == ruler.ends[1]),
            _ => {}
        }
    }
}

fn stroke_label(ink: State) -> &'static str {
    if ink.is_alive() { "draw" } else { "erase" }
}
