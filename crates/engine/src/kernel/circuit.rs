//! Counting neighbours with adders.

use super::lanes::Lanes;
use super::plane::{Line, Lines};

/// The horizontal sums of a line, which three lines of the next generation share.
#[derive(Clone, Copy)]
pub struct Sums<V> {
    pub center: V,
    /// West and east, low bit first.
    sides: [V; 2],
    /// West, centre and east.
    pub all: [V; 2],
}

impl<V: Lanes> Sums<V> {
    #[inline(always)]
    pub fn of(Line { west, center, east }: Line<V>) -> Self {
        let sides = [west ^ east, west & east];
        Self { center, sides, all: V::add_three(west, east, center) }
    }
}

/// The sum of west, centre and east for rows on their own. It is wrong in the first and last column.
#[inline(always)]
pub fn sum_alone<V: Lanes>(cells: V) -> [V; 2] {
    let east = cells.shr(1);
    let unlike_east = cells ^ east;
    let unlike_west = unlike_east.shl(1);
    [unlike_west ^ east, cells ^ (unlike_west & unlike_east)]
}

/// The sums above, at and below one vector of cells.
pub struct NeighborSums<V> {
    above: Sums<V>,
    pub here: Sums<V>,
    below: Sums<V>,
}

/// The sum of three numbers of two bits, low bit first.
#[inline(always)]
pub fn count<V: Lanes>(low: [V; 3], high: [V; 3]) -> [V; 4] {
    let [ones, carry] = V::add_three(low[0], low[1], low[2]);
    let [twos, fours] = V::add_three(high[0], high[1], high[2]);
    let more = twos & carry;
    [ones, twos ^ carry, fours ^ more, fours & more]
}

impl<V: Lanes> NeighborSums<V> {
    /// The number of live neighbours, low bit first.
    #[inline(always)]
    pub fn count(&self) -> [V; 4] {
        count(
            [self.above.all[0], self.below.all[0], self.here.sides[0]],
            [self.above.all[1], self.below.all[1], self.here.sides[1]],
        )
    }
}

/// Something that is done for each vector of a plane, given its neighbourhood.
pub trait Visitor<V> {
    fn visit(&mut self, index: usize, neighborhood: &NeighborSums<V>);
}

#[inline(always)]
pub fn sweep<V: Lanes>(lines: &impl Lines<V>, visitor: &mut impl Visitor<V>) {
    let (mut above, mut here) = (Sums::of(lines.above()), Sums::of(lines.line(0)));
    let mut index = 0;
    macro_rules! visit {
        () => {
            let below = Sums::of(lines.line(index + 1));
            visitor.visit(index, &NeighborSums { above, here, below });
            (above, here, index) = (here, below, index + 1);
        };
    }
    // After three lines the sums are back in the registers that they started in.
    for _ in 0..(V::VECTORS - 1) / 3 {
        visit!();
        visit!();
        visit!();
    }
    for _ in 0..(V::VECTORS - 1) % 3 {
        visit!();
    }
    visitor.visit(V::VECTORS - 1, &NeighborSums { above, here, below: Sums::of(lines.below()) });
}
