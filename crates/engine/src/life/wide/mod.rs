//! Rules that add up a neighbourhood of any range: Larger than Life, and its higher-range outer-totalistic kin.

mod shape;

use std::ops::RangeInclusive;

use super::Lattice;
pub use shape::WideShape;

/// A set of sums, as ranges that are in order and do not touch.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct Sums(Vec<RangeInclusive<i64>>);

impl Sums {
    pub fn ranges(&self) -> &[RangeInclusive<i64>] {
        &self.0
    }

    pub fn contains(&self, sum: i64) -> bool {
        let at = self.0.partition_point(|range| *range.end() < sum);
        self.0.get(at).is_some_and(|range| range.contains(&sum))
    }

    /// The sums within `all` that are not in the set.
    fn complement(&self, all: &RangeInclusive<i64>) -> Self {
        let starts = [*all.start()].into_iter().chain(self.0.iter().map(|range| range.end() + 1));
        let ends = self.0.iter().map(|range| range.start() - 1).chain([*all.end()]);
        starts.zip(ends).map(|(start, end)| start..=end).collect()
    }

    /// What is left of `total` after each sum.
    fn taken_from(&self, total: i64) -> Self {
        self.0.iter().map(|range| total - range.end()..=total - range.start()).collect()
    }
}

impl FromIterator<RangeInclusive<i64>> for Sums {
    fn from_iter<Ranges: IntoIterator<Item = RangeInclusive<i64>>>(ranges: Ranges) -> Self {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|next, kept| {
            let touches = *next.start() <= kept.end() + 1;
            if touches {
                *kept = *kept.start()..=*kept.end().max(next.end());
            }
            touches
        });
        Self(ranges)
    }
}

/// What a wide rule is made of, as its rulestring gives it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct WideParts {
    pub range: u32,
    pub shape: WideShape,
    /// The `M` of Larger than Life's notation: whether a cell counts itself. `None` in the notation without it.
    pub counts_middle: Option<bool>,
    pub birth: Sums,
    pub survival: Sums,
}

impl WideParts {
    /// How far a cell sees, along either axis.
    pub fn reach(&self) -> u32 {
        self.range * if self.shape == WideShape::Triangular { 2 } else { 1 }
    }

    pub fn lattice(&self) -> Lattice {
        self.shape.lattice()
    }

    /// What a live cell at an offset adds to the sum. On the triangular lattice, that is for a cell that points down.
    pub fn weight(&self, x: i32, y: i32) -> i32 {
        let weight = self.shape.weight(self.range as i32, x, y);
        match self.shape {
            _ if (x, y) != (0, 0) => weight,
            WideShape::Weighted { .. } => weight,
            WideShape::Gaussian => weight + i32::from(self.counts_middle == Some(true)),
            _ => i32::from(self.counts_middle == Some(true)),
        }
    }

    /// The weight of each cell within reach, in reading order.
    pub fn weights(&self) -> impl Iterator<Item = i32> {
        let reach = self.reach() as i32;
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| self.weight(x, y)))
    }

    /// What a cell's weight is multiplied by, for each state. Later states count for nothing.
    pub fn state_weights(&self) -> &[u8] {
        match &self.shape {
            WideShape::Weighted { state_weights, .. } if !state_weights.is_empty() => state_weights,
            _ => &[0, 1],
        }
    }
}

/// A wide rule whose parts go together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(hidden)]
pub struct WideRule {
    parts: WideParts,
    /// The sums of the negative weights and of the positive ones.
    totals: [i64; 2],
}

impl WideRule {
    pub fn new(parts: WideParts) -> Result<Self, &'static str> {
        parts.shape.check(parts.range)?;
        let add = |[below, above]: [i64; 2], weight: i32| {
            [below + i64::from(weight.min(0)), above + i64::from(weight.max(0))]
        };
        let rule = Self { totals: parts.weights().fold([0; 2], add), parts };
        // Published rules often count up to the size of the neighbourhood with its middle.
        let most = rule.possible_sums().end() + 1;
        let mut ranges = rule.parts.birth.ranges().iter().chain(rule.parts.survival.ranges());
        if ranges.any(|range| *range.end() > most) {
            return Err("a count is higher than the neighbourhood can reach");
        }
        Ok(rule)
    }

    pub fn parts(&self) -> &WideParts {
        &self.parts
    }

    /// No sum is outside these.
    pub fn possible_sums(&self) -> RangeInclusive<i64> {
        let heaviest = i64::from(self.parts.state_weights().iter().copied().max().unwrap_or(0));
        self.totals[0] * heaviest..=self.totals[1] * heaviest
    }

    /// The sum on a board whose cells are all in one state.
    fn sum_among(&self, state: usize) -> i64 {
        (self.totals[0] + self.totals[1]) * i64::from(self.parts.state_weights()[state])
    }

    pub(super) fn has_b0(&self) -> bool {
        self.parts.birth.contains(self.sum_among(0))
    }

    /// Whether a board of live cells stays so.
    pub(super) fn keeps_full_board(&self) -> bool {
        self.parts.survival.contains(self.sum_among(1))
    }

    /// Whether another rule is the same in another notation.
    pub(super) fn runs_like(&self, other: &Self) -> bool {
        let outer = |rule: &Self| {
            let WideParts { range, shape, birth, survival, .. } = &rule.parts;
            let own = i64::from(rule.parts.weight(0, 0));
            let survival: Sums =
                survival.ranges().iter().map(|sums| (sums.start() - own).max(0)..=sums.end() - own).collect();
            (*range, shape.clone(), birth.clone(), survival)
        };
        self == other || !self.parts.shape.has_weights() && outer(self) == outer(other)
    }

    /// The births and survivals from an even generation and from an odd one. Under B0 they keep empty space empty,
    /// as [`Table::with_empty_background`](super::Table::with_empty_background) describes.
    pub fn outcomes(&self) -> [[Sums; 2]; 2] {
        let written = [self.parts.birth.clone(), self.parts.survival.clone()];
        let total = self.sum_among(0) + self.sum_among(1);
        let from_negative = [&written[1], &written[0]].map(|sums| sums.taken_from(total));
        let to_negative =
            |halves: &[Sums; 2]| halves.each_ref().map(|sums| sums.complement(&self.possible_sums()));
        match (self.has_b0(), self.keeps_full_board()) {
            (false, _) => [written.clone(), written],
            (true, true) => [to_negative(&from_negative), to_negative(&from_negative)],
            (true, false) => [to_negative(&written), from_negative],
        }
    }
}
