//! The best walk between two nodes: to a corner, over a hub, and from another corner.

use fear_rules::{Fear, engine::legs};
use maze_model::{Heading, Room};

use super::{Corners, ground::Corner, labels::FAR};
use crate::steps::Id;

/// The memory of that search, and its latest result.
#[derive(Clone, Default)]
pub(crate) struct Meeting {
    ends: Option<[Id; 2]>,
    length: u32,
    /// `None` if the walk is straight.
    hub: Option<u16>,
    /// For each end, the nearest corners and their distances.
    nearest: [Vec<(Corner, u32)>; 2],
    /// For each hub, its distance from the first end.
    lengths: Vec<u32>,
    /// The rooms in which the walk turns.
    way: Vec<Room>,
}

impl Meeting {
    /// Must be called before it is asked about another index.
    pub(crate) fn forget(&mut self) {
        self.ends = None;
    }

    /// The fear that a best walk between two nodes adds.
    #[inline]
    pub(crate) fn fear(&mut self, index: &Corners, ends: [Id; 2]) -> Option<Fear> {
        self.search(index, ends);
        index.fear(self.length)
    }

    /// Appends the steps of that walk.
    pub(crate) fn unpack(&mut self, index: &Corners, ends: [Id; 2], sides: &mut Vec<Heading>) {
        let Corners { steps, ground, labels, .. } = index;
        self.search(index, ends);
        self.way.clear();
        self.way.push(steps.room(ends[0]));
        if let Some(hub) = self.hub {
            let mut second_half = 0;
            for nearest in &self.nearest {
                second_half = self.way.len();
                let over = |&(corner, length): &(Corner, u32)| {
                    Some((length + labels.entry(corner, hub)?.length, corner))
                };
                if let Some((_, first)) = nearest.iter().filter_map(over).min() {
                    self.way.extend(
                        labels.way(first, hub).map(|corner| ground.rooms[usize::from(corner)]),
                    );
                }
            }
            self.way[second_half..].reverse();
        }
        self.way.push(steps.room(ends[1]));
        for pair in self.way.windows(2) {
            for (side, count) in legs(pair[0], pair[1], steps.has_diagonals()) {
                sides.resize(sides.len() + count as usize, side);
            }
        }
    }

    #[inline]
    fn search(&mut self, index: &Corners, ends: [Id; 2]) {
        if self.ends.replace(ends) != Some(ends) {
            let [from, to] = ends.map(|id| index.steps.room(id));
            (self.length, self.hub) = match index.ground.straight(&index.steps, from, to) {
                Some(length) => (length, None),
                None => self.over_hubs(index, ends),
            };
        }
    }

    fn over_hubs(&mut self, index: &Corners, ends: [Id; 2]) -> (u32, Option<u16>) {
        let Corners { steps, ground, labels, .. } = index;
        for (nearest, id) in self.nearest.iter_mut().zip(ends) {
            nearest.clear();
            ground.nearest(steps, id, |corner, length| nearest.push((corner, length)));
        }
        self.lengths.clear();
        self.lengths.resize(ground.rooms.len(), FAR);
        let lengths = &mut self.lengths[..];
        for &(corner, own) in &self.nearest[0] {
            for entry in labels.of(corner) {
                let known = &mut lengths[usize::from(entry.hub)];
                *known = (own + entry.length).min(*known);
            }
        }
        let mut best = (FAR, None);
        for &(corner, own) in &self.nearest[1] {
            for entry in labels.of(corner) {
                let length = lengths[usize::from(entry.hub)] + entry.length + own;
                if length < best.0 {
                    best = (length, Some(entry.hub));
                }
            }
        }
        best
    }
}
