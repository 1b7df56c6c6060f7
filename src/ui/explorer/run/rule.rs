//! The dialog that changes the board's rule.

use egui::{Context, Ui};

use super::{Desk, form};
use crate::engine::{Error, Snapshot};
use crate::life::{Grid, Rule};
pub(super) use crate::ui::rule_form::describe;
use crate::ui::rule_form::{RuleForm, WIDTH};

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
    rule: RuleForm,
    seed: String,
}

impl RuleEditor {
    pub(super) fn new(board: &Snapshot) -> Self {
        Self { rule: RuleForm::new(board.rule()), seed: board.seed().to_string() }
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, context: &Context, desk: &Desk) -> bool {
        let outcome = form::dialog(context, ["Rule", "Apply"], WIDTH, |ui| {
            let rule = self.rule.show(ui);
            let seed = ui.add_enabled_ui(self.rule.is_fuzzy(), |ui| form::seed(ui, &mut self.seed)).inner;
            let rule = runnable(rule?)?;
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
