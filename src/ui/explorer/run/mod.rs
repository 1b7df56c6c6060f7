//! Running, rewinding, and choosing the rule and the board.

pub(super) mod controls;
mod go_to;
mod grid;
mod random;
mod rule;
mod timeline;

use super::action::RunAction;
use egui::Context;

use super::ExplorerState;
use super::action::Action;
use super::keymap::Actions;
use crate::ui::form;
use engine::life::Generations;
use explore::{Speed, Status};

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

    pub(super) fn perform(&mut self, action: RunAction, state: &mut ExplorerState) {
        let (runner, status) = (&state.runner, &state.status);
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
                self.recipe.pour(state);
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

    pub(super) fn timeline(&mut self, context: &Context, state: &mut ExplorerState, actions: &mut Actions) {
        self.bar.show(context, state, actions);
    }

    pub(super) fn windows(&mut self, context: &Context, state: &mut ExplorerState) {
        self.dialog.take_if(|dialog| !match dialog {
            Dialog::GoTo(dialog) => dialog.show(context, state),
            Dialog::Random(dialog) => dialog.show(context, state, &mut self.recipe),
            Dialog::Rule(dialog) => dialog.show(context, state),
            Dialog::Grid(dialog) => dialog.show(context, state),
        });
    }
}

/// Whether the run button would now pause.
fn is_moving(status: &Status) -> bool {
    status.running || status.slow_step().is_some()
}
