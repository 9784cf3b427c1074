//! Chooses how a problem is searched. Every threshold of that choice stands in this folder. This
//! reads a `Problem` of `courses`, and names parts of all that lies below.
//!
//! A plan depends on the map as it stands, the costs and the query alone. So a route never depends
//! on earlier edits or queries, or on the processor.

mod choices;
mod heuristic;
mod tricks;

use fear_rules::RuleKind;

use crate::{
    courses::{Problem, Wanted},
    edges::{Decoding, Graph},
    kernels::{GiveUp, manhattan},
    lanes::{Lane, Level, NEVER},
    terrain::BLOCK,
};
pub use choices::{Course, Kernel, Powers, Shares, Width};
pub(crate) use heuristic::farthest;
use heuristic::{has_shortcuts, heuristic};
pub use tricks::{Trick, Tricks};

/// The open pairs for each 100 rooms from which a plain and a general search by blocks beat the search
/// by rooms. A perfect maze has 90, and open ground 175.
const PAIRS_FOR_PLAIN_BLOCKS: i64 = 94;
const PAIRS_FOR_GENERAL_BLOCKS: i64 = 120;
/// A search that needs more visits than this for each block is faster by rooms.
pub(crate) const MAX_VISITS_PER_BLOCK: usize = 24;
/// Fewer powers than this are seldom as good as unlimited in every room of a field.
const POWERS_FOR_A_FIELD: u64 = 8;
/// The highest level for which a search gets 32 bits.
const NARROW_LEVELS: Level = <u32 as Lane>::EXACT;
/// A walk through corridors is taken to meet the costliest step once in this many rooms of the map.
const ROOMS_PER_WORST_STEP: u64 = 16;
/// The most steps between the ends of a hop.
const HOP_STEPS: u32 = 4;
/// With more islands of obstacles than this for each 1000 rooms, jumps lose to the search by blocks on
/// some maps. The game maps have under 2, a cave 7, and a tenth of solid tiles at random 88.
const MAX_ISLANDS_PER_MILLE: i64 = 6;
/// With four ways, walks round both sides of an island tie, and then sweep the same rooms. So their
/// number in all matters too.
const MAX_ISLANDS_FOR_FOUR_WAYS: i64 = 2000;
/// With fewer open pairs for each 100 rooms, nearly every room has a turn, and a weaving walk gets nowhere.
/// Such a map may also fall into so many pieces that those cancel its islands.
const PAIRS_FOR_OPEN_GROUND: i64 = 115;
/// The most goals of a search by jumps, which looks at each from every point.
const MAX_GOALS_FOR_JUMPS: usize = 8;
/// A look around the starts may try this many steps, and this many more for each goal. The latter is
/// about what it costs any other course to begin.
const NEARBY_STEPS: usize = 1 << 12;
const NEARBY_STEPS_PER_GOAL: usize = 4;
/// The visits to blocks in a short check for a walled-in goal.
const SHORT_REACH_CHECK: usize = 64;
/// A lopsided search from the goals gets an even share of the work up to this many steps. From then
/// on it gets one step for each [`LOPSIDED_RATIO`] of the other's. A scouting one gets only those.
const EVEN_STEPS: usize = 1 << 13;
const LOPSIDED_RATIO: usize = 32;

/// How one problem is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plan {
    pub course: Course,
    pub kernel: Kernel,
    pub width: Width,
    pub powers: Powers,
    pub decoding: Decoding,
    /// What A* counts for a straight and for a diagonal step; 0 for no heuristic.
    pub heuristic: [u32; 2],
    /// Whether the heuristic allows for links and cheap tiles.
    pub has_shortcuts: bool,
    /// The visits to blocks that may first be spent on finding that no goal can be reached.
    pub(crate) reach_visits: usize,
}

/// The trick that the next plan must do without.
pub(crate) fn culprit(reason: GiveUp) -> Trick {
    match reason {
        GiveUp::Obstacle => Trick::Beeline,
        GiveUp::DeadEnds => Trick::Weave,
        GiveUp::TooFar => Trick::Nearby,
        GiveUp::NoHop => Trick::Hop,
        GiveUp::Overflow => Trick::Narrow,
        GiveUp::TooManyVisits => Trick::Blocks,
        GiveUp::TooManyWalls => Trick::UnlimitedPowers,
    }
}

impl Plan {
    /// The fastest exact search for `problem` that needs no other `tricks`.
    pub(crate) fn new(problem: &Problem<'_>, tricks: Tricks) -> Self {
        let powers = powers(problem, tricks);
        let kernel = kernel(problem, tricks, powers);
        let mut course = course(problem, tricks, kernel);
        let has_shortcuts = has_shortcuts(problem, tricks, course, kernel);
        let heuristic = heuristic(problem, tricks, course, kernel, has_shortcuts);
        if let Course::FromBothEnds(own) = &mut course {
            *own = shares(problem, tricks, kernel, heuristic, has_shortcuts);
        }
        Self {
            course,
            kernel,
            width: width(problem, tricks, kernel, heuristic),
            powers,
            decoding: decoding(problem, tricks, kernel),
            heuristic,
            has_shortcuts,
            reach_visits: reach_visits(problem, tricks, course, powers),
        }
    }
}

impl Shares {
    /// The steps that the search from the goals may try, once the other has tried `forward`.
    #[inline]
    pub(crate) fn backward(self, forward: usize) -> usize {
        match self {
            Self::Even => forward,
            Self::Scouting => (forward / LOPSIDED_RATIO).saturating_sub(BLOCK),
            Self::Lopsided => forward.min(EVEN_STEPS) + forward / LOPSIDED_RATIO,
        }
    }
}

fn powers(problem: &Problem<'_>, tricks: Tricks) -> Powers {
    let may_suffice = !problem.goals.is_empty() || problem.powers() >= POWERS_FOR_A_FIELD;
    match problem.powers() {
        0 => Powers::None,
        _ if tricks.has(Trick::UnlimitedPowers) && may_suffice => Powers::Unlimited,
        _ => Powers::Counted,
    }
}

fn kernel(problem: &Problem<'_>, tricks: Tricks, powers: Powers) -> Kernel {
    let Graph { terrain, costs, .. } = problem.graph;
    if powers == Powers::Counted {
        return Kernel::States;
    }
    let is_plain = tricks.has(Trick::Downhill) && is_additive(problem) && costs.least_add > 0;
    // Resets start walks all over the map, which fills blocks even in a tree of corridors.
    let fills_blocks = powers == Powers::Unlimited || costs.least_reset != NEVER;
    let pairs = if is_plain { PAIRS_FOR_PLAIN_BLOCKS } else { PAIRS_FOR_GENERAL_BLOCKS };
    // Costs are much faster to derive for a whole block, and diagonals may add loops.
    let is_corridors = !fills_blocks && !costs.are_derived && !terrain.census.has_pairs(pairs);
    let suits_blocks = tricks.has(Trick::Blocks)
        && costs.kind != RuleKind::Opaque
        && terrain.census.are_numbers_distinct()
        && !(is_corridors && tricks.has(Trick::Corridors) && !terrain.has_links());
    match (suits_blocks, is_plain) {
        (true, true) => Kernel::PlainBlocks,
        (true, false) => Kernel::GeneralBlocks,
        (false, _) if terrain.has_links() => Kernel::States,
        (false, _) => Kernel::Rooms,
    }
}

fn course(problem: &Problem<'_>, tricks: Tricks, kernel: Kernel) -> Course {
    let can_walk_straight = is_additive(problem)
        && problem.query.starts().len() == 1
        && kernel != Kernel::States
        && !problem.graph.terrain.has_links();
    if tricks.has(Trick::Nearby)
        && problem.goal_index().is_some()
        && (can_join(problem) || can_race(problem))
    {
        Course::Nearby
    } else if tricks.has(Trick::Race) && can_race(problem) && kernel != Kernel::States {
        Course::Race
    } else if !can_join(problem) {
        Course::FromStarts
    } else if tricks.has(Trick::Beeline) && can_walk_straight {
        Course::Beeline
    } else if tricks.has(Trick::Hop) && can_walk_straight && is_a_hop(problem) {
        Course::Hop
    } else if tricks.has(Trick::Jumps) && suits_jumps(problem, tricks) {
        Course::Jump
    } else if tricks.has(Trick::Weave) && can_walk_straight && suits_weaving(problem) {
        Course::Weave
    } else if tricks.has(Trick::BothEnds) {
        Course::FromBothEnds(Shares::Even)
    } else {
        Course::FromStarts
    }
}

fn shares(
    problem: &Problem<'_>,
    tricks: Tricks,
    kernel: Kernel,
    heuristic: [u32; 2],
    has_shortcuts: bool,
) -> Shares {
    let costs = problem.graph.costs;
    let has_sharp_heuristic = Level::from(heuristic[0]) == costs.scaled(costs.most_add)[0]
        && (costs.moves.corners().is_some() || has_shortcuts);
    match kernel {
        // Each end would spend all the powers on its own half, so meeting halfway gains little.
        Kernel::States if problem.powers() > 0 => Shares::Lopsided,
        // Two ends can each use only half of the octile distance, which loses more than meeting gains.
        // With shortcuts, the distance to each end would also need a setup of its own.
        Kernel::PlainBlocks if has_sharp_heuristic && tricks.has(Trick::Scouting) => {
            Shares::Scouting
        }
        _ => Shares::Even,
    }
}

fn width(problem: &Problem<'_>, tricks: Tricks, kernel: Kernel, heuristic: [u32; 2]) -> Width {
    // A key is a level plus a potential, and must fit as well.
    let is_narrow = tricks.has(Trick::Narrow)
        && kernel != Kernel::States
        && farthest(problem, heuristic) <= NARROW_LEVELS / 2
        && !(tricks.has(Trick::Forecast) && forecast(problem, kernel) > NARROW_LEVELS);
    if is_narrow { Width::Narrow } else { Width::Wide }
}

pub(crate) fn nearby_budget(problem: &Problem<'_>) -> usize {
    NEARBY_STEPS + NEARBY_STEPS_PER_GOAL * problem.goals.len()
}

/// A guess at the highest level that the search will need. A wrong one only costs time.
fn forecast(problem: &Problem<'_>, kernel: Kernel) -> Level {
    let Graph { terrain, costs, .. } = problem.graph;
    let (rows, cols) = (u64::from(terrain.layout.rows), u64::from(terrain.layout.cols));
    let [unit, _] = costs.scaled(1);
    let worst_step = costs.worst_step.saturating_mul(unit);
    if kernel == Kernel::Rooms {
        // Corridors are long, and leave no way round a costly step.
        return worst_step.saturating_mul((rows * cols).div_ceil(ROOMS_PER_WORST_STEP));
    }
    let across = (Level::from(costs.typical_add) * unit).saturating_mul(rows + cols);
    // A route can usually avoid the costliest step, but a field must enter every tile.
    let highest = if problem.goals.is_empty() { across.max(worst_step) } else { across };
    highest.min(problem.cutoff)
}

fn decoding(problem: &Problem<'_>, tricks: Tricks, kernel: Kernel) -> Decoding {
    let Graph { terrain, costs, .. } = problem.graph;
    match kernel {
        Kernel::Rooms | Kernel::States => Decoding::Plain,
        _ if costs.is_uniform() && tricks.has(Trick::Uniform) => Decoding::Uniform,
        _ if !costs.are_derived => Decoding::Plain,
        _ if terrain.is_tiles && tricks.has(Trick::Tiles) => Decoding::Tiles,
        _ => Decoding::Steps,
    }
}

/// A search from both ends notices a walled-in goal by itself, unless it crosses walls at will.
fn reach_visits(problem: &Problem<'_>, tricks: Tricks, course: Course, powers: Powers) -> usize {
    if problem.goals.is_empty() || problem.wanted == Wanted::Ties || !tricks.has(Trick::ReachCheck)
    {
        return 0;
    }
    match (course, problem.query.limit()) {
        (Course::FromStarts | Course::Race, None) => usize::MAX,
        // The limit ends the search soon anyway.
        (Course::FromStarts | Course::Race, Some(_)) => SHORT_REACH_CHECK,
        (Course::FromBothEnds(_), _) if powers == Powers::Unlimited => SHORT_REACH_CHECK,
        _ => 0,
    }
}

fn is_a_hop(problem: &Problem<'_>) -> bool {
    let is_near = matches!((problem.query.starts(), problem.goals), (&[start], &[goal]) if manhattan(start, goal) <= HOP_STEPS);
    is_near && !problem.graph.costs.are_derived
}

fn suits_jumps(problem: &Problem<'_>, tricks: Tricks) -> bool {
    let Graph { terrain, costs, .. } = problem.graph;
    let census = &terrain.census;
    let is_cluttered = census.has_islands(MAX_ISLANDS_PER_MILLE)
        || costs.moves.corners().is_none() && census.islands > MAX_ISLANDS_FOR_FOUR_WAYS
        || !census.has_pairs(PAIRS_FOR_OPEN_GROUND);
    is_additive(problem)
        && problem.is_level_ground()
        && costs.least_add > 0
        && problem.goals.len() <= MAX_GOALS_FOR_JUMPS
        && !(is_cluttered && tricks.has(Trick::Clutter))
}

fn suits_weaving(problem: &Problem<'_>) -> bool {
    problem.is_level_ground() && problem.graph.terrain.census.has_pairs(PAIRS_FOR_OPEN_GROUND)
}

/// Whether a walk's level is the sum of its steps' costs.
fn is_additive(problem: &Problem<'_>) -> bool {
    problem.graph.costs.kind == RuleKind::Additive && problem.light.is_none()
}

/// Whether a walk's level follows from those of its two halves, so that a search can run backwards
/// from the goals too.
fn can_join(problem: &Problem<'_>) -> bool {
    let is_joinable = match problem.graph.costs.kind {
        RuleKind::Additive | RuleKind::Bottleneck => problem.light.is_none(),
        RuleKind::Monotone | RuleKind::Resetting | RuleKind::Opaque => false,
    };
    is_joinable && !problem.goals.is_empty() && problem.wanted != Wanted::Ties
}

/// Whether a search by states can run backwards from the goals. Its states spend one unit at a time.
fn can_race(problem: &Problem<'_>) -> bool {
    let Problem { graph: Graph { costs, .. }, light, goals, .. } = *problem;
    costs.kind == RuleKind::Monotone && costs.most_add <= 1 && light.is_none() && !goals.is_empty()
}
