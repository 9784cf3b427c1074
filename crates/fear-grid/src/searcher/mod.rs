//! The public calls for routes, and the state that they reuse. This touches `plan` and all below it.

mod approach;
mod finish;
pub mod inspect;
mod workspace;

use std::fmt;

use fear_rules::{
    Answer, Fear, Query, Route, SearchError,
    engine::{check_on, for_earlier_goals},
};

use crate::{
    courses::{Problem, Wanted, Work},
    edges::{Costs, Graph, Measure, Obstacles, Orientation},
    terrain::Terrain,
};
pub(crate) use workspace::Workspace;

/// Answers queries on any [`Terrain`]. Keep one for each thread, and reuse it.
///
/// Its memory grows with the part of the map that its searches touch, and is kept for the next one.
/// That is 5 bytes a room, or 9 where fear needs 64 bits, and as much again for searching backwards.
/// On a map of one cost, a route takes 4 bytes a room and some tens for each turn that it tries.
/// Counting powers takes 20 bytes a room and 8 a state, or 24 and 24 on a route from both ends.
/// Impassable passages or avoided rooms cost 0.9 bytes for each room of the whole map.
///
/// ```
/// use fear_grid::{Query, Searcher, Terrain};
/// use maze_model::{Room, TileMap, Wall};
///
/// let mut terrain = Terrain::new(&TileMap::new(2, 3, Wall::with_scariness(5))?)?;
/// let mut searcher = Searcher::new();
/// let query = Query::new(Room::new(0, 0), Room::new(0, 2));
/// assert_eq!(searcher.solve(&terrain, &query)?.fear(), Some(10));
///
/// terrain.set_tile(Room::new(0, 1), Wall::Solid)?;
/// assert_eq!(searcher.solve(&terrain, &query)?.fear(), Some(20));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Searcher {
    workspace: Workspace,
    /// Those of the latest query. Compiling them takes longer than finding a short route.
    costs: Option<Box<Costs>>,
    obstacles: Obstacles,
}

impl Searcher {
    /// A searcher that holds a few kilobytes so far.
    pub fn new() -> Self {
        Self { workspace: Workspace::new(), costs: None, obstacles: Obstacles::default() }
    }

    /// Answers any query. The same map and query give the same route on every processor.
    ///
    /// ```
    /// # use fear_grid::*;
    /// let terrain = Terrain::new(&"#######\n# a   #\n#######".parse::<Maze>()?)?;
    /// let answer = Searcher::new().solve(&terrain, &Query::new(Room::new(0, 0), Room::new(0, 2)))?;
    /// let route = answer.route().ok_or("no route")?;
    /// assert!(route.steps().iter().map(|step| step.fear).eq([0, 97, 98]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`SearchError`].
    #[doc(
        alias = "astar",
        alias = "A*",
        alias = "path",
        alias = "find_path",
        alias = "shortest path"
    )]
    pub fn solve(&mut self, terrain: &Terrain, query: &Query) -> Result<Answer, SearchError> {
        let work = &Work::new(query.work_limit());
        let (workspace, problem) = self.pose(terrain, query, work)?;
        Ok(match workspace.route(&problem)? {
            Some(route) => Answer::Route(self.or_to_an_earlier_goal(terrain, query, work, route)?),
            None if workspace.is_reachable(&problem)? => Answer::OverLimit,
            None => Answer::NoRoute,
        })
    }

    /// The least fear alone; `None` if there is no route within the limit.
    ///
    /// It builds no route. And it stops at the limit, where [`solve`](Self::solve) goes on to find
    /// out whether there is any route at all.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let terrain = Terrain::new(&TileMap::new(50, 50, Wall::Empty)?)?;
    /// let earshot = |guard| Query::new(Room::new(0, 0), guard).with_limit(12.0);
    /// let mut searcher = Searcher::new();
    /// assert_eq!(searcher.fear(&terrain, &earshot(Room::new(3, 4)))?, Some(7));
    /// assert_eq!(searcher.fear(&terrain, &earshot(Room::new(30, 40)))?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`SearchError`].
    #[doc(alias = "cost", alias = "distance")]
    pub fn fear(&mut self, terrain: &Terrain, query: &Query) -> Result<Option<Fear>, SearchError> {
        let work = &Work::new(query.work_limit());
        let (workspace, problem) = self.pose(terrain, query, work)?;
        let found = workspace.find(&Problem { wanted: Wanted::Level, ..problem })?;
        let fear = found.map(|found| problem.graph.costs.fear(found.level));
        if fear.is_none() && query.limit().is_none() && query.work_limit().is_none() {
            // The flood is cheaper than the search was, and remembers the side that is shut in. Later
            // queries between the same two sides then need no search.
            workspace.is_reachable(&problem)?;
        }
        Ok(fear)
    }

    /// Whether any walk leads from a start to a goal, as the query's walker moves. Fear plays no part.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Direction, Room, TileMap, Wall}};
    /// let top = Room::new(0, 0);
    /// let bottom = Room::new(1, 0);
    /// let mut ledge = Terrain::new(&TileMap::new(2, 1, Wall::Empty)?)?;
    /// ledge.set_step(bottom, Direction::North, Wall::Solid)?;
    /// let mut searcher = Searcher::new();
    /// assert!(searcher.is_reachable(&ledge, &Query::new(top, bottom))?);
    /// assert!(!searcher.is_reachable(&ledge, &Query::new(bottom, top))?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Query::check`], or [`SearchError::OutOfWork`].
    pub fn is_reachable(&mut self, terrain: &Terrain, query: &Query) -> Result<bool, SearchError> {
        let work = &Work::new(query.work_limit());
        let (workspace, problem) = self.pose(terrain, query, work)?;
        workspace.is_reachable(&problem)
    }

    /// `route`, or one to an earlier goal that an avoided room has kept it from.
    #[inline]
    fn or_to_an_earlier_goal(
        &mut self,
        terrain: &Terrain,
        query: &Query,
        work: &Work,
        route: Route,
    ) -> Result<Route, SearchError> {
        let Some(earlier) = for_earlier_goals(query, &route) else { return Ok(route) };
        let earlier = earlier.with_work_limit(query.work_limit().map(|_| work.left()));
        Ok(self.solve(terrain, &earlier)?.into_route().unwrap_or(route))
    }

    /// Checks a query for routes, and compiles it.
    fn pose<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &'a Query,
        work: &'a Work,
    ) -> Result<(&'a mut Workspace, Problem<'a>), SearchError> {
        check_on(query, terrain)?;
        let (workspace, graph) = self.compile(terrain, query, Orientation::Forwards);
        Ok((workspace, Problem::new(graph, query, work)))
    }

    /// The graph of a query that has been checked.
    pub(crate) fn compile<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &Query,
        orientation: Orientation,
    ) -> (&'a mut Workspace, Graph<'a>) {
        self.costs.take_if(|costs| !costs.serve(terrain, query));
        let costs = self.costs.get_or_insert_with(|| Costs::new(terrain, query, Measure::Fear));
        let obstacles = self.obstacles.of(terrain, costs, query, orientation);
        (&mut self.workspace, Graph { terrain, costs, obstacles, orientation })
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}
