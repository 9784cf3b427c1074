//! A rule, compiled for one terrain: a table for the inner loops, and a summary for the plan.

use std::sync::OnceLock;

use fear_rules::{Effect, Fear, Moves, Query, Rule, RuleKind};
use maze_model::{Direction, Passage};

use super::{formula::Formula, shortcuts::Layer};
use crate::{
    lanes::{Level, NEVER},
    terrain::{
        Code, LARGE, Number, OUTER, Place, Rank, SOLID, Terrain, ZERO_NUMBER, encode, new_version,
        rank, small_passage,
    },
};

/// What a step does to a level, resets aside: it adds, and then raises to a floor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cost {
    pub(crate) add: Level,
    pub(crate) floor: Level,
}

impl Cost {
    pub(super) const BLOCKED: Self = Self { add: 0, floor: NEVER };

    #[inline]
    pub(crate) fn apply(self, level: Level) -> Level {
        (level + self.add).max(self.floor)
    }

    #[inline]
    pub(crate) fn is_blocked(self) -> bool {
        self.floor == NEVER
    }
}

/// What levels measure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Fear,
    /// Length, where a passage that would raise fear above this is blocked.
    LengthWithin(Fear),
}

/// Tells whether two queries have the same impassable steps.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Impassable {
    /// That of the terrain or, if the passages are not known exactly, one that nothing else has.
    version: u64,
    /// The code and the scariness of each.
    passages: Vec<(Code, u32)>,
}

#[derive(Clone)]
pub(crate) struct Costs {
    /// That of the terrain.
    version: u64,
    pub(crate) rule: Rule,
    pub(crate) measure: Measure,
    /// The query's moves, without what the rule and the measure do not use.
    pub(crate) moves: Moves,
    /// Whether there is more to a step's cost than its own code: a length, a way back or a way round.
    /// The table and the bounds below are those of passages, and leave that out.
    pub(crate) are_derived: bool,
    /// The fear of level 0.
    base: Fear,
    /// The lowest code that blocks the way: [`SOLID`], or the outer wall's if solid walls can be crossed.
    pub(crate) barrier: Code,
    /// The cost of each code that occurs, but for [`LARGE`].
    pub(crate) table: [Cost; 256],
    /// [`ZERO_NUMBER`] if the terrain has a spirit of scariness 0, and otherwise 0. Numbers are in the
    /// order of their passages once this is subtracted from them, with wrapping.
    pub(super) zero: Number,
    /// The kind of the rule on this terrain, where some of its effects may never occur.
    pub(crate) kind: RuleKind,
    /// Bounds on what a step adds.
    pub(crate) least_add: u32,
    pub(crate) most_add: u32,
    /// No step raises to a higher level.
    pub(crate) highest_floor: Level,
    /// No reset gives a lower level.
    pub(crate) least_reset: Level,
    /// Whether the measure may block a passage.
    pub(crate) blocks_passages: bool,
    /// The passages that the rule cannot take, if there may be any. Unlike one that the measure
    /// blocks, each is also a corner. The bounds above leave them out.
    pub(crate) impassable: Option<Impassable>,
    /// The median of what steps add, rounded down to a power of two.
    pub(crate) typical_add: u32,
    /// Some step leaves every walker at this level or higher.
    pub(crate) worst_step: Level,
    /// The rank of the scariest passage and what it adds, if most steps meet that and no step does more
    /// than add. A block far from all milder ones is then as simple as one of a [uniform](Self::is_uniform) map.
    pub(super) common: Option<(Rank, u32)>,
    /// The table, for vectors.
    pub(super) formula: Option<Formula>,
    /// Found once a search asks for them.
    pub(super) layers: OnceLock<Vec<Layer>>,
}

impl Costs {
    pub(crate) fn new(terrain: &Terrain, query: &Query, measure: Measure) -> Box<Self> {
        let moves = moves_used(query, measure);
        // The table is large, so it is filled where it will stay.
        let mut costs = Box::new(Self {
            version: terrain.version,
            rule: query.rule().clone(),
            measure,
            moves,
            are_derived: moves != Moves::FOUR,
            base: if measure == Measure::Fear { base(query) } else { 0 },
            barrier: barrier(terrain, query),
            table: [Cost::BLOCKED; 256],
            zero: if terrain.census.has_zeros() { ZERO_NUMBER } else { 0 },
            kind: RuleKind::Opaque,
            least_add: u32::MAX,
            most_add: 0,
            highest_floor: 0,
            least_reset: NEVER,
            blocks_passages: false,
            impassable: None,
            typical_add: 0,
            worst_step: 0,
            formula: Formula::new(query.rule(), measure),
            layers: OnceLock::new(),
            common: None,
        });
        // How many steps add a number with each count of bits.
        let mut magnitudes = [0; u32::BITS as usize + 1];
        let mut include = |code: Code, bounds: [Effect; 2], steps: u32| {
            let add = costs.include(code, bounds).add as u32;
            magnitudes[(u32::BITS - add.leading_zeros()) as usize] += steps;
        };
        // A user's cost function may know only the passages of the user's map.
        let mut impassable = Vec::new();
        let mut are_all_known = true;
        let links = terrain.links.iter().flat_map(|links| links.census.groups());
        for group in terrain.census.groups().chain(links) {
            let mildest = (group.code, *group.scariness.start());
            let [least, mut most] = match group.code {
                LARGE => query.rule().effect_bounds(group.scariness),
                code => [query.rule().effect(small_passage(code)); 2],
            };
            if is_impassable(least) {
                impassable.push(mildest);
                continue;
            } else if is_impassable(most) {
                are_all_known = false;
                most.floor = least.floor;
            }
            include(group.code, [least, most], group.steps);
        }
        if barrier(terrain, query) == OUTER {
            let crossing = query.rule().effect(Passage::Empty);
            include(SOLID, [crossing; 2], terrain.census.solid_steps());
            costs.table[0] = costs.table[usize::from(SOLID)];
        }
        if !impassable.is_empty() || !are_all_known {
            let version = if are_all_known { terrain.version } else { new_version() };
            costs.impassable = Some(Impassable { version, passages: impassable });
        }
        costs.least_add = costs.least_add.min(costs.most_add);
        costs.typical_add = median(&magnitudes);
        costs.kind = costs.kind_here();
        costs.common = costs.common_here(terrain);
        costs
    }

    /// Whether these are also the costs in fear of `query` on `terrain`.
    #[inline]
    pub(crate) fn serve(&self, terrain: &Terrain, query: &Query) -> bool {
        // A user's cost function may read what changes between queries, such as the time of day.
        self.formula.is_some()
            && self.version == terrain.version
            && self.rule == *query.rule()
            && self.measure == Measure::Fear
            && self.moves == moves_used(query, Measure::Fear)
            && self.base == base(query)
            && self.barrier == barrier(terrain, query)
    }

    /// The cost of what a straight step meets, before lengths and means.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn at(&self, terrain: &Terrain, place: Place, side: Direction) -> Cost {
        match terrain.code(place, side) {
            LARGE => self.cost(self.rule.effect(terrain.passage(place, side))),
            code => self.table[usize::from(code)],
        }
    }

    /// The cost of one of the map's passages, before lengths and means.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn of(&self, passage: Passage) -> Cost {
        match encode(passage.into()) {
            LARGE => self.cost(self.rule.effect(passage)),
            code => self.table[usize::from(code)],
        }
    }

    #[inline]
    pub(crate) fn can_cross_walls(&self) -> bool {
        self.barrier == OUTER
    }

    /// Whether all steps that a walker can take add the same, and raise to no floor.
    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        self.least_add == self.most_add && self.only_adds()
    }

    /// Whether each step that the terrain has open only adds, and less than 32 bits.
    #[inline]
    fn only_adds(&self) -> bool {
        self.highest_floor == 0
            && !self.blocks_passages
            && !self.can_cross_walls()
            && self.scaled(self.most_add)[1] <= u32::MAX.into()
    }

    /// What a straight and a diagonal step add, where all passages add this much.
    #[inline]
    pub(crate) fn scaled(&self, add: u32) -> [Level; 2] {
        let halves = if self.moves.has_mean_costs() { 2 } else { 1 };
        self.moves.lengths().map(|length| Level::from(add) * Level::from(halves * length))
    }

    /// The most that a heuristic counts for a passage. Counting less than a cost is still right, and
    /// keeps potentials far from overflowing.
    #[inline]
    pub(crate) fn most_counted(&self) -> u32 {
        u32::MAX / self.scaled(1)[1] as u32
    }

    /// The level to which `passage` resets any walker, or [`NEVER`].
    #[inline]
    pub(crate) fn reset(&self, passage: Passage) -> Level {
        self.cap(self.rule.effect(passage))
    }

    /// The level of a walk that begins with `fear`, unless no such walk counts.
    #[inline]
    pub(crate) fn start_level(&self, fear: Fear) -> Option<Level> {
        match self.measure {
            Measure::Fear => Some(self.level(fear)),
            Measure::LengthWithin(most) => (fear <= most).then_some(0),
        }
    }

    /// The level of a fear; 0 for any below the base.
    #[inline]
    pub(crate) fn level(&self, fear: Fear) -> Level {
        fear.max(self.base).wrapping_sub(self.base) as Level
    }

    #[inline]
    pub(crate) fn fear(&self, level: Level) -> Fear {
        self.base.wrapping_add_unsigned(level)
    }

    /// The lowest level that is over the query's limit.
    pub(crate) fn cutoff(&self, query: &Query) -> Level {
        match query.limit() {
            Some(limit) if limit < self.base => 0,
            Some(limit) => self.level(limit) + 1,
            None => NEVER,
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn cost(&self, effect: Effect) -> Cost {
        match self.measure {
            Measure::Fear if is_impassable(effect) => Cost::BLOCKED,
            Measure::Fear => Cost { add: effect.add.into(), floor: self.level(effect.floor) },
            Measure::LengthWithin(most) if effect.floor > most => Cost::BLOCKED,
            Measure::LengthWithin(_) => Cost { add: 1, floor: 0 },
        }
    }

    #[inline]
    fn cap(&self, effect: Effect) -> Level {
        if effect.cap == Fear::MAX { NEVER } else { self.level(effect.cap) }
    }

    /// Takes in some steps whose effects lie within `bounds`, and gives the least that they cost.
    fn include(&mut self, code: Code, bounds: [Effect; 2]) -> Cost {
        let [least, most] = bounds.map(|effect| self.cost(effect));
        if code != LARGE {
            self.table[usize::from(code)] = least;
        }
        self.blocks_passages |= most.is_blocked();
        if !least.is_blocked() {
            let most = if most.is_blocked() { least } else { most };
            self.least_add = self.least_add.min(least.add as u32);
            self.most_add = self.most_add.max(most.add as u32);
            self.highest_floor = self.highest_floor.max(most.floor);
            self.least_reset = self.least_reset.min(self.cap(bounds[0]));
            self.worst_step = self.worst_step.max(least.apply(0));
        }
        least
    }

    fn common_here(&self, terrain: &Terrain) -> Option<(Rank, u32)> {
        let code = terrain
            .census
            .scariest_if_common()
            .filter(|_| self.only_adds() && !self.is_uniform())?;
        let cost = self.table[usize::from(code)];
        (!cost.is_blocked()).then_some((rank(code), cost.add as u32))
    }

    fn kind_here(&self) -> RuleKind {
        let only_adds = self.highest_floor == 0 && self.least_reset == NEVER;
        match (self.measure, self.rule.kind()) {
            (Measure::LengthWithin(_), _) => RuleKind::Additive,
            (_, RuleKind::Monotone | RuleKind::Resetting) if only_adds => RuleKind::Additive,
            (_, RuleKind::Monotone) if self.most_add == 0 => RuleKind::Bottleneck,
            (_, kind) => kind,
        }
    }
}

#[inline]
fn moves_used(query: &Query, measure: Measure) -> Moves {
    let moves = query.moves();
    let [straight, diagonal] = match (measure, query.rule().kind()) {
        (Measure::Fear, RuleKind::Additive) => return moves,
        (Measure::Fear, _) => [1, 1],
        (Measure::LengthWithin(_), _) => moves.lengths(),
    };
    let bare = moves.corners().map_or(Moves::FOUR, Moves::eight);
    bare.with_lengths(straight, diagonal).unwrap_or(bare)
}

#[inline]
fn base(query: &Query) -> Fear {
    query.starts_with_fear().map(|(_, fear)| fear).fold(query.lit(), Fear::min)
}

#[inline]
fn barrier(terrain: &Terrain, query: &Query) -> Code {
    let can_cross = query.powers() > 0 && query.rule().can_pass(Passage::Empty);
    if can_cross && terrain.census.solid_steps() > 0 { OUTER } else { SOLID }
}

#[inline]
fn is_impassable(effect: Effect) -> bool {
    effect.floor == Fear::MAX
}

/// The least number with the median count of bits, given how many numbers have each count.
fn median(magnitudes: &[u32]) -> u32 {
    let mut left = magnitudes.iter().sum::<u32>().div_ceil(2);
    let bits = magnitudes.iter().position(|&count| {
        left = left.saturating_sub(count);
        left == 0
    });
    ((1_u64 << bits.unwrap_or(0)) / 2) as u32
}
