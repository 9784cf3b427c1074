use fear_grid::{Corners, Map, Moves, Query, Rule, Searcher, Terrain, inspect::Instructions};
use maze_gen::{Family, Recipe, TileFamily};
use maze_model::Room;

/// Each set that this processor has, apart from the baseline. A searcher would use only the newest.
fn newer_sets() -> Vec<Instructions> {
    let newest = Instructions::new();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let sets = [
        newest.as_sse4_2().map(Instructions::Sse4_2),
        newest.as_avx2().map(Instructions::Avx2),
        newest.as_avx512().map(Instructions::Avx512),
    ];
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let sets = [Some(newest)];
    sets.into_iter().flatten().collect()
}

#[test]
fn every_set_of_instructions_gives_the_same_fields_and_routes() {
    let tiles = |family: TileFamily, most| {
        let recipe = Recipe::new(family, 70, 90).with_scariness(1..=most);
        Terrain::new(&recipe.generate(1).unwrap()).unwrap()
    };
    let maze = |family: Family, most| {
        let recipe = Recipe::new(family, 70, 90).with_scariness(1..=most);
        Terrain::new(&recipe.generate(1).unwrap()).unwrap()
    };
    let terrains = [
        tiles(TileFamily::Cave, 9),
        tiles(TileFamily::Terrain, 999),
        tiles(TileFamily::Terrain, u32::MAX),
        maze(Family::Haunted, 99),
        maze(Family::Dense, 9999),
    ];
    let table = Rule::additive(|passage| passage.scariness() % 7 + 1);
    let all_moves = [Moves::FOUR, Moves::EIGHT, Moves::eight(Corners::Loose).with_mean_costs()];
    for (terrain, moves) in
        terrains.iter().flat_map(|terrain| all_moves.map(|moves| (terrain, moves)))
    {
        for rule in Rule::BUILT_IN.iter().chain([&table]) {
            let query = Query::new(Room::new(35, 45), Room::new(60, 20))
                .with_rule(rule.clone())
                .with_moves(moves);
            let results = |instructions| {
                let mut searcher = Searcher::new();
                searcher.set_instructions(instructions);
                let answer = searcher.solve(terrain, &query).unwrap();
                // The owned field finds its parents with a kernel of its own.
                let field = searcher.field(terrain, &query).unwrap().into_owned();
                let rooms = terrain.rooms().map(|room| (field.fear(room), field.next(room)));
                (answer, Vec::from_iter(rooms))
            };
            let expected = results(Instructions::baseline());
            for set in newer_sets() {
                assert!(results(set) == expected, "{set:?}: {query:?}");
            }
        }
    }
}
