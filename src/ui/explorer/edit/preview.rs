//! While a paste floats: the cells that it will affect, and what will be different in the end.

use egui::Color32;
use platform::task::Task;

use super::ExplorerState;
use super::floating::FloatingPaste;
use crate::ui::board::{Canvas, Overlay};
use crate::ui::latest::Latest;
use crate::ui::{numbers, settings, theme};
use engine::Control;
use engine::life::Point;
use explore::edit::{Forecast, PasteMode};

/// A paste with a longer side has no preview, since it could not keep up with the pointer.
const MAX_SIDE: u32 = 4096;

#[derive(PartialEq)]
struct PreviewInput {
    board_revision: u64,
    paste_revision: u64,
    corner: Point,
    mode: PasteMode,
    generations: u32,
}

#[derive(Default)]
pub(super) struct PastePreview {
    forecast: Latest<PreviewInput, (Forecast, u32)>,
    overlays: [Overlay; 3],
}

impl PastePreview {
    /// Paints the latest forecast, and asks for the next. Returns a line that sums it up.
    pub(super) fn paint(
        &mut self,
        canvas: &Canvas,
        floating: &FloatingPaste,
        mode: PasteMode,
        state: &ExplorerState,
    ) -> Option<String> {
        let context = canvas.painter.ctx();
        let (settings, target) = (settings::get(context), floating.target());
        if !settings.paste_preview || (&target.width).max(&target.height) > &MAX_SIDE.into() {
            return None;
        }
        let generations = settings.preview_generations.min(Forecast::MAX_GENERATIONS);
        let input = PreviewInput {
            board_revision: state.status.revision,
            paste_revision: floating.revision,
            corner: target.corner.clone(),
            mode,
            generations,
        };
        self.forecast.update(context, input, || {
            let (board, pasted) = (state.universe(), floating.shown.clone());
            Task::spawn(async move || {
                let forecast =
                    Forecast::of(&board, &pasted, &target.corner, mode, generations, &Control::default())
                        .await;
                Some((forecast.ok()?, generations))
            })
        });
        let (Forecast { envelope, gained, lost, counts }, generations) = self.forecast.value.as_ref()?;
        let palette = theme::palette(context);
        let colors: [Color32; 3] = [palette.marks[1].gamma_multiply(0.22), palette.marks[0], palette.error];
        for ((overlay, cells), color) in self.overlays.iter_mut().zip([envelope, gained, lost]).zip(colors) {
            overlay.paint_plain(canvas, cells, self.forecast.revision, color);
        }
        let [gained, lost] = counts.each_ref().map(numbers::short);
        Some(format!("In {generations} generations: {gained} cells more (amber), {lost} fewer (red)"))
    }
}
