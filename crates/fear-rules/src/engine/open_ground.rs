//! Shortest walks where every passage costs the same.

use maze_model::{Direction, Heading, Room};

use crate::{Fear, Query, Route, Step};

/// A heading, and a number of steps in it.
pub type Leg = (Heading, u32);

/// The steps of a shortest walk over open ground. They may be taken in any order.
#[inline]
pub fn legs(from: Room, to: Room, has_diagonals: bool) -> [Leg; 2] {
    let (vertical, horizontal, diagonal) = match (to.row < from.row, to.col < from.col) {
        (true, true) => (Heading::North, Heading::West, Heading::NorthWest),
        (true, false) => (Heading::North, Heading::East, Heading::NorthEast),
        (false, true) => (Heading::South, Heading::West, Heading::SouthWest),
        (false, false) => (Heading::South, Heading::East, Heading::SouthEast),
    };
    let rows = from.row.abs_diff(to.row);
    let cols = from.col.abs_diff(to.col);
    if !has_diagonals {
        return [(vertical, rows), (horizontal, cols)];
    }
    let longer = if rows > cols { vertical } else { horizontal };
    [(diagonal, rows.min(cols)), (longer, rows.abs_diff(cols))]
}

/// If a first [leg](legs) can have this heading, the two directions that the second can then have.
#[inline]
pub fn branches(heading: Heading, has_diagonals: bool) -> Option<[Direction; 2]> {
    match heading.directions() {
        (vertical, Some(horizontal)) => Some([vertical, horizontal]),
        (side @ (Direction::North | Direction::South), None) if !has_diagonals => {
            Some(side.across())
        }
        _ => None,
    }
}

/// The room that a leg leads to, which must have a row and a column.
#[inline]
pub fn after(from: Room, (heading, steps): Leg) -> Room {
    let (down, right) = heading.offset();
    Room::new(
        from.row.wrapping_add_signed(down * steps as i32),
        from.col.wrapping_add_signed(right * steps as i32),
    )
}

/// [`Route::from_strides`], where each straight and each diagonal step only adds one of these `costs`.
/// So the query must have no light.
pub fn uniform_route(query: &Query, start: Room, sides: &[Heading], costs: [Fear; 2]) -> Route {
    let costs = Heading::ALL.map(|side| costs[usize::from(side.is_diagonal())]);
    let mut here = Step { room: start, fear: query.start_fear(start).unwrap_or(0) };
    let mut steps = vec![here; sides.len() + 1];
    for (step, &side) in steps[1..].iter_mut().zip(sides) {
        here = Step { room: after(here.room, (side, 1)), fear: here.fear + costs[side as usize] };
        *step = here;
    }
    Route { steps }
}
