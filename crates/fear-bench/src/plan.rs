//! What to benchmark: all that `cargo xtask bench` and the criterion benchmark must agree on.

use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result};
use fastrand::Rng;
use fear_grid::inspect::Trick;
use fear_rules::{Moves, Rule};
use maze_gen::{Family, Recipe, TileFamily};
use maze_io::MapReader;
use maze_model::{AnyMap, Map, Room, TileMap, Wall};
use serde::{Deserialize, Serialize};

use crate::scenarios::{self, Scenario};

/// The families of mazes in the main table.
pub const FAMILIES: [Family; 5] =
    [Family::Open, Family::Dense, Family::Haunted, Family::Perfect, Family::Braided];
/// Those on which the local queries run.
pub const CLIFF_FAMILIES: [Family; 4] =
    [Family::Dense, Family::Haunted, Family::Perfect, Family::Braided];
/// The sides of maps with 100,000, a million and ten million rooms.
pub const SIDES: [u32; 3] = [316, 1000, 3163];
/// Those at which awkward queries are compared with their twins.
pub const TWIN_SIDES: [u32; 2] = [SIDES[1], SIDES[2]];
/// The side of the maps on which the options for games are timed.
pub const WALKER_SIDE: u32 = 512;
/// The side of each floor of a dungeon.
pub const FLOOR_SIDE: u32 = 256;
/// The two usual ways to move, by name.
pub const WAYS: [(&str, Moves); 2] = [("four", Moves::FOUR), ("eight", Moves::EIGHT)];
/// How many cheap tiles are scattered over a level.
pub const CHEAP_TILES: [usize; 3] = [1, 5, 40];
/// The work limits of queries that are cut short.
pub const WORK_LIMITS: [u64; 3] = [1000, 10_000, 100_000];
/// The far routes in one run of an awkward query or its twin.
pub const FAR_ROUTES: usize = 5;
/// The short routes in one run. Only a few pairs of neighbours are hard, so it takes many to meet one.
pub const NEAR_ROUTES: usize = 100;
/// The goals of a query that has many.
pub const MANY_GOALS: usize = 5000;
/// The costs of a single costly tile: they need two, three and four bytes.
pub const COSTLY_TILES: [u32; 3] = [300, 70_000, u32::MAX];
/// The routes in one run.
pub const PAIRS: usize = 20;
/// The same for an index.
pub const INDEX_PAIRS: usize = 200;
/// The name under which the awkward cases are timed. Each has a map of its own.
pub const AWKWARD: &str = "awkward";
/// The environment variable that carries a [`Plan`] to the benchmark.
pub const VARIABLE: &str = "FEAR_BENCH_PLAN";

/// A name, a rule, and the scariness of a spirit at a room.
pub type Mix = (&'static str, Rule, fn(&mut Rng, Room) -> u32);

/// Spirits of very different scales.
pub const MIXES: [Mix; 4] = [
    ("1-or-a-million", Rule::Sum, |rng, _| if rng.bool() { 1 } else { 1_000_000 }),
    ("log-uniform", Rule::Sum, |rng, _| (20.0 * rng.f64()).exp2() as u32),
    ("steep-gradient", Rule::Sum, |_, room| (f64::from(room.col) / 50.0).exp2() as u32),
    ("max-to-a-million", Rule::Max, |rng, _| rng.u32(2..=1_000_000)),
];

/// What a searcher is asked, with and without a trick.
#[derive(Clone, Copy, Debug)]
pub enum Work {
    /// A field from one start, under `sum`.
    Field,
    /// A field under `sum`, with diagonals and mean costs.
    FieldWithDiagonals,
    /// Routes under `sum`, with diagonals.
    RoutesWithDiagonals,
    /// The same with free corners, which no search by jumps takes.
    RoutesWithFreeCorners,
    /// A field under `max`.
    FieldUnderMax,
    /// A field under `sum`, with spirits from 1 to 2^31.
    FieldWithWideCosts,
    /// A field under `sum`, with more powers than its walks need.
    FieldWithManyPowers,
    /// Routes between random rooms, under `sum`.
    Routes,
    /// Routes under `sum`, each to the nearest of [`MANY_GOALS`].
    RoutesToManyGoals,
    /// Routes under `sum`, to a room three steps away.
    RoutesOfThreeSteps,
    /// Routes under `sum`, on a map in which one step costs 0.
    RoutesPastAFreeStep,
    /// Routes under `max`.
    RoutesUnderMax,
    /// Routes under `peak`.
    RoutesUnderPeak,
    /// Routes under `sum`, with one power.
    RoutesWithOnePower,
    /// Routes under `sum`, with more powers than they need.
    RoutesWithManyPowers,
    /// Routes between neighbours under `max`, on a map with an empty passage.
    NeighboursUnderMax,
    /// A query that has no route, and cannot be searched from the goal.
    WalledInGoalWithLight,
}

/// Each trick, with the work on which it should gain, and that on which it may lose.
pub const TRICKS: [(Trick, &[Work]); 20] = [
    (Trick::Nearby, &[Work::RoutesToManyGoals]),
    (Trick::Beeline, &[Work::Routes]),
    (Trick::Hop, &[Work::RoutesOfThreeSteps]),
    (Trick::Jumps, &[Work::Routes, Work::RoutesWithDiagonals]),
    (Trick::Clutter, &[Work::Routes, Work::RoutesWithDiagonals]),
    (Trick::Weave, &[Work::Routes]),
    (Trick::Blocks, &[Work::Field, Work::FieldUnderMax, Work::Routes]),
    (Trick::Corridors, &[Work::Field, Work::FieldUnderMax, Work::Routes]),
    (Trick::Downhill, &[Work::Field, Work::Routes]),
    (Trick::Narrow, &[Work::Field, Work::Routes]),
    (Trick::Forecast, &[Work::FieldWithWideCosts]),
    (Trick::BothEnds, &[Work::Routes, Work::RoutesWithDiagonals, Work::RoutesUnderPeak]),
    (Trick::Scouting, &[Work::RoutesWithFreeCorners]),
    (Trick::Race, &[Work::NeighboursUnderMax, Work::RoutesUnderMax]),
    (Trick::Heuristic, &[Work::Routes]),
    (Trick::Shortcuts, &[Work::RoutesPastAFreeStep]),
    (
        Trick::UnlimitedPowers,
        &[Work::FieldWithManyPowers, Work::RoutesWithManyPowers, Work::RoutesWithOnePower],
    ),
    (Trick::ReachCheck, &[Work::WalledInGoalWithLight, Work::RoutesUnderMax]),
    (Trick::Uniform, &[Work::Field, Work::Routes]),
    (Trick::Tiles, &[Work::FieldWithDiagonals]),
];

/// A part of the benchmark, with tables of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
pub enum Group {
    /// Fields and routes, beside the peers
    Grid,
    /// Eight ways, and the scenarios in the .scen files beside the maps with eight ways and four
    Diagonals,
    /// Local queries on small and large maps
    Cliffs,
    /// Awkward queries beside the same ones without the awkward part
    Twins,
    /// Awkward maps and options, each beside a plain twin
    Awkward,
    /// The options for games, each beside the plain query, on 512 x 512 rooms
    Walkers,
    /// Routes across four floors with stairs, beside `pathfinding`
    Floors,
    /// A few cheap tiles, waypoints and a work limit
    Games,
    /// The grid without each of its tricks in turn
    Tricks,
    /// The readers
    Read,
    /// The `fear` command from a .npy of fractions to a field in a .npy, beside its search
    Rasters,
    /// Memory and threads of the `fear` command
    Binary,
    /// `fear batch --engine auto` beside the better of the grid and the index
    Batch,
    /// The index beside the grid and `fast_paths`, which is slow to build
    Index,
    /// The index on up to ten million rooms, beside the grid
    IndexSizes,
}

/// Benchmark against the peers, and print the tables of ratios
#[derive(Debug, clap::Parser, Serialize, Deserialize)]
#[command(name = "cargo xtask bench", bin_name = "cargo xtask bench")]
pub struct Plan {
    /// The parts to run
    #[arg(value_enum, default_values = ["grid", "diagonals", "cliffs", "twins", "awkward", "walkers", "floors", "games", "read", "rasters", "binary", "batch"])]
    pub groups: Vec<Group>,
    /// Also use each .map and .csv file in this folder
    #[arg(long, value_name = "DIR")]
    pub maps: Option<PathBuf>,
    /// Use only the maps with these names
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub only: Vec<String>,
    /// For tuning: only the grid's fields and routes under `sum`, with short samples
    #[arg(long = "quick")]
    pub is_quick: bool,
}

impl Plan {
    /// The plan that `cargo xtask bench` has passed on, or else the grid on the generated maps.
    ///
    /// # Errors
    /// If the variable is damaged.
    pub fn from_env() -> Result<Self> {
        match env::var(VARIABLE) {
            Ok(json) => Ok(serde_json::from_str(&json)?),
            Err(_) => Ok(Self {
                groups: vec![Group::Grid],
                maps: None,
                only: Vec::new(),
                is_quick: false,
            }),
        }
    }

    /// The families of mazes, those of tile maps, and the files.
    pub fn map_names(&self) -> Vec<String> {
        let names = FAMILIES
            .iter()
            .map(Family::to_string)
            .chain(TileFamily::ALL.iter().map(TileFamily::to_string));
        let names = names.chain(self.files().into_iter().map(|(name, _)| name));
        names.filter(|name| self.only.is_empty() || self.only.contains(name)).collect()
    }

    /// Those of them that can be made in any size.
    pub fn family_names(&self) -> Vec<String> {
        let mut names = self.map_names();
        names.retain(|name| name.parse::<Family>().is_ok() || name.parse::<TileFamily>().is_ok());
        names
    }

    /// The tile maps with [`WALKER_SIDE`] rooms a side, by name. The first is open ground.
    ///
    /// # Errors
    /// If a file cannot be read.
    pub fn walker_maps(&self) -> Result<Vec<(String, TileMap)>> {
        let mut maps = Vec::new();
        for name in self.map_names() {
            let tiles = match self.map(&name, WALKER_SIDE)? {
                AnyMap::Tiles(tiles) => tiles,
                AnyMap::Maze(_) if name == Family::Open.name() => {
                    TileMap::new(WALKER_SIDE, WALKER_SIDE, Wall::Empty)?
                }
                AnyMap::Maze(_) => continue,
            };
            if (tiles.rows(), tiles.cols()) == (WALKER_SIDE, WALKER_SIDE) {
                maps.push((name, tiles));
            }
        }
        Ok(maps)
    }

    /// The maps that have about [`FLOOR_SIDE`] rooms a side, or can be made so.
    ///
    /// # Errors
    /// If a file cannot be read.
    pub fn floor_names(&self) -> Result<Vec<String>> {
        self.names_where(|_, map| map.cols() == FLOOR_SIDE)
    }

    /// Open ground, and the tile maps of one cost.
    ///
    /// # Errors
    /// If a file cannot be read.
    pub fn level_names(&self) -> Result<Vec<String>> {
        self.names_where(|name, map| match map {
            AnyMap::Tiles(tiles) => {
                tiles.rooms().all(|room| !matches!(tiles.tile(room), Some(Wall::Spirit(_))))
            }
            AnyMap::Maze(_) => name == Family::Open.name(),
        })
    }

    fn names_where(&self, is_wanted: impl Fn(&str, AnyMap) -> bool) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for name in self.map_names() {
            if is_wanted(&name, self.map(&name, FLOOR_SIDE)?) {
                names.push(name);
            }
        }
        Ok(names)
    }

    /// The map with this name. A generated one has this many rooms a side.
    ///
    /// # Errors
    /// If there is no such map, or its file cannot be read.
    pub fn map(&self, name: &str, side: u32) -> Result<AnyMap> {
        Ok(match (name.parse::<Family>(), name.parse::<TileFamily>()) {
            (Ok(family), _) => AnyMap::Maze(Recipe::new(family, side, side).generate(1)?),
            (_, Ok(family)) => AnyMap::Tiles(Recipe::new(family, side, side).generate(1)?),
            _ => MapReader::new().open(self.file(name).context("no such map")?)?.map,
        })
    }

    /// The scenarios of the map with this name, from `NAME.map.scen` or `NAME.scen`, if it has any.
    ///
    /// # Errors
    /// If their file cannot be read.
    pub fn scenarios(&self, name: &str) -> Result<Vec<Scenario>> {
        let beside = |map: PathBuf| ["map.scen", "scen"].map(|ending| map.with_extension(ending));
        let Some(path) = self.file(name).into_iter().flat_map(beside).find(|path| path.exists())
        else {
            return Ok(Vec::new());
        };
        let read = || scenarios::parse(&fs::read_to_string(&path)?);
        read().with_context(|| path.display().to_string())
    }

    fn file(&self, name: &str) -> Option<PathBuf> {
        self.files().into_iter().find(|(stem, _)| stem == name).map(|(_, path)| path)
    }

    /// Each file, under a name that criterion can use for a folder.
    fn files(&self) -> Vec<(String, PathBuf)> {
        let paths =
            self.maps.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        let paths = paths.filter(|path| {
            path.extension().is_some_and(|ending| ending == "map" || ending == "csv")
        });
        let name = |path: &PathBuf| {
            Some(path.file_stem()?.to_str()?.replace(|c: char| !c.is_ascii_alphanumeric(), "-"))
        };
        let mut files: Vec<_> = paths.filter_map(|path| Some((name(&path)?, path))).collect();
        files.sort();
        files
    }
}
