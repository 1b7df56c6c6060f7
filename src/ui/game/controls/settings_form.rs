//! The form of the options that everyone in a game shares, to edit or only to read.

use egui::{ComboBox, Ui};

use super::options::{self, NumberFormat};
use super::rows::Rows;
use crate::ui::form;
use crate::ui::rule_form::{self, RuleForm};
use crate::ui::widgets::{self, Button};
use engine::life::{Grid, Size};
use game::{Mode, OtherCells, Rules, Settings, presets};
use session::names::{RULES, sentence};

/// The frontier has its own endings, so all that the rules decide there is harvesting.
const HARVESTING: [(Rules, &str, &str); 2] = [
    (Rules::Extermination, "Off", "Seeds never come back."),
    (Rules::Survival, "On", "Stand on a cell of yours to take it up as a seed."),
];

const OTHER_CELLS: [(OtherCells, &str, &str); 3] = [
    (OtherCells::Passive, "Passive", "Generators walk over any cell."),
    (OtherCells::Solid, "Solid", "A generator cannot step onto a cell that is not its own colour."),
    (OtherCells::Deadly, "Deadly", "Solid, and you are out if another colour is alive on your square."),
];

#[derive(Clone, Copy, PartialEq)]
enum ArenaShape {
    Torus,
    Walled,
    Plane,
}

const SHAPES: [(ArenaShape, &str, &str); 3] = [
    (ArenaShape::Torus, "Torus", "What leaves by one edge comes in by the opposite one."),
    (ArenaShape::Walled, "Walled", "Cells outside are dead, and generators cannot leave."),
    (ArenaShape::Plane, "Plane", "No edge. Cells and generators leave the field and return freely."),
];

/// A number field holds an `f64`, which is exact up to this many generations.
const MAX_GENERATIONS: u64 = 1_000_000_000_000_000;

pub(in crate::ui) struct SettingsForm {
    mode: Mode,
    sandbox: bool,
    rule_editor: Option<RuleForm>,
}

impl SettingsForm {
    /// A form that offers only what the mode can be played with.
    pub(in crate::ui) fn new(mode: Mode) -> Self {
        Self { mode, sandbox: false, rule_editor: None }
    }

    /// The form of a hotseat game that is always a sandbox, without the options for its ending.
    pub(in crate::ui) fn sandbox() -> Self {
        Self { sandbox: true, ..Self::new(Mode::Hotseat) }
    }

    /// Shows the options as wide as the `ui`, which needs 460 points. Unless the form is `editable`, it
    /// shows values in place of controls and leaves the settings alone.
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui, settings: &mut Settings, editable: bool) {
        let rows = &mut Rows { ui, editable };
        self.preset(rows, settings);
        // The frontier has one arena, one rule and no noise.
        if self.mode != Mode::Frontier {
            widgets::section(rows.ui, "The board");
            self.board(rows, settings);
        }
        widgets::section(rows.ui, "The contest");
        self.contest(rows, settings);
        widgets::section(rows.ui, "Time");
        self.time(rows, settings);
        if !editable {
            self.rule_editor = None;
        }
        self.edit_rule(ui.ctx(), settings);
    }

    fn preset(&self, rows: &mut Rows<'_>, settings: &mut Settings) {
        let mut presets = presets::of(self.mode);
        if self.sandbox {
            presets
                .retain(|(_, preset)| preset.rules == Rules::Survival && preset.generation_limit >= 10_000);
            presets.iter_mut().for_each(|(_, preset)| preset.rules = Rules::Sandbox);
        }
        let current = presets.iter().find(|(_, preset)| preset == settings).map(|(preset, _)| preset);
        let (name, meaning) =
            current.map_or(("Custom", "A preset sets all of the options below."), |it| (it.name, it.meaning));
        rows.row("Preset", meaning, name, |ui| {
            let list = ComboBox::from_id_salt("preset").width(180.0).height(400.0).selected_text(name);
            list.show_ui(ui, |ui| {
                for (preset, chosen) in &presets {
                    let line = ui.selectable_label(preset.name == name, preset.name);
                    if line.on_hover_text(preset.meaning).clicked() {
                        *settings = chosen.clone();
                    }
                }
            });
        });
    }

    fn board(&mut self, rows: &mut Rows<'_>, settings: &mut Settings) {
        arena(rows, settings, if self.mode == Mode::Conquest { &SHAPES[..2] } else { &SHAPES });
        // Every game has colours, so they are no part of what is chosen.
        let plain = settings.rule.clone().with_grid(Grid::Plane).with_colors(false);
        let name = rule_form::describe(&plain);
        rows.row("Rule", "When cells are born, and when they live on.", &name, |ui| {
            let short = if name.len() > 24 {
                format!("{}…", name.chars().take(22).collect::<String>())
            } else {
                name.clone()
            };
            if ui.add(Button::new(egui_phosphor::regular::SLIDERS).text(&short, 220.0)).clicked() {
                self.rule_editor = Some(RuleForm::new(&plain).for_game());
            }
        });
        let explanation = "A fifth of the empty field starts as colourless cells, for anyone to convert.";
        let value = if settings.noise { "On" } else { "Off" };
        rows.row("Noise", explanation, value, |ui| options::switch(ui, &mut settings.noise));
    }

    fn contest(&self, rows: &mut Rows<'_>, settings: &mut Settings) {
        if self.mode == Mode::Frontier {
            rows.choice("Harvesting", &mut settings.rules, &HARVESTING);
        } else if !self.sandbox {
            let endings = if self.mode.is_solo() { &RULES[..3] } else { &RULES };
            rows.choice("Ending", &mut settings.rules, endings);
        }
        rows.choice("Other cells", &mut settings.other_cells, &OTHER_CELLS);
        rows.number(
            ["Starting seeds", "What each player has in store at first. 0 is no end of them."],
            &mut settings.starting_seeds,
            0..=Settings::MAX_SEEDS,
            NumberFormat { zero: Some("Unlimited"), unit: "" },
        );
        if settings.rules == Rules::Extermination {
            return;
        }
        rows.number(
            ["Maximum seeds", "Harvesting fills a store no further than this."],
            &mut settings.max_seeds,
            1..=Settings::MAX_SEEDS,
            NumberFormat::default(),
        );
    }

    fn time(&self, rows: &mut Rows<'_>, settings: &mut Settings) {
        let none = NumberFormat { zero: Some("None"), unit: "" };
        if !self.sandbox {
            rows.number(
                ["Generation limit", "The game or the level ends after so many generations. 0 is no limit."],
                &mut settings.generation_limit,
                0..=MAX_GENERATIONS,
                none,
            );
        }
        let settling = match settings.rules {
            Rules::Sandbox => None,
            Rules::Proliferation => {
                Some("The generations that a third must be held for. None hatches this near the limit.")
            }
            _ => (settings.generation_limit > 0)
                .then_some("Nothing hatches in this many generations before the limit."),
        };
        if let Some(explanation) = settling {
            let range = 0..=MAX_GENERATIONS;
            rows.number(["Settling time", explanation], &mut settings.settling_time, range, none);
        }
        rows.number(
            ["Turn timeout", "Whoever has not acted by then waits. A low value makes the game real-time."],
            &mut settings.turn_timeout_ms,
            0..=Settings::MAX_TIMEOUT_MS,
            NumberFormat { unit: " ms", ..none },
        );
        if !self.mode.is_solo() && !self.sandbox {
            rows.number(
                ["Net hang", "In net play, how long a silent player is waited for."],
                &mut settings.net_hang_ms,
                Settings::NET_HANG_MS,
                NumberFormat { zero: None, unit: " ms" },
            );
        }
    }

    fn edit_rule(&mut self, context: &egui::Context, settings: &mut Settings) {
        let Some(editor) = &mut self.rule_editor else { return };
        let outcome = form::dialog(context, ["Rule", "Apply"], rule_form::WIDTH, |ui| {
            let rule = editor.show(ui)?.with_colors(true);
            // A rulestring that names a grid sets the arena too.
            let rule = if rule.grid() == Grid::Plane { rule.with_grid(settings.arena()) } else { rule };
            let mut changed = settings.clone();
            changed.rule = rule;
            changed.check().map(|()| changed).map_err(|error| sentence(&error))
        });
        if !outcome.then(|changed| *settings = changed) {
            self.rule_editor = None;
        }
    }
}

fn arena(rows: &mut Rows<'_>, settings: &mut Settings, shapes: &[(ArenaShape, &str, &str)]) {
    let (mut shape, size) = match settings.arena() {
        Grid::Torus(size) => (ArenaShape::Torus, size),
        Grid::Walled(size) => (ArenaShape::Walled, size),
        _ => (ArenaShape::Plane, settings.field),
    };
    rows.choice("Arena", &mut shape, shapes);
    let mut sides = [size.height(), size.width()];
    let explanation = "The field, where cells are scored and endings are judged, in squares.";
    rows.row("Size", explanation, &format!("{} × {}", size.width(), size.height()), |ui| {
        let range = Settings::MIN_SIDE..=Size::MAX_SIDE;
        options::number(ui, &mut sides[0], range.clone(), NumberFormat::default(), 84.0);
        form::note(ui, "×");
        options::number(ui, &mut sides[1], range, NumberFormat::default(), 84.0);
    });
    let size = Size::new(sides[1], sides[0]).unwrap_or(size);
    settings.rule = settings.rule.clone().with_grid(match shape {
        ArenaShape::Torus => Grid::Torus(size),
        ArenaShape::Walled => Grid::Walled(size),
        ArenaShape::Plane => {
            settings.field = size;
            Grid::Plane
        }
    });
}

#[cfg(test)]
mod tests {
    use egui::{CentralPanel, Context, Event, PointerButton, Pos2, RawInput, Shape};

    use super::*;
    use crate::ui::theme;

    /// Shows the form for a frame. Returns each text in it, and where it is.
    fn frame(
        context: &Context,
        settings: &mut Settings,
        editable: bool,
        events: Vec<Event>,
    ) -> Vec<(String, Pos2)> {
        let output = context.run(RawInput { events, ..RawInput::default() }, |context| {
            CentralPanel::default()
                .show(context, |ui| SettingsForm::new(Mode::Hotseat).show(ui, settings, editable));
        });
        let texts = output.shapes.into_iter().filter_map(|clipped| match clipped.shape {
            Shape::Text(text) => Some((text.galley.text().into(), text.visual_bounding_rect().center())),
            _ => None,
        });
        texts.collect()
    }

    #[test]
    fn a_click_changes_an_editable_form_and_not_one_that_is_only_read() {
        let context = Context::default();
        theme::install(&context);
        let texts = frame(&context, &mut Settings::classic(), true, Vec::new());
        let pos = texts.iter().find(|(text, _)| text == "Deadly").unwrap().1;
        let (button, modifiers) = (PointerButton::Primary, egui::Modifiers::NONE);
        for (editable, expected) in [(true, OtherCells::Deadly), (false, OtherCells::Passive)] {
            let mut settings = Settings::classic();
            let texts = frame(&context, &mut settings, editable, vec![Event::PointerMoved(pos)]);
            let is_shown = |value: &str| texts.iter().any(|(text, _)| text == value);
            assert!(["Classic", "Passive", "10,000"].into_iter().all(is_shown));
            for pressed in [true, false] {
                let click = Event::PointerButton { pos, button, pressed, modifiers };
                frame(&context, &mut settings, editable, vec![click]);
            }
            let mut classic = Settings::classic();
            classic.other_cells = expected;
            assert_eq!(settings, classic);
        }
    }
}
