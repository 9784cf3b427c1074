use maze_model::Maze;

use super::{
    Board,
    cell::{Narrow, Wide},
};
use crate::census::Census;

/// Narrow until a scariness or a fear does not fit, then wide for good.
#[derive(Clone)]
pub(crate) enum AnyBoard {
    Narrow(Board<Narrow>),
    Wide(Board<Wide>),
}

/// Evaluates an expression on the board, whichever its size.
macro_rules! either {
    ($any:expr, $board:ident => $body:expr) => {
        match $any {
            $crate::board::AnyBoard::Narrow($board) => $body,
            $crate::board::AnyBoard::Wide($board) => $body,
        }
    };
}
pub(crate) use either;

impl AnyBoard {
    /// The smaller board that fits the maze's spirits, and their census.
    pub(crate) fn new(maze: &Maze) -> (Self, Census) {
        let (narrow, census) = Board::new(maze);
        let narrow = (!census.has_large()).then_some(narrow);
        (narrow.map_or_else(|| Self::wide(maze), Self::Narrow), census)
    }

    pub(crate) fn wide(maze: &Maze) -> Self {
        Self::Wide(Board::new(maze).0)
    }
}
