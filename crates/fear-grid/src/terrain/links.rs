//! Stairs and portals. They stand beside the blocks, so a map without any pays nothing for them.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::OnceLock};

use maze_model::{Link, MazeError, Passage, Room, Wall};

use super::{
    Terrain,
    census::Census,
    code::{encode, number_of},
    layout::{Place, block_of},
    new_version,
    shortcut::{Shortcut, around, merged},
};

/// More links than this are summarised for the heuristic, since each takes it time in every query.
const MAX_SHORTCUTS: usize = 64;

/// Links by the places of their two ends.
type Table = BTreeMap<(Place, Place), Passage>;

/// A terrain has none of this until its first link.
#[derive(Clone)]
pub(crate) struct Links {
    /// With the end that they leave first.
    pub(crate) leaving: Table,
    /// The same, with the end that they enter first.
    pub(crate) entering: Table,
    /// Those whose entered tile has since been made solid, with that end first. They open again with it.
    buried: Table,
    /// For each block, whether a link has ever had an end in it.
    blocks: Vec<bool>,
    /// Of their passages alone.
    pub(crate) census: Census,
    summary: OnceLock<Summary>,
}

/// Where many links lead, whatever they cost.
#[derive(Clone)]
pub(crate) struct Summary {
    /// Whether some lead straight across from the first row to the last or back, and the same for columns.
    pub(crate) wraps: [bool; 2],
    /// All others.
    pub(crate) shortcuts: Vec<Shortcut>,
}

impl Terrain {
    /// Makes a one-way [link](Link) through `wall`, in place of any between these rooms. A solid wall
    /// removes it. While [`set_tile`](Self::set_tile) keeps the room `to` solid, the link is closed.
    ///
    /// The time is logarithmic in the number of links.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::TileMap};
    /// let mut terrain = Terrain::new(&TileMap::new(1, 99, Wall::Empty)?)?;
    /// terrain.set_link(Room::new(0, 1), Room::new(0, 98), Wall::with_cost(5))?;
    /// let query = Query::new(Room::new(0, 0), Room::new(0, 97));
    /// assert_eq!(Searcher::new().fear(&terrain, &query)?, Some(1 + 5 + 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Link::check`].
    #[doc(alias = "stairs", alias = "portal", alias = "teleport")]
    pub fn set_link(&mut self, from: Room, to: Room, wall: Wall) -> Result<(), MazeError> {
        Link { from, to, passage: Passage::Empty }.check(self)?;
        let is_solid = |&room: &Room| self.is_solid_tile(self.layout.place(room));
        if let Some(room) = [from, to].into_iter().find(is_solid).filter(|_| wall != Wall::Solid) {
            return Err(MazeError::LinkInSolid(room));
        }
        self.put_link(self.layout.place(from), self.layout.place(to), wall.passage());
        Ok(())
    }

    #[inline]
    pub(crate) fn has_links(&self) -> bool {
        self.links.as_ref().is_some_and(|links| !links.leaving.is_empty())
    }

    /// The passage of the link from one place to another.
    #[inline]
    pub(crate) fn link(&self, from: Place, to: Place) -> Option<Passage> {
        self.links.as_ref()?.leaving.get(&(from, to)).copied()
    }

    /// Whether a link may have an end in `block`.
    #[inline]
    pub(crate) fn may_have_links_in(&self, block: usize) -> bool {
        self.links.as_ref().is_some_and(|links| links.blocks[block])
    }

    /// `None` unless the links are many. The first call after they have changed takes time for each.
    pub(crate) fn link_summary(&self) -> Option<&Summary> {
        let links = self.links.as_ref().filter(|links| links.leaving.len() > MAX_SHORTCUTS)?;
        Some(links.summary.get_or_init(|| {
            let layout = &self.layout;
            let seams = [[layout.rows - 1, 0], [0, layout.cols - 1]];
            let mut wraps = [false; 2];
            let mut others = Vec::new();
            for &(from, to) in links.leaving.keys() {
                let [from, to] = [from, to].map(|place| layout.room(place));
                let gaps = [from.row.abs_diff(to.row), from.col.abs_diff(to.col)];
                match seams.iter().position(|&seam| seam == gaps) {
                    Some(axis) => wraps[axis] = true,
                    None => others.push(Shortcut::between(around([from]), around([to]))),
                }
            }
            Summary { wraps, shortcuts: merged(others, MAX_SHORTCUTS) }
        }))
    }

    /// Adds links that have been checked.
    pub(super) fn add_links(&mut self, links: impl IntoIterator<Item = Link>) {
        for Link { from, to, passage } in links {
            self.put_link(self.layout.place(from), self.layout.place(to), Some(passage));
        }
    }

    /// Removes the links into and out of `place`.
    pub(super) fn remove_links(&mut self, place: Place) {
        let Some(links) = &self.links else { return };
        let others = [&links.leaving, &links.entering, &links.buried]
            .into_iter()
            .flat_map(|table| table.range(ends_in(place..=place)).map(|(&(_, other), _)| other));
        for other in Vec::from_iter(others) {
            self.put_link(place, other, None);
            self.put_link(other, place, None);
        }
    }

    /// Closes the links into a tile that is now solid, and opens those into any other.
    #[inline]
    pub(super) fn bury_links(&mut self, to: Place, tile: Wall) {
        let Some(links) = &self.links else { return };
        let is_solid = tile == Wall::Solid;
        let changing = if is_solid { &links.entering } else { &links.buried };
        let changing =
            changing.range(ends_in(to..=to)).map(|(&(_, from), &passage)| (from, passage));
        for (from, passage) in Vec::from_iter(changing) {
            let links = self.put_link(from, to, (!is_solid).then_some(passage));
            links.buried.extend(is_solid.then_some(((to, from), passage)));
        }
    }

    fn put_link(&mut self, from: Place, to: Place, passage: Option<Passage>) -> &mut Links {
        self.version = new_version();
        self.topology = self.version;
        let links = self.links.get_or_insert_with(|| Links::new(self.layout.blocks()));
        links.summary.take();
        links.buried.remove(&(to, from));
        links.entering.remove(&(to, from));
        if let Some(old) = links.leaving.remove(&(from, to)) {
            links.count(old, -1);
        }
        if let Some(passage) = passage {
            links.leaving.insert((from, to), passage);
            links.entering.insert((to, from), passage);
            links.blocks[block_of(from)] = true;
            links.blocks[block_of(to)] = true;
            links.count(passage, 1);
        }
        links
    }
}

impl Links {
    fn new(blocks: usize) -> Box<Self> {
        Box::new(Self {
            leaving: Table::new(),
            entering: Table::new(),
            buried: Table::new(),
            blocks: vec![false; blocks],
            census: Census::new(),
            summary: OnceLock::new(),
        })
    }

    fn count(&mut self, passage: Passage, links: i32) {
        self.census.count_steps(encode(passage.into()), number_of(passage.into()), links);
    }
}

/// The keys of a table whose first end is one of these `places`.
#[inline]
pub(crate) fn ends_in(places: RangeInclusive<Place>) -> RangeInclusive<(Place, Place)> {
    (*places.start(), 0)..=(*places.end(), Place::MAX)
}
