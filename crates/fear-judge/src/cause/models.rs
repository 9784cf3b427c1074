//! Solvers that each make one common mistake.

use std::collections::{BTreeSet, HashMap, HashSet};

use fear_solvers::{Fear, Rule};
use maze_model::{Direction, Map, Maze, Passage, Room};

use super::Cause;
use crate::Call;

/// A mistake, and what else the answers of a solver that makes it depend on.
#[derive(Clone, Copy)]
pub(super) struct Mistake {
    pub(super) cause: Cause,
    habit: Habit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    /// Those of a textbook's search.
    Usual,
    /// It gives `null` if it cannot reach the light.
    NeedsLight,
    /// It queues each offer to a room that is not settled, without comparing.
    QueuesAll,
    /// It does that from a stale entry too.
    ExpandsAll,
    /// It queues offers to settled rooms too.
    QueuesBack,
    /// It goes on with the fear in the queue's entry, and not with the one that it has stored.
    TrustsEntry,
    /// It leaves the light with a fear of 0.
    LightAtZero,
}

/// The mistakes that [`gives`] knows.
pub(super) fn mistakes() -> impl Iterator<Item = Mistake> {
    let usual = [
        Cause::EmptyIsFree,
        Cause::SpiritAddsOneMore,
        Cause::SumForMax,
        Cause::SumTestedMaxStored,
        Cause::SettledWhenQueued,
        Cause::ReturnsWhenOffered,
        Cause::OverwritesFear,
        Cause::LightSubtracts,
        Cause::LightIsZero,
        Cause::LightSubtractsAtGoal,
        Cause::LightCutOff,
        Cause::LightIgnored,
        Cause::LightForced,
        Cause::StartsAtLight,
        Cause::NoWayBack,
    ];
    let others = [
        (Cause::LightForced, Habit::NeedsLight),
        (Cause::StartsAtLight, Habit::LightAtZero),
        (Cause::OverwritesFear, Habit::TrustsEntry),
        (Cause::StaleEntry, Habit::QueuesBack),
        (Cause::StaleEntry, Habit::QueuesAll),
        (Cause::StaleEntry, Habit::ExpandsAll),
    ];
    let all = usual.into_iter().map(|cause| (cause, Habit::Usual)).chain(others);
    all.map(|(cause, habit)| Mistake { cause, habit })
}

pub(super) type Fears = HashMap<Room, Fear>;

/// Which of two queued rooms with the same fear a solver takes first.
#[derive(Clone, Copy)]
enum TieBreak {
    First,
    Last,
}

/// One faulty solver, at one call.
struct Model<'a> {
    mistake: Cause,
    habit: Habit,
    tie_break: TieBreak,
    maze: &'a Maze,
    call: Call,
}

/// Whether a solver with this mistake may give `answer`. Shrinking tends to end in a tie, so both
/// ways of breaking ties are tried.
pub(super) fn gives(mistake: Mistake, maze: &Maze, call: Call, answer: Option<Fear>) -> bool {
    let Mistake { cause: mistake, habit } = mistake;
    [TieBreak::First, TieBreak::Last]
        .into_iter()
        .any(|tie_break| Model { mistake, habit, tie_break, maze, call }.answer() == answer)
}

pub(super) fn exits(
    maze: &Maze,
    room: Room,
    sides: [Direction; 4],
) -> impl Iterator<Item = (Room, Passage)> {
    let steps = sides.into_iter().filter_map(move |side| maze.step(room, side));
    steps.filter_map(|(next, wall)| Some((next, wall.passage()?)))
}

impl Model<'_> {
    fn answer(&self) -> Option<Fear> {
        let Call { start, goal, light, .. } = self.call;
        let dark = self.search(start, 0, |_| false);
        let direct = dark.get(&goal).copied();
        let Some(light) = light else { return direct };
        let lit = match (self.mistake, dark.get(&light)) {
            (Cause::LightIgnored, _) => return direct,
            _ if self.habit == Habit::LightAtZero => 0,
            (Cause::LightSubtracts, Some(fear)) => fear - 1,
            (Cause::LightIsZero | Cause::LightSubtractsAtGoal, Some(_)) => 0,
            (Cause::LightCutOff | Cause::StartsAtLight, _) | (_, Some(_)) => -1,
            (_, None) if self.habit == Habit::NeedsLight => return None,
            (_, None) => return direct,
        };
        let is_closed =
            |room| self.mistake == Cause::NoWayBack && dark.get(&room) < dark.get(&light);
        let onward = self.search(light, lit, is_closed).get(&goal).copied();
        let onward = match self.mistake {
            Cause::LightForced | Cause::StartsAtLight => return onward,
            Cause::LightSubtractsAtGoal => onward.map(|fear| fear - 1),
            _ => onward,
        };
        direct.into_iter().chain(onward).min()
    }

    /// Dijkstra's search, with the mistake.
    fn search(&self, start: Room, fear: Fear, is_closed: impl Fn(Room) -> bool) -> Fears {
        let mut fears = Fears::from([(start, fear)]);
        let mut queue = BTreeSet::from([self.entry(fear, start)]);
        let mut settled = HashSet::new();
        while let Some((queued, _, room)) = queue.pop_first() {
            if self.mistake == Cause::StaleEntry {
                fears.insert(room, queued);
            }
            if !settled.insert(room) && self.habit != Habit::ExpandsAll {
                continue;
            }
            let fear = if self.habit == Habit::TrustsEntry { queued } else { fears[&room] };
            for (next, passage) in exits(self.maze, room, Direction::ALL) {
                let is_skipped = settled.contains(&next) && self.habit != Habit::QueuesBack;
                let is_open = !is_skipped && !is_closed(next);
                if is_open && self.replaces(next, fears.get(&next).copied(), fear, passage) {
                    let offer = self.step(fear, passage);
                    fears.insert(next, offer);
                    queue.insert(self.entry(offer, next));
                }
            }
        }
        fears
    }

    fn step(&self, fear: Fear, passage: Passage) -> Fear {
        match (self.mistake, passage) {
            (Cause::EmptyIsFree, Passage::Empty) => fear,
            (Cause::SpiritAddsOneMore, Passage::Spirit(_)) => {
                self.call.rule().step(fear, passage) + 1
            }
            (Cause::SumForMax, _) => Rule::Sum.step(fear, passage),
            _ => self.call.rule().step(fear, passage),
        }
    }

    /// Whether a step into `room`, taken with `fear`, replaces the fear that is `known` there.
    fn replaces(&self, room: Room, known: Option<Fear>, fear: Fear, passage: Passage) -> bool {
        known.is_none_or(|known| match self.mistake {
            Cause::OverwritesFear | Cause::StaleEntry => true,
            Cause::SettledWhenQueued => false,
            Cause::ReturnsWhenOffered if room == self.call.goal => false,
            Cause::SumTestedMaxStored => Rule::Sum.step(fear, passage) < known,
            _ => self.step(fear, passage) < known,
        })
    }

    /// The room's place in the queue.
    fn entry(&self, fear: Fear, room: Room) -> (Fear, i64, Room) {
        let number = i64::from(room.row * self.maze.cols() + room.col);
        match self.tie_break {
            TieBreak::First => (fear, number, room),
            TieBreak::Last => (fear, -number, room),
        }
    }
}
