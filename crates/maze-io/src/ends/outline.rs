//! The outer wall of a maze in a picture, the margin around it, and the gaps in it.

use std::ops::Range;

use maze_model::Room;

use crate::{
    alphabet::MARGIN,
    grid::Grid,
    regions::{Extent, Regions, Run, Touch},
};

/// A piece of wall whose rectangle is so many times smaller than the largest may be a speck or a letter.
const SPECK: usize = 16;

/// The inside of an outer wall, with that wall: the tiles that are both in their row's span and in
/// their column's.
pub(crate) struct Outline {
    extent: Extent,
    in_rows: Vec<Range<u32>>,
    in_cols: Vec<Range<u32>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Rectangle,
    /// The rectilinear convex hull, which also fits a round or a tilted maze.
    Hull,
}

impl Outline {
    /// `None` if the walls are only obstacles on open ground.
    pub(crate) fn find(grid: &Grid, is_solid: &[bool; 256]) -> Option<Self> {
        let is_wall = |room: Room| is_solid[usize::from(grid.code_at(room))];
        let walls = Regions::new(grid.rows, grid.cols, Touch::Corners, is_wall);
        let (largest, frame) =
            walls.extents.iter().enumerate().max_by_key(|(_, extent)| extent.area())?;
        // A line may run round the whole page, and touch nothing.
        let runs = || walls.runs.iter().filter(|run| run.region as usize == largest);
        let is_at_side =
            |run: &Run| run.cols.start == frame.first.col || run.cols.end == frame.cols().end;
        let is_hollow =
            runs().all(is_at_side) && runs().filter(|run| run.cols == frame.cols()).count() > 1;
        let within = is_hollow.then(|| Self::of_main_walls(&walls, Some(largest))).flatten();
        within
            .filter(|inner| 3 * inner.extent.area() > frame.area())
            .or_else(|| Self::of_main_walls(&walls, None))
    }

    /// Puts the margin's code in all tiles outside. If there are any, it gives the wall's corners.
    pub(crate) fn fill_margin(&self, grid: &mut Grid) -> Option<(Room, Room)> {
        let mut has_margin = false;
        for (row, codes) in (0..).zip(grid.codes.chunks_mut(grid.cols)) {
            for (_, code) in
                (0..).zip(codes).filter(|&(col, _)| !self.contains(Room::new(row, col)))
            {
                *code = MARGIN;
                has_margin = true;
            }
        }
        has_margin.then_some((self.extent.first, self.extent.last))
    }

    fn contains(&self, room: Room) -> bool {
        self.extent.contains(room)
            && self.in_rows[(room.row - self.extent.first.row) as usize].contains(&room.col)
            && self.in_cols[(room.col - self.extent.first.col) as usize].contains(&room.row)
    }

    /// The outline of the large pieces of wall, but for one that is `left_out`.
    fn of_main_walls(walls: &Regions, left_out: Option<usize>) -> Option<Self> {
        let pieces = || {
            walls
                .extents
                .iter()
                .enumerate()
                .filter(|&(region, _)| Some(region) != left_out)
                .map(|(_, &extent)| extent)
        };
        let largest = pieces().map(Extent::area).max()?;
        let is_large = |piece: &Extent| SPECK * piece.area() >= largest;
        let extent = pieces().filter(is_large).reduce(Extent::with)?;
        let runs = |shape: Shape| {
            // In a rectangle, small pieces are walls too. Beside a round maze, they may be specks.
            let is_wall = move |run: &&Run| {
                let piece = walls.extents[run.region as usize];
                extent.contains(piece.first)
                    && extent.contains(piece.last)
                    && (shape == Shape::Rectangle || is_large(&piece))
            };
            Vec::from_iter(walls.runs.iter().filter(is_wall))
        };
        [Shape::Rectangle, Shape::Hull]
            .into_iter()
            .find_map(|shape| Self::around(&runs(shape), extent, shape))
    }

    /// `None` unless each side of the shape is mostly wall, and there is floor within.
    fn around(runs: &[&Run], extent: Extent, shape: Shape) -> Option<Self> {
        let between = runs.windows(2).filter(|pair| pair[0].row == pair[1].row);
        let mut corridors =
            Vec::from_iter(between.map(|pair| pair[1].cols.start - pair[0].cols.end));
        if 4 * corridors.len() < extent.rows().len() {
            return None;
        }
        // Posts and soft edges stick out of a wall, but by less than half a corridor.
        let quartile = corridors.len() / 4;
        let corridor = *corridors.select_nth_unstable(quartile).1;
        let slack =
            (corridor / 2).min(2.max(extent.rows().len().min(extent.cols().len()) as u32 / 50));

        // From the first to the last wall in each line. A line without any has an empty span.
        let (rows, cols) = (extent.rows(), extent.cols());
        let mut in_rows = vec![cols.end..cols.start; rows.len()];
        let mut in_cols = vec![rows.end..rows.start; cols.len()];
        for run in runs {
            widen(&mut in_rows[(run.row - rows.start) as usize], &run.cols);
            for col in run.cols.clone() {
                widen(&mut in_cols[(col - cols.start) as usize], &(run.row..run.row + 1));
            }
        }
        let in_rows = close_gaps(&in_rows, cols, shape, slack)?;
        let in_cols = close_gaps(&in_cols, rows, shape, slack)?;
        Some(Self { extent, in_rows, in_cols })
    }
}

/// The middle of each gap in a picture's outer wall, row by row. Its margin is filled already.
pub(crate) fn gaps_in_picture(grid: &Grid, is_solid: &[bool; 256]) -> Vec<Room> {
    let is_open = |room: Room| !is_solid[usize::from(grid.code_at(room))];
    let is_at_edge = |room: Room| {
        let index = room.row as usize * grid.cols + room.col as usize;
        let is_inner = (1..grid.rows - 1).contains(&(room.row as usize))
            && (1..grid.cols - 1).contains(&(room.col as usize));
        !is_inner
            || [index - grid.cols, index - 1, index + 1, index + grid.cols]
                .iter()
                .any(|&beside| grid.codes[beside] == MARGIN)
    };
    let gaps = Regions::new(grid.rows, grid.cols, Touch::Corners, |room| {
        is_open(room) && is_at_edge(room)
    });
    let floor = Regions::new(grid.rows, grid.cols, Touch::Sides, is_open);

    // Of two tiles in the middle, the clockwise one is taken.
    let middles = gaps.middles(|[down, right], gap| {
        let below = i64::from(gap.first.row + gap.last.row) - grid.rows as i64;
        let beside = i64::from(gap.first.col + gap.last.col) - grid.cols as i64;
        right * below - down * beside
    });
    let mut middles = Vec::from_iter(middles.into_iter().zip(&gaps.extents));
    // A smoothed wall has rounded corners and a ragged edge, which are gaps that lead nowhere.
    let leads_in = |&(room, gap): &(Room, &Extent)| {
        let behind = floor.region_at(room).map_or(0, |region| floor.extents[region as usize].tiles);
        u64::from(behind) > u64::from(gap.tiles + 2).pow(2).min(1 << 16)
    };
    if middles.iter().any(leads_in) {
        middles.retain(leads_in);
    }
    let mut middles = Vec::from_iter(middles.into_iter().map(|(room, _)| room));
    middles.sort_unstable();
    middles
}

fn widen(span: &mut Range<u32>, by: &Range<u32>) {
    *span = span.start.min(by.start)..span.end.max(by.end);
}

/// The shape's span in each line, or that of the `walls` where they are within the `slack` of it.
/// `None` unless they are so in most lines, at both ends.
fn close_gaps(
    walls: &[Range<u32>],
    whole: Range<u32>,
    shape: Shape,
    slack: u32,
) -> Option<Vec<Range<u32>>> {
    let so_far = |lines: &mut dyn Iterator<Item = &Range<u32>>| {
        let mut span =
            if shape == Shape::Rectangle { whole.clone() } else { whole.end..whole.start };
        Vec::from_iter(lines.map(|line| {
            widen(&mut span, line);
            span.clone()
        }))
    };
    let before = so_far(&mut walls.iter());
    let after = so_far(&mut walls.iter().rev());
    let mut hits = [0; 2];
    let spans = walls.iter().zip(before).zip(after.iter().rev()).map(|((wall, before), after)| {
        let hull = before.start.max(after.start)..before.end.min(after.end);
        let is_near = [wall.start.abs_diff(hull.start), wall.end.abs_diff(hull.end)]
            .map(|depth| depth <= slack && !wall.is_empty());
        (0..2).for_each(|end| hits[end] += usize::from(is_near[end]));
        let start = if is_near[0] { wall.start } else { hull.start };
        start..if is_near[1] { wall.end } else { hull.end }
    });
    let spans = Vec::from_iter(spans);
    hits.iter().all(|&hits| 2 * hits > walls.len()).then_some(spans)
}
