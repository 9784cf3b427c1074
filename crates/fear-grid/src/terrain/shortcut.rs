//! Ways between two rectangles of rooms, which stand for many links or cheap tiles at once.

use maze_model::Room;

/// The first and last row, and the first and last column.
pub(crate) type Rectangle = [[i32; 2]; 2];

/// A way from anywhere in one rectangle to anywhere in another.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut {
    pub(crate) ends: [Rectangle; 2],
    /// How much of the way to the first end is free, and of the way on from the second.
    pub(crate) free: [i32; 2],
    pub(crate) length: i32,
}

impl Shortcut {
    /// One of no length.
    pub(crate) fn between(from: Rectangle, to: Rectangle) -> Self {
        Self { ends: [from, to], free: [0; 2], length: 0 }
    }
}

#[inline]
pub(crate) fn around(rooms: impl IntoIterator<Item = Room>) -> Rectangle {
    let own = |room: Room| [[room.row as i32; 2], [room.col as i32; 2]];
    rooms.into_iter().map(own).fold([[i32::MAX, 0]; 2], union)
}

/// At most `most` shortcuts that cover these, which must differ only in their ends. Those whose ends lie in the
/// same squares are merged, and the squares grow until that is enough.
pub(crate) fn merged(mut shortcuts: Vec<Shortcut>, most: usize) -> Vec<Shortcut> {
    for shift in 0.. {
        let squares =
            |shortcut: &Shortcut| shortcut.ends.map(|end| end.map(|[first, _]| first >> shift));
        shortcuts.sort_by_key(squares);
        shortcuts.dedup_by(|later, kept| {
            let is_near = squares(later) == squares(kept);
            if is_near {
                kept.ends = [0, 1].map(|end| union(kept.ends[end], later.ends[end]));
            }
            is_near
        });
        if shortcuts.len() <= most {
            break;
        }
    }
    shortcuts
}

#[inline]
fn union(a: Rectangle, b: Rectangle) -> Rectangle {
    [0, 1].map(|axis| [a[axis][0].min(b[axis][0]), a[axis][1].max(b[axis][1])])
}
