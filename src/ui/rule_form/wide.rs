//! The controls of a wide rule, beside a picture of its neighbourhood.

use egui::{Align2, ComboBox, DragValue, FontId, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use crate::ui::{form, numbers, theme, widgets};
use engine::life::{Lattice, Sums, WideParts, WideShape};
use explore::cell_shapes;

/// The side of the picture.
const PICTURE: f32 = 172.0;
/// Past this reach, the picture shows a sample of the cells.
const MAX_DRAWN_REACH: i32 = 28;
/// Up to this range, a click on the picture adds or removes a neighbour.
const MAX_CLICKED_RANGE: u32 = 10;

/// The births and the survivals, as typed.
#[derive(Default)]
pub(super) struct WideForm {
    lists: [String; 2],
    /// The neighbourhood that was last added up, and its total weight.
    total: Option<(WideParts, i64)>,
}

impl WideForm {
    /// Returns what is wrong with the lists, if anything is.
    pub(super) fn show(&mut self, ui: &mut Ui, parts: &mut WideParts) -> Result<(), String> {
        if widgets::is_narrow(ui.ctx()) {
            let fields = self.fields(ui, parts);
            picture(ui, parts);
            return fields;
        }
        let row = ui.horizontal_top(|ui| {
            let fields = ui.allocate_ui_with_layout(
                vec2(ui.available_width() - PICTURE - 12.0, PICTURE),
                egui::Layout::top_down(egui::Align::Min),
                |ui| self.fields(ui, parts),
            );
            picture(ui, parts);
            fields.inner
        });
        row.inner
    }

    fn fields(&mut self, ui: &mut Ui, parts: &mut WideParts) -> Result<(), String> {
        form::row(ui, "Shape", |ui| shapes(ui, parts));
        form::row(ui, "Range", |ui| {
            let is_named = name_of(&parts.shape).is_some();
            let range = DragValue::new(&mut parts.range).range(1..=parts.shape.max_range()).speed(0.1);
            ui.add_enabled(is_named, range).on_hover_text("Drag, or click and type.");
            let mut counts_middle = parts.weight(0, 0) != 0;
            let checkbox = |ui: &mut Ui| form::checkbox(ui, &mut counts_middle, "Counts itself");
            if ui.add_enabled_ui(!parts.shape.has_weights(), checkbox).inner.changed() {
                parts.counts_middle = Some(counts_middle);
            }
        });
        let mut outcome = Ok(());
        for ((name, text), sums) in ["Birth", "Survival"]
            .into_iter()
            .zip(&mut self.lists)
            .zip([&mut parts.birth, &mut parts.survival])
        {
            let field = form::row(ui, name, |ui| form::field(ui, text, ui.available_width()));
            match text.parse::<Sums>() {
                Ok(typed) if field.changed() => *sums = typed,
                _ if !field.has_focus() => *text = sums.to_string(),
                Ok(_) => {}
                Err(problem) => outcome = Err(format!("{name}: {problem}")),
            }
        }
        self.total.take_if(|(counted, _)| counted != parts);
        let (_, total) = self.total.get_or_insert_with(|| {
            (parts.clone(), parts.weights().map(|weight| i64::from(weight.max(0))).sum())
        });
        form::note(ui, &format!("Counts go up to {}.", numbers::exact(&total.unsigned_abs().into())));
        outcome
    }
}

fn name_of(shape: &WideShape) -> Option<&'static str> {
    WideShape::NAMED.into_iter().find(|(named, ..)| named == shape).map(|(.., name)| name)
}

fn shapes(ui: &mut Ui, parts: &mut WideParts) {
    let other = if matches!(parts.shape, WideShape::Custom { .. }) { "Custom" } else { "Weighted" };
    let list = ComboBox::from_id_salt("wide shape").width(ui.available_width()).height(400.0);
    list.selected_text(name_of(&parts.shape).unwrap_or(other)).show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (shape, _, name) in WideShape::NAMED {
            if widgets::list_row(ui, name, shape == parts.shape).clicked() {
                parts.range = parts.range.min(shape.max_range());
                parts.shape = shape;
            }
        }
    });
}

/// Each cell is as strong as its weight.
fn picture(ui: &mut Ui, parts: &mut WideParts) {
    let palette = theme::palette(ui.ctx());
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(PICTURE), Sense::CLICK);
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, theme::RADIUS, palette.board);
    let (lattice, reach) = (parts.lattice(), parts.reach() as i32);
    let drawn = reach.min(MAX_DRAWN_REACH);
    let rows = drawn * parts.range as i32 / reach;
    let cells: Vec<[i32; 2]> = (-rows..=rows).flat_map(|y| (-drawn..=drawn).map(move |x| [x, y])).collect();
    let weight_at = |cell: [i32; 2]| parts.weight(cell[0] * reach / drawn, cell[1] * reach / drawn);
    let on_screen = |place: [f64; 2]| Vec2::from(cell_shapes::to_screen(lattice, place).map(|at| at as f32));
    let extent = on_screen([f64::from(drawn) + 1.0, 0.0]).x.max(on_screen([0.0, f64::from(rows) + 0.5]).y);
    let cell_size = (PICTURE / 2.0 - 3.0) / extent;
    let position = |place: [f64; 2]| -> Pos2 { rect.center() + on_screen(place) * cell_size };
    let heaviest = cells.iter().map(|&cell| weight_at(cell).abs()).max().unwrap_or(1).max(1);
    let gap = Stroke::new(if cell_size >= 5.0 { 1.0_f32 } else { 0.0 }, palette.board);
    for &cell in &cells {
        let weight = weight_at(cell);
        let hue = if weight < 0 { palette.error } else { palette.accent };
        let fill = match weight {
            _ if cell == [0, 0] => palette.text,
            0 => palette.control.gamma_multiply(0.6),
            _ => palette.control.lerp_to_gamma(hue, 0.25 + 0.75 * weight.abs() as f32 / heaviest as f32),
        };
        let middle = cell.map(f64::from);
        let corners = cell_shapes::corners(lattice, (cell[0] + cell[1]) % 2 != 0).into_iter();
        let corners = corners.map(|[x, y]| position([middle[0] + x - 0.5, middle[1] + y - 0.5]));
        painter.add(Shape::convex_polygon(corners.collect(), fill, gap));
        if weight != 0 && (heaviest > 1 || weight < 0) && cell_size >= 16.0 {
            painter.text(
                position(middle),
                Align2::CENTER_CENTER,
                weight,
                FontId::proportional(10.5),
                palette.on_accent,
            );
        }
    }
    if response.clicked()
        && let Some(pointer) = response.interact_pointer_pos()
    {
        toggle(parts, offset_at(rect, pointer, cell_size, lattice));
    }
}

fn offset_at(picture: Rect, pointer: Pos2, cell_size: f32, lattice: Lattice) -> [i32; 2] {
    let offset = (pointer - picture.center()) / cell_size;
    cell_shapes::to_board(lattice, [offset.x.into(), offset.y.into()]).map(|at| at.round() as i32)
}

/// Whether clicks on the picture change the neighbourhood.
pub(super) fn takes_clicks(parts: &WideParts) -> bool {
    parts.range <= MAX_CLICKED_RANGE && parts.reach() == parts.range && !parts.shape.has_weights()
}

/// Adds or removes a neighbour, which makes the shape a custom one.
fn toggle(parts: &mut WideParts, [x, y]: [i32; 2]) {
    let range = parts.range as i32;
    if !takes_clicks(parts) || x.abs().max(y.abs()) > range {
        return;
    }
    let mut cells: Vec<bool> = parts.weights().map(|weight| weight != 0).collect();
    let middle = cells.len() / 2;
    cells[((y + range) * (2 * range + 1) + x + range) as usize] ^= true;
    cells[middle] = false;
    parts.shape = WideShape::Custom { cells, lattice: parts.lattice() };
}

#[test]
fn a_click_adds_one_neighbour() {
    let rule: engine::life::Rule = "R1,C2,S2,B2,NN".parse().unwrap();
    let mut parts = rule.wide().unwrap().parts().clone();
    toggle(&mut parts, [1, -1]);
    assert_eq!(parts.weights().collect::<Vec<_>>(), [0, 1, 1, 1, 0, 1, 0, 1, 0]);
}
