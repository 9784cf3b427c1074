//! Random trials of the searches for maps of one cost, which are forced here whatever the obstacles.

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use fear_grid::{
    Searcher, Terrain,
    inspect::{Course, Trick, Tricks},
};
use fear_index::Builder;
use fear_rules::{Amount, Moves, Query, Rule, Ties};
use fear_testkit::{
    StepMap, Truth,
    brute_force::is_unenterable,
    random::{self, pick},
};
use maze_model::{Map, Room, Wall};

use crate::cross_check::check_table;

/// Sides near these end a scan at the edge of a word.
const EDGES: [u32; 6] = [56, 64, 112, 128, 192, 256];

/// The grid's jumps, and its weaving walks, against the brute force, on a map that is edited between queries.
///
/// # Errors
/// A disagreement.
pub fn jumps(rng: &mut Rng) -> Result<()> {
    let mut terrain = terrain(rng)?;
    let mut searcher = Searcher::logging();
    let shortcuts = [Trick::Clutter, Trick::Beeline, Trick::Hop];
    searcher.set_tricks(shortcuts.into_iter().fold(Tricks::ALL, Tricks::without));
    let mut weaver = Searcher::without(Trick::Jumps);
    for _ in 0..4 {
        let walker = walker(rng)?;
        let query = query(rng, &terrain, walker);
        let truth = Truth::new(&terrain, &query);
        let mut check = || {
            truth.check_answer(&weaver.solve(&terrain, &query)?)?;
            truth.check_answer(&searcher.solve(&terrain, &query)?)?;
            let fear = searcher.fear(&terrain, &query)?;
            ensure!(fear == truth.best_goal().map(|(_, fear)| fear), "the fear alone is {fear:?}");
            // Without any open step, a map has no cost to jump by.
            let has_jumped =
                searcher.take_log().iter().all(|(plan, _)| plan.course == Course::Jump);
            ensure!(has_jumped || terrain.to_digraph()?.edge_count() == 0, "it did not jump");
            Ok(())
        };
        check().with_context(|| format!("{query:?} on {:?}", StepMap::copy(&terrain)))?;
        (0..rng.u8(..30)).for_each(|_| edit(rng, &mut terrain));
    }
    Ok(())
}

/// An index with hub labels against the brute force.
///
/// # Errors
/// A disagreement.
pub fn labels(rng: &mut Rng) -> Result<()> {
    let map = terrain(rng)?;
    let walker = walker(rng)?;
    let builder = Builder::new(walker.rule().clone()).with_moves(walker.moves());
    let index = builder.with_label_work(usize::MAX).build(&map)?;
    let graph = map.to_digraph()?;
    let is_two_way = graph
        .all_edges()
        .all(|(from, to, _)| graph.contains_edge(to, from) || is_unenterable(&map, &walker, from));
    ensure!(
        index.has_labels() == (is_two_way && graph.edge_count() > 0),
        "{:?}",
        StepMap::copy(&map)
    );
    let mut searcher = fear_index::Searcher::new();
    for _ in 0..6 {
        let light = (rng.u8(..6) == 0).then(|| random::room(rng, &map));
        let mut query = query(rng, &map, walker.clone());
        if light.is_some() {
            query = query.clone().with_starts(query.starts().to_vec()).with_light(light);
        }
        let mut check = || {
            Truth::new(&map, &query).check_answer(&searcher.solve(&index, &query)?)?;
            check_table(&index, &map, &query)
        };
        check().with_context(|| format!("{query:?} on {:?}", StepMap::copy(&map)))?;
    }
    Ok(())
}

fn terrain(rng: &mut Rng) -> Result<Terrain> {
    let long = pick(rng, &EDGES) + rng.u32(..5) - 2;
    let short = rng.u32(2..=9);
    let small = (rng.u32(2..=30), rng.u32(2..=30));
    let square = (rng.u32(62..=66), rng.u32(62..=66));
    let (rows, cols) =
        pick(rng, &[small, small, small, small, square, (long, short), (short, long)]);
    Ok(Terrain::new(&*random::level(rng, rows, cols)?)?)
}

/// An additive rule, and four ways or eight with strict corners, with any pair of lengths.
fn walker(rng: &mut Rng) -> Result<Query> {
    let longest = pick(rng, &[1, 3, 1000]);
    let straight = rng.u32(1..=longest);
    let diagonal = rng.u32(straight..=1000.min(2 * straight));
    let moves =
        pick(rng, &[Moves::FOUR, Moves::EIGHT, Moves::EIGHT]).with_lengths(straight, diagonal)?;
    let moves = if rng.u8(..4) == 0 { moves.with_mean_costs() } else { moves };
    let cost = pick(rng, &[2, 7, 1_000_000]);
    let rule = pick(rng, &[Rule::Sum, Rule::Steps, Rule::additive(move |_| cost)]);
    Ok(Query::from_starts([]).with_rule(rule).with_moves(moves))
}

fn query(rng: &mut Rng, map: &dyn Map, walker: Query) -> Query {
    let [starts, goals] = [(); 2].map(|()| {
        let count = if rng.u8(..3) == 0 { rng.usize(2..=8) } else { 1 };
        Vec::from_iter((0..count).map(|_| random::room(rng, map)))
    });
    let most = pick(rng, &[0, 0, 9 * walker.unit().get()]);
    let with_fear = |room: Room| (room, Amount::in_units(rng.i64(-most..=most)));
    Query::from_starts_with_fear(starts.into_iter().map(with_fear))
        .with_goals(goals)
        .with_rule(walker.rule().clone())
        .with_moves(walker.moves())
        .with_limit(if rng.u8(..4) == 0 { f64::from(rng.u8(..60)) } else { f64::INFINITY })
        .with_ties((rng.u8(..4) == 0).then_some(Ties::Straight))
}

fn edit(rng: &mut Rng, terrain: &mut Terrain) {
    let room = random::room(rng, terrain);
    let wall = pick(rng, &[Wall::Solid, Wall::Empty]);
    // An edit of the outer wall is refused, and changes nothing.
    _ = match rng.u8(..3) {
        0 => terrain.set_tile(room, wall),
        1 => terrain.set_wall(room, random::side(rng), wall),
        _ => terrain.set_step(room, random::side(rng), wall),
    };
}
