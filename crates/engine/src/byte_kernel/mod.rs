//! Stepping cells that take a byte each, for the rules that no bit-sliced circuit serves.
//!
//! A kernel steps a [`Sheet`]: a rectangle of cells that loses the rule's reach on every side with each generation.
//! Rule tables, Super and Investigator go by [`lookup`], and wide rules by [`sums`].

mod lookup;
mod plan;
mod sheet;
mod sums;

use std::sync::Arc;

use parking_lot::Mutex;

use crate::Instructions;
use crate::life::{Grid, Rule};
pub use lookup::CachedLookup;
pub use sheet::Sheet;
use sums::SumKernel;

/// How many compiled rules are kept for their next use.
const MAX_KEPT: usize = 4;

enum Method {
    Lookup(CachedLookup),
    Sums(Box<SumKernel>),
}

/// A rule, made ready to run on bytes.
#[derive(Clone)]
pub struct ByteKernel {
    method: Arc<Method>,
    pub instructions: Instructions,
    pub reach: usize,
}

impl ByteKernel {
    /// `None` if the rule has a bit-sliced kernel.
    pub fn new(rule: &Rule, instructions: Instructions) -> Option<Self> {
        static KEPT: Mutex<Vec<(Rule, Arc<Method>)>> = Mutex::new(Vec::new());
        let rule = rule.clone().with_grid(Grid::Plane);
        let kept = KEPT.lock().iter().find(|(kept, _)| *kept == rule).map(|(_, method)| Arc::clone(method));
        let reach = rule.reach() as usize;
        if let Some(method) = kept {
            return Some(Self { method, instructions, reach });
        }
        let method = Arc::new(match rule.wide() {
            Some(wide) => Method::Sums(Box::new(SumKernel::new(wide, rule.family().last()))),
            None => Method::Lookup(CachedLookup::new(rule.state_function()?, rule.neighborhood())),
        });
        let mut kept = KEPT.lock();
        kept.insert(0, (rule, Arc::clone(&method)));
        kept.truncate(MAX_KEPT);
        Some(Self { method, instructions, reach })
    }

    /// Steps a sheet from a generation that is odd or even. Gives up, with `None`, once `is_cancelled` holds.
    pub fn step(&self, sheet: &mut Sheet, is_odd: bool, is_cancelled: &dyn Fn() -> bool) -> Option<()> {
        match &*self.method {
            Method::Lookup(lookup) => lookup.step(sheet),
            Method::Sums(sums) => self.instructions.run(
                #[inline(always)]
                || sums.step(sheet, is_odd, is_cancelled),
            )?,
        }
        sheet.finish_step(self.reach);
        Some(())
    }

    /// About how many times longer a busy 64×64 square takes than under Life.
    pub fn weight(&self) -> f64 {
        match &*self.method {
            Method::Lookup(_) => 32.0,
            Method::Sums(sums) => sums.weight(),
        }
    }

    /// `None` if cells are computed in vector registers, and not looked up.
    pub fn lookup(&self) -> Option<&CachedLookup> {
        if let Method::Lookup(lookup) = &*self.method { Some(lookup) } else { None }
    }
}
