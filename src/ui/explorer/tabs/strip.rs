//! The row of the tabs' titles.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align, Context, FontId, Frame, Layout, Margin, PointerButton, Sense, TopBottomPanel, Ui, UiBuilder, vec2,
};
use egui_phosphor::regular as icon;

use super::Tabs;
use crate::ui::explorer::action::{Action, FilesAction, TabAction};
use crate::ui::explorer::commands::{self, Actions};
use crate::ui::theme;
use crate::ui::widgets::Button;

const HEIGHT: f32 = 28.0;
const MAX_WIDTH: f32 = 190.0;
/// A narrower tab has no button to close it.
const ROOM_FOR_CLOSE: f32 = 70.0;
const COMPARING: [(TabAction, &str); 3] = [
    (TabAction::LinkSteps, icon::LINK),
    (TabAction::Difference, icon::EXCLUDE_SQUARE),
    (TabAction::SideBySide, icon::COLUMNS),
];

impl Tabs {
    /// A single tab has no row.
    pub(in crate::ui::explorer) fn strip(&self, context: &Context, actions: &mut Actions) {
        if self.tabs.len() == 1 {
            return;
        }
        let frame = Frame::new().fill(theme::palette(context).panel).inner_margin(Margin::symmetric(4, 3));
        TopBottomPanel::top("tabs").frame(frame).show(context, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), HEIGHT),
                Layout::right_to_left(Align::Center),
                |ui| {
                    self.comparison_switches(ui, actions);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        let width =
                            (ui.available_width() / self.tabs.len() as f32 - 2.0).clamp(4.0, MAX_WIDTH);
                        (0..self.tabs.len()).for_each(|index| self.title(ui, index, width, actions));
                    });
                },
            );
        });
    }

    fn comparison_switches(&self, ui: &mut Ui, actions: &mut Actions) {
        let comparison = self.compared().and(self.comparison.as_ref());
        let are_on =
            comparison.map(|on| [on.is_linked_to(self.current().id), on.shows_difference, on.is_split]);
        for ((action, symbol), is_on) in COMPARING.into_iter().zip(are_on.unwrap_or_default()) {
            let is_enabled = comparison.is_some() || action != TabAction::LinkSteps;
            actions.button(
                ui,
                Action::Tabs(action),
                Button::new(symbol).compact().switched_on(is_on).enabled(is_enabled),
            );
        }
    }

    fn title(&self, ui: &mut Ui, index: usize, width: f32, actions: &mut Actions) {
        let (palette, state) = (theme::palette(ui.ctx()), &self.tabs[index].state);
        let (rect, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::CLICK);
        let is_current = index == self.current;
        let is_lit = is_current || response.contains_pointer();
        if is_lit {
            ui.painter().rect_filled(rect, theme::RADIUS, palette.control);
        }
        let has_close = is_lit && width >= ROOM_FOR_CLOSE;
        let marks = [(state.status.running, "▶ "), (state.is_unsaved(), "• ")]
            .map(|(is_shown, mark)| if is_shown { mark } else { "" });
        let color = if is_current { palette.text } else { palette.text_muted };
        let mut title = LayoutJob::simple_singleline(
            marks.concat() + &state.file.title,
            FontId::proportional(13.0),
            color,
        );
        title.wrap = TextWrapping::truncate_at_width(width - if has_close { 36.0 } else { 14.0 });
        let title = ui.painter().layout_job(title);
        ui.painter().galley(rect.left_center() + vec2(10.0, -title.size().y / 2.0), title, color);
        let response = response.on_hover_text(&state.file.title);
        let mut closes = response.clicked_by(PointerButton::Middle);
        if has_close {
            let corner = UiBuilder::new().max_rect(rect.with_min_x(rect.right() - 27.0));
            closes |= ui.new_child(corner).add(Button::new(icon::X).compact()).clicked();
        }
        if closes || response.clicked() || response.secondary_clicked() {
            actions.0.push(Action::Tabs(TabAction::Show(index)));
        }
        if closes {
            actions.0.push(Action::Files(FilesAction::Close));
        }
        let offered = [TabAction::New, TabAction::Duplicate, TabAction::SideBySide, TabAction::Difference]
            .map(Action::Tabs);
        commands::context_menu(
            &response,
            &[&offered[..], &[Action::Files(FilesAction::Close)]].concat(),
            actions,
        );
    }
}
