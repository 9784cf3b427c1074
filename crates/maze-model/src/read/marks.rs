use super::{ReadErrorKind, TileMeaning};
use crate::Room;

/// The letters that mark a start, from the surest to the least sure.
const STARTS: [char; 3] = ['S', 'A', 'P'];
const GOALS: [char; 4] = ['E', 'G', 'F', 'B'];
/// A goal takes eight times the memory of a tile, so goals have a limit of their own.
const MAX_GOALS: usize = 10_000_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// Of several starts, the one with the lowest rank is taken. One that the user names has rank 0.
    Start {
        rank: usize,
    },
    Goal,
}

impl Mark {
    pub(super) fn of_letter(letter: char) -> Option<Self> {
        let start = STARTS.iter().position(|&start| start == letter);
        start
            .map(|index| Self::Start { rank: index + 1 })
            .or(GOALS.contains(&letter).then_some(Self::Goal))
    }

    pub(super) fn of_meaning(meaning: TileMeaning) -> Option<Self> {
        match meaning {
            TileMeaning::Start => Some(Self::Start { rank: 0 }),
            TileMeaning::Goal => Some(Self::Goal),
            _ => None,
        }
    }
}

pub(super) fn is_mark(letter: char) -> bool {
    Mark::of_letter(letter).is_some()
}

/// The starts and goals that a file marks.
#[derive(Default)]
pub(super) struct Marks {
    /// The best start so far, with its rank.
    start: Option<(usize, Room)>,
    starts: usize,
    pub(super) goals: Vec<Room>,
}

impl Marks {
    pub(super) fn add(&mut self, mark: Mark, room: Room) {
        match mark {
            Mark::Start { rank } => {
                self.start = self.start.into_iter().chain([(rank, room)]).min();
                self.starts += 1;
            }
            Mark::Goal if self.goals.len() <= MAX_GOALS => self.goals.push(room),
            Mark::Goal => {}
        }
    }

    /// Notes a letter if it is a mark, and tells whether it is.
    pub(super) fn add_letter(&mut self, letter: char, room: Room) -> bool {
        Mark::of_letter(letter).inspect(|&mark| self.add(mark, room)).is_some()
    }

    pub(super) fn check(&self) -> Result<(), ReadErrorKind> {
        if self.goals.len() > MAX_GOALS { Err(ReadErrorKind::TooManyGoals) } else { Ok(()) }
    }

    pub(super) fn start(&self) -> Option<Room> {
        self.start.map(|(_, room)| room)
    }

    /// How many start marks there are.
    pub(super) fn starts(&self) -> usize {
        self.starts
    }

    /// Moves all marks this many columns to the left.
    pub(super) fn shift_left(&mut self, cols: u32) {
        let start = self.start.iter_mut().map(|(_, room)| room);
        start.chain(&mut self.goals).for_each(|room| room.col -= cols);
    }
}
