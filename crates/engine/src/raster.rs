//! A picture of any part of a pattern, in time proportional to its pixels.
//!
//! A pixel is a node, or an aligned square within a leaf. The descent stops at empty nodes and at
//! pixels, and a branch remembers its shade, so the cells under a pixel are summed once only.

use super::Pattern;
use super::tree::{
    COLOR_PLANES, Id, LEAF_LEVEL, LEAF_SIDE, Level, MAX_LEVEL, Nodes, corner_of, node_of, to_board, to_tree,
};
use crate::life::{Point, State};

/// A rectangle of the board, and the size at which to picture it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Viewport {
    /// The top-left cell.
    pub corner: Point,
    /// A pixel is 2 to this power cells a side.
    pub scale: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

/// What lives under a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shade {
    /// The commonest live state, or [`State::DEAD`] if there is none. Past 32 cells a pixel, the
    /// quarters of the pixel vote, each with all its cells for its own commonest state.
    pub state: State,
    /// The share of the cells that live, from 0 for none at all to 255 for all.
    pub density: u8,
}

/// A picture of a [`Viewport`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Raster {
    /// What is pictured. Its corner is the one asked for, moved up and left by less than a pixel so
    /// that pixels fall on the tree's nodes.
    pub viewport: Viewport,
    /// By row, from the top left.
    pub pixels: Vec<Shade>,
}

impl Pattern {
    /// Pictures a viewport, in time and memory that follow its pixels.
    ///
    /// ```
    /// use hashland::engine::Viewport;
    /// use hashland::life::Point;
    ///
    /// let glider = hashland::formats::from_str("bo$2bo$3o!")?;
    /// let raster = glider.pattern().raster(&Viewport { corner: Point::new(0, 0), scale: 0, width: 3, height: 3 });
    /// let text: String = raster.pixels.iter().map(|shade| if shade.density > 0 { 'O' } else { '.' }).collect();
    /// assert_eq!(text, [".O.", "..O", "OOO"].concat());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn raster(&self, viewport: &Viewport) -> Raster {
        // Past the largest root, every scale shows the same four pixels.
        let scale = viewport.scale.min(2 * MAX_LEVEL);
        let (width, height) = (i64::from(viewport.width), i64::from(viewport.height));
        let first = node_of(&to_tree(&viewport.corner), scale);
        let corner = corner_of(&first, scale);
        let mut pixels = vec![Shade::default(); (width * height) as usize];
        self.read(|contents, tree| {
            let span = u64::from(viewport.width.max(viewport.height)).next_power_of_two().ilog2();
            let quad = contents.nodes.covering(tree, &corner, (scale + span).max(LEAF_LEVEL));
            let mut painter =
                Painter { nodes: &mut contents.nodes, scale, width, height, pixels: &mut pixels };
            for (quadrant, id) in quad.ids.into_iter().enumerate() {
                let corner = &quad.corner + &corner_of(&Point::new(quadrant % 2, quadrant / 2), quad.level);
                let pixel = &node_of(&corner, scale) - &first;
                if let (Ok(x), Ok(y)) = (i32::try_from(pixel.x), i32::try_from(pixel.y)) {
                    painter.node(id, quad.level, x.into(), y.into());
                }
            }
        });
        Raster { viewport: Viewport { corner: to_board(&corner), ..viewport.clone() }, pixels }
    }
}

/// A [`Shade`] with a finer density.
#[derive(Clone, Copy, Default)]
struct Tone {
    state: State,
    /// Out of [`Tone::FULL`], and 0 only if there is no cell at all.
    density: u16,
}

impl Tone {
    const FULL: u32 = 1 << 12;

    /// From the share of each state, from the lowest, out of `FULL << extra_bits`.
    #[inline(always)]
    fn of(shares: impl Iterator<Item = (State, u32)>, extra_bits: u32) -> Self {
        let (state, _, all) = shares.fold((State::DEAD, 0, 0), |(commonest, most, all), (state, share)| {
            (if share > most { state } else { commonest }, most.max(share), all + share)
        });
        Self { state, density: u32::div_ceil(all, 1 << extra_bits) as u16 }
    }

    /// As a branch keeps it, which is never 0. A state up to 7 takes three bits, and leaves room for the whole
    /// density. A higher one takes eight, and leaves seven for the density's square root.
    fn pack(self) -> u16 {
        let state = u16::from(self.state.number());
        if self.state <= State::MAGENTA {
            (self.density - 1) << 4 | state << 1
        } else {
            ((4 * self.density).isqrt() - 1) << 9 | state << 1 | 1
        }
    }

    fn unpack(packed: u16) -> Self {
        let state = (packed >> 1) as u8;
        if packed & 1 == 0 {
            Self { state: State::from_bits(state), density: (packed >> 4) + 1 }
        } else {
            Self { state: state.into(), density: ((packed >> 9) + 1).pow(2).div_ceil(4) }
        }
    }

    #[inline(always)]
    fn shade(self) -> Shade {
        Shade { state: self.state, density: (u32::from(self.density) * 255).div_ceil(Self::FULL) as u8 }
    }
}

/// The number of set bits in each group of 2^`scale` columns by as many rows, for one row of groups.
#[inline(always)]
fn group_counts<const SCALE: u32>(rows: impl Iterator<Item = u32>) -> [u16; LEAF_SIDE] {
    const MASKS: [u32; 5] = [0x5555_5555, 0x3333_3333, 0x0f0f_0f0f, 0x00ff_00ff, 0x0000_ffff];
    // Even and odd groups are summed apart, so that each has twice its width to carry into.
    let side = 1 << SCALE;
    let alternate = MASKS.get(SCALE as usize).copied().unwrap_or(!0);
    let (mut even, mut odd) = (0u64, 0u64);
    for row in rows {
        let sums = (0..SCALE).fold(row, |sums, step| {
            (sums & MASKS[step as usize]) + (sums >> (1 << step) & MASKS[step as usize])
        });
        even += u64::from(sums & alternate);
        odd += u64::from(sums & !alternate) >> side;
    }
    let mut counts = [0; LEAF_SIDE];
    for (group, count) in counts.iter_mut().enumerate().take(LEAF_SIDE >> SCALE) {
        let sums = if group % 2 == 0 { even } else { odd };
        *count = (sums >> (group / 2 * 2 * side) & (u64::MAX >> (64 - 2 * side))) as u16;
    }
    counts
}

/// Gives `put` the tone of each square of 2^`SCALE` cells in a leaf, in rows that are not empty.
#[inline(always)]
fn leaf_tones<const SCALE: u32>(nodes: &Nodes, id: Id, mut put: impl FnMut(usize, &[Tone])) {
    let (side, groups) = (1 << SCALE, LEAF_SIDE >> SCALE);
    let share = |count: u16| u32::from(count) * (Tone::FULL >> (2 * SCALE));
    let live = nodes.live(id);
    let layers = id.is_layered().then(|| Box::new(nodes.leaf(id)));
    let mut tones = [Tone::default(); LEAF_SIDE];
    for y in 0..groups {
        let rows = y * side..(y + 1) * side;
        if live.0[rows.clone()].iter().all(|&row| row == 0) {
            continue;
        }
        match &layers {
            Some(leaf) if SCALE == 0 || leaf.planes().len() > COLOR_PLANES => {
                // Too many states, or too few cells, to count each state in turn.
                let states = &mut [State::DEAD; LEAF_SIDE * LEAF_SIDE][..side * side];
                for (x, tone) in tones[..groups].iter_mut().enumerate() {
                    for (at, state) in states.iter_mut().enumerate() {
                        *state = leaf.get(x * side + at % side, y * side + at / side);
                    }
                    states.sort_unstable();
                    let runs = states.chunk_by(|a, b| a == b).filter(|run| run[0].is_alive());
                    *tone = Tone::of(runs.map(|run| (run[0], share(run.len() as u16))), 0);
                }
            }
            Some(leaf) => {
                let states: [State; 1 << (COLOR_PLANES - 1)] =
                    std::array::from_fn(|code| State::from(code as u8 + 1));
                let counts =
                    states.map(|state| group_counts::<SCALE>(rows.clone().map(|y| leaf.row_of(state, y))));
                for (x, tone) in tones[..groups].iter_mut().enumerate() {
                    let shares = states.iter().zip(&counts).map(|(&state, counts)| (state, share(counts[x])));
                    *tone = Tone::of(shares, 0);
                }
            }
            None => {
                let counts = group_counts::<SCALE>(live.0[rows].iter().copied());
                for (tone, count) in tones[..groups].iter_mut().zip(counts) {
                    *tone = Tone { state: State::from(u8::from(count != 0)), density: share(count) as u16 };
                }
            }
        }
        put(y, &tones[..groups]);
    }
}

fn tone(nodes: &mut Nodes, id: Id, level: Level) -> Tone {
    if id.is_empty() {
        return Tone::default();
    }
    if level == LEAF_LEVEL {
        return leaf_tone(nodes, id);
    }
    if *nodes.shade(id) == 0 {
        let mut quarters = nodes.children(id).map(|child| tone(nodes, child, level - 1));
        quarters.sort_unstable_by_key(|quarter| quarter.state);
        let share = |alike: &[Tone]| (alike[0].state, alike.iter().map(|tone| u32::from(tone.density)).sum());
        *nodes.shade(id) = Tone::of(quarters.chunk_by(|a, b| a.state == b.state).map(share), 2).pack();
    }
    Tone::unpack(*nodes.shade(id))
}

#[inline(never)]
fn leaf_tone(nodes: &Nodes, id: Id) -> Tone {
    let mut tone = Tone::default();
    leaf_tones::<LEAF_LEVEL>(nodes, id, |_, tones| tone = tones[0]);
    tone
}

struct Painter<'a> {
    nodes: &'a mut Nodes,
    scale: Level,
    width: i64,
    height: i64,
    pixels: &'a mut [Shade],
}

impl Painter<'_> {
    /// Paints a node whose top-left pixel is (x, y).
    fn node(&mut self, id: Id, level: Level, x: i64, y: i64) {
        let side = 1 << level.saturating_sub(self.scale);
        if id.is_empty() || x >= self.width || y >= self.height || x + side <= 0 || y + side <= 0 {
            return;
        }
        if level <= self.scale {
            // A root's quadrant can be smaller than the pixel that it lies in.
            let tone = tone(self.nodes, id, level);
            let density = tone.density.checked_shr(2 * (self.scale - level)).unwrap_or(0).max(1);
            self.pixels[(y * self.width + x) as usize] = Tone { density, ..tone }.shade();
        } else if level > LEAF_LEVEL {
            let children = self.nodes.children(id);
            children.iter().for_each(|&child| self.nodes.prefetch(child, level - 1));
            for (quadrant, child) in (0..).zip(children) {
                self.node(child, level - 1, x + quadrant % 2 * (side / 2), y + quadrant / 2 * (side / 2));
            }
        } else {
            match self.scale {
                0 => self.leaf::<0>(id, x, y),
                1 => self.leaf::<1>(id, x, y),
                2 => self.leaf::<2>(id, x, y),
                3 => self.leaf::<3>(id, x, y),
                _ => self.leaf::<4>(id, x, y),
            }
        }
    }

    #[inline(never)]
    fn leaf<const SCALE: u32>(&mut self, id: Id, x: i64, top: i64) {
        let (from, to) = (x.max(0), self.width.min(x + (LEAF_SIDE >> SCALE) as i64));
        leaf_tones::<SCALE>(self.nodes, id, |row, tones| {
            let y = top + row as i64;
            if (0..self.height).contains(&y) {
                let pixels =
                    &mut self.pixels[(y * self.width + from) as usize..(y * self.width + to) as usize];
                for (pixel, tone) in pixels.iter_mut().zip(&tones[(from - x) as usize..]) {
                    *pixel = tone.shade();
                }
            }
        });
    }
}
