//! A turn-based chase on a small level: `cargo run -p fear-grid --example chase`.
//!
//! The player `@` heads for the exit `>` on the second floor, in straight legs between waypoints `*`, and shuts
//! the door `+` on the way. The wolves `W` hunt in eight directions but do not swim, and the ogre `O` is two tiles
//! wide. No two share a tile. Mud `~` and water `=` are slow, the ledge `v` can only be jumped down, and the
//! stairs `H` join the two floors.

use std::{collections::HashMap, error::Error};

use fear_grid::{
    Direction, Link, Map, Moves, Passage, Query, Room, Route, Rule, Searcher, Terrain, Ties, Wall,
};
use maze_model::Wide;

/// The floors lie side by side.
const LEVEL: [&str; 10] = [
    "###############################################",
    "#W.....~~~....#............##.................>",
    "#W.....~~~.@..+............##.........###.....#",
    "#......===....#............##.........###.....#",
    "#......===....#............##....~~~..........#",
    "#..#################v########....~~~~.........#",
    "#.................===......##.....~~~.........#",
    "#..O..~~~.........===....H.##.H...............#",
    "#.....~~~..................##.................#",
    "###############################################",
];
const MUD: u32 = 3;
const WATER: u32 = 4;
const OGRE_SIZE: u32 = 2;
/// How much the player can walk in a turn, and how many steps a monster takes.
const PLAYER_MOVE: i64 = 4;
const MONSTER_STEPS: usize = 2;
/// The most rooms that the search for the player may touch, so that no turn takes long.
const WORK_LIMIT: u64 = 20_000;
const MAX_TURNS: u32 = 30;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The game's own map, which is the only one that it edits.
struct Level {
    is_door_open: bool,
}

impl Map for Level {
    fn rows(&self) -> u32 {
        LEVEL.len() as u32
    }

    fn cols(&self) -> u32 {
        LEVEL[0].len() as u32
    }

    fn wall(&self, room: Room, direction: Direction) -> Option<Wall> {
        let next = room.neighbour(direction).filter(|&next| self.contains(next))?;
        Some(match letter(next) {
            '#' => Wall::Solid,
            '+' if !self.is_door_open => Wall::Solid,
            'v' if direction == Direction::North => Wall::Solid,
            '~' => Wall::with_scariness(MUD),
            '=' => Wall::with_scariness(WATER),
            _ => Wall::Empty,
        })
    }

    fn links(&self) -> Vec<Link> {
        let stairs = find('H');
        let up = Link { from: stairs[0], to: stairs[1], passage: Passage::Empty };
        vec![up, up.reversed()]
    }
}

struct Game {
    level: Level,
    terrain: Terrain,
    ogre_terrain: Terrain,
    searcher: Searcher,
    player: Room,
    /// The rooms in which the rest of its route turns.
    waypoints: Vec<Room>,
    wolves: Vec<Room>,
    /// Its top left tile.
    ogre: Room,
}

fn main() -> Result<()> {
    println!("{}", play()?);
    Ok(())
}

/// Plays to the end, and tells how it went.
fn play() -> Result<&'static str> {
    let level = Level { is_door_open: true };
    let mut game = Game {
        terrain: Terrain::new(&level)?,
        ogre_terrain: Terrain::new(&Wide::new(&level, OGRE_SIZE, &Rule::Sum)?)?,
        searcher: Searcher::new(),
        player: find('@')[0],
        waypoints: Vec::new(),
        wolves: find('W'),
        ogre: find('O')[0],
        level,
    };
    let exit = find('>')[0];
    let door = find('+')[0];
    for turn in 1..=MAX_TURNS {
        game.move_player(exit)?;
        if game.level.is_door_open && game.player.col > door.col {
            game.shut(door)?;
        }
        for _ in 0..MONSTER_STEPS {
            game.move_wolves()?;
            game.move_ogre()?;
        }
        println!("turn {turn}\n{}", game.picture());
        if game.player == exit {
            return Ok("The player escapes.");
        } else if game.monster_tiles().any(|tile| tile == game.player) {
            return Ok("The player is caught.");
        }
    }
    Ok("Night falls.")
}

impl Game {
    /// If monsters block the way, the player gets as near to the exit as can be.
    fn move_player(&mut self, exit: Room) -> Result<()> {
        let query = Query::new(self.player, exit)
            .with_avoided(self.monster_tiles())
            .with_ties(Ties::Straight)
            .with_work_limit(WORK_LIMIT);
        let approach = self.searcher.approach(&self.terrain, &query)?.ok_or("no exit")?;
        // Turns are counted in tiles. A game with smooth movement would steer by the waypoints alone.
        let steps = approach.route().steps();
        let taken = steps.iter().rposition(|step| step.fear <= PLAYER_MOVE).unwrap_or(0);
        let rest = Route::from_fears(steps[taken..].iter().map(|step| (step.room, step.fear)));
        let rest = rest.ok_or("no route")?;
        self.player = rest.start();
        self.waypoints = query.waypoints(&self.terrain, &rest)?;
        Ok(())
    }

    /// One field serves the whole pack, and reaches no further than its last wolf.
    fn move_wolves(&mut self) -> Result<()> {
        let paws = Rule::additive_or_impassable(|passage| match passage.scariness() {
            WATER => None,
            other => Some(other.max(1)),
        });
        let hunt = Query::to_goals([self.player])
            .with_starts(self.wolves.iter().copied())
            .with_avoided(self.monster_tiles())
            .with_rule(paws)
            .with_moves(Moves::EIGHT);
        let field = self.searcher.flow_field(&self.terrain, &hunt)?;
        for wolf in 0..self.wolves.len() {
            // Another wolf may just have taken one of the equally good steps.
            let free = field.next_steps(self.wolves[wolf]).find(|room| !self.wolves.contains(room));
            self.wolves[wolf] = free.unwrap_or(self.wolves[wolf]);
        }
        Ok(())
    }

    /// The ogre wants to cover the player and no wolf. Where it does not fit, it waits nearby.
    fn move_ogre(&mut self) -> Result<()> {
        let wide = Wide::new(&self.level, OGRE_SIZE, &Rule::Sum)?;
        let on_wolves = Vec::from_iter(self.wolves.iter().flat_map(|&wolf| wide.covering(wolf)));
        let on_player = wide.covering(self.player).filter(|room| !on_wolves.contains(room));
        let query = Query::from_starts([self.ogre]).with_goals(on_player).with_avoided(on_wolves);
        let approach = self.searcher.approach(&self.ogre_terrain, &query)?;
        let next = approach.and_then(|approach| approach.route().rooms().nth(1));
        self.ogre = next.unwrap_or(self.ogre);
        Ok(())
    }

    fn shut(&mut self, door: Room) -> Result<()> {
        self.level.is_door_open = false;
        self.terrain.reread(&self.level, [door])?;
        let wide = Wide::new(&self.level, OGRE_SIZE, &Rule::Sum)?;
        Ok(self.ogre_terrain.reread(&wide, wide.covering(door))?)
    }

    fn ogre_tiles(&self) -> impl Iterator<Item = Room> + use<> {
        let Room { row, col } = self.ogre;
        (row..row + OGRE_SIZE)
            .flat_map(move |row| (col..col + OGRE_SIZE).map(move |col| Room::new(row, col)))
    }

    fn monster_tiles(&self) -> impl Iterator<Item = Room> {
        self.wolves.iter().copied().chain(self.ogre_tiles())
    }

    fn picture(&self) -> String {
        let mut marks =
            HashMap::<Room, char>::from_iter(self.waypoints.iter().map(|&room| (room, '*')));
        marks.insert(self.player, '@');
        marks.extend(self.wolves.iter().map(|&wolf| (wolf, 'W')));
        marks.extend(self.ogre_tiles().map(|tile| (tile, 'O')));
        let mut text = String::new();
        for room in self.level.rooms() {
            let ground = if "@WO".contains(letter(room)) { '.' } else { letter(room) };
            text.push(marks.get(&room).copied().unwrap_or(ground));
            text.extend((room.col + 1 == self.level.cols()).then_some('\n'));
        }
        text
    }
}

fn letter(room: Room) -> char {
    LEVEL[room.row as usize].as_bytes()[room.col as usize].into()
}

fn find(wanted: char) -> Vec<Room> {
    Level { is_door_open: true }.rooms().filter(|&room| letter(room) == wanted).collect()
}

#[test]
fn the_player_escapes() {
    assert_eq!(play().unwrap(), "The player escapes.");
}
