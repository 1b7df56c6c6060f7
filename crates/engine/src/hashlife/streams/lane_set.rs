//! A set of lanes, as a few ranges.

/// So many ranges fit in a bitmap beside one more word.
const MAX_RANGES: usize = 15;

/// Ranges that are in order and do not touch, each as its first and last lane. It may hold more lanes than were added.
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct LaneSet {
    len: u32,
    ranges: [[i32; 2]; MAX_RANGES],
}

impl LaneSet {
    /// The lanes whose bits are set. Bit 0 is lane `lowest`.
    pub fn of_bits(mut bits: u128, lowest: i32) -> Self {
        let mut ranges = Vec::new();
        while bits != 0 {
            let first = bits.trailing_zeros();
            let last = first + (bits >> first).trailing_ones() - 1;
            ranges.push([first, last].map(|bit| lowest + bit as i32));
            bits &= !0 << last << 1;
        }
        Self::of_ranges(&mut ranges)
    }

    /// The union of any ranges. If it has too many, the narrowest gaps between them are filled.
    pub fn of_ranges(ranges: &mut Vec<[i32; 2]>) -> Self {
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next[0] <= kept[1] + 1;
            if touches {
                kept[1] = kept[1].max(next[1]);
            }
            touches
        });
        while ranges.len() > MAX_RANGES {
            let after_gap =
                (1..ranges.len()).min_by_key(|&at| ranges[at][0] - ranges[at - 1][1]).unwrap_or(1);
            ranges[after_gap - 1][1] = ranges.remove(after_gap)[1];
        }
        let mut set = Self { len: ranges.len() as u32, ..Self::default() };
        set.ranges[..ranges.len()].copy_from_slice(ranges);
        set
    }

    pub fn ranges(&self) -> &[[i32; 2]] {
        &self.ranges[..self.len as usize]
    }

    /// Whether every lane differs from every lane of another set by more than `reach`.
    pub fn is_clear_of(&self, other: &Self, reach: i32) -> bool {
        let is_clear =
            |one: &[i32; 2], other: &[i32; 2]| one[1] + reach < other[0] || other[1] + reach < one[0];
        self.ranges().iter().all(|one| other.ranges().iter().all(|other| is_clear(one, other)))
    }
}

#[test]
fn a_set_with_too_many_ranges_keeps_every_lane_and_its_widest_gaps() {
    let set = LaneSet::of_bits(0x5555_5555_5555_5555 | 1 << 127, -10);
    let is_clear = |lane: i32| set.is_clear_of(&LaneSet::of_bits(1, lane), 0);
    assert!((0..32).all(|bit| !is_clear(2 * bit - 10)) && !is_clear(117));
    assert!((53..117).all(is_clear) && is_clear(-11));
}
