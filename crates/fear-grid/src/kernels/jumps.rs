//! Jump point search, where every passage costs the same. `DESIGN.md` says why it is exact.
//!
//! It is A* on the few rooms in which a best walk may have to turn. A *run* goes straight on to the next
//! of those, by a bit scan. A *sweep* goes diagonally, and sends out two runs from each room. With four
//! ways, a sweep goes north or south, and its runs east and west.

use fear_rules::engine::{Leg, after, branches, legs};
use maze_model::{Direction, Heading, Room};

use crate::{
    edges::{Graph, heading_numbered, straight},
    labels::{Entry, Pages, RadixQueue, TYPICAL_STEPS, Walk},
    lanes::{Level, NEVER},
    terrain::{BLOCK, Cursor, Place, Terrain, cells},
};

/// A sweep that heads for no goal pauses after this many steps, and one more for so many points. So a
/// short search stays near its ends, and a long one seldom pauses.
const STEPS_ASIDE: u32 = 3;
const POINTS_PER_STEP_ASIDE: u32 = 4;
/// A point takes about as long as this many steps of a sweep.
const WORK_PER_POINT: usize = 12;
/// Scanning this many rooms takes about as long as the other kernels take to touch one, at their slowest.
const ROOMS_PER_TOUCH: u32 = 256;
/// The number of no point.
const NONE: u32 = u32::MAX;

/// The memory of a [`JumpSearch`].
#[derive(Clone, Default)]
pub(crate) struct Jumps {
    /// The number of each room's point.
    pub(crate) numbers: Pages<[u32; BLOCK]>,
    points: Vec<Point>,
    queue: RadixQueue<Arrival>,
}

/// A walk to a room in which it starts, may turn, pauses or ends.
#[derive(Clone, Copy)]
struct Arrival {
    room: Room,
    level: Level,
    /// The number of the point that it comes from.
    parent: u32,
    /// That of its last step, if it has one.
    heading: Option<Heading>,
}

/// The best arrival in a room that has been taken from the queue.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub(crate) room: Room,
    pub(crate) level: Level,
    number: u32,
    parent: u32,
    /// A bit for each heading in which the search goes on.
    headings: u8,
}

pub(crate) struct JumpSearch<'a> {
    terrain: &'a Terrain,
    goals: &'a [Room],
    has_diagonals: bool,
    /// Of a straight and a diagonal step. With four ways, a diagonal is two steps.
    costs: [Level; 2],
    /// The queue drops this many bits of a key, which count for less than a step. That makes it faster.
    coarseness: u32,
    /// A step of a sweep counts as 2 to this power of rooms touched, since runs are longer on a larger map.
    breadth: u32,
    /// The time so far, in steps of a sweep.
    pub(crate) work: usize,
    memory: &'a mut Jumps,
}

impl<'a> JumpSearch<'a> {
    /// Every passage must cost the same, and more than 0. Only solid walls may close a step.
    pub(crate) fn new(graph: Graph<'a>, goals: &'a [Room], memory: &'a mut Jumps) -> Self {
        let Graph { terrain, costs, .. } = graph;
        memory.numbers.reset(terrain.layout.blocks());
        memory.points.clear();
        memory.queue.clear();
        let has_diagonals = costs.moves.corners().is_some();
        let [straight, diagonal] = costs.scaled(costs.least_add);
        let costs = [straight, if has_diagonals { diagonal } else { 2 * straight }];
        let breadth = (1 + (terrain.layout.rows + terrain.layout.cols) / ROOMS_PER_TOUCH).ilog2();
        Self {
            terrain,
            goals,
            has_diagonals,
            costs,
            coarseness: straight.ilog2(),
            breadth,
            work: 0,
            memory,
        }
    }

    /// Lets a walk begin in `room`.
    pub(crate) fn seed(&mut self, room: Room, level: Level) {
        self.push(Arrival { room, level, parent: NONE, heading: None });
    }

    /// Takes a point with about the least key, with the headings that are new to it. `None` if no key is
    /// below `bound`.
    #[inline]
    pub(crate) fn pop(&mut self, bound: Level) -> Option<Point> {
        loop {
            let entry =
                self.memory.queue.pop().filter(|entry| entry.key << self.coarseness < bound)?;
            let Arrival { room, level, parent, heading } = entry.item;
            let place = self.terrain.layout.place(room);
            let known = self.memory.points.get(self.memory.numbers.at(place) as usize);
            // A walk that ties adds its own headings, so that each best walk can go on.
            let done = match known {
                Some(known) if known.level < level => continue,
                Some(known) if known.level == level => known.headings,
                _ => 0,
            };
            let headings = self.onward(place, heading) & !done;
            if headings != 0 && level + self.distance_to_goals(room) < bound {
                let number = self.memory.points.len() as u32;
                let point = Point { room, level, number, parent, headings };
                self.memory.points.push(Point { headings: headings | done, ..point });
                *self.memory.numbers.at_mut(place) = number;
                return Some(point);
            }
        }
    }

    /// Goes on from a point that has been popped, and gives the rooms that this counts as touched. If
    /// they are more than `most`, it may have left some undone.
    #[inline]
    pub(crate) fn expand(&mut self, from: &Point, most: u64) -> usize {
        let before = self.work;
        let most_steps = (most >> self.breadth).min(u32::MAX as u64 - 1) as u32 + 1;
        let headings = |bits: u8| cells(bits.into()).map(|bit| heading_numbered(bit as u32));
        self.work += WORK_PER_POINT;
        // All four directions, or else east and west.
        let runs = if self.has_diagonals { 0b1111 } else { 0b1100 };
        for heading in headings(from.headings & !runs) {
            match heading.directions() {
                (first, Some(second)) => {
                    self.sweep::<true>(from, heading, [first, second], most_steps)
                }
                (side, None) => self.sweep::<false>(from, heading, side.across(), most_steps),
            }
        }
        for heading in headings(from.headings & runs) {
            self.run(from, heading);
        }
        (self.work - before) << self.breadth
    }

    /// The walk to a point.
    pub(crate) fn walk(&self, mut point: Point) -> Walk {
        let mut sides = Vec::with_capacity(TYPICAL_STEPS);
        while let Some(&parent) = self.memory.points.get(point.parent as usize) {
            let [first, second] = legs(parent.room, point.room, self.has_diagonals);
            for (side, steps) in [second, first] {
                sides.resize(sides.len() + steps as usize, side);
            }
            point = parent;
        }
        sides.reverse();
        Walk::new(self.terrain.layout.place(point.room), sides)
    }

    #[inline(always)]
    fn run(&mut self, from: &Point, heading: Heading) {
        let run = self.cursor(straight(heading), from.room, heading).run();
        let to_goal = self.steps_to_goals(from.room, heading, |[rows, cols]| {
            if rows == 0 || cols == 0 { rows + cols } else { 0 }
        });
        if to_goal <= run.steps || run.ends_in_a_turn {
            self.offer_legs(from, [(heading, 0), (heading, to_goal.min(run.steps))]);
        }
    }

    /// It pauses where it comes in line with a goal, so its own runs need not look for any.
    #[inline(never)]
    fn sweep<const IS_DIAGONAL: bool>(
        &mut self,
        from: &Point,
        heading: Heading,
        sides: [Direction; 2],
        most_steps: u32,
    ) {
        let mut first = self.cursor(sides[0], from.room, heading);
        let mut second = self.cursor(sides[1], from.room, heading);
        let in_line = |[rows, cols]: [i32; 2]| if IS_DIAGONAL { rows.min(cols) } else { rows };
        let pause = match self.steps_to_goals(from.room, heading, in_line) {
            u32::MAX => STEPS_ASIDE + self.memory.points.len() as u32 / POINTS_PER_STEP_ASIDE,
            steps => steps,
        };
        let most = match IS_DIAGONAL {
            true if first.can_leave() & second.can_leave() => pause,
            true => 0,
            false => self.cursor(straight(heading), from.room, heading).steps_to_a_wall(pause),
        };
        let mut steps = 0;
        let most = most.min(most_steps);
        while steps < most {
            first.advance();
            second.advance();
            if IS_DIAGONAL && !(first.can_enter() & second.can_enter()) {
                break;
            }
            steps += 1;
            let runs = [first.run(), second.run()];
            for number in 0..2 {
                if runs[number].ends_in_a_turn {
                    self.offer_legs(
                        from,
                        [(heading, steps), (sides[number].into(), runs[number].steps)],
                    );
                }
            }
            if IS_DIAGONAL && runs[0].steps.min(runs[1].steps) == 0 {
                break;
            }
        }
        self.work += steps as usize;
        if steps == pause {
            self.offer_legs(from, [(heading, 0), (heading, steps)]);
        }
    }

    #[inline(always)]
    fn cursor(&self, side: Direction, room: Room, heading: Heading) -> Cursor<'a> {
        self.terrain.stops[side as usize].cursor(room, heading)
    }

    /// The least positive `steps` for any goal, or else `u32::MAX`. That gets the rows and the columns by
    /// which the goal lies ahead. Where it lies behind or aside, they are negative.
    #[inline(always)]
    fn steps_to_goals(&self, from: Room, heading: Heading, steps: impl Fn([i32; 2]) -> i32) -> u32 {
        let (down, right) = heading.offset();
        let ahead = |from: u32, to: u32, sign: i32| {
            let gap = to as i32 - from as i32;
            if sign == 0 { -gap.abs() } else { gap * sign }
        };
        let mut least = u32::MAX;
        for goal in self.goals {
            let steps = steps([ahead(from.row, goal.row, down), ahead(from.col, goal.col, right)]);
            least = least.min(if steps > 0 { steps as u32 } else { u32::MAX });
        }
        least
    }

    #[inline(never)]
    fn offer_legs(&mut self, from: &Point, [first, second]: [Leg; 2]) {
        let cost =
            |(side, steps): Leg| self.costs[usize::from(side.is_diagonal())] * Level::from(steps);
        self.push(Arrival {
            room: after(after(from.room, first), second),
            level: from.level + cost(first) + cost(second),
            parent: from.number,
            heading: Some(second.0),
        });
    }

    #[inline(always)]
    fn push(&mut self, item: Arrival) {
        let key = item.level + self.distance_to_goals(item.room);
        self.memory.queue.push(Entry { key: key >> self.coarseness, item });
    }

    /// A bit for each heading in which a walk goes on after arriving like this, or after starting.
    #[inline(always)]
    fn onward(&self, place: Place, arrival: Option<Heading>) -> u8 {
        let Some(arrival) = arrival else {
            return if self.has_diagonals { u8::MAX } else { 0b1111 };
        };
        if let Some([first, second]) = branches(arrival, self.has_diagonals) {
            return 1 << arrival as u8 | 1 << first as u8 | 1 << second as u8;
        }
        let terrain = self.terrain;
        let ahead = straight(arrival);
        let behind = terrain.layout.next(place, ahead.opposite());
        let turn = |side: Direction| {
            let has_other_way = terrain.can_step(behind, side)
                & terrain.can_step(terrain.layout.next(behind, side), ahead);
            let diagonal = u8::from(self.has_diagonals) << between(ahead, side) as u8;
            u8::from(terrain.can_step(place, side) & !has_other_way) * (1 << side as u8 | diagonal)
        };
        let [left, right] = ahead.across();
        1 << arrival as u8 | turn(left) | turn(right)
    }

    /// Over open ground.
    #[inline(always)]
    fn distance_to_goals(&self, from: Room) -> Level {
        let distance = |goal: &Room| {
            let rows = Level::from(from.row.abs_diff(goal.row));
            let cols = Level::from(from.col.abs_diff(goal.col));
            self.costs[0] * rows.abs_diff(cols) + self.costs[1] * rows.min(cols)
        };
        self.goals.iter().map(distance).fold(NEVER, Level::min)
    }
}

/// The heading between two directions at a right angle.
#[inline]
fn between(first: Direction, second: Direction) -> Heading {
    use Direction::{East, North, South, West};
    match (first, second) {
        (North, East) | (East, North) => Heading::NorthEast,
        (North, West) | (West, North) => Heading::NorthWest,
        (South, East) | (East, South) => Heading::SouthEast,
        _ => Heading::SouthWest,
    }
}
