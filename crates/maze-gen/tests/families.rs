//! Each family is what its description says, and a seed keeps its meaning.

use maze_gen::{Family, GenError, Recipe, TileFamily};
use maze_model::{Map, Maze, Wall, petgraph::algo::connected_components};

fn generate(family: Family, rows: u32, cols: u32) -> Maze {
    Recipe::new(family, rows, cols).generate(7).unwrap()
}

fn digest(text: &str) -> u32 {
    text.bytes().fold(0, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
}

#[test]
fn walls_come_in_the_stated_shares() {
    for (family, expected) in [
        (Family::Open, [0.0, 1.0, 0.0]),
        (Family::Dense, [0.0, 0.0, 1.0]),
        (Family::Haunted, [0.2, 0.4, 0.4]),
        (Family::Perfect, [0.5, 0.35, 0.15]),
        (Family::Braided, [0.45, 0.35, 0.2]),
    ] {
        let mut shares = [0.0_f64; 3];
        for (_, _, wall) in generate(family, 200, 200).inner_walls() {
            let kind = [Wall::Solid, Wall::Empty].iter().position(|&w| w == wall).unwrap_or(2);
            shares[kind] += 1.0 / (2.0 * 200.0 * 199.0);
        }
        let close = shares.iter().zip(expected).all(|(share, want)| (share - want).abs() < 0.01);
        assert!(close, "{family}: {shares:?}");
    }
}

#[test]
fn trees_span_and_islands_fall_apart() {
    for (rows, cols) in [(1, 1), (1, 9), (9, 1), (2, 2), (300, 301)] {
        for family in [Family::Perfect, Family::Snake] {
            let graph = generate(family, rows, cols).to_graph();
            assert_eq!(graph.edge_count() + 1, graph.node_count());
            assert_eq!(connected_components(&graph), 1);
            assert!(family != Family::Snake || graph.nodes().all(|r| graph.edges(r).count() <= 2));
        }
        let islands = connected_components(&generate(Family::Islands, rows, cols).to_graph());
        assert!(islands as u32 >= rows.min(2) * cols.min(2));
    }
}

#[test]
fn scariness_stays_in_range_and_writable() {
    let recipe = Recipe::new(Family::Dense, 9, 9);
    let maze = recipe.clone().with_scariness(31..=36).generate(1).unwrap();
    let seen: std::collections::BTreeSet<_> =
        maze.inner_walls().map(|(_, _, wall)| wall.passage().unwrap().scariness()).collect();
    assert_eq!(Vec::from_iter(seen), [31, 33, 34, 36]);
    assert!(recipe.clone().with_scariness(0..=u32::MAX).generate(1).is_ok());
    assert_eq!(recipe.with_scariness(9..=10).generate(1), Err(GenError::Scariness(9..=10)));
}

/// These digests are a promise to users. If one changes, mend the generator, not the test.
#[test]
fn a_seed_gives_the_same_maze_in_every_release() {
    let digest = |&family: &Family| digest(&generate(family, 20, 30).to_text().unwrap());
    let digests: Vec<u32> = Family::ALL.iter().map(digest).collect();
    assert_eq!(
        digests,
        [2317108597, 3663675542, 2257522532, 1112610320, 3261364897, 4099660970, 2521187170]
    );
}

#[test]
fn a_cave_is_connected_and_terrain_is_smooth() {
    for (rows, cols) in [(1, 1), (2, 9), (120, 150)] {
        let cave = Recipe::new(TileFamily::Cave, rows, cols).generate(7).unwrap();
        let mut graph = cave.to_digraph().unwrap();
        cave.rooms().filter(|&room| cave.tile(room) == Some(Wall::Solid)).for_each(|room| {
            graph.remove_node(room);
        });
        assert_eq!(connected_components(&graph), 1);
        assert!(rows < 100 || graph.node_count() as u32 > rows * cols / 3);
    }
    let hills =
        Recipe::new(TileFamily::Terrain, 120, 150).with_scariness(1..=100).generate(7).unwrap();
    let cost = |room| hills.tile(room).unwrap().passage().unwrap().scariness();
    assert_eq!(
        (hills.rooms().map(cost).min(), hills.rooms().map(cost).max()),
        (Some(1), Some(100))
    );
    assert!(
        hills.to_digraph().unwrap().all_edges().all(|(a, b, _)| cost(a).abs_diff(cost(b)) <= 8)
    );
}

#[test]
fn a_seed_gives_the_same_tile_map_in_every_release() {
    let digest = |&family: &TileFamily| {
        let text = Recipe::new(family, 40, 70).generate(7).unwrap().to_string();
        // The digests are those of version 1 of the text.
        digest(&text.split_once('\n').unwrap().1.replace('.', "0"))
    };
    assert_eq!(Vec::from_iter(TileFamily::ALL.iter().map(digest)), [3438161604, 859585292]);
}

#[test]
fn names_parse() {
    assert!(Family::ALL.iter().all(|family| family.name().parse() == Ok(*family)));
    assert_eq!("cave".parse(), Ok(TileFamily::Cave));
    assert_eq!(
        "open".parse::<TileFamily>().unwrap_err().to_string(),
        "expected one of cave, terrain"
    );
}
