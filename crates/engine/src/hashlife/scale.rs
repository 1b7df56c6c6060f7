//! Making any rule look to the recursion like one in which nothing outruns a cell a generation.
//!
//! The recursion counts time in *ticks*. A generation of a rule with a longer reach is several ticks. A generation on a
//! spread tree is several too, since a cell is that many times as wide there.

use std::time::Duration;

use platform::task::checkpoint;
use platform::time::Instant;

use crate::life::{Count, Generations, Rule};
use crate::rule_kernel::RuleKernel;
use crate::tree::{EditProgress, Level, SPREAD_LEVELS, Tree, TreePair};
use crate::{Control, Error, Pattern};

use super::step::BLOCK_EXPONENT;

/// How long a conversion holds the store before it lets other work in.
const CONVERSION_SLICE: Duration = Duration::from_millis(5);

#[derive(Clone, Copy)]
pub struct Scale {
    pub is_spread: bool,
    /// A generation is 2 to this power ticks.
    pub tick_exponent: Level,
}

impl Scale {
    pub fn of(kernel: &RuleKernel) -> Self {
        match kernel {
            RuleKernel::Bits(_) => Self { is_spread: false, tick_exponent: 0 },
            RuleKernel::Bytes(kernel) if kernel.lookup().is_some() => {
                Self { is_spread: true, tick_exponent: SPREAD_LEVELS }
            }
            RuleKernel::Bytes(kernel) => {
                Self { is_spread: false, tick_exponent: kernel.reach.next_power_of_two().ilog2() }
            }
        }
    }

    pub fn ticks(self, generations: &Count) -> Count {
        generations << self.tick_exponent as usize
    }

    pub fn generations(self, ticks: &Count) -> Generations {
        (ticks >> self.tick_exponent as usize).into()
    }
}

/// Whether a block's longest step is a whole number of the rule's periods.
pub fn fits_in_a_block(rule: &Rule) -> bool {
    rule.reach() << u32::from(rule.alternates()) <= 1 << BLOCK_EXPONENT
}

/// Spreads boards and turns them back. It remembers the last one, since the next is usually much like it.
#[derive(Default)]
pub struct Spreader {
    /// The board's own tree and its spread one.
    last: Option<[Pattern; 2]>,
}

impl Spreader {
    pub async fn convert(
        &mut self,
        cells: &Pattern,
        spreads: bool,
        control: &Control,
    ) -> Result<Pattern, Error> {
        let store = cells.store();
        let last = self.last.take().filter(|[own, _]| own.store().is(store));
        let mut progress = EditProgress::default();
        let converted = loop {
            control.check()?;
            let outcome = store.run_edit(None, Duration::MAX, !progress.has_begun(), |nodes| {
                progress.resume(nodes, Some(Instant::now() + CONVERSION_SLICE));
                let [own, spread] =
                    last.as_ref().map_or([Tree::EMPTY; 2], |last| last.each_ref().map(|it| it.tree(nodes)));
                let tree =
                    nodes.respread(cells.tree(nodes), spreads, TreePair { own, spread }, &mut progress)?;
                store.keep_shrunk(nodes, tree)
            });
            match outcome {
                // It has only paused.
                Err(Error::Cancelled) => checkpoint().await,
                outcome => break outcome?,
            }
        };
        let (own, spread) = if spreads { (cells, &converted) } else { (&converted, cells) };
        self.last = Some([own.clone(), spread.clone()]);
        Ok(converted)
    }
}
