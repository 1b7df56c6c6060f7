//! The dialog that changes the board's rule.

use egui::{Context, Ui};

use super::{ExplorerState, form};
pub(super) use crate::ui::rule_form::describe;
use crate::ui::rule_form::{RuleForm, WIDTH};
use engine::Error;
use engine::life::Rule;
use explore::edit;

/// The rule, or why the engine would refuse it.
pub(super) fn runnable(rule: Rule) -> Result<Rule, String> {
    if rule.births_in_empty_space() && rule.grid().size().is_none() {
        return Err(Error::UnboundedB0 { rule }.to_string());
    }
    Ok(rule)
}

/// Says what a change to a rule would take from the board.
pub(super) fn warn_of_losses(ui: &mut Ui, new: &Rule, state: &ExplorerState) {
    let cells = state.statistics.latest().and_then(|statistics| statistics.bounds.as_ref());
    if cells.is_some_and(|cells| edit::overhangs(cells, new.grid())) {
        form::note(ui, "Cells outside the board will be removed.");
    }
    let (from, to) = (state.family(), new.family());
    let tally = state.statistics.latest().and_then(|statistics| statistics.tally.as_ref());
    let in_use = tally.is_some_and(|tally| tally.counts()[1..].iter().any(|count| !count.is_zero()));
    let is_converted = from.states().any(|state| from.convert(state, to) != state);
    if in_use && is_converted {
        let loss = match from {
            _ if from.all_live() => "Cells will lose their colours.",
            _ if from.keeps_notes() && to.keeps_notes() => {
                "Cells will take the nearest states of the new rule."
            }
            _ => "Only the live cells will stay.",
        };
        form::note(ui, loss);
    } else if in_use && to.last() < from.last() {
        form::note(ui, &format!("Cells in higher states will go to state {}.", to.last().number()));
    }
}

pub(super) struct RuleEditor {
    rule: RuleForm,
    seed: String,
}

impl RuleEditor {
    pub(super) fn new(state: &ExplorerState) -> Self {
        let rule = RuleForm::new(state.rule()).finding_rules_with(state.read_options());
        Self { rule, seed: state.status.snapshot.seed().to_string() }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, context: &Context, state: &ExplorerState) -> bool {
        let outcome = form::dialog(context, ["Rule", "Apply"], WIDTH, |ui| {
            let rule = self.rule.show(ui);
            let seed = ui.add_enabled_ui(self.rule.is_fuzzy(), |ui| form::seed(ui, &mut self.seed)).inner;
            let rule = runnable(rule?)?;
            warn_of_losses(ui, &rule, state);
            Ok((if rule.is_fuzzy() { seed? } else { state.status.snapshot.seed() }, rule))
        });
        outcome.then(|(seed, rule)| {
            state.runner.edit("rule change", move |universe| {
                universe.set_seed(seed);
                universe.set_rule(rule)
            });
        })
    }
}
