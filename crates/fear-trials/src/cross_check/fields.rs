//! Holds the engines' fields to a reference.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use fear_grid::Field;
use fear_rules::RuleKind;
use fear_solvers::{CheckError, Fear, Query, Route, certify_on_map, replay_on_map};
use fear_testkit::{
    StepMap, Truth,
    brute_force::{Tracing, is_unenterable},
};
use maze_model::{Map, Room};

use super::{Engines, Lengths, Oracle, Reference, check_routes};

impl Engines {
    pub(super) fn check_fields(
        &mut self,
        query: &Query,
        reference: &Reference,
        lengths: &Lengths,
    ) -> Result<()> {
        let Self { map, terrain, searcher, graph, .. } = self;
        let by_graph = fear_solvers::field(graph, query)?;
        let by_grid = searcher.field(terrain, query)?;
        for room in map.rooms() {
            let expected = allowed(query, reference, room);
            let found = by_graph.fear(room);
            ensure!(
                found == expected,
                "the graph's field in {room}: expected {expected:?}, got {found:?}"
            );
        }
        for room in sample(map) {
            let routes = [by_graph.route(room), by_grid.route(room)];
            let ends = routes
                .each_ref()
                .map(|route| route.as_ref().map(|route| (route.fear(), route.goal())));
            ensure!(ends == [allowed(query, reference, room).zip(Some(room)); 2], "{routes:?}");
            let sources = [by_graph.source(room), by_grid.source(room)];
            let starts = routes.each_ref().map(|route| route.as_ref().map(Route::start));
            let is_searched_again = query.rule().kind() == RuleKind::Bottleneck;
            ensure!(is_searched_again || sources == starts, "{room} has the sources {sources:?}");
            check_routes(map, graph, query, routes.iter().flatten(), lengths)?;
        }
        ensure!(by_graph.counts() == by_grid.counts(), "the counts differ");
        match certify_on_map(map, query, |room| by_grid.fear(room)) {
            Err(CheckError::Uncertifiable) => {}
            verdict => verdict?,
        }
        check_grid_field(by_grid, query, reference, Tracing::Forwards)
    }

    pub(super) fn check_field_back(&mut self, query: &Query, reference: &Reference) -> Result<()> {
        let field = self.searcher.field_to_starts(&self.terrain, query)?;
        for (room, route) in sample(&self.map).filter_map(|room| Some((room, field.route(room)?))) {
            let forwards = Query::new(room, route.goal())
                .with_avoided(query.avoided().iter().copied())
                .with_rule(query.rule().clone())
                .with_moves(query.moves())
                .with_powers(query.powers());
            ensure!(
                replay_on_map(&self.map, &forwards, route.rooms())? == route,
                "wrong fears along {route:?}"
            );
            let total = query.start_fear(route.goal()).map(|own| own + route.fear());
            ensure!(total == field.fear(room), "the way back: {route:?}");
            let by_next = std::iter::successors(Some(room), |&room| field.next(room));
            let is_unknown = query.powers() > 0 && field.next(room).is_none();
            ensure!(is_unknown || by_next.eq(route.rooms()), "`next` strays from {route:?}");
        }
        check_grid_field(field, query, reference, Tracing::Backwards)
            .context("the field back to the starts")
    }

    /// Checks that a flow field has just the rooms that are no further than its furthest start.
    pub(super) fn check_flow_field(&mut self, query: &Query, oracle: Oracle) -> Result<()> {
        let from_goals = query.clone().with_starts(query.goals().iter().copied());
        let reversed = from_goals.with_goals(query.starts().iter().copied());
        let (mut reference, _) = self.consult(oracle, &reversed, Tracing::Backwards)?;
        let mut fears = query.starts().iter().map(|start| reference.get(start));
        if let Some(furthest) = fears.try_fold(0, |furthest, fear| Some(*fear?.max(&furthest))) {
            reference.retain(|_, &mut fear| fear <= furthest);
        }
        let field = self.searcher.flow_field(&self.terrain, query)?;
        check_grid_field(field, &reversed, &reference, Tracing::Backwards).context("the flow field")
    }
}

fn allowed(query: &Query, reference: &Reference, room: Room) -> Option<Fear> {
    reference.get(&room).copied().filter(|&fear| query.allows(fear))
}

fn sample(map: &StepMap) -> impl Iterator<Item = Room> {
    map.rooms().step_by((map.rows() * map.cols()) as usize / 8 + 1)
}

/// Checks a field's fears, the rooms that it lists, and its owned form.
fn check_grid_field(
    field: Field<'_>,
    query: &Query,
    reference: &Reference,
    tracing: Tracing,
) -> Result<()> {
    let expected: Reference =
        reference.clone().into_iter().filter(|&(_, fear)| query.allows(fear)).collect();
    let mut listed = expected.clone();
    listed.retain(|&room, _| {
        tracing == Tracing::Forwards || !is_unenterable(field.map(), query, room)
    });
    ensure!(field.reached().count() == listed.len(), "the field lists the wrong number of rooms");
    ensure!(Reference::from_iter(field.reached()) == listed, "the field lists the wrong fears");
    let seen: Vec<_> =
        field.map().rooms().map(|room| (room, field.fear(room), field.next(room))).collect();
    let terrain = field.map();
    let next_steps = check_next_steps(&field, query, tracing)?;
    // The owned field takes over the sources if they have been found, and else finds its own.
    let asks_first = expected.len().is_multiple_of(2);
    let sources =
        asks_first.then(|| Vec::from_iter(terrain.rooms().map(|room| field.source(room))));
    let owned = field.into_owned();
    let owned_sources = Vec::from_iter(terrain.rooms().map(|room| owned.source(room)));
    ensure!(sources.is_none_or(|sources| sources == owned_sources), "the owned sources differ");
    for (room, source) in terrain.rooms().zip(owned_sources) {
        let end =
            |route: Route| if tracing == Tracing::Forwards { route.start() } else { route.goal() };
        let expected = owned
            .next(room)
            .filter(|&next| owned.fear(next).is_some())
            .map_or_else(|| owned.route(room).map(end), |next| owned.source(next));
        let expected = expected.filter(|_| owned.fear(room).is_some());
        ensure!(source == expected, "the source of {room} is {expected:?}, not {source:?}");
    }
    for (room, steps) in next_steps {
        ensure!(owned.next_steps(terrain, room).eq(steps), "the owned steps differ in {room}");
    }
    ensure!(
        Reference::from_iter(owned.reached()) == listed,
        "the owned field lists the wrong fears"
    );
    for (room, fear, next) in seen {
        ensure!(fear == expected.get(&room).copied(), "the grid's field in {room}: got {fear:?}");
        ensure!(
            (owned.fear(room), owned.next(room)) == (fear, next),
            "the owned field differs in {room}"
        );
    }
    Ok(())
}

/// Holds the next steps of each reached room to the brute force, if the map is small, and gives them.
fn check_next_steps(
    field: &Field<'_>,
    query: &Query,
    tracing: Tracing,
) -> Result<Vec<(Room, Vec<Room>)>> {
    let map = field.map();
    let has_only_next =
        query.light().is_some() || query.powers() > 0 || query.rule().kind() == RuleKind::Resetting;
    let truth = (!has_only_next && map.rows() * map.cols() <= 1000)
        .then(|| Truth::traced(map, query, tracing));
    let all = Vec::from_iter(
        field.reached().map(|(room, _)| (room, Vec::from_iter(field.next_steps(room)))),
    );
    for (room, steps) in all.iter().filter(|_| has_only_next || truth.is_some()) {
        let parents = truth.iter().flat_map(|truth| truth.parents(*room));
        let expected = BTreeSet::from_iter(parents.chain(field.next(*room)));
        ensure!(expected == steps.iter().copied().collect(), "{room} has the next steps {steps:?}");
    }
    Ok(all)
}
