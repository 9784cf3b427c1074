//! A block with the ring of rooms around it, row by row. In a window, the neighbours of a whole row
//! in any heading are one unaligned load away.

use maze_model::{Direction, Heading};

use crate::{
    lanes::{each_line, edge_cell, edge_line},
    terrain::{
        BLOCK, Codes, LARGE, Layout, Number, Planes, SIDE, Terrain, code_at, place_at, plane_index,
        small_number,
    },
};

/// From one row of a window to the next.
pub(crate) const STRIDE: usize = SIDE + 2;

/// It is padded to whole vectors.
pub(super) type Window<T> = [T; (STRIDE * STRIDE).next_multiple_of(SIDE)];

/// Where the block's first room lies.
pub(super) const ORIGIN: usize = STRIDE + 1;

/// Where the neighbour of that room lies.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn origin_towards(heading: Heading) -> usize {
    let (down, right) = heading.offset();
    ORIGIN.wrapping_add_signed((down * STRIDE as i32 + right) as isize)
}

/// Fills a window with the number of each room's tile, where all steps into a room meet the same.
/// Rooms that are solid or outside the map get 0.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn read_tiles(terrain: &Terrain, block: usize, window: &mut Window<u32>) {
    window[STRIDE * STRIDE..].fill(0);
    let line = |side: Direction, line: usize| line_of_steps(terrain, block, side, line);
    let mut put_row = |row: usize, tiles: [u32; SIDE]| {
        window[row * STRIDE + 1..][..SIDE].copy_from_slice(&tiles);
    };
    put_row(0, line(Direction::North, 0));
    // If the first row is the last of the map, no step from below enters it.
    let above = terrain.layout.next_block(block, Direction::North);
    if above < terrain.blocks.len() {
        put_row(1, line_of_steps(terrain, above, Direction::South, SIDE - 1));
    } else {
        put_row(1, line(Direction::North, 1));
    }
    for row in 0..SIDE {
        put_row(row + 2, line(Direction::South, row));
    }
    let left = line(Direction::West, 0);
    let right = line(Direction::East, SIDE - 1);
    for row in 0..SIDE {
        window[(row + 1) * STRIDE] = left[row];
        window[(row + 2) * STRIDE - 1] = right[row];
    }
    for (vertical, row, window_row) in
        [(Direction::North, SIDE - 1, 0), (Direction::South, 0, STRIDE - 1)]
    {
        let next = terrain.layout.next_block(block, vertical);
        let tile = |col: usize, side: Direction| {
            let place = (next < terrain.blocks.len()).then(|| place_at(next, row * SIDE + col));
            place.map_or(0, |place| terrain.number(place, side))
        };
        window[window_row * STRIDE] = tile(0, Direction::West);
        window[window_row * STRIDE + STRIDE - 1] = tile(SIDE - 1, Direction::East);
    }
}

/// Fills a window for each direction with the numbers of the steps out of each room, and gives their
/// codes. Outside the map it may hold those of unrelated steps.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn read_steps(
    terrain: &Terrain,
    block: usize,
    windows: &mut [Window<Number>; 4],
) -> Window<Codes> {
    let layout = &terrain.layout;
    let codes = window_of(layout, block, 0, |block| Some(&terrain.blocks.get(block)?.0));
    for (side, window) in Direction::ALL.into_iter().zip(&mut *windows) {
        for (number, &codes) in window.iter_mut().zip(&codes) {
            *number = small_number(code_at(codes, side));
        }
    }

    let is_large = |codes: Codes| codes.to_le_bytes().contains(&LARGE);
    if codes.iter().fold(false, |any, &codes| any | is_large(codes)) {
        let mut put_large = |planes: &Planes, index: usize, cell: usize| {
            for side in Direction::ALL {
                windows[side as usize][index] = planes[side as usize][plane_index(side, cell)];
            }
        };
        let planes = |block: usize| terrain.large.get(block)?.as_deref();
        if let Some(planes) = planes(block) {
            (0..BLOCK).for_each(|cell| {
                put_large(planes, ORIGIN + cell / SIDE * STRIDE + cell % SIDE, cell)
            });
        }
        for_each_around(layout, block, planes, put_large);
    }
    codes
}

/// A window of what `cells` gives for each block. It must take any number.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn window_of<'a, T: Copy + 'a>(
    layout: &Layout,
    block: usize,
    blank: T,
    cells: impl Fn(usize) -> Option<&'a [T; BLOCK]>,
) -> Window<T> {
    let mut window = [blank; _];
    for (row, own) in cells(block).unwrap_or(&[blank; BLOCK]).chunks_exact(SIDE).enumerate() {
        window[ORIGIN + row * STRIDE..][..SIDE].copy_from_slice(own);
    }
    for_each_around(layout, block, cells, |cells, index, cell| window[index] = cells[cell]);
    window
}

/// Visits the rooms of the ring: what their block has, if anything, their index in the window, and
/// their cell.
#[cfg_attr(optimized, inline(always))]
fn for_each_around<T: Copy>(
    layout: &Layout,
    block: usize,
    of_block: impl Fn(usize) -> Option<T>,
    mut visit: impl FnMut(T, usize, usize),
) {
    each_line!(number => {
        let heading = Heading::ALL[number];
        if let Some(next) = of_block(layout.next_block(block, heading)) {
            let mut visit_beyond = |cell: usize, beyond: usize| {
                visit(next, origin_towards(heading) + cell / SIDE * STRIDE + cell % SIDE, beyond);
            };
            match heading.directions() {
                (side, None) => (0..SIDE).for_each(|lane| visit_beyond(edge_cell(side, lane), edge_cell(side.opposite(), lane))),
                (vertical, Some(horizontal)) => {
                    let corner = edge_cell(vertical, edge_line(horizontal));
                    visit_beyond(corner, BLOCK - 1 - corner);
                }
            }
        }
    });
}

/// The numbers of the steps north or south out of a block's row, or east or west out of a column.
#[cfg_attr(optimized, inline(always))]
pub(super) fn line_of_steps(
    terrain: &Terrain,
    block: usize,
    side: Direction,
    line: usize,
) -> [u32; SIDE] {
    if let Some(planes) = &terrain.large[block] {
        return planes[side as usize].as_chunks().0[line];
    }
    let mut steps = [0; SIDE];
    for (lane, number) in steps.iter_mut().enumerate() {
        // Transposing twice changes nothing, so this also turns an index into a cell.
        let codes = terrain.blocks[block].0[plane_index(side, line * SIDE + lane)];
        *number = small_number(code_at(codes, side));
    }
    steps
}
