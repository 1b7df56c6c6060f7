//! Running, rewinding, and choosing the rule and the board.

pub(super) mod controls;
mod go_to;
mod grid;
mod random;
mod rule;
mod timeline;

use egui::{Context, Key};

use super::Desk;
use super::actions::{Action, Actions};
use crate::ui::bindings::Chord::{self, Char, Command, CommandShift, Held, Once, Shift};
use crate::ui::bindings::{Binding, Group, bind};
use crate::ui::form;
use engine::life::Generations;
use explore::{Speed, Status};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum RunAction {
    RunOrPause,
    Step,
    NextGeneration,
    Reverse,
    StepBack,
    PreviousGeneration,
    Faster,
    Slower,
    NormalSpeed,
    Accelerate,
    GoTo,
    Reset,
    Undo,
    Redo,
    Clear,
    Random,
    ChooseRandom,
    ChooseRule,
    ChooseGrid,
}

const fn key(action: RunAction, label: &'static str, chords: &'static [Chord]) -> Binding<Action> {
    bind(Action::Run(action), label, chords)
}

pub(super) const KEYS: Group<Action> = Group {
    title: "Run",
    bindings: &[
        key(RunAction::RunOrPause, "Run or pause", &[Once(Key::Space), Once(Key::Enter)]),
        key(RunAction::Step, "Take one step", &[Char('s'), Held(Key::Tab)]),
        key(RunAction::NextGeneration, "Next generation", &[Char('n')]),
        key(RunAction::Reverse, "Run in reverse", &[Shift(Key::B)]),
        key(RunAction::StepBack, "Take one step back", &[Char('b'), Shift(Key::Tab)]),
        key(RunAction::PreviousGeneration, "Previous generation", &[Shift(Key::N)]),
        key(RunAction::Faster, "Faster", &[Char('+'), Char('=')]),
        key(RunAction::Slower, "Slower", &[Char('-')]),
        key(RunAction::NormalSpeed, "Normal speed", &[Char('0')]),
        key(RunAction::Accelerate, "Keep doubling the speed", &[Shift(Key::S)]),
        key(RunAction::GoTo, "Go to a generation", &[Char('g')]),
        key(RunAction::Reset, "Back to the start", &[Command(Key::R)]),
    ],
    gestures: &[],
};

pub(super) const WORLD_KEYS: Group<Action> = Group {
    title: "Board",
    bindings: &[
        key(RunAction::Undo, "Undo", &[Command(Key::Z)]),
        key(RunAction::Redo, "Redo", &[Command(Key::Y), CommandShift(Key::Z)]),
        key(RunAction::Clear, "Clear the board", &[Char('c')]),
        key(RunAction::Random, "Fill at random", &[Char('r')]),
        key(RunAction::ChooseRandom, "Set up the random fill", &[Shift(Key::R)]),
        key(RunAction::ChooseRule, "Change the rule", &[Char('u')]),
        key(RunAction::ChooseGrid, "Plane, walls or torus", &[Shift(Key::U)]),
    ],
    gestures: &[],
};

enum Dialog {
    GoTo(go_to::GoTo),
    Random(random::Options),
    Rule(Box<rule::RuleEditor>),
    Grid(grid::GridChooser),
}

pub(super) struct Run {
    dialog: Option<Dialog>,
    /// The last random fill.
    recipe: random::Recipe,
    bar: timeline::Bar,
}

impl Run {
    pub(super) fn new() -> Self {
        Self { dialog: None, recipe: random::Recipe::new(), bar: timeline::Bar::default() }
    }

    pub(super) fn perform(&mut self, action: RunAction, desk: &mut Desk) {
        let (runner, status) = (&desk.runner, &desk.status);
        let change_speed = |speed: Option<Speed>| speed.into_iter().for_each(|speed| runner.set_speed(speed));
        match action {
            RunAction::RunOrPause if is_moving(status) => runner.pause(),
            RunAction::RunOrPause => runner.run(),
            RunAction::Step => runner.advance(status.speed.step()),
            RunAction::NextGeneration => runner.advance(1.into()),
            RunAction::Reverse if status.running && status.reversed => runner.pause(),
            RunAction::Reverse => runner.run_in_reverse(),
            RunAction::StepBack => runner.rewind(status.speed.step()),
            RunAction::PreviousGeneration => runner.rewind(1.into()),
            RunAction::Faster => change_speed(status.speed.faster()),
            RunAction::Slower => change_speed(status.speed.slower()),
            RunAction::NormalSpeed => runner.set_speed(Speed::default()),
            RunAction::Accelerate if status.accelerating_from.is_some() => runner.set_speed(status.speed),
            RunAction::Accelerate => {
                runner.accelerate();
                runner.run();
            }
            RunAction::Reset => runner.reset(),
            RunAction::Undo => runner.undo(),
            RunAction::Redo => runner.redo(),
            RunAction::Clear => {
                runner.pause();
                runner.edit("clear", |universe| {
                    universe.set_generation(Generations::ZERO);
                    universe.set_pattern(universe.pattern().store().empty())
                });
            }
            RunAction::Random => {
                self.recipe.reseed();
                self.recipe.pour(desk);
            }
            RunAction::GoTo => self.dialog = Some(Dialog::GoTo(go_to::GoTo::default())),
            RunAction::ChooseRandom => self.dialog = Some(Dialog::Random(random::Options::new(self.recipe))),
            RunAction::ChooseRule => {
                self.dialog = Some(Dialog::Rule(Box::new(rule::RuleEditor::new(&status.snapshot))))
            }
            RunAction::ChooseGrid => {
                self.dialog = Some(Dialog::Grid(grid::GridChooser::new(status.snapshot.rule().grid())));
            }
        }
    }

    pub(super) fn timeline(&mut self, context: &Context, desk: &mut Desk, actions: &mut Actions) {
        self.bar.show(context, desk, actions);
    }

    pub(super) fn windows(&mut self, context: &Context, desk: &mut Desk) {
        self.dialog.take_if(|dialog| !match dialog {
            Dialog::GoTo(dialog) => dialog.show(context, desk),
            Dialog::Random(dialog) => dialog.show(context, desk, &mut self.recipe),
            Dialog::Rule(dialog) => dialog.show(context, desk),
            Dialog::Grid(dialog) => dialog.show(context, desk),
        });
    }
}

/// Whether the run button would now pause.
fn is_moving(status: &Status) -> bool {
    status.running || status.slow_step().is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_lists_every_key() {
        let manual = include_str!("../../../../docs/running.md");
        for chord in KEYS.bindings.iter().chain(WORLD_KEYS.bindings).flat_map(|binding| binding.chords) {
            let name = chord.to_string().replace("Cmd", "Ctrl");
            assert!(manual.contains(&format!("`{name}`")), "{name} is not in the manual");
        }
    }
}
