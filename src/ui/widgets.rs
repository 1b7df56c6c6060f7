//! The few controls that screens are built from.
//!
//! None takes the keyboard's focus: each has a key of its own, and Space must not press the last one
//! clicked.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{
    Align2, Color32, Context, FontId, Frame, Id, Modal, Response, RichText, Sense, Ui, Vec2, Widget, vec2,
};

use super::bindings::{Binding, Chord};
use super::theme::{self, RADIUS};

/// The height of a control, and the width of a square one.
pub(super) const CONTROL: f32 = 32.0;

/// The width in points below which a window [is narrow](is_narrow).
pub(super) const NARROW_BELOW: f32 = 640.0;
/// Dims what is behind a modal.
const BACKDROP: Color32 = Color32::from_black_alpha(120);

/// How much a button stands out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Emphasis {
    /// The one thing to press.
    Primary,
    Normal,
    /// A switch that is on.
    On,
    /// Only an icon until the pointer is over it.
    Quiet,
}

/// A button with an icon, and perhaps a word.
pub(super) struct Button<'a> {
    icon: &'a str,
    text: &'a str,
    emphasis: Emphasis,
    size: Vec2,
    enabled: bool,
    /// Whether the text stands below the icon, in small letters.
    is_captioned: bool,
}

impl<'a> Button<'a> {
    pub(super) fn new(icon: &'a str) -> Self {
        Self {
            icon,
            text: "",
            emphasis: Emphasis::Normal,
            size: Vec2::splat(CONTROL),
            enabled: true,
            is_captioned: false,
        }
    }

    pub(super) fn text(self, text: &'a str, width: f32) -> Self {
        Self { text, size: vec2(width, self.size.y), ..self }
    }

    /// Sized for a finger, with a word below the icon.
    pub(super) fn captioned(self, text: &'a str) -> Self {
        Self { text, size: vec2(48.0, 44.0), is_captioned: true, ..self }
    }

    pub(super) fn emphasis(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }

    /// Shows the button as a switch that is on, or else leaves it as it is.
    pub(super) fn switched_on(self, on: bool) -> Self {
        if on { self.emphasis(Emphasis::On) } else { self }
    }

    /// A button that is not enabled is faint and takes no click, but keeps its tooltip.
    pub(super) fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Small and quiet, for a bar.
    pub(super) fn compact(self) -> Self {
        Self { size: Vec2::splat(26.0), emphasis: Emphasis::Quiet, ..self }
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let palette = theme::palette(ui.ctx());
        let sense = if self.enabled { Sense::CLICK } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(self.size, sense);
        let faint = palette.text_muted.gamma_multiply(0.45);
        let (fill, ink) = match (self.emphasis, response.hovered()) {
            (Emphasis::Quiet, _) if !self.enabled => (Color32::TRANSPARENT, faint),
            _ if !self.enabled => (palette.control.gamma_multiply(0.6), faint),
            (Emphasis::Primary, false) => (palette.accent, palette.on_accent),
            (Emphasis::Primary, true) => (palette.accent.lerp_to_gamma(palette.text, 0.2), palette.on_accent),
            (Emphasis::On, false) => (palette.control, palette.accent),
            (Emphasis::On, true) => (palette.control_hovered, palette.accent),
            (Emphasis::Normal, false) => (palette.control, palette.text),
            (Emphasis::Quiet, false) => (Color32::TRANSPARENT, palette.text_muted),
            (_, true) => (palette.control_hovered, palette.text),
        };
        let painter = ui.painter();
        painter.rect_filled(rect, RADIUS, fill);
        let font =
            if self.emphasis == Emphasis::Primary { theme::solid_icons(14.0) } else { theme::icons(16.0) };
        if self.is_captioned {
            painter.text(rect.center() - vec2(0.0, 7.0), Align2::CENTER_CENTER, self.icon, font, ink);
            painter.text(
                rect.center() + vec2(0.0, 11.0),
                Align2::CENTER_CENTER,
                self.text,
                FontId::proportional(10.0),
                ink,
            );
            return response;
        }
        let icon = painter.layout_no_wrap(self.icon.into(), font, ink);
        let text = painter.layout_no_wrap(self.text.into(), FontId::proportional(13.0), ink);
        let gap = if self.text.is_empty() || self.icon.is_empty() { 0.0 } else { 7.0 };
        let mut left = rect.center().x - (icon.size().x + gap + text.size().x) / 2.0;
        for part in [icon, text] {
            let size = part.size();
            painter.galley(egui::pos2(left, rect.center().y - size.y / 2.0), part, ink);
            left += size.x + gap;
        }
        response
    }
}

/// A titled box over the dimmed screen, as wide as its contents. The screen's keys do nothing meanwhile.
///
/// Returns whether it stays open: Esc, the cross and a click outside close it.
pub(super) fn modal(context: &Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    is_picking_file(context) || modal_box(context, title, contents)
}

/// As [`modal`], for the file dialog. Any other modal is hidden meanwhile.
#[cfg(not(target_family = "wasm"))]
pub(super) fn topmost_modal(context: &Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    note_file_picker(context, true);
    modal_box(context, title, contents)
}

/// Notes whether a file dialog is open in this pass.
pub(super) fn note_file_picker(context: &Context, is_open: bool) {
    let pass = context.cumulative_pass_nr();
    context.data_mut(|data| {
        if is_open { data.insert_temp(file_picker_id(), pass) } else { data.remove::<u64>(file_picker_id()) }
    });
}

/// Whether the window is as narrow as a phone, so that panels go above one another.
pub(super) fn is_narrow(context: &Context) -> bool {
    context.screen_rect().width() < NARROW_BELOW
}

/// Gives a modal's contents a width, or as much of it as the window has.
pub(super) fn set_width(ui: &mut Ui, width: f32) {
    ui.set_width(width.min(ui.ctx().screen_rect().width() - 2.0 * modal_margin(ui.ctx()) - 14.0));
}

/// A panel at the right, or in a narrow window at the bottom, where it scrolls.
pub(super) fn side_or_below(
    context: &Context,
    id: &'static str,
    width: f32,
    frame: Frame,
    contents: impl FnOnce(&mut Ui),
) {
    if is_narrow(context) {
        let panel = egui::TopBottomPanel::bottom(Id::new((id, "below"))).exact_height(sheet_height(context));
        panel.frame(frame).show(context, |ui| {
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                ui.set_height(420.0);
                contents(ui);
            });
        });
    } else {
        egui::SidePanel::right(id).exact_width(width).resizable(false).frame(frame).show(context, contents);
    }
}

/// The height of a panel that a narrow window has below the board.
pub(super) fn sheet_height(context: &Context) -> f32 {
    (context.screen_rect().height() * 0.36).round()
}

fn modal_margin(context: &Context) -> f32 {
    if is_narrow(context) { 12.0 } else { 20.0 }
}

fn modal_box(context: &Context, title: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::window(&context.style()).inner_margin(modal_margin(context));
    let modal = Modal::new(Id::new(("modal", title))).frame(frame).backdrop_color(BACKDROP);
    let response = modal.show(context, |ui| {
        ui.set_min_width(280.0);
        let heading = ui.heading(title).rect;
        ui.expand_to_include_x(heading.right() + 40.0);
        ui.add_space(8.0);
        if is_narrow(context) {
            // What does not fit scrolls.
            let room = context.screen_rect().size() - vec2(2.0 * modal_margin(context) + 14.0, 90.0);
            let area = egui::ScrollArea::both().max_width(room.x).max_height(room.y);
            area.min_scrolled_width(room.x).min_scrolled_height(room.y).show(ui, contents);
        } else {
            contents(ui);
        }
        let middle = egui::pos2(ui.min_rect().right() - 9.0, heading.center().y);
        let corner = egui::UiBuilder::new().max_rect(egui::Rect::from_center_size(middle, Vec2::splat(26.0)));
        ui.new_child(corner).add(Button::new(egui_phosphor::regular::X).compact()).clicked()
    });
    let closed = response.inner || response.should_close();
    if closed {
        context.request_repaint();
    }
    !closed
}

/// The buttons at the foot of a modal, from the right. Enter presses the primary one.
pub(super) fn choices<Answer: Copy>(ui: &mut Ui, choices: &[(&str, Emphasis, Answer)]) -> Option<Answer> {
    ui.add_space(12.0);
    let entered = Chord::Once(egui::Key::Enter).is_pressed(ui.ctx());
    let mut chosen = None;
    let layout = egui::Layout::right_to_left(egui::Align::Center).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), CONTROL), layout, |ui| {
        for &(text, emphasis, answer) in choices {
            let label = ui.painter().layout_no_wrap(text.into(), FontId::proportional(13.0), Color32::WHITE);
            let width = (label.size().x + 24.0).max(88.0);
            let clicked = ui.add(Button::new("").text(text, width).emphasis(emphasis)).clicked();
            if clicked || (entered && emphasis == Emphasis::Primary) {
                chosen = Some(answer);
                ui.ctx().request_repaint();
            }
        }
    });
    chosen
}

/// A modal that shows how much of some work on a file is done. Returns whether to go on.
pub(super) fn progress(context: &Context, title: &str, file: &std::path::Path, share: f32) -> bool {
    let mut cancelled = false;
    let open = modal(context, title, |ui| {
        set_width(ui, 340.0);
        ui.add(egui::Label::new(title_of(file)).truncate());
        ui.add(egui::ProgressBar::new(share).desired_height(6.0).fill(theme::palette(context).accent));
        cancelled = choices(ui, &[("Cancel", Emphasis::Normal, ())]).is_some();
    });
    open && !cancelled
}

/// A file in a list: its name, and then as much of its folder as fits.
pub(super) fn file_row(ui: &mut Ui, path: &std::path::Path) -> Response {
    let palette = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::CLICK);
    if response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, palette.control);
    }
    let wrap = egui::text::TextWrapping::truncate_at_width(rect.width() - 16.0);
    let mut line = egui::text::LayoutJob { wrap, ..Default::default() };
    let format = |color| egui::TextFormat::simple(FontId::proportional(13.0), color);
    line.append(&title_of(path), 0.0, format(palette.text));
    line.append(&path.parent().unwrap_or(path).to_string_lossy(), 10.0, format(palette.text_muted));
    let line = ui.painter().layout_job(line);
    ui.painter().galley(rect.left_center() + vec2(8.0, -line.size().y / 2.0), line, palette.text);
    response
}

/// Adds the tooltip that names an action and its keys.
pub(super) fn explained<Action>(response: Response, binding: &Binding<Action>) -> Response {
    explained_as(response, binding.label, binding.chords)
}

/// Adds a tooltip with a label and some keys.
pub(super) fn explained_as(response: Response, label: &str, chords: &[Chord]) -> Response {
    // egui would keep it up in front of a dialog that a key has opened.
    if !response.contains_pointer() {
        return response;
    }
    response.on_hover_ui(|ui| {
        ui.horizontal(|ui| {
            ui.label(label);
            chords.iter().for_each(|chord| keycap(ui, &chord.to_string()));
        });
    })
}

/// The name of a key, drawn as one.
pub(super) fn keycap(ui: &mut Ui, name: &str) {
    let palette = theme::palette(ui.ctx());
    let text = ui.painter().layout_no_wrap(name.into(), FontId::proportional(12.0), palette.text);
    let (rect, _) = ui.allocate_exact_size(vec2((text.size().x + 12.0).max(22.0), 20.0), Sense::hover());
    ui.painter().rect_filled(rect, 4, palette.control_hovered);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, palette.text);
}

/// The heading over a group of controls.
pub(super) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(12.0);
    let color = theme::palette(ui.ctx()).text_muted;
    ui.label(RichText::new(title.to_uppercase()).size(10.5).extra_letter_spacing(1.0).color(color));
}

/// A value centred in a given width, as between two buttons that change it.
pub(super) fn readout(ui: &mut Ui, value: &str, width: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL), Sense::hover());
    let color = theme::palette(ui.ctx()).text;
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, value, FontId::proportional(13.0), color);
    response
}

/// Paints cells in the middle of some room, as large as fits but at most `max_side` points each.
pub(super) fn paint_cells(
    painter: &egui::Painter,
    room: egui::Rect,
    cells: &[egui::Pos2],
    color: Color32,
    max_side: f32,
) {
    let bounds = egui::Rect::from_points(cells);
    let extent = bounds.size() + Vec2::splat(1.0);
    let fitting = (room.size() / extent).min_elem().min(max_side);
    // Whole pixels keep the cells of a small object even.
    let side = if fitting >= 2.0 { fitting.floor() } else { fitting };
    let corner = (room.center() - extent * side / 2.0).round();
    let size = Vec2::splat(if side >= 4.0 { side - 1.0 } else { side.max(1.0) });
    let mut mesh = egui::Mesh::default();
    for &cell in cells {
        mesh.add_colored_rect(egui::Rect::from_min_size(corner + (cell - bounds.min) * side, size), color);
    }
    painter.add(mesh);
}

/// A heading among the lines of a list.
pub(super) fn list_heading(ui: &mut Ui, title: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 24.0), Sense::hover());
    let (start, color) = (rect.left_center() + vec2(8.0, 0.0), theme::palette(ui.ctx()).text_muted);
    ui.painter().text(start, Align2::LEFT_CENTER, title.to_uppercase(), FontId::proportional(10.5), color);
}

/// The height of a [`list_row`].
pub(super) const LIST_ROW: f32 = 24.0;

/// One line of a list, as wide as there is room for.
pub(super) fn list_row(ui: &mut Ui, text: &str, selected: bool) -> Response {
    icon_row(ui, "", text, selected)
}

/// As [`list_row`], with an icon in front.
pub(super) fn icon_row(ui: &mut Ui, icon: &str, text: &str, selected: bool) -> Response {
    let palette = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LIST_ROW), Sense::CLICK);
    if response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, palette.control);
    }
    let color = if selected { palette.accent } else { palette.text };
    let painter = ui.painter_at(rect);
    let mut start = rect.left_center() + vec2(8.0, 0.0);
    if !icon.is_empty() {
        start.x +=
            painter.text(start, Align2::LEFT_CENTER, icon, theme::icons(14.0), palette.text_muted).width()
                + 7.0;
    }
    painter.text(start, Align2::LEFT_CENTER, text, FontId::proportional(13.0), color);
    response
}

/// Selects the first letters of a text field.
pub(super) fn select_text(context: &Context, field: Id, mut state: TextEditState, letters: usize) {
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(letters))));
    state.store(context, field);
}

/// What the window calls a file.
pub(super) fn title_of(path: &std::path::Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

fn file_picker_id() -> egui::Id {
    egui::Id::new("file picker")
}

/// Whether any picker was open in this frame or the last.
pub(super) fn is_picking_file(context: &Context) -> bool {
    let shown = context.data(|data| data.get_temp::<u64>(file_picker_id()));
    shown.is_some_and(|pass| pass + 1 >= context.cumulative_pass_nr())
}
