//! The rule editor: a name, a rulestring and 18 chances, each of which follows the others.

use egui::{Align2, ComboBox, Context, FontId, Rect, Sense, Ui, pos2, vec2};
use egui_phosphor::regular as icon;

use super::{Desk, form};
use crate::engine::{Error, Snapshot};
use crate::life::{Chance, Grid, Rule};
use crate::ui::theme::{self, RADIUS};

const WIDTH: f32 = 460.0;
const SLIDER_HEIGHT: f32 = 100.0;

fn name_of(rule: &Rule) -> Option<&'static str> {
    let plain = rule.clone().with_grid(Grid::Plane);
    Rule::named().find(|(_, named)| *named == plain).map(|(name, _)| name)
}

/// A rule's name or else its rulestring, without the grid.
pub(super) fn describe(rule: &Rule) -> String {
    name_of(rule).map_or_else(|| rule.clone().with_grid(Grid::Plane).to_string(), String::from)
}

/// The rule, or why the engine would refuse it.
pub(super) fn runnable(rule: Rule) -> Result<Rule, String> {
    if rule.fills_the_void() && rule.grid() == Grid::Plane {
        return Err(Error::UnboundedB0 { rule }.to_string());
    }
    Ok(rule)
}

/// Says what a change to a rule would take from the board.
pub(super) fn warn_of_losses(ui: &mut Ui, new: &Rule, desk: &Desk) {
    let cells = desk.surveyor.latest().and_then(|statistics| statistics.bounds.as_ref());
    if let Some((grid, cells)) = new.grid().bounds().zip(cells)
        && !(grid.contains(&cells.corner) && cells.end().x <= grid.end().x && cells.end().y <= grid.end().y)
    {
        form::note(ui, "Cells outside the board will be removed.");
    }
    if desk.status.snapshot.rule().has_colors() && !new.has_colors() {
        form::note(ui, "Cells will lose their colours.");
    }
}

pub(super) struct RuleEditor {
    /// The last rule that made sense.
    rule: Rule,
    text: String,
    seed: String,
}

impl RuleEditor {
    pub(super) fn new(board: &Snapshot) -> Self {
        Self { rule: board.rule().clone(), text: board.rule().to_string(), seed: board.seed().to_string() }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, context: &Context, desk: &Desk) -> bool {
        let outcome = form::dialog(context, ["Rule", "Apply"], WIDTH, |ui| {
            form::row(ui, "Rulestring", |ui| form::first_field(ui, &mut self.text, ui.available_width()));
            if let Ok(typed) = self.text.parse() {
                self.rule = typed;
            }
            let chosen = choose(ui, self.rule.clone());
            if chosen != self.rule {
                (self.text, self.rule) = (chosen.to_string(), chosen);
                context.request_repaint();
            }
            let seed = ui.add_enabled_ui(self.rule.is_fuzzy(), |ui| form::seed(ui, &mut self.seed)).inner;
            let rule = runnable(self.text.parse::<Rule>().map_err(|error| error.to_string())?)?;
            warn_of_losses(ui, &rule, desk);
            Ok((if rule.is_fuzzy() { seed? } else { desk.status.snapshot.seed() }, rule))
        });
        outcome.then(|(seed, rule)| {
            desk.runner.edit("rule change", move |universe| {
                universe.set_seed(seed);
                universe.set_rule(rule)
            });
        })
    }
}

/// The controls besides the rulestring. They keep the grid.
fn choose(ui: &mut Ui, mut rule: Rule) -> Rule {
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
        let symbol = if colors { icon::CHECK_SQUARE } else { icon::SQUARE };
        colors ^= form::choice(ui, symbol, "Colours", ui.available_width(), colors);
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
