//! What a search writes down: each room's least level so far, the step by which it came, and the
//! queue of what is left. This touches `edges`, `lanes` and `terrain`.

mod downhill;
mod pages;
mod radix_queue;
mod tree;
mod walk;

use std::{collections::BTreeMap, hint::select_unpredictable};

use maze_model::Heading;

use crate::{
    edges::{Decoding, Graph, Way, heading_numbered},
    lanes::{Instructions, Level, NEVER, Stored},
    terrain::{BLOCK, Layout, Place, block_of, cell_of},
};
pub(crate) use downhill::all_parents;
pub(crate) use pages::{Blank, Pages};
pub(crate) use radix_queue::{Entry, RadixQueue};
pub(crate) use tree::{Node, PathTree, Reset, Sides, TYPICAL_STEPS};
pub(crate) use walk::Walk;

/// The labels of one block.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Page<S> {
    pub(crate) levels: [S; BLOCK],
    /// Those that the current pass has noted.
    pub(crate) parents: [Parent; BLOCK],
}

impl<S: Stored> Blank for Page<S> {
    const BLANK: Self = Self { levels: [S::UNREACHED; BLOCK], parents: [Parent::NONE; BLOCK] };
}

/// The tree of a search by blocks or by rooms. A room has a node for each pass that improved it.
#[derive(Clone)]
pub(crate) struct Labels<S> {
    pub(crate) pages: Pages<Page<S>>,
    parents: Parents<S>,
    /// The pass that the search is in, or ended in.
    pass: Pass,
    /// In the second pass, the parents from the first, for each page that it touched.
    first_parents: Vec<[Parent; BLOCK]>,
    /// Where the link begins that last improved a room in a pass.
    links: BTreeMap<(Place, Pass), Place>,
}

/// How a room's parent is known.
#[derive(Clone, Copy)]
pub(crate) enum Parents<S> {
    /// The search has noted it.
    Noted,
    /// It is found by going [downhill].
    Downhill {
        find_all: fn(&Labels<S>, &Graph<'_>, Decoding, Instructions) -> Pages<Sides>,
        decoding: Decoding,
        instructions: Instructions,
    },
}

impl<S> Default for Labels<S> {
    fn default() -> Self {
        Self {
            pages: Pages::default(),
            parents: Parents::Noted,
            pass: Pass::First,
            first_parents: Vec::new(),
            links: BTreeMap::new(),
        }
    }
}

/// The first pass spreads from the starts, and the second from the resets that the first reached.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Pass {
    First,
    Second,
}

/// Where a room's label came from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Parent(u8);

impl Parent {
    /// The walk starts here or, in the second pass, that pass did not improve the room.
    pub(crate) const NONE: Self = Self(0);
    /// The light is here. The walk to it is in the first pass.
    const LIGHT: Self = Self(1);
    /// The far end of a [noted](Labels::note_link) link.
    pub(crate) const LINK: Self = Self(2);
    /// The same, where its spirit reset fear.
    const RESET_LINK: Self = Self(3);

    /// The neighbour on this side.
    #[inline]
    pub(crate) fn at(side: Heading) -> Self {
        Self(8 + side as u8)
    }

    /// [`Self::at`] the heading with this number, which only its lowest three bits decide.
    #[inline]
    pub(crate) fn at_number(side: u32) -> Self {
        Self(8 + side as u8 % 8)
    }

    /// The neighbour on this side, through a spirit that reset fear. The walk to it is in the first pass.
    fn reset_at(side: Heading) -> Self {
        Self(16 + side as u8)
    }

    /// The room in which a walk to `place` goes on after `reset`, and that room's parent.
    #[inline]
    pub(crate) fn after(layout: &Layout, place: Place, reset: Reset) -> (Place, Self) {
        match reset {
            Reset::Light => (place, Self::LIGHT),
            Reset::Spirit(side) => (layout.next(place, side), Self::reset_at(side.opposite())),
            Reset::Link(to) => (to, Self::RESET_LINK),
        }
    }

    #[inline]
    fn side(self) -> Option<Heading> {
        (self.0 >= 8).then(|| heading_numbered(self.0.into()))
    }

    #[inline]
    fn is_through_reset(self) -> bool {
        self.0 >= 16 || self == Self::RESET_LINK
    }
}

impl<S: Stored> Labels<S> {
    /// Forgets all labels, for a search on a terrain with this layout.
    pub(crate) fn reset(&mut self, layout: &Layout, parents: Parents<S>) {
        self.pages.reset(layout.blocks());
        self.parents = parents;
        self.pass = Pass::First;
        self.links.clear();
    }

    /// Sets the parents so far aside, so that the second pass can note its own.
    pub(crate) fn end_first_pass(&mut self) {
        self.pass = Pass::Second;
        self.first_parents.clear();
        for earlier in 0..self.pages.len() {
            let page = self.pages.get_mut(self.pages.block(earlier));
            self.first_parents.push(std::mem::replace(&mut page.parents, [Parent::NONE; BLOCK]));
        }
    }

    /// Lowers a room's label to `level`, and tells whether that improved it.
    #[inline]
    pub(crate) fn lower(&mut self, place: Place, level: S, parent: Parent) -> bool {
        let page = self.pages.get_mut(block_of(place));
        let cell = cell_of(place);
        let is_better = level < page.levels[cell];
        page.levels[cell] = level.min(page.levels[cell]);
        page.parents[cell] = select_unpredictable(is_better, parent, page.parents[cell]);
        is_better
    }

    /// Notes that a link has just lowered the label in `to`.
    pub(crate) fn note_link(&mut self, from: Place, to: Place) {
        self.links.insert((to, self.pass), from);
    }

    #[inline]
    fn noted(&self, place: Place) -> Parent {
        self.pages.get(block_of(place)).parents[cell_of(place)]
    }

    /// The parent from the first pass, which must have reached `place`.
    #[inline]
    fn noted_first(&self, place: Place) -> Parent {
        match self.pass {
            Pass::First => self.noted(place),
            Pass::Second => {
                self.first_parents[self.pages.number_or_zero(block_of(place)) - 1][cell_of(place)]
            }
        }
    }

    #[inline]
    fn noted_parent(&self, layout: &Layout, node: Node) -> Option<(Way, Node)> {
        let latest = self.noted(node.place);
        let is_second = node.id == Pass::Second as u32 && latest != Parent::LIGHT;
        let parent = if is_second { latest } else { self.noted_first(node.place) };
        let (way, place) = match parent.side() {
            Some(side) => (Way::Step(side), layout.next(node.place, side)),
            None if matches!(parent, Parent::LINK | Parent::RESET_LINK) => {
                let pass = if is_second { Pass::Second } else { Pass::First };
                (Way::Link, self.links[&(node.place, pass)])
            }
            None => return None,
        };
        if is_second && !parent.is_through_reset() {
            Some((way, self.node(place)))
        } else {
            Some((way, Node { place, id: Pass::First as u32 }))
        }
    }
}

impl<S: Stored> PathTree for Labels<S> {
    #[inline]
    fn level(&self, place: Place) -> Option<Level> {
        self.pages.get(block_of(place)).levels[cell_of(place)].reached()
    }

    #[inline]
    fn node(&self, place: Place) -> Node {
        let is_second = self.pass == Pass::Second && self.noted(place) != Parent::NONE;
        Node { place, id: if is_second { Pass::Second } else { Pass::First } as u32 }
    }

    #[cfg_attr(optimized, inline(always))]
    fn parent(&self, graph: &Graph<'_>, node: Node) -> Option<(Way, Node)> {
        match self.parents {
            Parents::Noted => self.noted_parent(&graph.terrain.layout, node),
            Parents::Downhill { .. } => self.downhill_parent(graph, node),
        }
    }

    fn any_trail(&self, graph: &Graph<'_>, mut node: Node) -> Walk {
        if !graph.costs.are_derived || matches!(self.parents, Parents::Noted) {
            return self.trail(graph, node);
        }
        // Going straight on usually qualifies, and spares a look at the other seven neighbours.
        let mut trail = Walk::new(node.place, Vec::with_capacity(TYPICAL_STEPS));
        loop {
            let last = trail.sides.last().copied().unwrap_or(Heading::North);
            let parent = self.derived_parent(graph, node, &[last]);
            let Some((way, parent)) = parent.or_else(|| self.downhill_parent(graph, node)) else {
                return trail;
            };
            trail.push(node.place, way, parent.place);
            node = parent;
        }
    }

    fn is_simple(&self) -> bool {
        self.pass == Pass::First
    }

    fn all_parents(&self, graph: &Graph<'_>) -> Option<Pages<Sides>> {
        let noted = |(block, page): (usize, &Page<S>)| (block, page.parents.map(Parent::side));
        self.is_simple().then(|| match self.parents {
            Parents::Noted => {
                Pages::of(graph.terrain.layout.blocks(), self.pages.iter().map(noted))
            }
            Parents::Downhill { find_all, decoding, instructions } => {
                find_all(self, graph, decoding, instructions)
            }
        })
    }

    fn copy(&self) -> Box<dyn PathTree> {
        Box::new(Self { pages: self.pages.copy(), ..Self::default() })
    }

    fn has_thriftiest(&self, place: Place) -> bool {
        self.level(place).is_some()
    }

    #[inline]
    fn thriftiest_levels(&self, block: usize) -> [Level; BLOCK] {
        self.pages.get(block).levels.map(|level| level.reached().unwrap_or(0))
    }

    fn slot(&self, node: Node) -> usize {
        let slot = self.pages.number_or_zero(block_of(node.place)) * BLOCK + cell_of(node.place);
        if node.id == Pass::First as u32 { slot } else { self.slots() / 2 + slot }
    }

    fn slots(&self) -> usize {
        2 * (self.pages.len() + 1) * BLOCK
    }

    fn blocks_touched(&self) -> usize {
        self.pages.len()
    }

    fn block(&self, earlier: usize) -> usize {
        self.pages.block(earlier)
    }

    fn levels(&self, block: usize) -> [Level; BLOCK] {
        self.pages.get(block).levels.map(|level| level.reached().unwrap_or(NEVER))
    }
}
