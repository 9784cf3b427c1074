use super::ReadErrorKind;
use crate::Room;

/// The letters that mark a start, from the surest to the least sure.
const STARTS: [char; 3] = ['S', 'A', 'P'];
const GOALS: [char; 4] = ['E', 'G', 'F', 'B'];
/// A goal takes eight times the memory of a tile, so goals have a limit of their own.
const MAX_GOALS: usize = 10_000_000;

/// The starts and goals that a file marks.
#[derive(Default)]
pub(super) struct Marks {
    /// For each letter of [`STARTS`], its first room and how often it occurs.
    starts: [(Option<Room>, usize); STARTS.len()],
    pub(super) goals: Vec<Room>,
}

pub(super) fn is_mark(c: char) -> bool {
    STARTS.contains(&c) || GOALS.contains(&c)
}

impl Marks {
    /// Notes `c` if it is a mark, and tells whether it is.
    pub(super) fn add(&mut self, c: char, room: Room) -> bool {
        if let Some(index) = STARTS.iter().position(|&start| start == c) {
            self.starts[index].0.get_or_insert(room);
            self.starts[index].1 += 1;
        } else if GOALS.contains(&c) && self.goals.len() <= MAX_GOALS {
            self.goals.push(room);
        }
        is_mark(c)
    }

    pub(super) fn check(&self) -> Result<(), ReadErrorKind> {
        if self.goals.len() > MAX_GOALS { Err(ReadErrorKind::TooManyGoals) } else { Ok(()) }
    }

    pub(super) fn start(&self) -> Option<Room> {
        self.starts.iter().find_map(|&(room, _)| room)
    }

    /// How many start marks there are.
    pub(super) fn starts(&self) -> usize {
        self.starts.iter().map(|&(_, count)| count).sum()
    }

    /// Moves all marks this many columns to the left.
    pub(super) fn shift_left(&mut self, cols: u32) {
        let starts = self.starts.iter_mut().filter_map(|(room, _)| room.as_mut());
        starts.chain(&mut self.goals).for_each(|room| room.col -= cols);
    }
}
