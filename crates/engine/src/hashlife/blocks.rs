//! Where the recursion ends: new leaves from quads of old ones, a batch at a time.

use crate::kernel::{Kernel, Layered, Workspace};
use crate::tree::{Bitmap, Id, Interner, LEAF_SIDE, Layers, PLANES, SharedNodes};

/// The most blocks that the kernel steps in one call.
const AT_ONCE: usize = 16;

/// For each plane of a new leaf, its position among the new bitmaps.
type PlaneSlots = [u16; PLANES];

pub struct BlockStepper<'a> {
    nodes: SharedNodes<'a>,
    kernel: &'a Kernel,
    /// The first is blank.
    bitmaps: Vec<Bitmap>,
    plane_slots: Vec<PlaneSlots>,
    /// The blocks that need only the plain kernel, and those that need more.
    plain: Vec<[&'a Bitmap; 4]>,
    mixed: Vec<(usize, [Layers; 4])>,
    workspace: Option<Box<Workspace>>,
    ids: Vec<Id>,
    layers: Vec<Layers>,
}

impl<'a> BlockStepper<'a> {
    pub fn new(nodes: SharedNodes<'a>, kernel: &'a Kernel) -> Self {
        Self {
            nodes,
            kernel,
            bitmaps: vec![Bitmap::EMPTY],
            plane_slots: Vec::new(),
            plain: Vec::new(),
            mixed: Vec::new(),
            workspace: None,
            ids: Vec::new(),
            layers: Vec::new(),
        }
    }

    /// The middle of each block, 1 to 16 generations on.
    #[inline(never)]
    pub fn step(
        &mut self,
        blocks: &[Id],
        generations: u16,
        interner: &mut Interner<'_>,
        leaves: &mut [Id],
    ) -> Option<()> {
        let nodes = self.nodes;
        let Kernel { inherits, planes, .. } = self.kernel;
        blocks.iter().flat_map(|&id| nodes.children(id)).for_each(|leaf| nodes.prefetch_leaf(leaf));
        self.plain.clear();
        self.plane_slots.clear();
        for &id in blocks {
            let [nw, ne, sw, se] = nodes.children(id);
            if *inherits && ![nw, ne, sw, se].iter().any(|leaf| leaf.is_layered()) {
                self.plain.push([nodes.bitmap(nw), nodes.bitmap(ne), nodes.bitmap(sw), nodes.bitmap(se)]);
                self.plane_slots
                    .push(std::array::from_fn(|plane| if plane == 0 { self.plain.len() as u16 } else { 0 }));
                continue;
            }
            let quad = [nodes.planes(nw), nodes.planes(ne), nodes.planes(sw), nodes.planes(se)];
            quad.iter().for_each(|leaf| nodes.prefetch_leaf(leaf[0]));
            // Where states are inherited, a block of one state needs only the plain kernel.
            if *inherits && let Some(set) = planes_of_only_state(&quad) {
                let live = |at: usize| nodes.bitmap(quad[at][0]);
                self.plain.push([live(0), live(1), live(2), live(3)]);
                self.plane_slots.push(set.map(|set| if set { self.plain.len() as u16 } else { 0 }));
            } else {
                self.mixed.push((self.plane_slots.len(), quad));
                self.plane_slots.push(PlaneSlots::default());
            }
        }
        self.bitmaps.resize(1 + self.plain.len(), Bitmap::EMPTY);
        for (quads, next) in self.plain.chunks(AT_ONCE).zip(self.bitmaps[1..].chunks_mut(AT_ONCE)) {
            self.kernel.step_blocks(quads, generations, next);
        }
        for (at, quad) in self.mixed.drain(..) {
            let mut quads = [[&Bitmap::EMPTY; 4]; PLANES];
            let first = self.bitmaps.len();
            for plane in 0..*planes {
                quads[plane] = std::array::from_fn(|leaf| nodes.bitmap(quad[leaf][plane]));
                self.plane_slots[at][plane] = (first + plane) as u16;
            }
            self.bitmaps.resize(first + planes, Bitmap::EMPTY);
            let workspace = self.workspace.get_or_insert_with(|| Box::new(bytemuck::Zeroable::zeroed()));
            let block = Layered { quads: &quads, generations, workspace };
            self.kernel.step_layered_block(block, &mut self.bitmaps[first..]);
        }
        self.make(interner, leaves)
    }

    /// The middle of each quad of leaves, as it is.
    pub fn middles(
        &mut self,
        quads: &[[Id; 4]],
        interner: &mut Interner<'_>,
        leaves: &mut [Id],
    ) -> Option<()> {
        let nodes = self.nodes;
        quads.as_flattened().iter().for_each(|&leaf| nodes.prefetch_leaf(leaf));
        self.bitmaps.truncate(1);
        self.plane_slots.clear();
        for &[nw, ne, sw, se] in quads {
            let quad = [nodes.planes(nw), nodes.planes(ne), nodes.planes(sw), nodes.planes(se)];
            let mut slots = PlaneSlots::default();
            for plane in (0..PLANES).filter(|&plane| quad.iter().any(|leaf| !leaf[plane].is_empty())) {
                let bitmap = |at: usize| nodes.bitmap(quad[at][plane]);
                slots[plane] = self.bitmaps.len() as u16;
                let sources = [bitmap(0), bitmap(1), bitmap(2), bitmap(3)];
                self.bitmaps.push(Bitmap::window(sources, LEAF_SIDE / 2, LEAF_SIDE / 2));
            }
            self.plane_slots.push(slots);
        }
        self.make(interner, leaves)
    }

    /// Interns the new bitmaps, and then the leaf for each entry of `plane_slots`.
    fn make(&mut self, interner: &mut Interner<'_>, leaves: &mut [Id]) -> Option<()> {
        self.ids.clear();
        self.ids.resize(self.bitmaps.len(), Id::EMPTY);
        interner.bitmaps(&self.bitmaps[1..], &mut self.ids[1..])?;
        self.layers.clear();
        for (at, slots) in self.plane_slots.iter().enumerate() {
            let planes = slots.map(|bitmap| self.ids[usize::from(bitmap)]);
            leaves[at] = planes[0];
            if planes != planes[0].as_only_plane() {
                self.layers.resize(at, [Id::EMPTY; PLANES]);
                self.layers.push(planes);
            }
        }
        interner.layered(&self.layers, leaves)
    }
}

/// If all the live cells of four leaves are in one state, the planes that are set in them.
#[inline(always)]
fn planes_of_only_state(quad: &[Layers; 4]) -> Option<[bool; PLANES]> {
    let mut set = [true; PLANES];
    for plane in 1..PLANES {
        set[plane] = quad.iter().any(|leaf| !leaf[plane].is_empty());
        if set[plane] && quad.iter().any(|leaf| leaf[plane] != leaf[0]) {
            return None;
        }
    }
    Some(set)
}
