use std::{fmt, str::FromStr};

use fear_grid::Grid;
use fear_solvers::{Answer, Query, Rule};
use maze_model::Room;

/// One of the exercise's three searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Task {
    /// `pathSearch`.
    Sum,
    /// `bonusSearch` without a light.
    Max,
    /// `bonusSearch` with a light.
    Light,
}

impl Task {
    /// Every task.
    pub const ALL: &[Self] = &[Self::Sum, Self::Max, Self::Light];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sum => "sum",
            Self::Max => "max",
            Self::Light => "light",
        }
    }
}

impl FromStr for Task {
    type Err = ParseTaskError;

    fn from_str(name: &str) -> Result<Self, ParseTaskError> {
        Self::ALL.iter().copied().find(|task| task.name() == name).ok_or(ParseTaskError)
    }
}

/// The text names no [`Task`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one of sum, max, light")]
#[non_exhaustive]
pub struct ParseTaskError;

/// One question to a solver. It is displayed as its line in the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub(crate) task: Task,
    pub(crate) start: Room,
    pub(crate) goal: Room,
    /// There is one exactly if the task is [`Task::Light`].
    pub(crate) light: Option<Room>,
}

impl Call {
    /// The task that it belongs to.
    pub fn task(&self) -> Task {
        self.task
    }

    /// The same question for this workspace's engines.
    pub fn query(&self) -> Query {
        Query::new(self.start, self.goal).with_rule(self.rule()).with_light(self.light)
    }

    /// The call as Java, such as `pathSearch(0, 1, 0, 5)`.
    pub fn to_java(&self) -> String {
        let method = if self.task == Task::Sum { "pathSearch" } else { "bonusSearch" };
        let rooms: Vec<_> = self.rooms().map(|Room { row, col }| format!("{row}, {col}")).collect();
        format!("{method}({})", rooms.join(", "))
    }

    pub(crate) fn rooms(&self) -> impl Iterator<Item = Room> + use<> {
        [self.start, self.goal].into_iter().chain(self.light)
    }

    pub(crate) fn map_rooms(self, change: impl Fn(Room) -> Room) -> Self {
        Self {
            start: change(self.start),
            goal: change(self.goal),
            light: self.light.map(change),
            ..self
        }
    }

    /// Whether the exercise allows this call on a maze with these rooms.
    pub(crate) fn is_fair(&self, contains: impl Fn(Room) -> bool) -> bool {
        self.rooms().all(contains)
            && self.light.is_none_or(|light| light != self.start && light != self.goal)
    }

    /// The right answer to a fair call.
    pub(crate) fn answer(&self, grid: &mut Grid) -> Answer {
        grid.solve(&self.query())
            .expect("a fair call has no room outside, no powers and no custom rule")
    }

    pub(crate) fn rule(&self) -> Rule {
        if self.task == Task::Sum { Rule::Sum } else { Rule::Max }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { start, goal, .. } = self;
        write!(f, "{} {} {} {} {}", self.rule(), start.row, start.col, goal.row, goal.col)?;
        self.light.map_or(Ok(()), |Room { row, col }| write!(f, " light {row} {col}"))
    }
}
