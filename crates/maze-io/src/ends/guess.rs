//! Holds the ends against the reader's choice of which symbol is the wall.

use maze_model::{Map, Room};

use super::is_open;
use crate::{
    Flag, MapFile, Refusal,
    parse::{DARK, LIGHT},
    regions::{Regions, Touch},
};

/// Two symbols, of which either could have been the wall.
#[derive(Clone, Debug)]
pub(crate) struct GuessedWall {
    pub(crate) wall: String,
    pub(crate) floor: String,
    /// Whether the wall was chosen since it frames the map.
    pub(crate) frames: bool,
}

impl GuessedWall {
    pub(super) fn of_picture() -> Self {
        Self { wall: DARK.into(), floor: LIGHT.into(), frames: false }
    }

    /// Fails if the floor leaves no way between the ends, and the other reading may have one.
    pub(crate) fn check_way(
        &self,
        file: &MapFile,
        starts: &[Room],
        goals: &[Room],
    ) -> Result<(), Refusal> {
        let map = &file.map;
        let (rows, cols) = (map.rows(), map.cols());
        let regions = |has: &dyn Fn(Room) -> bool| {
            Regions::new(rows as usize, cols as usize, Touch::Sides, has)
        };
        let is_marked = !file.starts.is_empty() && !file.goals.is_empty();
        // A frame around the marks is evidence enough.
        if is_marked && self.frames || regions(&|room| is_open(map, room)).joins(starts, goals) {
            return Ok(());
        }
        let is_end =
            |room: &Room| starts.binary_search(room).is_ok() || goals.binary_search(room).is_ok();
        let corners = [Room::new(0, 0), Room::new(rows - 1, cols - 1)];
        let may_be_swapped = match is_marked {
            // A spot's middle has floor all round it.
            true if self.wall == DARK => true,
            true => regions(&|room| !is_open(map, room) || is_end(&room)).joins(starts, goals),
            // Open corners are the usual ends, and speak for the floor.
            false => !corners.iter().all(|&corner| is_open(map, corner)),
        };
        if may_be_swapped { Err(self.refusal("no way between the ends")) } else { Ok(()) }
    }

    pub(crate) fn refusal(&self, found: &str) -> Refusal {
        let Self { wall, floor, .. } = self;
        Refusal::ambiguous(&format!("{found} when {wall} is solid"), "which is the wall")
            .or(format!("{floor} is the wall"), [Flag::Solid(floor.clone())])
            .or(format!("{wall} is the wall"), [Flag::Solid(wall.clone())])
    }
}
