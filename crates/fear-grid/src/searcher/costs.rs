//! A rule, compiled for one terrain into the tables that the inner loops read.

use fear_rules::{Fear, Query, Rule, RuleKind};
use maze_model::{Direction, Passage};

use super::labels::{Level, NEVER};
use crate::terrain::{
    Terrain,
    code::{Code, LARGE, OUTER, SOLID},
    layout::Place,
};

/// What a step does to a level, resets aside: it adds, and then raises to a floor.
#[derive(Clone, Copy)]
pub(crate) struct Cost {
    pub(crate) add: u32,
    pub(crate) floor: Level,
}

impl Cost {
    const BLOCKED: Self = Self { add: 0, floor: NEVER };

    #[inline]
    pub(crate) fn apply(self, level: Level) -> Level {
        (level + Level::from(self.add)).max(self.floor)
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
    /// Steps, where a passage that would raise fear above this is blocked.
    StepsWithin(Fear),
}

#[derive(Clone)]
pub(crate) struct Costs {
    pub(crate) rule: Rule,
    measure: Measure,
    /// The fear of level 0.
    base: Fear,
    /// The lowest code that blocks the way: [`SOLID`], or the outer wall's if solid walls can be crossed.
    pub(crate) barrier: Code,
    /// The cost of each code that occurs, but for [`LARGE`].
    pub(crate) table: [Cost; 256],
    /// The least and the most that a step in the table adds.
    pub(crate) adds: (u32, u32),
    /// Whether every step in the table adds its code, brought within `adds`.
    pub(crate) adds_code: bool,
    /// The highest floor in the table.
    pub(crate) highest_floor: Level,
    has_large: bool,
    /// No reset gives a lower level.
    pub(crate) least_reset: Level,
}

impl Costs {
    pub(crate) fn new(terrain: &Terrain, query: &Query, measure: Measure) -> Self {
        let can_cross_walls = query.powers() > 0 && terrain.census.has(SOLID);
        let barrier = if can_cross_walls { OUTER } else { SOLID };
        let fears = query.starts_with_fear().map(|(_, fear)| fear);
        let mut costs = Self {
            rule: query.rule().clone(),
            measure,
            base: if measure == Measure::Fear { fears.fold(Query::LIT, Fear::min) } else { 0 },
            barrier,
            table: [Cost::BLOCKED; 256],
            adds: (u32::MAX, 0),
            adds_code: true,
            highest_floor: 0,
            has_large: terrain.census.has_large(),
            least_reset: NEVER,
        };
        // A user's cost function may know only the passages of the user's map.
        let codes = (0..barrier).filter(|&code| code != LARGE && terrain.census.has(code));
        for code in codes.clone() {
            let passage = Passage::with_scariness(if code == SOLID { 0 } else { code.into() });
            let cost = costs.of(passage);
            costs.table[usize::from(code)] = cost;
            if !cost.is_blocked() {
                costs.adds = (costs.adds.0.min(cost.add), costs.adds.1.max(cost.add));
                costs.highest_floor = costs.highest_floor.max(cost.floor);
            }
            costs.least_reset = costs.least_reset.min(costs.reset(passage));
        }
        let (least, most) = costs.adds;
        costs.adds_code = codes.into_iter().all(|code| {
            let cost = costs.table[usize::from(code)];
            !cost.is_blocked() && cost.add == u32::from(code).max(least).min(most)
        });
        if costs.has_large && costs.kind() == RuleKind::Resetting {
            costs.least_reset = 0;
        }
        costs
    }

    /// The kind of the rule on this terrain, where some of its effects may never occur.
    pub(crate) fn kind(&self) -> RuleKind {
        match (self.measure, self.rule.kind()) {
            (Measure::StepsWithin(_), _) => RuleKind::Additive,
            (_, kind) if self.has_large => kind,
            (_, RuleKind::Monotone | RuleKind::Resetting)
                if (self.highest_floor, self.least_reset) == (0, NEVER) =>
            {
                RuleKind::Additive
            }
            (_, RuleKind::Monotone) if self.adds.1 == 0 => RuleKind::Bottleneck,
            (_, kind) => kind,
        }
    }

    /// No step adds less. The table knows nothing about large spirits.
    pub(crate) fn least_add(&self) -> u32 {
        match self.measure {
            Measure::StepsWithin(_) => 1,
            Measure::Fear if self.has_large => 0,
            Measure::Fear => self.adds.0.min(self.adds.1),
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, passage: Passage) -> Cost {
        let effect = self.rule.effect(passage);
        match self.measure {
            Measure::Fear => Cost { add: effect.add, floor: self.level(effect.floor) },
            Measure::StepsWithin(most) => {
                Cost { add: 1, floor: if effect.floor > most { NEVER } else { 0 } }
            }
        }
    }

    /// Replaces each scariness with what its passage adds, or with `blocked`.
    #[inline(always)]
    pub(crate) fn to_adds(&self, scariness: &mut [u32], most: u32, blocked: u32) {
        match self.measure {
            Measure::Fear => self.rule.map_effects(scariness, |effect| effect.add.min(most)),
            Measure::StepsWithin(fear) => {
                self.rule
                    .map_effects(scariness, |effect| if effect.floor > fear { blocked } else { 1 });
            }
        }
    }

    /// Replaces each scariness with the level to which its passage raises, but at most `most`.
    #[inline(always)]
    pub(crate) fn to_floors(&self, scariness: &mut [u32], most: u32) {
        match self.measure {
            Measure::Fear => self
                .rule
                .map_effects(scariness, |effect| self.level(effect.floor).min(most.into()) as u32),
            Measure::StepsWithin(_) => scariness.fill(0),
        }
    }

    /// The cost of the step out of `place`.
    #[inline(always)]
    pub(crate) fn at(&self, terrain: &Terrain, place: Place, side: Direction) -> Cost {
        let code = terrain.code(place, side);
        if self.has_large && code < self.barrier {
            return self.of(terrain.passage(place, side));
        }
        self.table[usize::from(code)]
    }

    /// The level to which `passage` resets any walker, or [`NEVER`].
    #[inline]
    pub(crate) fn reset(&self, passage: Passage) -> Level {
        let cap = self.rule.effect(passage).cap;
        if cap == Fear::MAX { NEVER } else { self.level(cap) }
    }

    /// The level of a walk that begins with `fear`, unless no such walk counts.
    #[inline]
    pub(crate) fn start_level(&self, fear: Fear) -> Option<Level> {
        match self.measure {
            Measure::Fear => Some(self.level(fear)),
            Measure::StepsWithin(most) => (fear <= most).then_some(0),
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
}
