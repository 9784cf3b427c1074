//! Chooses how a problem is searched. Every threshold of that choice stands here.
//!
//! A plan depends on the terrain's census, the costs and the query alone. So a route never depends
//! on earlier edits or queries, or on the processor.

use fear_rules::RuleKind;

use super::{
    blocks::COST_LIMIT,
    labels::NEVER,
    problem::Problem,
    tricks::{Trick, Tricks},
};

/// The links for each 100 rooms from which a plain and a general search by blocks beat the search
/// by rooms. A perfect maze has 90, and open ground 175.
const LINKS_FOR_PLAIN_BLOCKS: i64 = 94;
const LINKS_FOR_GENERAL_BLOCKS: i64 = 120;
/// A search that needs more visits than this for each block is faster by rooms.
pub(super) const MAX_VISITS_PER_BLOCK: usize = 24;
/// From this many powers on, it pays to try whether they are as good as unlimited.
const MANY_POWERS: u64 = 8;
/// A limit ends a search soon anyway, so the check for a walled-in goal gets only this many visits.
const REACH_VISITS_WITH_A_LIMIT: usize = 64;

/// How one problem is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Plan {
    pub(super) course: Course,
    pub(super) kernel: Kernel,
    pub(super) width: Width,
    pub(super) powers: Powers,
    pub(super) decoding: Decoding,
    /// What A* counts for each room of distance; 0 for no heuristic.
    pub(super) heuristic: u32,
    /// The visits to blocks that may first be spent on finding that no goal can be reached.
    pub(super) reach_visits: usize,
    /// Whether a backward search may follow the steps forwards.
    pub(super) is_symmetric: bool,
}

/// Where the search starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Course {
    /// No search: a straight walk by cheapest steps.
    Beeline,
    FromStarts,
    FromBothEnds,
}

/// What the search's queue holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kernel {
    /// Blocks, where every step adds more than 0 and does nothing else. No parents are kept.
    PlainBlocks,
    /// Blocks, under any rule that is not opaque.
    GeneralBlocks,
    Rooms,
    /// Pairs of a room and the powers spent.
    States,
}

/// The bits of a label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Width {
    Narrow,
    Wide,
}

/// How solid walls are crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Powers {
    None,
    /// At will. The result stands only if it crosses few enough.
    Unlimited,
    Counted,
}

/// How the search by blocks turns a block's codes into costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Decoding {
    /// All passages cost the same, so a bit for each step says all.
    Uniform,
    /// A step adds its code, brought within the least and the most that any step adds.
    Clamp,
    Table,
}

/// Why a plan ended without a result. The problem is then planned again, without the trick at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GiveUp {
    /// The straight walk met a step that is not among the cheapest.
    Obstacle,
    /// A level that matters does not fit 32 bits.
    Overflow,
    /// A level or a cost does not fit the lanes of the search by blocks.
    Lanes,
    /// The search by blocks passed [`MAX_VISITS_PER_BLOCK`].
    TooManyVisits,
    /// A best walk through any number of walls crosses more than there are powers.
    TooManyWalls,
}

impl GiveUp {
    pub(super) fn culprit(self) -> Trick {
        match self {
            Self::Obstacle => Trick::Beeline,
            Self::Overflow => Trick::Narrow,
            Self::Lanes | Self::TooManyVisits => Trick::Blocks,
            Self::TooManyWalls => Trick::UnlimitedPowers,
        }
    }
}

impl Plan {
    /// The fastest exact search for `problem` that needs no other `tricks`.
    pub(super) fn new(problem: &Problem<'_>, tricks: Tricks) -> Self {
        let powers = powers(problem, tricks);
        let kernel = kernel(problem, tricks, powers);
        let course = course(problem, tricks, kernel);
        Self {
            course,
            kernel,
            width: width(problem, tricks, kernel),
            powers,
            decoding: decoding(problem, tricks, kernel),
            heuristic: heuristic(problem, tricks, kernel),
            reach_visits: reach_visits(problem, tricks, course),
            is_symmetric: tricks.has(Trick::Symmetry) && problem.terrain.is_symmetric,
        }
    }
}

fn powers(problem: &Problem<'_>, tricks: Tricks) -> Powers {
    match problem.powers() {
        0 => Powers::None,
        MANY_POWERS.. if tricks.has(Trick::UnlimitedPowers) => Powers::Unlimited,
        _ => Powers::Counted,
    }
}

fn kernel(problem: &Problem<'_>, tricks: Tricks, powers: Powers) -> Kernel {
    let Problem { terrain, costs, .. } = *problem;
    if powers == Powers::Counted {
        return Kernel::States;
    }
    let is_plain = tricks.has(Trick::Downhill) && is_additive(problem) && costs.adds.0 > 0;
    // Resets start walks all over the map, which fills blocks even in a tree of corridors.
    let fills_blocks = powers == Powers::Unlimited || costs.least_reset != NEVER;
    // Large spirits slow the search by rooms more than that by blocks.
    let links = match is_plain || terrain.census.has_large() {
        true => LINKS_FOR_PLAIN_BLOCKS,
        false => LINKS_FOR_GENERAL_BLOCKS,
    };
    let is_corridors = !fills_blocks && !terrain.census.has_links(links);
    let suits_blocks = tricks.has(Trick::Blocks)
        && costs.kind() != RuleKind::Opaque
        && costs.adds.1 < COST_LIMIT
        && terrain.layout.is_square()
        && !(is_corridors && tricks.has(Trick::Corridors));
    match (suits_blocks, is_plain) {
        (true, true) => Kernel::PlainBlocks,
        (true, false) if !can_join(problem) => Kernel::GeneralBlocks,
        _ => Kernel::Rooms,
    }
}

fn course(problem: &Problem<'_>, tricks: Tricks, kernel: Kernel) -> Course {
    if !can_join(problem) || kernel == Kernel::States {
        Course::FromStarts
    } else if tricks.has(Trick::Beeline) && is_additive(problem) {
        Course::Beeline
    } else if tricks.has(Trick::BothEnds) {
        Course::FromBothEnds
    } else {
        Course::FromStarts
    }
}

fn width(problem: &Problem<'_>, tricks: Tricks, kernel: Kernel) -> Width {
    // Walks by rooms are long, so with large spirits they would often outgrow 32 bits half way.
    let will_overflow = tricks.has(Trick::Forecast) && problem.terrain.census.has_large();
    match kernel {
        Kernel::PlainBlocks | Kernel::GeneralBlocks => Width::Narrow,
        Kernel::Rooms if tricks.has(Trick::Narrow) && !will_overflow => Width::Narrow,
        Kernel::Rooms | Kernel::States => Width::Wide,
    }
}

fn decoding(problem: &Problem<'_>, tricks: Tricks, kernel: Kernel) -> Decoding {
    let Problem { terrain, costs, .. } = *problem;
    let is_uniform = costs.adds_code
        && costs.adds.0 == costs.adds.1
        && costs.highest_floor == 0
        && problem.powers() == 0
        && !terrain.census.has_large();
    match kernel {
        Kernel::Rooms | Kernel::States => Decoding::Table,
        _ if tricks.has(Trick::Uniform) && is_uniform => Decoding::Uniform,
        _ if tricks.has(Trick::Clamp) && costs.adds_code => Decoding::Clamp,
        _ => Decoding::Table,
    }
}

fn heuristic(problem: &Problem<'_>, tricks: Tricks, kernel: Kernel) -> u32 {
    let has_use = is_additive(problem) && !problem.goals.is_empty() && kernel != Kernel::Rooms;
    if !(tricks.has(Trick::Heuristic) && has_use) {
        return 0;
    }
    // A smaller cost is still a lower bound, and keeps keys within 32 bits.
    let layout = &problem.terrain.layout;
    problem.costs.least_add().min((1 << 29) / (layout.rows + layout.cols))
}

/// A search from the starts alone would flood the map for a goal that is walled in.
fn reach_visits(problem: &Problem<'_>, tricks: Tricks, course: Course) -> usize {
    let may_flood = !problem.goals.is_empty() && course == Course::FromStarts;
    match problem.query.limit() {
        _ if !(tricks.has(Trick::ReachCheck) && may_flood) => 0,
        Some(_) => REACH_VISITS_WITH_A_LIMIT,
        None => usize::MAX,
    }
}

/// Whether a walk's level is the sum of its steps' costs.
fn is_additive(problem: &Problem<'_>) -> bool {
    problem.costs.kind() == RuleKind::Additive && problem.light.is_none()
}

/// Whether a walk's level follows from those of its two halves, so that a search can run backwards
/// from the goal too.
fn can_join(problem: &Problem<'_>) -> bool {
    let is_joinable = match problem.costs.kind() {
        RuleKind::Additive | RuleKind::Bottleneck => problem.light.is_none(),
        RuleKind::Monotone | RuleKind::Resetting | RuleKind::Opaque => false,
    };
    is_joinable && problem.goals.len() == 1
}
