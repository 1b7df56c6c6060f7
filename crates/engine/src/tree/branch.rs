//! A node above the leaves, and its memoized result.

use super::Id;
use super::pool::Item;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Branch {
    /// North-west, north-east, south-west, south-east.
    pub children: [Id; 4],
    pub memo: Memo,
}

impl Item for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        self.children.hash()
    }

    #[inline(always)]
    fn same(&self, other: &Self) -> bool {
        self.children.same(&other.children)
    }
}

/// What is remembered about a branch, in one word so that threads can share it.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(8))]
pub struct Memo {
    /// The middle of the node, a step later.
    pub result: Id,
    /// The tag of the step that gave `result`, or 0 for none, and above it the credit.
    step: u16,
    /// The node's packed shade when it is drawn as one pixel, or 0 if that has not been computed.
    pub shade: u16,
}

impl Memo {
    const CREDIT_SHIFT: u16 = 13;
    /// A result gets this each time that it saves work, and loses one at each collection.
    pub const FULL_CREDIT: u16 = u16::MAX >> Self::CREDIT_SHIFT;
    /// In place of a tag while a thread works on the result. None is left when a step pauses.
    const CLAIMED: u16 = (1 << Self::CREDIT_SHIFT) - 1;
    pub const MAX_TAG: u16 = Self::CLAIMED - 1;

    #[inline(always)]
    pub fn with_result(self, step: u16, result: Id) -> Self {
        Self { result, step, ..self }
    }

    pub fn without_result(self) -> Self {
        self.with_result(0, Id::EMPTY)
    }

    pub fn has_result(self) -> bool {
        self.step != 0
    }

    /// The tag of the step that the result is for.
    #[inline(always)]
    pub fn step(self) -> u16 {
        self.step & Self::CLAIMED
    }

    #[inline(always)]
    pub fn with_credit(self, credit: u16) -> Self {
        Self { step: self.step() | credit << Self::CREDIT_SHIFT, ..self }
    }

    #[inline(always)]
    pub fn credit(self) -> u16 {
        self.step >> Self::CREDIT_SHIFT
    }

    #[inline(always)]
    pub fn claimed(self) -> Self {
        self.with_result(Self::CLAIMED, Id::EMPTY)
    }

    #[inline(always)]
    pub fn is_claimed(self) -> bool {
        self.step == Self::CLAIMED
    }
}
