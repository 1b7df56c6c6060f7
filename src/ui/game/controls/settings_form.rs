//! The form of the options that everyone in a game shares, to edit or only to read.

use egui::{ComboBox, Ui};

use super::options::{self, NumberFormat};
use super::rows::Rows;
use crate::ui::form;
use crate::ui::rule_form::{self, RuleForm};
use crate::ui::widgets::{self, Button};
use engine::life::{Grid, Size};
use game::siege::LEAP;
use game::{Mode, OtherCells, Rules, Settings, presets};
use session::game_plan::GameKind;
use session::wording::{RULES, sentence};

/// The frontier has its own endings, so all that the rules decide there is harvesting.
const HARVESTING: [(Rules, &str, &str); 2] = [
    (Rules::Extermination, "Off", "Seeds never come back."),
    (Rules::Survival, "On", "Stand on a cell of yours to take it up as a seed."),
];

const ASSISTS: [(bool, &str, &str); 2] = [
    (true, "Guided", "Shots are aimed, eaters are marked, and you see what a move would bring."),
    (false, "Unaided", "You aim, guard and choose the length of each leap yourself."),
];

const TO_WIN: [(bool, &str, &str); 2] = [
    (true, "Clear it", "No enemy colour may be left."),
    (false, "Or outlast it", "As in The Hack of Life: the most cells at the generation limit win too."),
];

const RESIGNING: [(bool, &str, &str); 2] = [
    (true, "Resigns", "A bot that cannot recover surrenders."),
    (false, "Plays on", "Bots play to the generation limit."),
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
    kind: GameKind,
    rule_editor: Option<RuleForm>,
}

impl SettingsForm {
    /// A form that offers only what that kind of game can be played with.
    pub(in crate::ui) fn new(kind: GameKind) -> Self {
        Self { kind, rule_editor: None }
    }

    /// Shows the options as wide as the `ui`, which needs 460 points. Unless the form is `editable`, it
    /// shows values in place of controls and leaves the settings alone.
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui, settings: &mut Settings, editable: bool) {
        let rows = &mut Rows { ui, editable };
        match self.kind.mode() {
            Mode::Siege => siege(rows, settings),
            Mode::Campaign => {
                rows.choice("Difficulty", &mut settings.assists, &ASSISTS);
                self.timeout(rows, settings);
            }
            mode => {
                self.preset(rows, settings);
                if mode.is_course() {
                    rows.choice("Difficulty", &mut settings.assists, &ASSISTS);
                }
                if !mode.needs_life_on_the_plane() {
                    widgets::section(rows.ui, "The board");
                    self.board(rows, settings);
                }
                widgets::section(rows.ui, "The contest");
                self.contest(rows, settings);
                widgets::section(rows.ui, "Time");
                self.time(rows, settings);
                self.timeout(rows, settings);
            }
        }
        if self.kind.is_hosted() {
            rows.number(
                ["Wait for a lost connection", "After this time, the game goes on without that player."],
                &mut settings.net_hang_ms,
                Settings::NET_HANG_MS,
                NumberFormat { zero: None, unit: " ms" },
            );
        }
        if !editable {
            self.rule_editor = None;
        }
        self.edit_rule(ui.ctx(), settings);
    }

    fn preset(&self, rows: &mut Rows<'_>, settings: &mut Settings) {
        let mut presets = presets::of(self.kind.mode(), &self.kind.usual_settings());
        if self.kind == GameKind::Sandbox {
            presets.retain(|(_, preset)| preset.generation_limit >= 10_000);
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
        arena(rows, settings, if self.kind.mode() == Mode::Conquest { &SHAPES[..2] } else { &SHAPES });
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
        if self.kind.mode() == Mode::Frontier {
            rows.choice("Harvesting", &mut settings.rules, &HARVESTING);
        } else if self.kind != GameKind::Sandbox {
            let mut rules = settings.rules;
            rows.choice("Ending", &mut rules, if self.kind.mode().is_solo() { &RULES[1..4] } else { &RULES });
            *settings = settings.clone().with_rules(rules);
        }
        if self.kind.mode() == Mode::Conquest {
            rows.choice("To win", &mut settings.must_clear, &TO_WIN);
        } else if self.kind.mode() == Mode::Hotseat
            && !matches!(settings.rules, Rules::Territory | Rules::Sandbox)
        {
            rows.choice("A beaten bot", &mut settings.bots_resign, &RESIGNING);
        }
        rows.choice("Other cells", &mut settings.other_cells, &OTHER_CELLS);
        starting_seeds(rows, settings);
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
        if self.kind != GameKind::Sandbox {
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
    }

    fn timeout(&self, rows: &mut Rows<'_>, settings: &mut Settings) {
        rows.number(
            ["Turn timeout", "Whoever has not acted by then waits. A low value makes the game real-time."],
            &mut settings.turn_timeout_ms,
            0..=self.kind.mode().max_timeout_ms(),
            NumberFormat { zero: Some("None"), unit: " ms" },
        );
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

fn siege(rows: &mut Rows<'_>, settings: &mut Settings) {
    let teams = [
        (0, "None", "Each player has a heart of their own."),
        (2, "Two", "The seats are dealt into teams in turn. A team shares a heart."),
        (3, "Three", "The seats are dealt into teams in turn. A team shares a heart."),
    ];
    rows.choice("Teams", &mut settings.teams, &teams);
    let mut seconds = settings.turn_timeout_ms / 1000;
    let explanation = "When the time is up, the orders so far are built. 0 is no clock.";
    let format = NumberFormat { zero: Some("None"), unit: " s" };
    rows.number(
        ["Time for a round", explanation],
        &mut seconds,
        0..=Mode::Siege.max_timeout_ms() / 1000,
        format,
    );
    if seconds != settings.turn_timeout_ms / 1000 {
        settings.turn_timeout_ms = 1000 * seconds;
    }
    let mut rounds = settings.generation_limit / LEAP;
    let explanation = "If more than one heart is left after so many, it is a draw. 0 is no limit.";
    rows.number(
        ["Rounds", explanation],
        &mut rounds,
        0..=1000,
        NumberFormat { zero: Some("None"), unit: "" },
    );
    if rounds != settings.generation_limit / LEAP {
        settings.generation_limit = rounds * LEAP;
    }
    starting_seeds(rows, settings);
}

fn starting_seeds(rows: &mut Rows<'_>, settings: &mut Settings) {
    rows.number(
        ["Starting seeds", "What each player has in store at first. 0 is no end of them."],
        &mut settings.starting_seeds,
        0..=Settings::MAX_SEEDS,
        NumberFormat { zero: Some("Unlimited"), unit: "" },
    );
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
                .show(context, |ui| SettingsForm::new(GameKind::Hotseat).show(ui, settings, editable));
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
