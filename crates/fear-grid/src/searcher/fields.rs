//! The searcher's questions about every room.

use fear_rules::{Query, RuleKind, SearchError};
use maze_model::Map;

use super::{
    Searcher,
    graph::{Graph, Orientation},
    problem::Problem,
};
use crate::{Field, Terrain};

impl Searcher {
    /// The least fear from the query's starts to every room. Its goals play no part.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let terrain = Terrain::new(&TileMap::new(2000, 2000, Wall::Empty)?)?;
    /// let range = Query::from_starts([Room::new(1000, 1000)]).with_limit(6);
    /// assert_eq!(Searcher::new().field(&terrain, &range)?.reached().count(), 85);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Any [`SearchError`].
    pub fn field<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &Query,
    ) -> Result<Field<'a>, SearchError> {
        self.label_all(terrain, query, Orientation::Forwards)
    }

    /// The least fear from every room to the best of the query's goals. Its starts play no part.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let slope = TileMap::from_fn(1, 4, |room| Wall::with_scariness(room.col + 1))?;
    /// let (terrain, mut searcher) = (Terrain::new(&slope)?, Searcher::new());
    /// let (monster, player) = (Room::new(0, 3), Room::new(0, 0));
    /// let chase = searcher.field_to_goals(&terrain, &Query::new(monster, player))?;
    /// assert_eq!((chase.fear(monster), chase.next(monster)), (Some(3 + 2 + 1), Some(Room::new(0, 2))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::NotAdditive`] for a light or a rule that is not additive, or any other.
    pub fn field_to_goals<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &Query,
    ) -> Result<Field<'a>, SearchError> {
        let from_goals = query.clone().with_starts(query.goals().iter().copied()).with_goals([]);
        self.field_to_starts(terrain, &from_goals)
    }

    /// The least fear from every room back to the best of the query's starts, that start's
    /// [own fear](Query::from_starts_with_fear) included. Its goals play no part.
    ///
    /// This makes a flee map: give each room a fear that is lower the safer it is.
    ///
    /// ```
    /// # use {fear_grid::*, maze_model::{Room, TileMap, Wall}};
    /// let terrain = Terrain::new(&TileMap::new(1, 9, Wall::Empty)?)?;
    /// let shelters = Query::from_starts_with_fear([(Room::new(0, 0), -2), (Room::new(0, 8), -20)]);
    /// let mut searcher = Searcher::new();
    /// let flee = searcher.field_to_starts(&terrain, &shelters)?;
    /// assert_eq!(flee.next(Room::new(0, 1)), Some(Room::new(0, 2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::NotAdditive`] for a light or a rule that is not additive, or any other.
    pub fn field_to_starts<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &Query,
    ) -> Result<Field<'a>, SearchError> {
        query.check(|room| terrain.contains(room))?;
        if query.rule().kind() != RuleKind::Additive || query.light().is_some() {
            return Err(SearchError::NotAdditive);
        }
        self.label_all(terrain, query, Orientation::Backwards)
    }

    fn label_all<'a>(
        &'a mut self,
        terrain: &'a Terrain,
        query: &Query,
        orientation: Orientation,
    ) -> Result<Field<'a>, SearchError> {
        query.check(|room| terrain.contains(room))?;
        if query.ties().is_some() {
            return Err(SearchError::Ties);
        }
        // An avoided room is not reached, even if it is a goal.
        let query = query.clone().with_goals([]);
        let (workspace, costs) = self.compile_checked(terrain, &query, orientation);
        let problem = Problem { goals: &[], orientation, ..Problem::new(terrain, costs, &query) };
        let tree = workspace.label_all(&problem)?;
        Ok(Field::new(Graph { terrain, costs, orientation }, tree, query))
    }
}
