//! The pattern's labels: painting them, and the dialog that adds or changes one.

use egui::{Align2, Context, FontId, vec2};

use crate::ui::board::Canvas;
use crate::ui::explorer::ExplorerState;
use crate::ui::explorer::pattern_file::PatternFile;
use crate::ui::{form, theme};
use engine::life::Rect;
use explore::export::{MAX_SHOWN_LETTERS, label_place};
use formats::annotations::{Label, Mention};

const WIDTH: f32 = 380.0;
/// The most labels in one view. More would cover the board.
const MAX_SHOWN: usize = 300;
/// The dialog changes a label that is this many pixels from the pointer, in place of adding one.
const REACH: [f32; 2] = [40.0, 14.0];

pub(super) fn paint(canvas: &Canvas, file: &PatternFile) {
    let palette = theme::palette(canvas.painter.ctx());
    let in_view = file.labels.iter().filter(|(label, _)| label_place(label, &canvas.camera).is_some());
    for (label, _) in in_view.take(MAX_SHOWN) {
        let text = label.text.chars().take(MAX_SHOWN_LETTERS).collect();
        let text = canvas.painter.layout_no_wrap(text, FontId::proportional(13.0), palette.accent);
        let rect = Align2::CENTER_CENTER.anchor_size(canvas.middle_of(&label.cell), text.size());
        canvas.painter.rect_filled(rect.expand2(vec2(4.0, 1.0)), 4, palette.board.gamma_multiply(0.8));
        canvas.painter.galley(rect.min, text, palette.accent);
    }
}

/// The label that is being written, and where the comments have it if it is not new.
#[derive(Default)]
pub(super) struct LabelDialog(Option<(Label, Option<Mention>)>);

impl LabelDialog {
    /// Opens on the cell that was last pointed at, if that is still in view.
    pub(super) fn open(&mut self, state: &ExplorerState) {
        let camera = state.board.camera();
        let pointed =
            state.pointed_cell.clone().filter(|cell| camera.shows(&Rect::spanning(cell, cell), 1.0));
        let cell = pointed.unwrap_or_else(|| camera.cell_at(camera.middle()));
        let new = Label { cell, cell_size: camera.cell_size().min(8.0), text: String::new() };
        let is_near = |label: &Label| {
            let places = label_place(label, camera).zip(label_place(&new, camera));
            places
                .is_some_and(|(one, other)| (0..2).all(|axis| (one[axis] - other[axis]).abs() < REACH[axis]))
        };
        self.0 = Some(match state.file.labels.iter().find(|(label, _)| is_near(label)) {
            Some((label, mention)) => (label.clone(), Some(mention.clone())),
            None => (new, None),
        });
    }

    pub(super) fn show(&mut self, context: &Context, state: &mut ExplorerState) {
        let Some((label, mention)) = &mut self.0 else { return };
        let (verb, hint) = match mention {
            Some(_) => ("Change", "Empty text removes the label."),
            None => ("Add", "It goes where the pointer was, and is saved with the pattern."),
        };
        let outcome = form::dialog(context, ["Label", verb], WIDTH, |ui| {
            form::first_field(ui, &mut label.text, WIDTH);
            form::note(ui, hint);
            Ok(())
        });
        let stays_open = outcome.then(|()| {
            let line = (!label.text.trim().is_empty()).then(|| label.comment(&state.file.annotation_origin));
            if line.is_some() || mention.is_some() {
                state.file.annotate(mention.as_ref(), line);
            }
        });
        if !stays_open {
            self.0 = None;
        }
    }
}
