//! One generation of any tile: clipped, with rolls, or with the codes of any family.

use super::clip::{ALL_NINE, Span};
use super::family::{CodeSink, FamilyKernel, PlaneSource};
use super::lanes::Lanes;
use super::plane::{Lines, Plane, Sink};
use super::tile::{Around, Tile, differences, touched, unwritten};
use super::{Kernel, SIDE, fuzzy};
use crate::tree::PLANES;

/// The tile itself, as a set of directions.
const ITSELF: u16 = 1 << 4;

/// Where a tile's next generation goes. It holds the one before the present one.
pub struct NextTile<'a> {
    pub live: &'a mut Plane,
    pub codes: &'a mut [Plane],
    pub palette: u8,
}

/// What a step did to a tile.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepReport {
    /// Which of the nine tiles depend on a cell that is not as it was two generations before.
    pub disturbed: u16,
    /// Whether a cell rolled, so that the same neighbourhood may give another outcome.
    pub rolled: bool,
    pub palette: u8,
}

/// A tile, and a way to get the lines of each plane.
struct TileView<'a, L>(&'a Tile<'a>, L);

impl<V: Lanes, L: Lines<V>, F: Fn(usize) -> L> PlaneSource<V> for TileView<'_, F> {
    #[inline(always)]
    fn live(&self) -> &Plane {
        self.0.cells.plane(self.0.number, 0)
    }

    #[inline(always)]
    fn code(&self, bit: usize) -> &Plane {
        self.0.cells.plane(self.0.number, 1 + bit)
    }

    #[inline(always)]
    fn lines(&self, bit: usize) -> impl Lines<V> {
        self.1(1 + bit)
    }

    #[inline(always)]
    fn palette(&self) -> u8 {
        self.0.palette
    }
}

/// Overwrites a tile's code planes, and notes in which lanes and columns they change.
struct Recode<'a, V> {
    codes: &'a mut [Plane],
    changed: V,
}

impl<V: Lanes> CodeSink<V> for Recode<'_, V> {
    #[inline(always)]
    fn put(&mut self, bit: usize, index: usize, cells: V) {
        self.changed = self.changed | (cells ^ self.codes[bit].vector(index));
        self.codes[bit].put(index, cells);
    }
}

#[inline(always)]
pub fn step<V: Lanes>(
    kernel: &Kernel,
    family: &impl FamilyKernel,
    tile: &Tile<'_>,
    next: NextTile<'_>,
) -> StepReport {
    let clip = tile.site.clip;
    if clip.is_whole() {
        let view = TileView(
            tile,
            #[inline(always)]
            |plane| Around::new(tile, Span::WHOLE, plane),
        );
        view.step::<V, _, _>(kernel, family, next)
    } else {
        let view = TileView(
            tile,
            #[inline(always)]
            |plane| Around::new(tile, clip.x, plane).frame::<V>(clip.y),
        );
        view.step::<V, _, _>(kernel, family, next)
    }
}

impl<G> TileView<'_, G> {
    #[inline(always)]
    fn step<V: Lanes, L: Lines<V>, F: FamilyKernel>(
        &self,
        kernel: &Kernel,
        family: &F,
        next: NextTile<'_>,
    ) -> StepReport
    where
        G: Fn(usize) -> L,
    {
        let Self(tile, lines) = self;
        let clip = tile.site.clip;
        let mut report = StepReport::default();
        let live = lines(0);
        let mut alive = Plane::EMPTY;
        kernel.step_certain(&live, &mut alive);
        // Chances go only with the families that inherit.
        if F::INHERITS && !kernel.odds.is_empty() {
            report.rolled = fuzzy::roll(&kernel.odds, tile.roll_hash, &live, &mut alive);
        }
        if !clip.is_whole() {
            clip.cut::<V>(&mut alive);
        }

        let only_code = if family.bits() == 0 { Some(0) } else { kernel.only_code(tile.palette) };
        if F::INHERITS
            && let Some(code) = only_code
        {
            report.palette = u8::from(!alive.is_blank::<V>()) << code;
            // A change of code is rare, so all nine tiles are woken without finding where it happened.
            if (next.palette | report.palette).count_ones() > 1 {
                report.disturbed = ALL_NINE;
            }
        } else {
            let codes = &mut next.codes[..family.bits()];
            if next.palette.count_ones() <= 1 {
                for (bit, code) in codes.iter_mut().enumerate() {
                    code.copy::<V>(unwritten(next.live, next.palette, bit));
                }
            }
            report.disturbed = recode::<V, F>(family, self, &mut alive, codes);
            report.palette = family.palette::<V>(&alive, codes);
        }
        report.disturbed = clip.widen(report.disturbed | differences::<V>(next.live, &alive));
        next.live.copy::<V>(&alive);
        report
    }
}

/// Makes the next codes, and gives those of the nine tiles that depend on one that changed.
#[inline(always)]
fn recode<V: Lanes, F: FamilyKernel>(
    family: &F,
    now: &impl PlaneSource<V>,
    alive: &mut Plane,
    codes: &mut [Plane],
) -> u16 {
    let mut ends = [[0; 2]; PLANES];
    if F::INHERITS {
        for (ends, code) in ends.iter_mut().zip(&*codes) {
            *ends = [code.row(0), code.row(SIDE - 1)];
        }
    }
    let mut next = Recode { codes, changed: V::all(false) };
    family.step_codes(now, alive, &mut next);
    if !F::INHERITS {
        return ITSELF * u16::from(!next.changed.is_zero());
    }
    let (mut first, mut last) = (0, 0);
    for (ends, code) in ends.iter().zip(&*next.codes) {
        (first, last) = (first | (ends[0] ^ code.row(0)), last | (ends[1] ^ code.row(SIDE - 1)));
    }
    touched(first, next.changed, last)
}
