//! Running the board, and choosing its rule.

use super::Calls;
use crate::algorithm::Algorithm;
use crate::error::CallResult;
use engine::life::{Generations, Rule};

pub(super) fn generations(digits: &str) -> CallResult<Generations> {
    Ok(digits.parse::<Generations>().map_err(|error| error.to_string())?)
}

impl Calls<'_> {
    pub(super) fn run(&mut self, by: Generations) -> CallResult {
        let (camera, control) = (self.camera().clone(), self.stop.control());
        self.board_mut().run(by, &camera, control)
    }

    pub(super) fn reset(&mut self) {
        if let Some(camera) = self.board_mut().reset() {
            self.moved_camera().look_as(&camera);
        }
    }

    pub(super) fn set_generation(&mut self, digits: &str) -> CallResult {
        let generation = generations(digits)?;
        let universe = self.board().universe();
        if universe.rule().alternates() && generation.is_odd() != universe.generation().is_odd() {
            return Err("under this rule, an odd generation must stay odd, and an even one even".into());
        }
        self.board_mut().set_generation(generation)
    }

    pub(super) fn set_rule(&mut self, name: &str) -> CallResult {
        let options = self.read_options();
        let rule = match name.trim() {
            "" => Rule::LIFE,
            // The board's table may have come with its pattern, and be in no file.
            name => self
                .rules
                .find(name, &self.own_rule_folders(), &options)
                .or_else(|error| self.table_without_file(name).ok_or(error))?,
        };
        self.board_mut().set_rule(rule)
    }

    fn table_without_file(&self, name: &str) -> Option<Rule> {
        let rule = self.board().rule();
        if rule.rule_table()?.source.as_ref()?.path.is_some() {
            return None;
        }
        self.read_options().with_table_of(rule).find_rule(name).ok()
    }

    pub(super) fn algorithm_name(&self, index: Option<i64>) -> CallResult<&'static str> {
        let Some(index) = index else { return Ok(self.board().algorithm().name()) };
        let algorithm = usize::try_from(index).ok().and_then(|index| Algorithm::ALL.get(index));
        Ok(algorithm.ok_or_else(|| format!("there is no algorithm {index}"))?.name())
    }

    pub(super) fn set_algorithm(&mut self, name: &str) -> CallResult {
        let unknown = || {
            let names = Algorithm::ALL.map(Algorithm::name).join(", ");
            format!("there is no algorithm {name:?}; the algorithms are {names}")
        };
        self.board_mut().set_algorithm(Algorithm::named(name).ok_or_else(unknown)?)
    }
}
