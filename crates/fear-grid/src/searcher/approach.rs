//! Routes that get as near to a goal as they can.

use fear_rules::{Approach, Query, SearchError, engine::nearest_to_goals};
use maze_model::Room;

use super::{Searcher, finish::tidy};
use crate::{
    courses::{Problem, Work, nearest_by_floods},
    edges::Orientation,
    kernels::{Beacons, Guide},
    labels::PathTree,
    lanes::Level,
    terrain::{Place, SIDE, Shortcut, Terrain, around, cells, cells_where, merged, room_in},
};

/// More goals than this count as areas, once a search has been cut short.
const MAX_GOALS: usize = 32;

impl Searcher {
    /// A best route to a goal or, if none can be reached within the limit, to the nearest room that
    /// can. `None` if there is no goal, or no room at all is within the limit.
    ///
    /// If the goals are shut in a small place, this costs about what that route costs. With a limit
    /// or powers, falling short takes a field.
    ///
    /// If it reaches the query's work limit, a second search heads for the goals within the same limit,
    /// and the result is [cut short](Approach::CutShort). A unit can set off along that, and ask again.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let hut = |room: Room| if room.col == 7 { Wall::Solid } else { Wall::Empty };
    /// let terrain = Terrain::new(&TileMap::from_fn(5, 9, hut)?)?;
    /// let click = Query::new(Room::new(0, 0), Room::new(2, 8));
    /// let approach = Searcher::new().approach(&terrain, &click)?.ok_or("no goal")?;
    /// assert!(matches!(approach, Approach::FallsShort(_)));
    /// assert_eq!(approach.route().goal(), Room::new(2, 6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`SearchError`].
    pub fn approach(
        &mut self,
        terrain: &Terrain,
        query: &Query,
    ) -> Result<Option<Approach>, SearchError> {
        match self.get_near(terrain, query, &Work::new(query.work_limit())) {
            Err(SearchError::OutOfWork) => {}
            result => return result,
        }
        let work = &Work::new(query.work_limit());
        let (workspace, problem) = self.pose(terrain, query, work)?;
        let graph = problem.graph;
        let tree = workspace.set_off(&problem)?;
        Ok(nearest_found(&problem, tree).map(|place| {
            let walk = tree.any_trail(&graph, tree.node(place)).reversed(terrain);
            Approach::CutShort(tidy(graph, query, walk.route(&graph, query)))
        }))
    }

    fn get_near(
        &mut self,
        terrain: &Terrain,
        query: &Query,
        work: &Work,
    ) -> Result<Option<Approach>, SearchError> {
        let (workspace, problem) = self.pose(terrain, query, work)?;
        if problem.goals.is_empty() {
            return Ok(None);
        }
        if !workspace.reach.are_goals_in_a_hut(&problem)
            && let Some(route) = workspace.route(&problem)?
        {
            return Ok(Some(Approach::Arrives(
                self.or_to_an_earlier_goal(terrain, query, work, route)?,
            )));
        }
        // Only a goal may be entered if it is avoided, so the search for the nearest room has none.
        let goalless = query.clone().with_goals([]);
        let (workspace, graph) = self.compile(terrain, &goalless, Orientation::Forwards);
        let problem = Problem::new(graph, &goalless, work);
        let mut walk = None;
        if query.limit().is_none() && problem.powers() == 0 {
            walk = nearest_by_floods(&problem, query.goals(), |rooms| workspace.find_first(rooms))?;
        }
        if walk.is_none() {
            let levels =
                workspace.label_all(&problem)?.rooms(&terrain.layout, problem.cutoff, |_| 0);
            let nearest = nearest_to_goals(
                query,
                levels.map(|(room, level)| (room, graph.costs.fear(level))),
            );
            walk = workspace.find_first(&Problem { goals: nearest.as_slice(), ..problem })?;
        }
        walk.map(|walk| workspace.finish(&problem, &walk).map(Approach::FallsShort)).transpose()
    }
}

/// The room of `tree` that is nearest to a goal over open ground, where a link is one step. Among equally
/// near ones, it has the least level.
fn nearest_found(problem: &Problem<'_>, tree: &dyn PathTree) -> Option<Place> {
    let graph = problem.graph;
    let layout = &graph.terrain.layout;
    let [straight, _] = graph.costs.moves.lengths();
    let goal = |&goal: &Room| Shortcut::between(around([goal]), around([goal]));
    let goals = merged(problem.goals.iter().map(goal).collect(), MAX_GOALS);
    let links = graph.link_layer(1, |_| straight.into());
    let beacons = Beacons::new(graph, &links, goals.iter().map(|goal| goal.ends[0]));
    let guide = Guide::new(graph, vec![(beacons, 1)]);
    let blocks = (0..tree.blocks_touched()).map(|earlier| tree.block(earlier));
    let mut blocks = Vec::from_iter(blocks.map(|block| (guide.sum(layout.corner(block)), block)));
    blocks.sort_unstable();
    // No room of a block is nearer than its corner by more than this.
    let across = 2 * SIDE as i64 * i64::from(straight);
    let mut nearest: Option<(i64, Level, Room)> = None;
    for (from_corner, block) in blocks {
        if nearest.is_some_and(|(least, ..)| from_corner - across > least) {
            break;
        }
        let levels = tree.levels(block);
        let rooms = cells(cells_where(|cell| levels[cell] < problem.cutoff)).map(|cell| {
            let room = room_in(layout.corner(block), cell);
            (guide.sum(room), levels[cell], room)
        });
        nearest = rooms.chain(nearest).min();
    }
    nearest.map(|(.., room)| layout.place(room))
}
