//! The kernel that serves a rule, and what the engines need to know of it.

use crate::Instructions;
use crate::byte_kernel::ByteKernel;
use crate::kernel::Kernel;
use crate::life::Rule;

pub(super) enum RuleKernel {
    Bits(Kernel),
    Bytes(ByteKernel),
}

impl RuleKernel {
    pub fn new(rule: &Rule, instructions: Instructions) -> Self {
        ByteKernel::new(rule, instructions)
            .map_or_else(|| Self::Bits(Kernel::new(rule, instructions)), Self::Bytes)
    }

    /// About how many times longer a 64×64 square takes than under Life.
    pub fn weight(&self) -> f64 {
        match self {
            Self::Bits(kernel) => kernel.weight(),
            Self::Bytes(kernel) => kernel.weight(),
        }
    }
}
