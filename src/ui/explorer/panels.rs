//! The two panels beside the board, and which of them are open. A narrow window has one at a time, below the board.

use egui::{Context, Frame, Id, Margin, ScrollArea, SidePanel, TopBottomPanel, Ui};

use crate::ui::{settings, theme, widgets};

const CONTROLS_WIDTH: f32 = 228.0;
const STATISTICS_WIDTH: f32 = 252.0;
/// The tools need this much.
const MIN_BOARD_WIDTH: f32 = 320.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Panel {
    Controls,
    Statistics,
}

impl Panel {
    pub(super) fn show(self, context: &Context, is_open: bool, contents: impl FnOnce(&mut Ui)) {
        let frame = Frame::new().fill(theme::palette(context).panel);
        let scrolled = |ui: &mut Ui| {
            let area = ScrollArea::vertical().auto_shrink(false).drag_to_scroll(platform::page::IS_PAGE);
            area.show(ui, |ui| Frame::new().inner_margin(Margin::symmetric(16, 14)).show(ui, contents));
        };
        let (name, side, width): (_, fn(&'static str) -> SidePanel, _) = match self {
            Self::Controls => ("controls", SidePanel::left, CONTROLS_WIDTH),
            Self::Statistics => ("statistics", SidePanel::right, STATISTICS_WIDTH),
        };
        if !widgets::is_narrow(context) {
            side(name)
                .exact_width(width)
                .resizable(false)
                .frame(frame)
                .show_animated(context, is_open, scrolled);
        } else if is_open {
            let panel = TopBottomPanel::bottom(Id::new((name, "below")));
            panel.exact_height(widgets::sheet_height(context)).frame(frame).show(context, scrolled);
        }
    }
}

#[derive(Default)]
pub(super) struct OpenPanels {
    pub(super) controls: bool,
    pub(super) statistics: bool,
}

impl OpenPanels {
    pub(super) fn get(context: &Context) -> Self {
        if widgets::is_narrow(context) {
            let open = context.data(|data| data.get_temp::<Option<Panel>>(below_id())).flatten();
            return Self {
                controls: open == Some(Panel::Controls),
                statistics: open == Some(Panel::Statistics),
            };
        }
        let settings = settings::get(context);
        let has_room = has_room_for_both(context) || !settings.controls_open;
        Self { controls: settings.controls_open, statistics: settings.statistics_open && has_room }
    }

    /// Closes panels until a further one of some width leaves room for the board. The statistics go first.
    pub(super) fn make_room(context: &Context, width: f32) {
        let spare = context.screen_rect().width() - width - MIN_BOARD_WIDTH;
        let controls_width = if Self::get(context).controls { CONTROLS_WIDTH } else { 0.0 };
        if spare < controls_width + STATISTICS_WIDTH {
            Self::set(context, Panel::Statistics, false);
        }
        if spare < controls_width {
            Self::set(context, Panel::Controls, false);
        }
    }

    /// Opens or closes a panel. Without room for both, opening the statistics closes the controls.
    pub(super) fn set(context: &Context, panel: Panel, is_open: bool) {
        if widgets::is_narrow(context) {
            return context.data_mut(|data| data.insert_temp(below_id(), is_open.then_some(panel)));
        }
        let keeps_controls = !is_open || has_room_for_both(context);
        settings::update(context, |settings| match panel {
            Panel::Controls => settings.controls_open = is_open,
            Panel::Statistics => {
                settings.statistics_open = is_open;
                settings.controls_open &= keeps_controls;
            }
        });
    }
}

fn below_id() -> Id {
    Id::new("panel below the board")
}

/// Whether both panels leave a board that is wide enough for the tools.
fn has_room_for_both(context: &Context) -> bool {
    context.screen_rect().width() >= CONTROLS_WIDTH + STATISTICS_WIDTH + MIN_BOARD_WIDTH
}
