//! The state to draw in, and its swatches: a row of them, or for many states a list that drops down.

use egui::{
    Align2, ColorImage, Context, FontId, PopupCloseBehavior, Rect, Response, ScrollArea, Sense, Stroke,
    StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, vec2,
};
use egui_phosphor::regular as icon;

use super::super::action::Action;
use super::super::commands::{self, Actions};
use super::{EditAction, Editor, ExplorerState, Tool};
use crate::ui::theme;
use crate::ui::widgets::Button;
use engine::life::{Rule, State};
use explore::{CellColors, edit, icon_image};

/// The most swatches in the bar.
const IN_A_ROW: usize = 7;
const COLUMNS: usize = 16;
const SQUARE: f32 = 17.0;
/// The size of a state's line in the list, and the most lines in a column before there is another.
const LINE: Vec2 = vec2(205.0, 24.0);
const LINES: usize = 16;
/// The side of an icon's texture.
const ICON_PIXELS: usize = 36;

/// The icon of each state from 1, if the rule has icons.
#[derive(Default)]
pub(super) struct IconTextures {
    drawn_in: Option<CellColors>,
    textures: Vec<TextureHandle>,
}

impl IconTextures {
    pub(super) fn update(&mut self, context: &Context, rule: &Rule) {
        let colors = theme::cells(context, rule);
        if self.drawn_in.as_ref() == Some(&colors) {
            return;
        }
        let icons = rule.appearance().map_or(&[][..], |appearance| &appearance.icons);
        let every_icon = icons.iter().chain(icons.last().into_iter().cycle());
        let texture = |(icon, color)| {
            let pixels = icon_image(icon, color, ICON_PIXELS);
            let image = ColorImage::from_rgba_premultiplied([ICON_PIXELS; 2], pixels.as_flattened());
            context.load_texture("state icon", image, TextureOptions::LINEAR)
        };
        self.textures = every_icon.zip(colors.all()).map(texture).collect();
        self.drawn_in = Some(colors);
    }
}

impl Editor {
    /// Another family's states mean other things, so a change of family starts again from state 1.
    pub(super) fn keep_ink_valid(&mut self, state: &ExplorerState) {
        let inks = edit::inks(state.status.snapshot.rule());
        if inks.family() != self.inks.family() {
            self.ink = State::ALIVE;
        }
        self.inks = inks;
    }

    /// Sets the state to draw in. Choosing the dead state selects the eraser.
    pub(super) fn choose_ink(&mut self, ink: State, state: &mut ExplorerState) {
        self.keep_ink_valid(state);
        if ink > self.inks.family().last() {
            return state
                .notices
                .info(format!("This rule has no state past {}", self.inks.family().last().number()));
        } else if ink == State::DEAD {
            return self.use_tool(Tool::Erase);
        }
        self.ink = ink;
        if !matches!(self.tool, Tool::Draw | Tool::Shape(_)) {
            self.use_tool(Tool::Draw);
        }
        if ink > state.family().last() {
            let notice = "Drawing in colour turns the rule's colours on; births and deaths stay the same";
            state.notices.info(notice);
        }
    }

    pub(super) fn swatches(&self, ui: &mut Ui, actions: &mut Actions) {
        if self.inks.family().states().len() <= IN_A_ROW {
            return self.inks.family().states().for_each(|ink| self.dot(ui, ink, actions));
        }
        self.dot(ui, State::ALIVE, actions);
        if self.ink != State::ALIVE {
            self.dot(ui, self.ink, actions);
        }
        let button = ui.add(Button::new(icon::CARET_DOWN).compact()).on_hover_text("All states");
        let id = ui.id().with("states");
        if button.clicked() {
            ui.memory_mut(|memory| memory.toggle_popup(id));
        }
        egui::popup_below_widget(ui, id, &button, PopupCloseBehavior::CloseOnClick, |ui| {
            let has_names = self.inks.appearance().is_some_and(|own| own.names.iter().any(Option::is_some));
            if has_names { self.list(ui, actions) } else { self.table(ui, actions) }
        });
    }

    fn dot(&self, ui: &mut Ui, ink: State, actions: &mut Actions) {
        let (rect, response) = ui.allocate_exact_size(vec2(22.0, ui.spacing().interact_size.y), Sense::CLICK);
        if self.inks.appearance().is_some() {
            self.paint_swatch(ui, Rect::from_center_size(rect.center(), Vec2::splat(SQUARE)), ink, &response);
            return self.handle_swatch(response, ink, actions);
        }
        ui.painter().circle_filled(rect.center(), 6.5, theme::of_state(ui.ctx(), &self.inks, ink));
        if let Some(ring) = self.ring(ui, ink, &response) {
            ui.painter().circle_stroke(rect.center(), 9.0, ring);
        }
        self.handle_swatch(response, ink, actions);
    }

    fn table(&self, ui: &mut Ui, actions: &mut Actions) {
        let count = self.inks.family().states().len();
        let size = vec2(count.min(COLUMNS) as f32, count.div_ceil(COLUMNS) as f32) * SQUARE;
        let (table, _) = ui.allocate_exact_size(size, Sense::hover());
        for (at, ink) in self.inks.family().states().enumerate() {
            let corner = table.min + vec2((at % COLUMNS) as f32, (at / COLUMNS) as f32) * SQUARE;
            let rect = Rect::from_min_size(corner, Vec2::splat(SQUARE));
            let response = ui.interact(rect, ui.id().with(ink), Sense::CLICK);
            self.paint_swatch(ui, rect.shrink(1.5), ink, &response);
            self.handle_swatch(response, ink, actions);
        }
    }

    /// Each state with its number and name.
    fn list(&self, ui: &mut Ui, actions: &mut Actions) {
        let count = self.inks.family().states().len();
        let columns = if count > LINES { 2 } else { 1 };
        let rows = count.div_ceil(columns);
        ui.set_min_width(columns as f32 * LINE.x);
        ui.set_min_height(rows.min(LINES) as f32 * LINE.y);
        ScrollArea::vertical().max_height(LINES as f32 * LINE.y).show(ui, |ui| {
            let (list, _) = ui.allocate_exact_size(vec2(columns as f32, rows as f32) * LINE, Sense::hover());
            for (at, ink) in self.inks.family().states().enumerate() {
                let corner = list.min + vec2((at / rows) as f32, (at % rows) as f32) * LINE;
                self.line(ui, Rect::from_min_size(corner, LINE), ink, actions);
            }
        });
    }

    fn line(&self, ui: &Ui, line: Rect, ink: State, actions: &mut Actions) {
        let (palette, painter) = (theme::palette(ui.ctx()), ui.painter_at(line));
        let response = ui.interact(line, ui.id().with(ink), Sense::CLICK);
        if response.hovered() {
            painter.rect_filled(line, theme::RADIUS, palette.control);
        }
        let at = |x: f32| line.left_center() + vec2(x, 0.0);
        let font = FontId::proportional(12.0);
        self.paint_swatch(ui, Rect::from_center_size(at(13.0), Vec2::splat(SQUARE)), ink, &response);
        painter.text(at(46.0), Align2::RIGHT_CENTER, ink.number(), font.clone(), palette.text_muted);
        painter.text(at(53.0), Align2::LEFT_CENTER, self.inks.name_of(ink), font, palette.text);
        self.handle_swatch(response, ink, actions);
    }

    /// A square in the state's colour, or its icon on the board's colour.
    fn paint_swatch(&self, ui: &Ui, rect: Rect, ink: State, response: &Response) {
        let palette = theme::palette(ui.ctx());
        let ring = self.ring(ui, ink, response).unwrap_or(Stroke::new(1.0_f32, palette.border));
        let Some(icon) = self.icons.textures.get(usize::from(ink.number()) - 1) else {
            ui.painter().rect(rect, 2, theme::of_state(ui.ctx(), &self.inks, ink), ring, StrokeKind::Outside);
            return;
        };
        let own_board = theme::cells(ui.ctx(), &self.inks).background();
        let board = own_board.map_or(palette.board, theme::rgb);
        ui.painter().rect(rect, 2, board, ring, StrokeKind::Outside);
        egui::Image::new((icon.id(), rect.size())).paint_at(ui, rect.shrink(1.0));
    }

    fn ring(&self, ui: &Ui, ink: State, response: &Response) -> Option<Stroke> {
        let palette = theme::palette(ui.ctx());
        let color = if ink == self.ink { palette.accent } else { palette.text_muted };
        (ink == self.ink || response.hovered()).then(|| Stroke::new(1.5_f32, color))
    }

    fn handle_swatch(&self, response: Response, ink: State, actions: &mut Actions) {
        let action = Action::Edit(EditAction::Ink(ink));
        actions.on_click(&response, action);
        commands::explain_as(
            response,
            &format!("State {}: {}", ink.number(), self.inks.name_of(ink)),
            action,
        );
    }
}
