use std::{collections::BTreeMap, iter::repeat_n};

use anyhow::{Context, Result, ensure};
use fear_rules::{Answer, Fear, Query, Route, RuleKind, Ties};
use maze_model::{Heading, Map, Room, Wall};

use crate::{
    brute_force::{Least, Tracing, least_fears_pruned},
    steps::{enter, exits, linked_with},
    turns::{count_turns, fewest_turns},
};

/// What the brute force says about one query on one map, to hold an engine's results to.
pub struct Truth<'a> {
    map: &'a dyn Map,
    query: &'a Query,
    tracing: Tracing,
    least: BTreeMap<Room, Least>,
}

#[derive(Clone)]
struct Walk {
    fears: Vec<Fear>,
    length: i64,
    walls_crossed: u64,
}

impl<'a> Truth<'a> {
    /// Runs [`least_fears_pruned`].
    pub fn new(map: &'a dyn Map, query: &'a Query) -> Self {
        Self::traced(map, query, Tracing::Forwards)
    }

    /// [`Self::new`], for walks that may be traced backwards. Their rooms are then listed from the start too.
    pub fn traced(map: &'a dyn Map, query: &'a Query, tracing: Tracing) -> Self {
        Self { map, query, tracing, least: least_fears_pruned(map, query, tracing) }
    }

    /// The least fear in `room`, if that is within the limit.
    pub fn fear(&self, room: Room) -> Option<Fear> {
        self.least.get(&room).map(|least| least.fear).filter(|&fear| self.query.allows(fear))
    }

    /// The rooms that have less fear than `room`, and from which one step gives it its own.
    pub fn parents(&self, room: Room) -> Vec<Room> {
        let is_parent = |&from: &Room| {
            let Some((lower, fear)) = self.fear(from).zip(self.fear(room)) else { return false };
            let mut exits = exits(self.map, self.query, self.tracing, from).into_iter();
            lower < fear
                && exits.any(|exit| {
                    exit.to == room
                        && exit.wall != Wall::Solid
                        && enter(self.query, lower, exit) == fear
                })
        };
        let neighbours = Heading::ALL.into_iter().filter_map(|side| room.towards(side));
        neighbours.chain(linked_with(&self.map.links(), room)).filter(is_parent).collect()
    }

    /// The first of the goals that have the least fear within the limit, with that fear.
    pub fn best_goal(&self) -> Option<(Room, Fear)> {
        let goals = self.query.goals().iter().filter_map(|&goal| Some((goal, self.fear(goal)?)));
        goals.min_by_key(|&(_, fear)| fear)
    }

    /// Whether any walk reaches a goal, whatever the limit.
    pub fn is_reachable(&self) -> bool {
        self.query.goals().iter().any(|goal| self.least.contains_key(goal))
    }

    /// Checks the kind of answer, its goal and its route.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn check_answer(&self, answer: &Answer) -> Result<()> {
        match self.best_goal() {
            Some((goal, fear)) => {
                let route = answer.route().filter(|route| route.goal() == goal);
                self.check_route(route.with_context(|| format!("{goal} has {fear}: {answer:?}"))?)
            }
            None => {
                let right = if self.is_reachable() { Answer::OverLimit } else { Answer::NoRoute };
                ensure!(*answer == right, "expected {right:?}, got {answer:?}");
                Ok(())
            }
        }
    }

    /// Checks that `route` is a best one to its last room. Under a bottleneck rule, it must also be
    /// a shortest one among those. If the query asks for the fewest turns, it must have them.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn check_route(&self, route: &Route) -> Result<()> {
        let length = self.least_length(route)?;
        let least = self.least[&route.goal()].length;
        let is_bottleneck = self.query.rule().kind() == RuleKind::Bottleneck;
        ensure!(!is_bottleneck || length == least, "not of length {least}: {route:?}");
        if self.query.ties() == Some(Ties::Turns) {
            let fewest =
                fewest_turns(self.map, self.query, route.goal(), self.least[&route.goal()]);
            let turns = count_turns(&Vec::from_iter(route.rooms()));
            ensure!(Some(turns) == fewest, "{turns} turns, where {fewest:?} would do: {route:?}");
        }
        Ok(())
    }

    /// [`Self::check_route`] for a route that may have any length.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn check_fears(&self, route: &Route) -> Result<()> {
        self.least_length(route).map(drop)
    }

    /// Replays a walk from a start, and checks that it ends with the least fear of its last room.
    ///
    /// # Errors
    /// What is wrong with it.
    pub fn check_walk(&self, rooms: &[Room]) -> Result<()> {
        self.best_walks(rooms).map(drop)
    }

    /// The least length of a best walk that has the rooms and the fears of `route`.
    fn least_length(&self, route: &Route) -> Result<i64> {
        let fears = Vec::from_iter(route.steps().iter().map(|step| step.fear));
        let walks = self.best_walks(&Vec::from_iter(route.rooms()))?.into_iter();
        let lengths = walks.filter(|walk| walk.fears == fears).map(|walk| walk.length);
        lengths.min().with_context(|| format!("wrong fears: {route:?}"))
    }

    /// Each way to take these rooms that ends with the least fear. Links between neighbours give several.
    fn best_walks(&self, rooms: &[Room]) -> Result<Vec<Walk>> {
        let start = rooms.first().and_then(|&room| self.query.start_fear(room));
        let fear = start.with_context(|| format!("no start: {rooms:?}"))?;
        let mut between = rooms.iter().take(rooms.len() - 1).skip(1);
        ensure!(between.all(|room| !self.query.avoided().contains(room)), "avoided: {rooms:?}");
        let mut walks = vec![Walk { fears: vec![fear], length: 0, walls_crossed: 0 }];
        for (index, pair) in rooms.windows(2).enumerate() {
            let mut exits = exits(self.map, self.query, self.tracing, pair[0]);
            exits.retain(|exit| exit.to == pair[1]);
            ensure!(!exits.is_empty(), "no step: {pair:?}");
            let copies = walks.into_iter().flat_map(|walk| repeat_n(walk, exits.len()).zip(&exits));
            walks = Vec::from_iter(copies.map(|(mut walk, &exit)| {
                walk.fears.push(enter(self.query, walk.fears[index], exit));
                walk.length += exit.length;
                walk.walls_crossed += u64::from(exit.wall == Wall::Solid);
                walk
            }));
        }
        walks.retain(|walk| walk.walls_crossed <= self.query.powers());
        ensure!(!walks.is_empty(), "too many walls in {rooms:?}");
        let least = self.fear(rooms[rooms.len() - 1]);
        walks.retain(|walk| walk.fears.last() == least.as_ref());
        ensure!(!walks.is_empty(), "the least fear, {least:?}, is not that of {rooms:?}");
        Ok(walks)
    }
}

impl std::fmt::Debug for Truth<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Truth").field("query", self.query).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use fear_rules::{Rule, Stride};
    use maze_model::{Maze, Passage};

    use super::*;

    #[test]
    fn it_refuses_each_kind_of_wrong_answer() {
        let maze: Maze = "#######\n#   # #\n# # # #\n#     #\n#######".parse().unwrap();
        let accepts = |query: &Query, passage: Passage, rooms: &[(u32, u32)]| {
            let stride = Stride::new(passage, None, false);
            let strides = rooms.iter().map(|&(row, col)| (stride, Room::new(row, col)));
            let route = Route::from_strides(query, Room::new(0, 0), strides);
            Truth::new(&maze, query).check_answer(&Answer::Route(route)).is_ok()
        };
        let sum = Query::new(Room::new(0, 0), Room::new(0, 2));
        let peak = sum.clone().with_rule(Rule::Peak);
        let best = [(0, 1), (1, 1), (1, 2), (0, 2)];
        let detour = [(0, 1), (0, 0), (0, 1), (1, 1), (1, 2), (0, 2)];
        assert!(accepts(&sum, Passage::Empty, &best) && accepts(&peak, Passage::Empty, &best));
        assert!(!accepts(&sum, Passage::with_scariness(2), &best));
        assert!(!accepts(&sum, Passage::Empty, &best[..3]));
        assert!(
            !accepts(&sum, Passage::Empty, &detour) && !accepts(&peak, Passage::Empty, &detour)
        );
        assert!(!accepts(&peak, Passage::Empty, &[(0, 1), (1, 1), (0, 1), (0, 2)]));
        assert!(Truth::new(&maze, &sum).check_answer(&Answer::NoRoute).is_err());
    }
}
