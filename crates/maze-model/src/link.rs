use crate::{Direction, Map, MazeError, Passage, Room, TileMap, Wall};

/// A one-way step between any two open rooms: stairs, a portal, or the seam of a map that wraps.
///
/// It has the length of a straight step, is no corner, and takes no power. It meets its own passage,
/// and not the tile that it enters. Between neighbours, a walker may take either it or the usual step.
#[doc(alias = "stairs", alias = "portal", alias = "teleport")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// The room that it leaves.
    pub from: Room,
    /// The room that it enters.
    pub to: Room,
    /// What it meets.
    pub passage: Passage,
}

/// A map with further [links](Link).
///
/// ```
/// use maze_model::{Link, Linked, Map, Passage, Room, TileMap, Wall};
///
/// let tiles = TileMap::new(1, 9, Wall::Empty)?;
/// let seam = Link { from: Room::new(0, 8), to: Room::new(0, 0), passage: Passage::Empty };
/// let graph = Linked::new(&tiles, &[seam, seam.reversed()]).to_digraph()?;
/// assert_eq!(graph.edge_count(), 2 * 9);
/// # Ok::<(), maze_model::MazeError>(())
/// ```
#[derive(Debug)]
pub struct Linked<'a, M: ?Sized> {
    map: &'a M,
    links: &'a [Link],
}

impl Link {
    /// The link for the way back, with the same passage.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// Checks that it joins two rooms of `map`. If that has [tiles](Map::as_tiles), they must be open.
    ///
    /// # Errors
    /// [`MazeError::LinkOutside`], [`MazeError::LinkInSolid`] or [`MazeError::LinkToItself`].
    pub fn check(self, map: &(impl Map + ?Sized)) -> Result<(), MazeError> {
        for room in [self.from, self.to] {
            if !map.contains(room) {
                return Err(MazeError::LinkOutside(room));
            } else if map.as_tiles().is_some_and(|tiles| tiles.tile(room) == Some(Wall::Solid)) {
                return Err(MazeError::LinkInSolid(room));
            }
        }
        if self.from == self.to { Err(MazeError::LinkToItself(self.from)) } else { Ok(()) }
    }
}

impl<'a, M: Map + ?Sized> Linked<'a, M> {
    /// `map` with `links` after its own. Whatever takes the result checks them.
    pub fn new(map: &'a M, links: &'a [Link]) -> Self {
        Self { map, links }
    }
}

impl<M: Map + ?Sized> Map for Linked<'_, M> {
    #[inline]
    fn rows(&self) -> u32 {
        self.map.rows()
    }

    #[inline]
    fn cols(&self) -> u32 {
        self.map.cols()
    }

    #[inline(always)]
    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        self.map.wall(room, direction)
    }

    fn links(&self) -> Vec<Link> {
        [&self.map.links(), self.links].concat()
    }

    #[inline]
    fn as_tiles(&self) -> Option<&TileMap> {
        self.map.as_tiles()
    }
}
