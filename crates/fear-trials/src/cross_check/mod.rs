//! Holds the engines to the same answers.

mod fields;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use fear_grid::{Searcher, Terrain};
use fear_index::{BuildError, Index};
use fear_rules::RuleKind;
use fear_solvers::{
    Amount, Answer, Approach, Fear, Moves, Query, Route, Rule, SearchError, Step, Ties,
    bonus_search, bonus_search_with_light, path_search, replay, replay_on_map,
};
use fear_testkit::{
    StepMap, Truth,
    brute_force::{Tracing, least_fears, least_fears_pruned},
};
use maze_model::{Direction, Heading, Map, MazeDiGraph, Passage, Room, Wall};

/// One map, as each engine takes it.
#[derive(Debug)]
pub struct Engines {
    /// The map itself.
    pub map: StepMap,
    /// Its terrain. Whoever edits one must edit both, and then call [`Engines::rebuild`].
    pub terrain: Terrain,
    /// The searcher for all its queries.
    pub searcher: Searcher,
    graph: MazeDiGraph,
    /// For the last additive rule and way of moving.
    index: Option<Index>,
}

/// What the engines are held to.
#[derive(Clone, Copy, Debug)]
pub enum Oracle {
    /// The brute force.
    BruteForce,
    /// The graph engine's field. It has none back to the starts and none that enters avoided goals, so
    /// there it is the brute force.
    Graph,
}

/// The least fear in each room that can be reached, whatever the limit.
pub type Reference = BTreeMap<Room, Fear>;

/// The least length of a best walk to each room, where that is known.
pub type Lengths = BTreeMap<Room, i64>;

/// On a map of more rooms, or with scarier spirits, the brute force drops the walkers that are no
/// better than others.
const MAX_ROOMS_UNPRUNED: u32 = 100;
const MAX_SCARINESS_UNPRUNED: u32 = 12;

impl Engines {
    /// Prepares `map` for each engine.
    ///
    /// # Errors
    /// If its size is out of range.
    pub fn new(map: &dyn Map) -> Result<Self> {
        let terrain = Terrain::new(map)?;
        let graph = map.to_digraph()?;
        Ok(Self { map: StepMap::copy(map), terrain, searcher: Searcher::new(), graph, index: None })
    }

    /// Changes a tile of the terrain, and copies the steps into it to the map.
    ///
    /// # Errors
    /// If the room is outside the map.
    pub fn set_tile(&mut self, room: Room, tile: Wall) -> Result<()> {
        self.terrain.set_tile(room, tile)?;
        for side in Direction::ALL {
            if let Some((next, _)) = self.map.step(room, side) {
                let step = self.terrain.wall(next, side.opposite()).unwrap_or(Wall::Solid);
                self.map.set(next, side.opposite(), step);
            }
        }
        self.map.links = self.terrain.links();
        Ok(())
    }

    /// Brings the engines that take no edits up to date with the map.
    ///
    /// # Errors
    /// If the terrain and the map differ.
    pub fn rebuild(&mut self) -> Result<()> {
        self.graph = self.map.to_digraph()?;
        self.index = None;
        ensure!(edges(&self.terrain.to_digraph()?) == edges(&self.graph), "an edit went astray");
        Ok(())
    }

    /// Checks every engine's answers and fields for `query`, and replays their routes.
    ///
    /// # Errors
    /// The first disagreement, with the query and the map.
    pub fn check(&mut self, query: &Query, oracle: Oracle) -> Result<()> {
        let mut check = || {
            let goalless = &query.clone().with_goals([]).with_ties(None);
            let (reference, lengths) = self.consult(oracle, goalless, Tracing::Forwards)?;
            self.check_fields(goalless, &reference, &lengths)?;
            self.check_approaches(query, &reference, &lengths)?;
            if query.avoided().is_empty() {
                self.check_answers(query, &reference, &lengths)?;
            } else {
                // A route may end in an avoided goal, which no field enters.
                let (reference, lengths) = self.consult(oracle, query, Tracing::Forwards)?;
                self.check_answers(query, &reference, &lengths)?;
            }
            if query.rule().kind() == RuleKind::Additive && query.light().is_none() {
                let (reference, _) = self.consult(oracle, goalless, Tracing::Backwards)?;
                self.check_field_back(goalless, &reference)?;
                self.check_flow_field(&query.clone().with_ties(None), oracle)?;
            }
            anyhow::Ok(())
        };
        check().with_context(|| format!("{query:?} on {:?}", self.map))
    }

    /// Checks the answers to `query` against `reference`. Under a bottleneck rule, a route to a room
    /// in `lengths` must have that length.
    ///
    /// # Errors
    /// The first disagreement.
    pub fn check_answers(
        &mut self,
        query: &Query,
        reference: &Reference,
        lengths: &Lengths,
    ) -> Result<()> {
        let Self { terrain, searcher, graph, .. } = self;
        let reached = query.goals().iter().filter_map(|&goal| Some((*reference.get(&goal)?, goal)));
        let best = reached.min_by_key(|&(fear, _)| fear);
        let allowed = best.filter(|&(fear, _)| query.allows(fear));
        ensure!(
            searcher.fear(terrain, query)? == allowed.map(|(fear, _)| fear),
            "the fear alone is not {best:?}"
        );
        ensure!(
            searcher.is_reachable(terrain, query)? == best.is_some(),
            "reachability denies {best:?}"
        );

        let answers = [
            ("graph", fear_solvers::solve(graph, query)?),
            ("grid", searcher.solve(terrain, query)?),
        ];
        let mut answers = Vec::from(answers);
        answers.extend(by_the_exercise(graph, query)?.map(|answer| ("exercise", answer)));
        if !self.map.links.is_empty() {
            ensure!(
                Index::new(&self.map, Rule::Sum).err() == Some(BuildError::Links),
                "the index ignored links"
            );
        } else if query.rule().kind() == RuleKind::Additive
            && query.powers() == 0
            && fits_an_index(graph)
        {
            let is_stale = self
                .index
                .as_ref()
                .is_none_or(|index| (index.rule(), index.moves()) != (query.rule(), query.moves()));
            let builder = fear_index::Builder::new(query.rule().clone())
                .with_moves(query.moves())
                .with_threads(1 + 2 * usize::from(self.map.rows() == 7));
            let index = match &mut self.index {
                Some(index) if !is_stale => index,
                slot => slot.insert(builder.build(&self.map)?),
            };
            let answer = fear_index::Searcher::new().solve(index, query);
            if query.avoided().is_empty() && query.ties() != Some(Ties::Turns) {
                answers.push(("index", answer?));
            } else {
                ensure!(answer == Err(SearchError::OtherOption), "the index gave {answer:?}");
            }
            if query.avoided().is_empty() {
                check_table(index, &self.terrain, query)?;
            }
        }
        for (engine, answer) in &answers {
            let is_right = match answer {
                Answer::Route(route) => Some((route.fear(), route.goal())) == allowed,
                Answer::OverLimit => best.is_some() && allowed.is_none(),
                Answer::NoRoute => best.is_none(),
            };
            ensure!(is_right, "{engine}: expected {best:?}, got {answer:?}");
        }
        check_routes(
            &self.map,
            graph,
            query,
            answers.iter().filter_map(|(_, answer)| answer.route()),
            lengths,
        )
    }

    /// Checks that an approach is the answer's route if there is one, and else that it ends in the
    /// nearest room of `field`.
    fn check_approaches(
        &mut self,
        query: &Query,
        field: &Reference,
        lengths: &Lengths,
    ) -> Result<()> {
        let Self { map, terrain, searcher, graph, .. } = self;
        let approaches =
            [fear_solvers::approach(graph, query)?, searcher.approach(terrain, query)?];
        let answers = [fear_solvers::solve(graph, query)?, searcher.solve(terrain, query)?];
        if answers.iter().any(|answer| answer.route().is_some()) {
            let arrivals = answers.map(|answer| answer.into_route().map(Approach::Arrives));
            ensure!(approaches == arrivals, "expected {arrivals:?}, got {approaches:?}");
            return Ok(());
        }
        let mut ranks = Vec::new();
        for (&room, &fear) in field.iter().filter(|&(_, &fear)| query.allows(fear)) {
            for goal in query.goals() {
                let gaps = [room.row.abs_diff(goal.row), room.col.abs_diff(goal.col)];
                ranks.push((gaps.map(|gap| u64::from(gap).pow(2)).iter().sum::<u64>(), fear, room));
            }
        }
        let nearest = ranks.into_iter().min().map(|(_, fear, room)| (fear, room));
        for approach in &approaches {
            let is_right = match approach {
                Some(Approach::FallsShort(route)) => nearest == Some((route.fear(), route.goal())),
                Some(Approach::Arrives(_) | Approach::CutShort(_)) => false,
                None => nearest.is_none(),
            };
            ensure!(is_right, "the nearest is {nearest:?}, not {approach:?}");
        }
        let routes = approaches.iter().flatten().map(Approach::route);
        check_routes(map, graph, &query.clone().with_goals([]), routes, lengths)
    }

    /// The reference for `query`, and the lengths if the oracle knows them.
    fn consult(
        &self,
        oracle: Oracle,
        query: &Query,
        tracing: Tracing,
    ) -> Result<(Reference, Lengths)> {
        let map = &self.map;
        // Lengths and means would give each room too many different fears to visit.
        let is_mild =
            |(.., passage): (Room, Room, &Passage)| passage.scariness() <= MAX_SCARINESS_UNPRUNED;
        let is_small = map.rows() * map.cols() <= MAX_ROOMS_UNPRUNED
            && query.moves() == Moves::FOUR
            && self.graph.all_edges().all(is_mild);
        let least = match (oracle, tracing) {
            (Oracle::Graph, Tracing::Forwards) if query.goals().is_empty() => {
                let field = fear_solvers::field(
                    &self.graph,
                    &query.clone().with_limit(None).with_ties(None),
                )?;
                let fears = map.rooms().filter_map(|room| Some((room, field.fear(room)?)));
                return Ok((fears.collect(), Lengths::new()));
            }
            (Oracle::BruteForce, _) if is_small => least_fears(map, query, tracing),
            _ => least_fears_pruned(map, query, tracing),
        };
        Ok(least
            .into_iter()
            .map(|(room, least)| ((room, least.fear), (room, least.length)))
            .unzip())
    }
}

fn edges(graph: &MazeDiGraph) -> BTreeSet<(Room, Room, Passage)> {
    graph.all_edges().map(|(from, to, &passage)| (from, to, passage)).collect()
}

/// An index may refuse a map that has both costs of 0 and huge ones.
fn fits_an_index(graph: &MazeDiGraph) -> bool {
    let passages = || graph.all_edges().map(|(.., &passage)| passage);
    passages().all(|passage| passage != Passage::with_cost(0))
        || passages().all(|passage| passage.scariness() < 1000)
}

/// The answer of one of the exercise's three searches, if that is all that the query asks for.
fn by_the_exercise(graph: &MazeDiGraph, query: &Query) -> Result<Option<Answer>> {
    let (&[start], &[goal]) = (query.starts(), query.goals()) else { return Ok(None) };
    let plain = Query::new(start, goal).with_rule(query.rule().clone()).with_light(query.light());
    let route = match (query.rule(), query.light()) {
        _ if *query != plain => return Ok(None),
        (Rule::Sum, None) => path_search(graph, start, goal)?,
        (Rule::Max, None) => bonus_search(graph, start, goal)?,
        (Rule::Max, Some(light)) => bonus_search_with_light(graph, start, goal, light)?,
        _ => return Ok(None),
    };
    Ok(Some(Answer::new(query, route)))
}

/// Holds each row of the index's table to the grid's field from that start alone.
pub(crate) fn check_table(index: &Index, terrain: &Terrain, query: &Query) -> Result<()> {
    let mut by_index = fear_index::Searcher::new();
    let mut searcher = Searcher::new();
    let table = by_index.table(index, query)?;
    ensure!(table.len() == query.starts().len(), "the table has {} rows", table.len());
    ensure!(
        by_index.fear(index, query)? == table.iter().flatten().flatten().copied().min(),
        "the index's fear is not its table's"
    );
    for (start, row) in query.starts_with_fear().zip(table) {
        let alone = Query::from_starts_with_fear([(start.0, Amount::in_units(start.1))])
            .with_rule(query.rule().clone())
            .with_moves(query.moves());
        let field = searcher.field(
            terrain,
            &alone.with_light(query.light()).with_limit(Amount::in_units(query.limit())),
        )?;
        ensure!(
            query.goals().iter().map(|&goal| field.fear(goal)).eq(row.iter().copied()),
            "the table has {row:?} for {start:?}"
        );
    }
    Ok(())
}

/// Replays routes that all lead to one room.
fn check_routes<'a>(
    map: &StepMap,
    graph: &MazeDiGraph,
    query: &Query,
    routes: impl Iterator<Item = &'a Route>,
    lengths: &Lengths,
) -> Result<()> {
    let mut least = None;
    for route in routes {
        let replays =
            [replay(graph, query, route.rooms())?, replay_on_map(map, query, route.rooms())?];
        ensure!(replays.iter().all(|replayed| replayed == route), "wrong fears along {route:?}");
        if query.ties() == Some(Ties::Turns) {
            Truth::new(map, query).check_route(route)?;
        }
        let is_diagonal =
            |pair: &[Step]| pair[0].room.heading_to(pair[1].room).is_some_and(Heading::is_diagonal);
        let length =
            |pair: &[Step]| i64::from(query.moves().lengths()[usize::from(is_diagonal(pair))]);
        let found = route.steps().windows(2).map(length).sum();
        let least = *least.get_or_insert(lengths.get(&route.goal()).copied().unwrap_or(found));
        ensure!(
            query.rule().kind() != RuleKind::Bottleneck || found == least,
            "not of length {least}: {route:?}"
        );
    }
    Ok(())
}
