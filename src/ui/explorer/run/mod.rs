//! Running, rewinding, and choosing the rule and the board.

pub(super) mod controls;
mod go_to;
mod grid;
mod random;
mod rule;
mod timeline;

use super::action::{Action, RunAction};
use egui::Context;

use super::ExplorerState;
use super::keymap::Actions;
use crate::ui::form;
use engine::life::Generations;
use explore::{Speed, Status};

enum Dialog {
    GoTo(go_to::GoTo),
    Random(random::FillDialog),
    Rule(Box<rule::RuleEditor>),
    Grid(grid::GridChooser),
}

#[derive(Default)]
pub(super) struct RunControls {
    dialog: Option<Dialog>,
    /// The last random fill.
    fill: random::RandomFill,
    pub(super) timeline: timeline::Timeline,
}

impl RunControls {
    pub(super) fn perform(&mut self, action: RunAction, state: &mut ExplorerState) {
        let (runner, status) = (&state.runner, &state.status);
        let change_speed = |speed: Option<Speed>| {
            if let Some(speed) = speed {
                runner.set_speed(speed);
            }
        };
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
                self.fill.reseed();
                self.fill.apply(state);
            }
            RunAction::GoTo => self.dialog = Some(Dialog::GoTo(go_to::GoTo::default())),
            RunAction::ChooseRandom => self.dialog = Some(Dialog::Random(random::FillDialog::new(self.fill))),
            RunAction::ChooseRule => self.dialog = Some(Dialog::Rule(Box::new(rule::RuleEditor::new(state)))),
            RunAction::ChooseGrid => {
                self.dialog = Some(Dialog::Grid(grid::GridChooser::new(status.snapshot.rule().grid())));
            }
        }
    }

    pub(super) fn windows(&mut self, context: &Context, state: &mut ExplorerState) {
        let stays_open = match &mut self.dialog {
            None => return,
            Some(Dialog::GoTo(dialog)) => dialog.show(context, state),
            Some(Dialog::Random(dialog)) => dialog.show(context, state, &mut self.fill),
            Some(Dialog::Rule(dialog)) => dialog.show(context, state),
            Some(Dialog::Grid(dialog)) => dialog.show(context, state),
        };
        if !stays_open {
            self.dialog = None;
        }
    }
}

/// Whether the run button would now pause.
fn is_moving(status: &Status) -> bool {
    status.running || status.slow_step().is_some()
}
