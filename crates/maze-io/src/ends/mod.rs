//! The start and the goal of a file that does not mark them both.

mod guess;
mod outline;

use maze_model::{AnyMap, Map, Room, Wall};

pub(crate) use guess::GuessedWall;
pub(crate) use outline::{Outline, gaps_in_picture};

use crate::{Format, MapFile, ReadError, ReadErrorKind, options::Options};

/// An error lists at most this many gaps.
const MAX_LISTED: usize = 6;
const ADVICE: &str = "expected a start and a goal: add --from R,C and --to R,C";

/// The tiles at the edge of a map.
pub(crate) struct Border {
    /// Clockwise from the top left.
    pub(crate) rooms: Vec<Room>,
}

impl Border {
    pub(crate) fn new(rows: usize, cols: usize) -> Self {
        let (bottom, right) = (rows as u32 - 1, cols as u32 - 1);
        let mut rooms = Vec::from_iter((0..=right).map(|col| Room::new(0, col)));
        rooms.extend((1..=bottom).map(|row| Room::new(row, right)));
        if bottom > 0 && right > 0 {
            rooms.extend((0..right).rev().map(|col| Room::new(bottom, col)));
            rooms.extend((1..bottom).rev().map(|row| Room::new(row, 0)));
        }
        Self { rooms }
    }

    pub(crate) fn of(map: &AnyMap) -> Self {
        Self::new(map.rows() as usize, map.cols() as usize)
    }

    /// Whether so many of its tiles frame the map: nine tenths, or all but two.
    pub(crate) fn is_framed_by(&self, tiles: usize) -> bool {
        let len = self.rooms.len();
        len >= 8 && (10 * tiles >= 9 * len || tiles + 2 >= len)
    }

    /// The runs of open tiles between solid ones.
    pub(crate) fn gaps(&self, is_open: impl Fn(Room) -> bool) -> Vec<Vec<Room>> {
        // A gap may span the corner at which the border begins.
        let mut rooms = self.rooms.clone();
        rooms.rotate_left(self.rooms.iter().position(|&room| !is_open(room)).unwrap_or(0));
        rooms.split(|&room| !is_open(room)).filter(|gap| !gap.is_empty()).map(Vec::from).collect()
    }
}

pub(crate) fn is_open(map: &AnyMap, room: Room) -> bool {
    map.as_tiles().is_none_or(|tiles| tiles.tile(room) != Some(Wall::Solid))
}

/// The middle of each gap in the border that holds no mark, row by row.
pub(crate) fn free_gaps(file: &MapFile) -> Vec<Room> {
    let is_marked = |room: &Room| {
        file.starts.binary_search(room).is_ok() || file.goals.binary_search(room).is_ok()
    };
    let gaps = Border::of(&file.map).gaps(|room| is_open(&file.map, room));
    let free = gaps.iter().filter(|gap| !gap.iter().any(is_marked));
    let mut middles = Vec::from_iter(free.map(|gap| gap[gap.len() / 2]));
    middles.sort_unstable();
    middles
}

/// Gives a tile map or a cost grid its ends. Open tiles at its edge are gaps only in an outer wall.
pub(crate) fn of_tiles(file: MapFile) -> MapFile {
    let map = &file.map;
    let border = Border::of(map);
    let solid = border.rooms.iter().filter(|&&room| !is_open(map, room)).count();
    let has_outer_wall = match file.format {
        Format::Lines => true,
        Format::Tiles => 3 * solid >= 2 * border.rooms.len(),
        _ => border.is_framed_by(solid),
    };
    let corners = [Room::new(0, 0), Room::new(map.rows() - 1, map.cols() - 1)];
    let runs_between_corners = file.starts.is_empty()
        && file.goals.is_empty()
        && corners.iter().all(|&corner| is_open(map, corner));
    let gaps = if has_outer_wall && !runs_between_corners { free_gaps(&file) } else { Vec::new() };
    let unmarked_ends = among_gaps(&file, &gaps).unwrap_or_else(|| Ok(first_and_last(&file)));
    MapFile { unmarked_ends, ..file }
}

/// A picture's corners are not its ends, and its wall is guessed unless the user names a tone.
pub(crate) fn of_picture(mut file: MapFile, gaps: Vec<Room>, options: &Options) -> MapFile {
    let none = || Err(unclear("no two gaps in an outer wall, and no green and red spot"));
    file.unmarked_ends = among_gaps(&file, &gaps).unwrap_or_else(none);
    file.guessed_wall = (!options.names_tiles()).then(GuessedWall::of_picture);
    file.symbols.iter_mut().for_each(|symbols| symbols.characters.clear());
    file
}

pub(crate) fn unclear(found: &str) -> ReadError {
    ReadError::new(ReadErrorKind::Ambiguous, format!("found {found}; {ADVICE}"))
}

/// `None` if there are fewer gaps than ends that lack a mark.
fn among_gaps(file: &MapFile, gaps: &[Room]) -> Option<Result<(Room, Room), ReadError>> {
    let wanted = usize::from(file.starts.is_empty()) + usize::from(file.goals.is_empty());
    if gaps.len() > wanted {
        let listed = Vec::from_iter(gaps.iter().take(MAX_LISTED).map(Room::to_string));
        let more = if gaps.len() > MAX_LISTED { " and more" } else { "" };
        return Some(Err(unclear(&format!(
            "gaps in the outer wall at {}{more}",
            listed.join(" ")
        ))));
    }
    gaps.first()
        .zip(gaps.last())
        .filter(|_| gaps.len() == wanted)
        .map(|(&first, &last)| Ok((first, last)))
}

/// The first and the last open room. Either differs from the other end, if two rooms are open.
fn first_and_last(file: &MapFile) -> (Room, Room) {
    let (rows, cols) = (file.map.rows(), file.map.cols());
    let is_open = |&room: &Room| is_open(&file.map, room);
    let forwards = || file.map.rooms().filter(is_open);
    let mut backwards = (0..rows)
        .rev()
        .flat_map(|row| (0..cols).rev().map(move |col| Room::new(row, col)))
        .filter(is_open);
    let first = forwards().find(|room| file.goals.binary_search(room).is_err());
    let first = first.or(file.goals.first().copied()).unwrap_or(Room::new(0, 0));
    let last = match backwards.next() {
        Some(last) if file.starts.contains(&last) => first,
        last => last.unwrap_or(Room::new(rows - 1, cols - 1)),
    };
    (first, last)
}
