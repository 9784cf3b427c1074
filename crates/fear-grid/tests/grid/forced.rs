//! Holds every plan that can answer a query to the brute force, by switching tricks off.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use fear_grid::{
    Field, Map, Query, Rule, Searcher, Terrain,
    inspect::{Course, Decoding, GiveUp, Kernel, Shares, Trick, Tricks, Width, planner},
};
use fear_rules::RuleKind;
use fear_testkit::{
    Truth,
    brute_force::Tracing,
    random::{self, pick},
};
use maze_gen::{Family, Recipe};
use maze_model::{Linked, Room};

/// A set of tricks for each plan that some set gives. The order is the same on every run.
///
/// Tricks are taken away one at a time, and only where that changes the plan. This misses none,
/// since no choice waits for two tricks to go at once.
fn every_plan(terrain: &Terrain, query: &Query) -> Vec<Tricks> {
    let plan = planner(terrain, query);
    let mut seen = HashSet::new();
    let mut plans = HashSet::new();
    let mut todo = vec![Tricks::ALL];
    let mut sets = Vec::new();
    while let Some(set) = todo.pop() {
        let own = plan(set);
        let smaller = Trick::ALL.iter().map(|&trick| set.without(trick));
        todo.extend(smaller.filter(|&set| plan(set) != own && seen.insert(set)));
        if plans.insert(own) {
            sets.push(set);
        }
    }
    sets
}

fn check_answers(
    searcher: &mut Searcher,
    terrain: &Terrain,
    query: &Query,
    truth: &Truth<'_>,
) -> Result<()> {
    truth.check_answer(&searcher.solve(terrain, query)?)?;
    let fear = searcher.fear(terrain, query)?;
    ensure!(fear == truth.best_goal().map(|(_, fear)| fear), "the fear alone is {fear:?}");
    Ok(())
}

/// Checks a field from the starts, or one back to them against the truth traced backwards.
fn check_field(field: Field<'_>, query: &Query, truth: &Truth<'_>, tracing: Tracing) -> Result<()> {
    for room in field.map().rooms() {
        ensure!(field.fear(room) == truth.fear(room), "{:?} in {room}", field.fear(room));
    }
    for room in field.map().rooms().step_by(97) {
        let route = field.route(room);
        ensure!(route.is_some() == truth.fear(room).is_some(), "{route:?} for {room}");
        let Some(route) = route else { continue };
        check_next(&field, query, truth, room)?;
        if tracing == Tracing::Forwards {
            ensure!(route.goal() == room, "{route:?} for {room}");
            truth.check_route(&route)?;
        } else {
            ensure!(route.start() == room, "{route:?} for {room}");
            let rooms = Vec::from_iter(route.steps().iter().rev().map(|step| step.room));
            truth.check_walk(&rooms)?;
        }
    }
    check_owned(field, query, truth)
}

fn check_owned(field: Field<'_>, query: &Query, truth: &Truth<'_>) -> Result<()> {
    let rooms = field.map().rooms();
    let seen = Vec::from_iter(rooms.clone().map(|room| (room, field.fear(room), field.next(room))));
    let routes = Vec::from_iter(rooms.step_by(97).map(|room| (room, field.route(room))));
    let owned = field.into_owned();
    for (room, fear, next) in seen {
        ensure!((owned.fear(room), owned.next(room)) == (fear, next), "the copy differs in {room}");
    }
    for (room, route) in routes {
        match owned.route(room) {
            Some(copy) if query.rule().kind() == RuleKind::Bottleneck => {
                truth.check_fears(&copy)?
            }
            copy => ensure!(copy == route, "{route:?} was copied as {copy:?}"),
        }
    }
    Ok(())
}

/// Follows `next` from `room`, and replays that walk. Only resets and powers may leave it unknown.
fn check_next(field: &Field<'_>, query: &Query, truth: &Truth<'_>, room: Room) -> Result<()> {
    let trail = std::iter::successors(Some(room), |&room| field.next(room));
    let mut rooms = Vec::from_iter(trail.take(field.map().rooms().count() + 1));
    rooms.reverse();
    let may_be_unknown =
        query.light().is_some() || query.powers() > 0 || query.rule().kind() == RuleKind::Resetting;
    if rooms.len() > 1 || !may_be_unknown {
        truth.check_walk(&rooms).context("following `next`")?;
    }
    Ok(())
}

fn check_every_plan(searcher: &mut Searcher, map: &dyn Map, query: &Query) -> Result<()> {
    let terrain = &Terrain::new(map)?;
    let truth = Truth::new(map, query);
    for tricks in every_plan(terrain, query) {
        searcher.set_tricks(tricks);
        check_answers(searcher, terrain, query, &truth)?;
    }
    // A field does not enter an avoided goal.
    let goalless = &query.clone().with_goals([]);
    let truth = if query.avoided().is_empty() { truth } else { Truth::new(map, goalless) };
    let has_way_back = query.rule().kind() == RuleKind::Additive && query.light().is_none();
    let truth_back = has_way_back.then(|| Truth::traced(map, goalless, Tracing::Backwards));
    for tricks in every_plan(terrain, goalless) {
        searcher.set_tricks(tricks);
        check_field(searcher.field(terrain, query)?, query, &truth, Tracing::Forwards)?;
        if let Some(truth) = &truth_back {
            let field = searcher.field_to_starts(terrain, query)?;
            check_field(field, query, truth, Tracing::Backwards).context("the field back")?;
        }
    }
    Ok(())
}

/// One random query on a map of 6 to 25 blocks.
fn trial(searcher: &mut Searcher, seed: u64) -> Result<()> {
    let rng = &mut Rng::with_seed(seed);
    let square = (rng.u32(14..=40), rng.u32(20..=40));
    let (rows, cols) = pick(rng, &[square, square, square, square, square, (2, 300), (300, 1)]);
    let ranges =
        [0..=3, 0..=999, 1..=3, 7..=7, 1..=252, 300..=300, 200..=5000, 1..=1 << 27, 1..=u32::MAX];
    let scariness = pick(rng, &ranges);
    let map = random::map(rng, rows, cols, scariness.clone())?;
    let rule = match rng.u8(..8) {
        0 => Rule::additive(|passage| [1, 2, u32::MAX][passage.scariness() as usize % 3]),
        _ => random::rule(rng, i64::MAX),
    };
    let scale = pick(rng, &[9, 9, 999, 1 << 30, 10_i64.pow(18)]);
    let mut query = random::query(rng, &*map, rule, scale);
    if rng.u8(..4) == 0 {
        let count = if rng.bool() { rng.u32(2..20) } else { rng.u32(250..400) };
        let goals = (0..count).map(|_| random::room(rng, &*map));
        query = query.with_goals(Vec::from_iter(goals));
    }
    if rng.u8(..5) == 0 {
        let Room { row, col } = random::room(rng, &*map);
        let near = Room::new(row.saturating_sub(rng.u32(..3)), col.saturating_sub(rng.u32(..3)));
        query = query.with_starts([near]).with_goals([Room::new(row, col)]);
    }
    if rng.u8(..6) == 0 {
        query = query.with_powers(pick(rng, &[1, 2, 3, 9, 1000]));
    }
    let most = pick(rng, &[0, 0, 0, 12]);
    let links = random::links(rng, &*map, most, scariness, true);
    let result = check_every_plan(searcher, &Linked::new(&*map, &links), &query);
    result.with_context(|| format!("seed {seed}: {:?} for {query:?}", searcher.take_log().pop()))
}

#[test]
fn every_plan_agrees_with_the_brute_force() {
    let mut searcher = Searcher::logging();
    let mut finished = HashSet::new();
    let mut decodings = HashSet::new();
    let mut reasons = HashMap::new();
    for seed in 0..500 {
        trial(&mut searcher, seed).unwrap();
        for (plan, reason) in searcher.take_log() {
            decodings.insert((plan.decoding, plan.kernel, plan.width));
            match reason {
                Some(reason) => *reasons.entry(reason).or_insert(0) += 1,
                None => _ = finished.insert((plan.course, plan.kernel, plan.width)),
            }
        }
    }
    for kernel in [Kernel::PlainBlocks, Kernel::GeneralBlocks, Kernel::Rooms] {
        for width in [Width::Narrow, Width::Wide] {
            for decoding in [Decoding::Tiles, Decoding::Steps] {
                assert_eq!(decodings.contains(&(decoding, kernel, width)), kernel != Kernel::Rooms);
            }
            for course in [Course::Nearby, Course::FromStarts, Course::FromBothEnds(Shares::Even)] {
                assert!(
                    finished.contains(&(course, kernel, width)),
                    "{course:?} {kernel:?} {width:?}"
                );
            }
        }
    }
    for course in [Course::FromStarts, Course::FromBothEnds(Shares::Lopsided)] {
        assert!(finished.contains(&(course, Kernel::States, Width::Wide)), "{course:?} by states");
    }
    for kernel in [Kernel::GeneralBlocks, Kernel::Rooms] {
        for width in [Width::Narrow, Width::Wide] {
            assert!(
                finished.contains(&(Course::Race, kernel, width)),
                "a race: {kernel:?} {width:?}"
            );
        }
    }
    for expected in [Course::Hop, Course::Jump, Course::Weave] {
        assert!(finished.iter().any(|&(course, ..)| course == expected), "{expected:?}");
    }
    for reason in
        [GiveUp::Obstacle, GiveUp::DeadEnds, GiveUp::TooFar, GiveUp::Overflow, GiveUp::TooManyWalls]
    {
        assert!(reasons.contains_key(&reason), "no plan gave up for {reason:?}");
    }
}

#[test]
fn a_hop_has_the_fear_of_a_search_or_gives_up() {
    let maze = Recipe::new(Family::Haunted, 30, 30).generate(1).unwrap();
    let terrain = Terrain::new(&maze).unwrap();
    let mut hopping = Searcher::logging();
    let mut searching = Searcher::without(Trick::Hop);
    for start in terrain.rooms() {
        let goal = Room::new(start.row.saturating_sub(1), start.col.saturating_sub(2));
        let query = Query::new(start, goal).with_limit((start.col % 2 == 0).then_some(100));
        let fear = hopping.solve(&terrain, &query).unwrap().fear();
        assert_eq!(Ok(fear), searching.fear(&terrain, &query), "{query:?}");
    }
    let hops = hopping.take_log().into_iter().filter(|(plan, _)| plan.course == Course::Hop);
    let endings: HashSet<_> = hops.map(|(_, reason)| reason).collect();
    assert_eq!(endings, HashSet::from([None, Some(GiveUp::NoHop)]));
}
