use fear_grid::Grid;
use fear_solvers::Answer;
use maze_model::Maze;

use crate::Call;

/// What a freshly started solver is asked, up to and including the call that is judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Case {
    /// Valid by [`Case::new`].
    visits: Vec<Visit>,
}

/// A maze that is loaded, and the calls made on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Visit {
    /// Whether the solver makes a new object first.
    pub(crate) is_new: bool,
    pub(crate) maze: Maze,
    pub(crate) calls: Vec<Call>,
}

impl Case {
    /// The maze of the judged call.
    pub fn maze(&self) -> &Maze {
        &self.last().maze
    }

    /// The judged call.
    pub fn call(&self) -> Call {
        self.last().calls[self.last().calls.len() - 1]
    }

    /// The right answer to the judged call, with its route.
    pub fn answer(&self) -> Answer {
        self.call().answer(&mut Grid::new(self.maze().clone()))
    }

    /// Each maze in the order loaded: whether a new object is made for it, the maze, and the calls
    /// on it. The very last call is the judged one.
    pub fn history(&self) -> impl ExactSizeIterator<Item = (bool, &Maze, &[Call])> {
        self.visits.iter().map(|visit| (visit.is_new, &visit.maze, &visit.calls[..]))
    }

    /// `None` unless the visits end in a call and every call is fair.
    pub(crate) fn new(mut visits: Vec<Visit>) -> Option<Self> {
        visits.first_mut()?.is_new = true;
        visits.last()?.calls.last()?;
        let is_fair = |visit: &Visit| {
            visit.calls.iter().all(|call| call.is_fair(|room| visit.maze.contains(room)))
        };
        visits.iter().all(is_fair).then_some(Self { visits })
    }

    pub(crate) fn visits(&self) -> &[Visit] {
        &self.visits
    }

    /// The judged call with nothing before it.
    pub(crate) fn alone(&self) -> Self {
        Self {
            visits: vec![Visit {
                is_new: true,
                maze: self.maze().clone(),
                calls: vec![self.call()],
            }],
        }
    }

    /// Only what the last object was asked.
    pub(crate) fn last_object(&self) -> Self {
        let first = self.visits.iter().rposition(|visit| visit.is_new).unwrap_or(0);
        Self { visits: self.visits[first..].to_vec() }
    }

    /// The case up to and including one of its calls.
    pub(crate) fn up_to(&self, visit: usize, call: usize) -> Self {
        let mut visits = self.visits[..=visit].to_vec();
        visits[visit].calls.truncate(call + 1);
        Self { visits }
    }

    pub(crate) fn is_alone(&self) -> bool {
        self.visits.len() == 1 && self.last().calls.len() == 1
    }

    fn last(&self) -> &Visit {
        &self.visits[self.visits.len() - 1]
    }
}

/// The text of a maze that the judge made or read.
pub(crate) fn text(maze: &Maze) -> String {
    maze.to_text().expect("the judge's spirits all have characters")
}
