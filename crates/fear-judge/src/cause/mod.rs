//! Names the likely cause of a failure, where the evidence supports one.

mod changing_keys;
mod growth;
mod infinity;
mod models;

use std::fmt;

use fear_grid::Grid;
use fear_solvers::Fear;
use maze_model::{Direction, Maze, Room, Wall};

use crate::{
    Call, Failure, JudgeError, Reply, Verdict,
    case::Visit,
    plan::{self, Kind},
    solver::Solver,
};
pub(crate) use growth::Growth;
use infinity::SmallInfinity;
use models::Mistake;

/// A model must foretell the solver's answer in this many of a hundred further calls.
const AGREEMENT: usize = 85;
/// Most models are slow, and are run only on mazes of up to this many rooms.
const MAX_ROOMS: u32 = 900;

/// A common mistake. It is displayed as advice to the solver's author.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// An empty passage adds nothing.
    EmptyIsFree,
    /// The 1 for the darkness is added at a spirit too.
    SpiritAddsOneMore,
    /// `bonusSearch` adds scariness.
    SumForMax,
    /// A sum decides whether a room improves, and a maximum is stored.
    SumTestedMaxStored,
    /// A room keeps the first fear that it is offered.
    SettledWhenQueued,
    /// A room's fear changes while it is in the priority queue.
    KeyChangedInQueue,
    /// The light subtracts 1.
    LightSubtracts,
    /// The light sets fear to 0.
    LightIsZero,
    /// The light is used although it cannot be reached.
    LightCutOff,
    /// The light has no effect.
    LightIgnored,
    /// Every walk goes by way of the light.
    LightForced,
    /// No room is visited again after the light.
    NoWayBack,
    /// Two rooms share a key.
    SharedKeys,
    /// Something is kept from one call to the next.
    KeptState,
    /// A room is expanded once for each route that ties.
    ExpandsTies,
    /// The time grows much faster than the rooms, as when each step scans a whole list.
    Quadratic,
    /// A loop or a recursion does not end.
    Endless,
    /// The time goes into text that is printed.
    HeavyPrinting,
    /// Java's `==` compares boxed integers, which works only up to 127.
    BoxedComparison,
    /// A room takes each fear that it is offered, also a higher one.
    OverwritesFear,
    /// The search ends when the goal is first offered a fear. No answer tells this from a
    /// [stale entry](Self::StaleEntry) in a solver that queues only improvements: the goal's first
    /// offer is then the last to leave the queue.
    ReturnsWhenOffered,
    /// The walk from the light starts at 0, and 1 is taken off at the goal.
    LightSubtractsAtGoal,
    /// A `Room` is put where Java needs a `Comparable`.
    ComparesRooms,
    /// The only search is from the light.
    StartsAtLight,
    /// An outdated entry leaves the queue, and its fear replaces the room's better one.
    StaleEntry,
    /// The number that stands for "not reached" is one that a fear can reach.
    SmallInfinity,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::EmptyIsFree => "an empty passage adds nothing; its wall value is 0, but it must add 1",
            Self::SpiritAddsOneMore => "1 is added at a spirit too; only an empty passage adds 1",
            Self::SumForMax => "scariness is added; here a spirit raises fear to its scariness",
            Self::SumTestedMaxStored => "fear plus scariness is compared, but their maximum is stored; compare what you store",
            Self::SettledWhenQueued => "a room keeps the first fear offered; it is final only when it leaves the queue",
            Self::KeyChangedInQueue => "a room's fear changes while it is in the priority queue; queue a new entry instead",
            Self::OverwritesFear => "a room's fear is overwritten without comparing; keep the old one if it is lower",
            Self::StaleEntry => "a stale queue entry overwrites a better fear; skip a settled room before you store anything",
            Self::ReturnsWhenOffered => "the search returns when it first meets the goal, or a stale queue entry overwrites the goal's better fear; return when the goal first leaves the queue",
            Self::LightSubtractsAtGoal => "the light's 1 is taken off at the goal; start from the light with -1, since a spirit undoes it",
            Self::LightSubtracts => "the light subtracts 1; it must set fear to -1",
            Self::LightIsZero => "the light sets fear to 0; it must set it to -1",
            Self::LightCutOff => "the walk from the light is used even when the light cannot be reached",
            Self::LightIgnored => "the light has no effect",
            Self::LightForced => "every walk goes by the light; going straight to the goal may be better",
            Self::StartsAtLight => "the search starts from the light; the walk begins at the start, and need not reach the light",
            Self::NoWayBack => "rooms are not visited again after the light; a best walk may double back",
            Self::SmallInfinity => "the number that stands for infinity is too small, and a real fear reaches it; use Integer.MAX_VALUE, and never add to it",
            Self::SharedKeys => "two rooms share a key, as 1,11 and 11,1 do when their numbers are joined",
            Self::KeptState => "something is kept from an earlier call; reset it at the start of each search",
            Self::ExpandsTies => "a room is expanded again for each route that ties; skip rooms that are settled",
            Self::Quadratic => "the time grows much faster than the rooms; look for a scan at each step (`contains`, `remove`), or for repeated sweeps of the maze (Bellman-Ford)",
            Self::ComparesRooms => "the course's Room is not Comparable, even if your copy is; queue a class of your own, or give a Comparator",
            Self::Endless => "a loop or a recursion never ends; check that visited rooms are marked",
            Self::HeavyPrinting => "it prints thousands of characters for each room, and making them takes time; remove the printing",
            Self::BoxedComparison => "the time jumps once a row or column passes 127, where `==` on two Integers stops working; use `equals`",
        })
    }
}

/// `kind` is that of the round in which the fault first showed, if it is known.
pub(crate) fn likely(
    solver: &mut Solver,
    failure: &Failure,
    verdict: Verdict,
    kind: Option<Kind>,
) -> Result<Option<Cause>, JudgeError> {
    let maze = failure.case.maze();
    let call = failure.case.call();
    let rooms = maze.rows() * maze.cols();
    let given = match (verdict, &failure.reply) {
        (Verdict::DependsOnEarlierCalls, _) => return Ok(Some(Cause::KeptState)),
        // A command that hangs on a tiny maze may only have forgotten to flush its reply.
        (Verdict::TooSlow, _) if rooms <= 16 && solver.is_java() => {
            return Ok(Some(Cause::Endless));
        }
        (_, Reply::Crash(words)) if rooms <= MAX_ROOMS && words.contains("StackOverflowError") => {
            return Ok(Some(Cause::Endless));
        }
        (_, Reply::Crash(words)) if is_room_cast_to_comparable(words) => {
            return Ok(Some(Cause::ComparesRooms));
        }
        (Verdict::Wrong, &Reply::Answer(given)) => given,
        _ => return Ok(None),
    };
    // On a tiny maze many mistakes give the same answer, so a model must fit other calls too.
    let probes = probe(solver, failure)?;
    if let Some(model) = SmallInfinity::fit(solver, maze, call)?
        && model.answer(maze, call) == given
        && probes.len() == plan::PROBES
        && probes.iter().all(|probe| model.answer(&probe.maze, probe.call) == probe.given)
    {
        return Ok(Some(Cause::SmallInfinity));
    }
    if rooms > MAX_ROOMS {
        return Ok(None);
    }
    let is_right = |probe: &&Probe| {
        probe.call.answer(&mut Grid::new(probe.maze.clone())).fear() == probe.given
    };
    let right = probes.iter().filter(is_right).count();
    let agreement = |mistake: Mistake| {
        let agrees = |probe: &&Probe| models::gives(mistake, &probe.maze, probe.call, probe.given);
        probes.iter().filter(agrees).count()
    };
    let is_close = |agreed: usize| 100 * agreed >= AGREEMENT * plan::PROBES;
    let fitting: Vec<(usize, Cause)> = models::mistakes()
        .filter(|&mistake| models::gives(mistake, maze, call, given))
        .map(|mistake| (agreement(mistake), mistake.cause))
        .filter(|&(agreed, _)| is_close(agreed) && agreed > right)
        .collect();
    Ok(match fitting.iter().max_by_key(|&&(agreed, _)| agreed) {
        // If another mistake fits as well, to name either would be a guess.
        Some(&(most, best)) => {
            fitting.iter().all(|&(agreed, cause)| agreed < most || cause == best).then_some(best)
        }
        None if right < plan::PROBES - 2 => None,
        None if changing_keys::answers(maze, call).any(|answer| answer == given) => {
            Some(Cause::KeyChangedInQueue)
        }
        // Joined coordinates collide only from two digits on, and the maze did not shrink below
        // that.
        None if matches!(kind, Some(Kind::Wide | Kind::Ties(_)))
            && maze.rows().min(maze.cols()) > 10
            && confuses_joined_rooms(solver, call)? =>
        {
            Some(Cause::SharedKeys)
        }
        None => None,
    })
}

/// Whether the solver fails on a short, empty corridor that passes through 1,11 and then 11,1.
fn confuses_joined_rooms(solver: &mut Solver, call: Call) -> Result<bool, JudgeError> {
    let wall = |room: Room, side| match (side, room.row, room.col) {
        (Direction::East, 0 | 11, _) | (Direction::South, _, 11) => Wall::Empty,
        _ => Wall::Solid,
    };
    let maze = Maze::from_fn(12, 12, wall).expect("the size is in range");
    let light = call.light.and(Some(Room::new(5, 5)));
    let call = Call { start: Room::new(0, 0), goal: Room::new(11, 0), light, ..call };
    solver.load(&Visit { is_new: true, maze, calls: vec![call] })?;
    Ok(solver.ask(call)? != Reply::Answer(Some(3 * 11)))
}

/// Java says `class ps7.Room cannot be cast to class java.lang.Comparable`, or before 11 the same
/// without `class`.
fn is_room_cast_to_comparable(words: &str) -> bool {
    words.split_once(" cannot be cast to ").is_some_and(|(from, to)| {
        from.rsplit([' ', '.']).next() == Some("Room") && to.contains("java.lang.Comparable")
    })
}

/// A small call, and the solver's answer to it.
struct Probe {
    maze: Maze,
    call: Call,
    given: Option<Fear>,
}

/// Makes small calls of the failed task, up to the first that gets no answer.
fn probe(solver: &mut Solver, failure: &Failure) -> Result<Vec<Probe>, JudgeError> {
    let mut probes = Vec::new();
    for visit in plan::probes(failure.case.call().task) {
        let call = visit.calls[0];
        solver.load(&visit)?;
        let Reply::Answer(given) = solver.ask(call)? else { break };
        probes.push(Probe { maze: visit.maze, call, given });
    }
    Ok(probes)
}
