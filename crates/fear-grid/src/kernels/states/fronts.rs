use crate::{
    labels::{Node, Pages},
    lanes::Level,
    terrain::{BLOCK, Layout, Place},
};

/// The Pareto front of each room, as a linked list. A walk from the other end joins the best of
/// those states for which it has powers left.
#[derive(Clone, Default)]
pub(super) struct Fronts {
    /// The node that begins each room's list. A number that is no node's ends a list.
    heads: Pages<[u32; BLOCK]>,
    /// By node.
    members: Vec<Member>,
}

#[derive(Clone, Copy, Default)]
struct Member {
    level: Level,
    spent: u32,
    next: u32,
}

impl Fronts {
    pub(super) const BYTES_PER_STATE: usize = size_of::<Member>();

    pub(crate) fn reset(&mut self, layout: &Layout) -> &mut Self {
        self.heads.reset(layout.blocks());
        self.members = Vec::new();
        self
    }

    /// Adds the newest node of the tree.
    #[inline]
    pub(crate) fn add(&mut self, node: Node, spent: u32, level: Level) {
        let head = self.heads.at_mut(node.place);
        let next = std::mem::replace(head, node.id);
        self.members.resize(node.id as usize, Member::default());
        self.members.push(Member { level, spent, next });
    }

    /// The least level in `place` with at most this many powers spent, and its node.
    #[inline]
    pub(super) fn best_within(&self, place: Place, powers: u64) -> Option<(Level, Node)> {
        let with_member = |id: u32| Some((id, self.members.get(id as usize)?));
        let head = self.heads.at(place);
        std::iter::successors(with_member(head), |(_, member)| with_member(member.next))
            .filter(|(_, member)| u64::from(member.spent) <= powers)
            .map(|(id, member)| (member.level, Node { place, id }))
            .min_by_key(|&(level, _)| level)
    }
}
