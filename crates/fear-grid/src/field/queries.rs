//! The searcher's questions about every room.

use std::sync::OnceLock;

use fear_rules::{Query, RuleKind, SearchError, engine::check_on};

use super::{Field, fears::Fears};
use crate::{
    courses::{Problem, Work},
    edges::Orientation,
    searcher::Searcher,
    terrain::Terrain,
};

impl Searcher {
    /// The least fear from the query's starts to every room. Its goals play no part.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let terrain = Terrain::new(&TileMap::new(2000, 2000, Wall::Empty)?)?;
    /// let range = Query::from_starts([Room::new(1000, 1000)]).with_limit(6.0);
    /// assert_eq!(Searcher::new().field(&terrain, &range)?.reached().count(), 85);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`SearchError`].
    #[doc(
        alias = "dijkstra",
        alias = "dijkstra map",
        alias = "distance field",
        alias = "cost surface"
    )]
    pub fn field<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &Query,
    ) -> Result<Field<'a>, SearchError> {
        check_on(query, terrain)?;
        // An avoided room is not reached, even if it is a goal.
        self.label(terrain, query.clone().with_goals([]), Orientation::Forwards, Extent::AllRooms)
    }

    /// The least fear from every room to the best of the query's goals. Its starts play no part.
    ///
    /// It leads a walker out of a solid tile too, but [`Field::reached`] lists none. An avoided room
    /// has no fear, unless it is a goal: for walkers who stand in such rooms, use [`flow_field`](Self::flow_field).
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let slope = TileMap::from_fn(1, 4, |room| Wall::with_scariness(room.col + 1))?;
    /// let terrain = Terrain::new(&slope)?;
    /// let mut searcher = Searcher::new();
    /// let monster = Room::new(0, 3);
    /// let player = Room::new(0, 0);
    /// let chase = searcher.field_to_goals(&terrain, &Query::to_goals([player]))?;
    /// assert_eq!((chase.fear(monster), chase.next(monster)), (Some(3 + 2 + 1), Some(Room::new(0, 2))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::NotAdditive`] for a light or a rule that is not additive, or any other.
    #[doc(alias = "dijkstra map")]
    pub fn field_to_goals<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &Query,
    ) -> Result<Field<'a>, SearchError> {
        let from_goals = query.clone().with_starts(query.goals().iter().copied()).with_goals([]);
        self.field_to_starts(terrain, &from_goals)
    }

    /// A [field to the goals](Self::field_to_goals) that stops once it has reached all of the query's
    /// starts. So a squad near its goal pays only for the rooms around it.
    ///
    /// It has each room whose fear is no higher than that of the worst start. If a start is cut off,
    /// that is every room within the limit. A start has its fear even if it is avoided, so a squad
    /// can avoid the rooms in which it stands. The starts' own fears play no part.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let terrain = Terrain::new(&TileMap::new(2000, 2000, Wall::Empty)?)?;
    /// let squad = [Room::new(0, 1), Room::new(0, 2)];
    /// let march = Query::to_goals([Room::new(0, 0)]).with_starts(squad).with_avoided(squad);
    /// let mut searcher = Searcher::new();
    /// let field = searcher.flow_field(&terrain, &march)?;
    /// assert_eq!(squad.map(|room| field.fear(room)), [Some(1), Some(4)]);
    /// assert_eq!(field.reached().count(), 13);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::NotAdditive`] for a light or a rule that is not additive, or any other.
    pub fn flow_field<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &Query,
    ) -> Result<Field<'a>, SearchError> {
        check_on(query, terrain)?;
        let from_goals = query.clone().with_starts(query.goals().iter().copied());
        let reversed = from_goals.with_goals(query.starts().iter().copied());
        self.label(terrain, reversed, Orientation::Backwards, Extent::UntilGoals)
    }

    /// The least fear from every room back to the best of the query's starts, that start's
    /// [own fear](Query::from_starts_with_fear) included. Its goals play no part.
    ///
    /// This makes a flee map: give each room a fear that is lower the safer it is.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let terrain = Terrain::new(&TileMap::new(1, 9, Wall::Empty)?)?;
    /// let shelters = Query::from_starts_with_fear([(Room::new(0, 0), -2.0), (Room::new(0, 8), -20.0)]);
    /// let mut searcher = Searcher::new();
    /// let flee = searcher.field_to_starts(&terrain, &shelters)?;
    /// assert_eq!(flee.next(Room::new(0, 1)), Some(Room::new(0, 2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::NotAdditive`] for a light or a rule that is not additive, or any other.
    #[doc(alias = "flee map")]
    pub fn field_to_starts<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &Query,
    ) -> Result<Field<'a>, SearchError> {
        check_on(query, terrain)?;
        self.label(terrain, query.clone().with_goals([]), Orientation::Backwards, Extent::AllRooms)
    }

    /// The field of a checked query, whose starts are the field's sources.
    fn label<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: Query,
        orientation: Orientation,
        extent: Extent,
    ) -> Result<Field<'a>, SearchError> {
        let can_run_backwards =
            query.rule().kind() == RuleKind::Additive && query.light().is_none();
        if orientation == Orientation::Backwards && !can_run_backwards {
            return Err(SearchError::NotAdditive);
        } else if query.ties().is_some() {
            return Err(SearchError::Ties);
        }
        let (workspace, graph) = self.compile(terrain, &query, orientation);
        let until = (extent == Extent::UntilGoals).then(|| query.goals());
        let work = &Work::new(query.work_limit());
        let problem = Problem { goals: &[], until, ..Problem::new(graph, &query, work) };
        let tree = workspace.label_all(&problem)?;
        let cutoff = problem.cutoff_in(tree);
        let fears = Fears { layout: &terrain.layout, tree, base: graph.costs.fear(0), cutoff };
        Ok(Field { graph, query, fears, routes: OnceLock::new() })
    }
}

/// How far a field spreads, within its limit.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Extent {
    AllRooms,
    UntilGoals,
}
