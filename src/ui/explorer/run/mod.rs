//! Running, rewinding, and choosing the rule and the board.

pub(super) mod controls;
mod go_to;
mod grid;
mod random;
mod reset;
mod rule;
mod timeline;

use super::action::{Action, RunAction};
use egui::Context;

use super::ExplorerState;
use super::commands::Actions;
use crate::ui::form;
use engine::life::Generations;
use explore::{Speed, Status};

enum Dialog {
    GoTo(go_to::GoTo),
    Random(random::FillDialog),
    Rule(Box<rule::RuleEditor>),
    Grid(grid::GridChooser),
    /// The step as typed.
    Step(String),
    Reset,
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
            RunAction::Reset if status.has_later_edits() => {
                runner.pause();
                self.dialog = Some(Dialog::Reset);
            }
            RunAction::Reset => runner.reset(),
            RunAction::SetStep => self.dialog = Some(Dialog::Step(status.speed.typed_step())),
            RunAction::MakeGenerationZero
                if status.snapshot.rule().alternates() && status.snapshot.generation().is_odd() =>
            {
                state
                    .notices
                    .error("Under this rule odd generations are shown inverted. Go to an even one first.");
            }
            RunAction::MakeGenerationZero => {
                runner.pause();
                runner.edit("make generation 0", |universe| {
                    universe.set_generation(Generations::ZERO);
                    Ok(())
                });
                state.notices.info("This is now generation 0, and a reset comes back here");
            }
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
            Some(Dialog::Step(text)) => ask_for_step(context, text, state),
            Some(Dialog::Reset) => reset::ask(context, state),
            Some(Dialog::Rule(dialog)) => dialog.show(context, state),
            Some(Dialog::Grid(dialog)) => dialog.show(context, state),
        };
        if !stays_open {
            self.dialog = None;
        }
    }
}

/// Returns whether the dialog stays open.
fn ask_for_step(context: &Context, text: &mut String, state: &ExplorerState) -> bool {
    let parse = |text: &str| {
        let step = text.parse::<Generations>().map_err(|error| error.to_string())?;
        Speed::stepping(&step)
            .ok_or_else(|| "A step is from 1 to 2^64, or such a number doubled any number of times.".into())
    };
    let hint = "The generations in one step, such as 30, 1000 or 2^20.";
    form::prompt(context, ["Step", "Set"], text, hint, parse).then(|speed| state.runner.set_speed(speed))
}

/// Whether the run button would now pause.
fn is_moving(status: &Status) -> bool {
    status.running || status.slow_step().is_some()
}
