//! One generation of a group of consecutively numbered tiles, and which tiles that wakes.
//!
//! Most tiles of most boards are plain: whole, without rolls, and with no planes but their live
//! cells. One tight loop steps all of those, and leaves the others to [`general`].

use super::clip::Span;
use super::family::FamilyKernel;
use super::general::{self, NextTile};
use super::lanes::Lanes;
use super::plane::Plane;
use super::tile::{Around, Cells, Overwrite, Site, Tile};
use super::{Kernel, RollHash, SimdJob, mix};
use crate::bits::bits;
use crate::tree::prefetch;

/// The number of tiles in a group. A set of them is a `u32`.
pub const GROUP: usize = u32::BITS as usize;

/// How many tiles ahead the loop prefetches.
const LOOKAHEAD: usize = 3;

/// One generation of a range of tiles, to be overwritten. With two states only `live` has items.
#[derive(Default)]
pub struct CellsMut<'a> {
    pub live: &'a mut [Plane],
    /// `bits` planes for each tile.
    pub codes: &'a mut [Plane],
    pub bits: usize,
    pub palettes: &'a mut [u8],
}

impl CellsMut<'_> {
    /// Takes the first tiles off the range, or all if there are fewer.
    #[inline(always)]
    pub fn take(&mut self, tiles: usize) -> Self {
        fn take<'a, T>(items: &mut &'a mut [T], count: usize) -> &'a mut [T] {
            items.split_off_mut(..count.min(items.len())).unwrap_or_default()
        }
        Self {
            live: take(&mut self.live, tiles),
            codes: take(&mut self.codes, tiles * self.bits),
            bits: self.bits,
            palettes: take(&mut self.palettes, tiles),
        }
    }
}

pub struct Group<'a> {
    /// The present generation of every tile.
    pub cells: Cells<'a>,
    /// A hash of the seed and the generation.
    pub roll_hash: u64,
    pub sites: &'a [Site],
    /// Where the next generation goes. It holds the one before the present one.
    pub next: CellsMut<'a>,
    /// For each tile that was stepped, which of the nine touch a cell that is not as it was two
    /// generations before.
    pub disturbed: [u16; GROUP],
    /// The awake tiles of this group and the next, or none if the board fits in the cache.
    pub coming: u64,
    /// The set of all tiles, to which the disturbed ones are added.
    pub woken: &'a mut [u32],
}

/// Adds the disturbed neighbours to `woken`. It has no branch, since they are unpredictable, and it is
/// called from the kernel so that it overlaps with the vector work.
#[inline(always)]
fn wake(woken: &mut [u32], site: &Site, disturbed: u16) {
    for direction in [0, 3, 6, 1, 4, 7, 2, 5, 8] {
        let tile = site.around[direction] as usize;
        woken[tile / GROUP] |= u32::from(disturbed >> direction & 1) << (tile % GROUP);
    }
}

/// Starts loading what a tile needs and the one to its west did not.
#[inline(always)]
fn prefetch_tile(live: *const Plane, site: &Site, next: *const Plane) {
    const LINES: usize = size_of::<Plane>() / 64;
    let around = |direction: usize| live.wrapping_add(site.around[direction] as usize);
    let line = |plane: *const Plane, line: usize| prefetch(plane.cast::<[u8; 64]>().wrapping_add(line));
    line(around(2), LINES - 1);
    line(around(8), 0);
    for at in 0..LINES {
        line(around(5), at);
        line(next, at);
    }
}

impl Group<'_> {
    /// The codes that may occur in and around a tile.
    #[inline(always)]
    fn palette(&self, site: &Site) -> u8 {
        let mut all = 0;
        for &tile in &site.around {
            all |= self.cells.palettes[tile as usize];
        }
        all
    }
}

impl Kernel {
    /// Steps the tiles that are set in `awake`. Returns those in which a cell rolled, so that the
    /// same neighbourhood may give another outcome.
    pub fn step_group(&self, group: &mut Group<'_>, awake: u32) -> u32 {
        let others = match group.cells.bits {
            _ if !self.odds.is_empty() || !self.inherits => awake,
            0 => self.dispatch(PlainTiles::<false> { group, awake }),
            _ => self.dispatch(PlainTiles::<true> { group, awake }),
        };
        if others == 0 { 0 } else { self.family.step_tiles(self, group, others) }
    }

    /// Where codes are inherited, the one that every live cell will have, if the palette leaves no choice.
    #[inline(always)]
    pub(super) fn only_code(&self, palette: u8) -> Option<u32> {
        let palette = palette | u8::from(self.spontaneous);
        (palette.count_ones() <= 1).then_some(palette.trailing_zeros() % 8)
    }
}

/// Steps any tiles, and gives the set of those in which a cell rolled.
pub struct GeneralTiles<'a, 'b, F> {
    pub family: &'a F,
    pub group: &'a mut Group<'b>,
    pub tiles: u32,
}

impl<F: FamilyKernel> SimdJob for GeneralTiles<'_, '_, F> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) -> u32 {
        let Self { family, group, tiles } = self;
        let planes = family.bits();
        let mut rolled = 0;
        for at in bits(tiles) {
            let site = &group.sites[at];
            let cells = Cells { bits: planes, ..group.cells };
            let tile = Tile {
                cells,
                written_codes: if F::INHERITS && planes > 0 {
                    cells.written_codes(&site.around)
                } else {
                    None
                },
                site,
                number: site.around[4] as usize,
                palette: if planes > 0 { group.palette(site) } else { 0 },
                roll_hash: RollHash(mix(group.roll_hash, site.salt)),
            };
            let next = NextTile {
                live: &mut group.next.live[at],
                codes: &mut group.next.codes[at * planes..],
                palette: if planes > 0 { group.next.palettes[at] } else { 0 },
            };
            let report = general::step::<V>(kernel, family, &tile, next);
            if planes > 0 {
                group.next.palettes[at] = report.palette;
            }
            group.disturbed[at] = report.disturbed;
            wake(group.woken, site, report.disturbed);
            rolled |= u32::from(report.rolled) << at;
        }
        rolled
    }
}

/// Steps the plain tiles, and gives the set of the others. With codes, a tile is plain if every
/// live cell around has had one code and will have it.
struct PlainTiles<'a, 'b, const CODES: bool> {
    group: &'a mut Group<'b>,
    awake: u32,
}

impl<const CODES: bool> SimdJob for PlainTiles<'_, '_, CODES> {
    type Output = u32;

    #[inline(always)]
    fn run<V: Lanes>(self, kernel: &Kernel) -> u32 {
        let group = self.group;
        let mut others = 0;
        let (live, sites) = (group.cells.live, group.sites);
        let woken = std::mem::take(&mut group.woken);
        let mut previous = (&sites[0], 0);
        let mut coming = (0..LOOKAHEAD).fold(group.coming, |tiles, _| tiles & tiles.wrapping_sub(1));
        for at in bits(self.awake) {
            if coming != 0 {
                let soon = coming.trailing_zeros() as usize;
                prefetch_tile(live.as_ptr(), &sites[soon], group.next.live.as_ptr().wrapping_add(soon));
                coming &= coming - 1;
            }
            let site = &sites[at];
            let code =
                if CODES { kernel.only_code(group.palette(site) | group.next.palettes[at]) } else { Some(0) };
            let code = match code {
                Some(code) if site.clip.is_whole() => code,
                _ => {
                    others |= 1 << at;
                    continue;
                }
            };
            let mut next = Overwrite::<V>::new(&mut group.next.live[at]);
            kernel.step_certain::<V>(&Around::live(live, &site.around, Span::WHOLE), &mut next);
            let disturbed = next.differences();
            group.disturbed[at] = disturbed;
            wake(woken, previous.0, previous.1);
            previous = (site, disturbed);
            if CODES {
                group.next.palettes[at] = u8::from(!group.next.live[at].is_blank::<V>()) << code;
            }
        }
        wake(woken, previous.0, previous.1);
        group.woken = woken;
        others
    }
}
