//! Deciding when two layers pay. It goes by counts of results, so it is the same on every machine.

use super::axis::Axis;
use super::pairs::Pairs;
use super::survey::shares_of_streams;
use crate::Pattern;
use crate::hashlife::step::Step;
use crate::kernel::Kernel;
use crate::life::{Family, Generations, Rule};
use crate::rule_kernel::RuleKernel;

/// The results that are computed between two surveys, at the least. A survey costs a hundredth of that.
const SURVEY_INTERVAL: f64 = 100_000.0;
/// What a step on two layers costs however short it is, and what changing to such steps costs in all. Both are in
/// results for each block of the board.
const STEP_COST: f64 = 8.0;
const CHANGE_COST: f64 = 80.0;
/// A result of a pair takes about this many times as long as a plain one.
const PAIR_COST: f64 = 2.5;
/// The share of the board that must be streams to change to two layers. They are kept until none is left.
const LEAST_SHARE: f32 = 0.2;
/// Two layers must be the cheaper way once steps are 2 to this power times longer than at the change.
const TRIAL_DOUBLINGS: u32 = 4;

/// Below this many results a generation, the machinery at the ends of streams costs more than their passing does.
const LEAST_RATE: f64 = 16.0;
/// A shorter step is over before ships have passed many others.
const MIN_EXPONENT: u32 = 6;

/// What was found when two layers were chosen.
#[derive(Clone, Copy)]
struct Choice {
    axis: Axis,
    /// The last plain step. Shorter ones stay plain.
    step: Step,
    /// The results for each of its generations.
    rate: f64,
}

#[derive(Default)]
pub struct StreamPolicy {
    choice: Option<Choice>,
    /// The results so far, and after how many the next survey is due.
    computed: f64,
    next_survey: f64,
}

impl StreamPolicy {
    /// Takes every step on two layers along an axis, or on one.
    #[cfg(test)]
    pub fn fixed(axis: Option<Axis>) -> Self {
        let choice = axis.map(|axis| Choice { axis, step: Step::pow2(MIN_EXPONENT), rate: f64::INFINITY });
        Self { choice, computed: 0.0, next_survey: f64::INFINITY }
    }

    pub fn uses_two_layers(&self) -> bool {
        self.choice.is_some()
    }

    /// The recursion on two layers, if a step should use it.
    pub fn pairs_for<'a>(&self, step: Step, rule: &Rule, kernel: &'a RuleKernel) -> Option<Pairs<'a>> {
        let axis = self.choice.filter(|choice| step >= choice.step)?.axis;
        two_state_kernel(rule, kernel).map(|kernel| Pairs { axis, kernel })
    }

    /// Takes note of a step that has computed so many results, and has left these cells with `left` to go.
    pub fn record(
        &mut self,
        step: Step,
        results: u64,
        cells: &Pattern,
        rule: &Rule,
        kernel: &RuleKernel,
        left: &Generations,
    ) {
        let Some(kernel) = two_state_kernel(rule, kernel) else { return };
        let results = results as f64;
        let rate = results / step.ticks().to_f64().value();
        self.computed += results;
        let survey = || cells.read(|contents, tree| shares_of_streams(&contents.nodes, tree, kernel));
        if let Some(choice) = self.choice {
            let is_slower =
                step.exponent() >= choice.step.exponent() + TRIAL_DOUBLINGS && PAIR_COST * rate > choice.rate;
            let is_due = self.computed >= self.next_survey;
            if is_slower || is_due && survey()[choice.axis.number()] == 0.0 {
                log::debug!("HashLife goes back to one layer");
                self.choice = None;
                self.next_survey = if is_slower { 8.0 * self.computed } else { self.computed };
            } else if is_due {
                self.next_survey = self.computed + SURVEY_INTERVAL;
            }
            return;
        }
        let is_due = self.computed >= self.next_survey.max(SURVEY_INTERVAL / 2.0);
        if !is_due || step < Step::pow2(MIN_EXPONENT) || rate < LEAST_RATE {
            return;
        }
        let expected = self.computed + rate * left.count().to_f64().value();
        let blocks = cells.read(|contents, tree| contents.measures.blocks(&contents.nodes, tree)) as f64;
        if results >= STEP_COST * blocks && expected >= CHANGE_COST * blocks {
            let shares = survey();
            let axis = Axis::ALL
                .into_iter()
                .max_by(|one, other| shares[one.number()].total_cmp(&shares[other.number()]));
            self.choice = axis.filter(|axis| shares[axis.number()] >= LEAST_SHARE).map(|axis| Choice {
                axis,
                step,
                rate,
            });
            self.next_survey = self.computed + SURVEY_INTERVAL.max(self.computed / 4.0);
            log::debug!("the shares of streams along the four axes are {shares:?}");
        }
    }
}

/// The rule's kernel, if its cells have two states and one table.
fn two_state_kernel<'a>(rule: &Rule, kernel: &'a RuleKernel) -> Option<&'a Kernel> {
    match kernel {
        RuleKernel::Bits(kernel) if rule.family() == Family::Plain && !rule.alternates() => Some(kernel),
        _ => None,
    }
}
