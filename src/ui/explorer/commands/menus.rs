//! The menu bar, and the menu that a right click on the board opens.

use egui::{
    Align, Align2, Context, FontId, Frame, Id, Layout, Margin, Response, RichText, ScrollArea, Sense,
    TopBottomPanel, Ui, vec2,
};

use super::keys::Keys;
use super::table::{Command, SCRIPTS, SECTION_STARTS, command_for, groups, is_on};
use super::{Actions, way_to};
use crate::ui::bindings::Chord;
use crate::ui::explorer::action::Action;
use crate::ui::explorer::scripts::ScriptList;
use crate::ui::widgets::{self, Button, LIST_ROW};
use crate::ui::{settings, theme};

const MENU_WIDTH: f32 = 330.0;

pub(in crate::ui::explorer) fn menu_bar(context: &Context, scripts: &mut ScriptList, actions: &mut Actions) {
    let palette = theme::palette(context);
    let frame = Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(8, 2));
    TopBottomPanel::top("menus").frame(frame).show(context, |ui| {
        ui.spacing_mut().interact_size.y = 26.0;
        egui::menu::bar(ui, |ui| {
            ui.spacing_mut().button_padding.x = if widgets::is_narrow(context) { 3.5 } else { 8.0 };
            ui.spacing_mut().item_spacing.x = 0.0;
            // A desktop has one more title to fit than a page.
            let is_crowded = widgets::is_narrow(context) && !platform::page::IS_PAGE;
            ui.visuals_mut().widgets.inactive.fg_stroke.color = palette.text_muted;
            for group in groups() {
                let scripts = (group.title == SCRIPTS).then_some(&mut *scripts);
                let title = RichText::new(group.title);
                let title = if is_crowded { title.size(11.0) } else { title };
                ui.menu_button(title, |ui| menu(ui, group.commands.iter(), scripts, actions));
            }
            let text = format!("Search commands   {}", way_to(context, Action::Palette));
            if ui.available_width() > 270.0 {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let search = ui.add(
                        Button::new(egui_phosphor::regular::MAGNIFYING_GLASS)
                            .compact()
                            .text(&text, 60.0 + 6.6 * text.len() as f32),
                    );
                    actions.on_click(&search, Action::Palette);
                });
            }
        });
    });
}

/// Offers some actions when a widget is clicked with the secondary button.
pub(in crate::ui::explorer) fn context_menu(response: &Response, offered: &[Action], actions: &mut Actions) {
    response.context_menu(|ui| menu(ui, offered.iter().copied().filter_map(command_for), None, actions));
}

/// Whether a menu was open in this frame or the last. The click that closes it must do nothing else.
pub(in crate::ui::explorer) fn is_menu_open(context: &Context) -> bool {
    let shown = context.data(|data| data.get_temp::<u64>(Id::new("menu shown")));
    shown.is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
}

/// Any scripts are listed below the commands.
fn menu(
    ui: &mut Ui,
    commands: impl Iterator<Item = &'static Command>,
    scripts: Option<&mut ScriptList>,
    actions: &mut Actions,
) {
    let context = ui.ctx().clone();
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| data.insert_temp(Id::new("menu shown"), pass));
    let (keys, settings) = (Keys::get(&context), settings::get(&context));
    ui.set_width(MENU_WIDTH);
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = context.screen_rect().height() - 70.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        for (row, command) in commands.enumerate() {
            if row > 0 && SECTION_STARTS.split(' ').any(|id| id == command.id) {
                ui.add(egui::Separator::default().spacing(7.0));
            }
            let key = keys.of(command.action).first();
            if menu_row(ui, command.label, is_on(command.action, &settings), key).clicked() {
                actions.0.push(command.action);
                ui.close_menu();
            }
        }
        if let Some(scripts) = scripts {
            scripts.show(ui, actions);
        }
    });
}

pub(in crate::ui::explorer) fn menu_row(
    ui: &mut Ui,
    label: &str,
    is_ticked: bool,
    key: Option<&Chord>,
) -> Response {
    let palette = theme::palette(ui.ctx());
    // A finger needs more room than a pointer.
    let height = if widgets::is_narrow(ui.ctx()) { widgets::CONTROL } else { LIST_ROW };
    let (rect, response) = ui.allocate_exact_size(vec2(MENU_WIDTH, height), Sense::CLICK);
    let painter = ui.painter();
    if response.hovered() {
        painter.rect_filled(rect, theme::RADIUS, palette.control_hovered);
    }
    let text = rect.shrink2(vec2(8.0, 0.0));
    let label = painter.text(
        text.left_center(),
        Align2::LEFT_CENTER,
        label,
        FontId::proportional(13.0),
        palette.text,
    );
    if is_ticked {
        let place = label.right_center() + vec2(8.0, 0.0);
        painter.text(
            place,
            Align2::LEFT_CENTER,
            egui_phosphor::regular::CHECK,
            theme::icons(13.0),
            palette.accent,
        );
    }
    if let Some(key) = key {
        painter.text(
            text.right_center(),
            Align2::RIGHT_CENTER,
            key,
            FontId::proportional(12.0),
            palette.text_muted,
        );
    }
    response
}
