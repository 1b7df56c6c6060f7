//! The rule editor: a name, a rulestring and 18 chances, each of which follows the others.

use egui::{Align2, ComboBox, FontId, Rect, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;

use super::form;
use super::theme::{self, RADIUS};
use crate::life::{Chance, Grid, Rule};

/// The room that it needs.
pub(super) const WIDTH: f32 = 460.0;
const SLIDER_HEIGHT: f32 = 100.0;

fn name_of(rule: &Rule) -> Option<&'static str> {
    let plain = rule.clone().with_grid(Grid::Plane);
    Rule::named().find(|(_, named)| *named == plain).map(|(name, _)| name)
}

/// A rule's name or else its rulestring, without the grid.
pub(super) fn describe(rule: &Rule) -> String {
    name_of(rule).map_or_else(|| rule.clone().with_grid(Grid::Plane).to_string(), String::from)
}

pub(super) struct RuleForm {
    /// The last rule that made sense.
    rule: Rule,
    text: String,
    offers_colors: bool,
}

impl RuleForm {
    pub(super) fn new(rule: &Rule) -> Self {
        Self { rule: rule.clone(), text: rule.to_string(), offers_colors: true }
    }

    /// For where colours are no choice.
    pub(super) fn without_color_switch(self) -> Self {
        Self { offers_colors: false, ..self }
    }

    pub(super) fn is_fuzzy(&self) -> bool {
        self.rule.is_fuzzy()
    }

    /// Returns the rule, or what is wrong with the rulestring.
    pub(super) fn show(&mut self, ui: &mut Ui) -> Result<Rule, String> {
        form::row(ui, "Rulestring", |ui| form::first_field(ui, &mut self.text, ui.available_width()));
        if let Ok(typed) = self.text.parse() {
            self.rule = typed;
        }
        let chosen = choose(ui, self.rule.clone(), self.offers_colors);
        if chosen != self.rule {
            (self.text, self.rule) = (chosen.to_string(), chosen);
            ui.ctx().request_repaint();
        }
        self.text.parse::<Rule>().map_err(|error| error.to_string())
    }
}

/// The controls besides the rulestring. They keep the grid.
fn choose(ui: &mut Ui, mut rule: Rule, offers_colors: bool) -> Rule {
    let mut colors = rule.has_colors();
    form::row(ui, "Name", |ui| {
        let current = name_of(&rule);
        let names = ComboBox::from_id_salt("rule name").width(220.0).height(300.0);
        names.selected_text(current.unwrap_or("Unnamed")).show_ui(ui, |ui| {
            for (name, named) in Rule::named() {
                if ui.selectable_label(current == Some(name), name).clicked() {
                    (colors, rule) = (named.has_colors(), named.with_grid(rule.grid()));
                }
            }
        });
        if offers_colors {
            let symbol = if colors { icon::CHECK_SQUARE } else { icon::SQUARE };
            colors ^= form::choice(ui, symbol, "Colours", ui.available_width(), colors);
        }
    });
    let (mut birth, mut survival) = (rule.birth(), rule.survival());
    ui.add_space(4.0);
    ui.columns(2, |columns| {
        sliders(&mut columns[0], "Birth", &mut birth);
        sliders(&mut columns[1], "Survival", &mut survival);
    });
    form::note(
        ui,
        "By number of live neighbours. Click to switch a count on or off; drag it to a chance in between for a fuzzy rule.",
    );
    Rule::new(birth, survival).with_colors(colors).with_grid(rule.grid())
}

fn sliders(ui: &mut Ui, title: &str, chances: &mut [Chance; 9]) {
    ui.label(title);
    let width = (ui.available_width() - 8.0) / 9.0;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (neighbors, chance) in chances.iter_mut().enumerate() {
            slider(ui, neighbors, chance, width);
        }
    });
}

/// A bar that is filled as high as its chance, over its number of neighbours. It has a point of height
/// for each percent, so that every chance can be reached.
fn slider(ui: &mut Ui, neighbors: usize, chance: &mut Chance, width: f32) {
    let palette = theme::palette(ui.ctx());
    let (rect, response) =
        ui.allocate_exact_size(vec2(width, SLIDER_HEIGHT + 20.0), Sense::CLICK | Sense::DRAG);
    let bar = Rect::from_min_size(rect.min, vec2(width - 3.0, SLIDER_HEIGHT));
    if response.clicked() {
        *chance = if *chance == Chance::NEVER { Chance::ALWAYS } else { Chance::NEVER };
    } else if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        let percent = ((bar.bottom() - pointer.y) / SLIDER_HEIGHT * 100.0).round();
        *chance = Chance::new(percent as u8).unwrap_or(Chance::ALWAYS);
    }
    let painter = ui.painter();
    painter.rect_filled(
        bar,
        RADIUS,
        if response.hovered() { palette.control_hovered } else { palette.control },
    );
    let level = bar.bottom() - SLIDER_HEIGHT * f32::from(chance.percent()) / 100.0;
    painter.with_clip_rect(bar.with_min_y(level)).rect_filled(bar, RADIUS, palette.accent);
    if chance.is_fuzzy() {
        let (anchor, offset, ink) = match chance.percent() {
            ..50 => (Align2::CENTER_BOTTOM, -2.0, palette.text),
            _ => (Align2::CENTER_TOP, 2.0, palette.on_accent),
        };
        painter.text(
            pos2(bar.center().x, level + offset),
            anchor,
            chance.percent(),
            FontId::proportional(11.5),
            ink,
        );
    }
    let ink = if *chance == Chance::NEVER { palette.text_muted } else { palette.text };
    painter.text(
        pos2(bar.center().x, rect.bottom()),
        Align2::CENTER_BOTTOM,
        neighbors,
        FontId::proportional(13.0),
        ink,
    );
}
