//! The preview of a clip that has yet to be placed. It is drawn as the board is, so its size costs nothing.

use std::time::Duration;

use crate::ui::board::{Canvas, Overlay};
use crate::ui::theme;
use engine::life::{Family, Point, Rule};
use engine::{Error, Pattern};
use explore::edit::Clip;
use platform::task::Task;

/// Long enough for a small clip to show in the frame that asked for it.
const PREVIEW_TIMEOUT: Duration = Duration::from_millis(3);

pub(super) struct Ghost {
    /// The top-left of the rectangle that `cells` are in.
    corner: Point,
    rule: Rule,
    task: Task<Result<Pattern, Error>>,
    cells: Option<Pattern>,
    overlay: Overlay,
}

impl Ghost {
    /// Shows a clip of one family as it will be under a rule.
    pub(super) fn new(clip: Clip, from: Family, rule: Rule) -> Self {
        let family = rule.family();
        let corner = clip.frame().corner;
        let task = Task::spawn(async move || clip.cells()?.carried_over(from, family));
        Self { corner, rule, task, cells: None, overlay: Overlay::new() }
    }

    /// Paints the cells with the clip's top-left at `corner`.
    pub(super) fn paint(&mut self, canvas: &Canvas, corner: &Point) {
        let context = canvas.painter.ctx();
        if let Some(cells) = self.task.poll(PREVIEW_TIMEOUT) {
            // Placing the clip meets the same error, and reports it.
            self.cells = cells.ok();
        }
        if self.task.is_running() {
            context.request_repaint();
        }
        if let Some(cells) = &self.cells {
            let palette = theme::palette(context);
            let (colors, tint) = (theme::cells(context, &self.rule), palette.accent.gamma_multiply(0.85));
            self.overlay.paint(canvas, cells, 0, &(corner - &self.corner), colors, tint);
        }
    }
}
