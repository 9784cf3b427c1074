//! A route, shortened to straight legs at any angle.

use maze_model::{Map, Passage, Room};

use crate::{Query, Route, RuleKind, SearchError, Step, Stride, engine::Passable};

/// A leg may end one step sooner than it could for each so many that it replaces. That spares long lines.
const STEPS_PER_STEP_MISSED: usize = 16;

impl Query {
    /// Some rooms of this query's `route`, with its ends, such that each [sees](Self::has_sight) the next.
    ///
    /// No leg touches a tile or a wall that is dearer than the dearest on the part of the route that it
    /// replaces. The legs are no longer than the route, but need not be the shortest at any angle.
    ///
    /// The light stays. So do both ends of a step that no leg can replace: a link, a ledge, a wall that a
    /// power crosses, and a spirit that lowers fear. Only such a step may lack sight.
    ///
    /// ```
    /// # use {fear_rules::{Query, Route}, maze_model::{Room, TileMap, Wall}};
    /// let rooms = [(0, 0), (0, 1), (0, 2), (1, 2)].map(|(row, col)| Room::new(row, col));
    /// let query = Query::new(rooms[0], rooms[3]);
    /// let route = Route::from_fears(rooms.into_iter().zip(0..)).ok_or("no rooms")?;
    /// let mut meadow = TileMap::new(2, 3, Wall::Empty)?;
    /// assert_eq!(query.waypoints(&meadow, &route)?, [rooms[0], rooms[3]]);
    ///
    /// meadow.set_tile(Room::new(1, 1), Wall::with_cost(9))?;
    /// assert_eq!(query.waypoints(&meadow, &route)?, [rooms[0], rooms[2], rooms[3]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`SearchError::Outside`].
    #[doc(alias = "smoothing", alias = "string pulling", alias = "any angle")]
    pub fn waypoints(
        &self,
        map: &(impl Map + ?Sized),
        route: &Route,
    ) -> Result<Vec<Room>, SearchError> {
        if let Some(room) = route.rooms().find(|&room| !map.contains(room)) {
            return Err(SearchError::Outside(room));
        }
        let steps = route.steps();
        let prices = Vec::from_iter(
            steps.windows(2).map(|pair| self.price_if_replaceable(map, pair[0], pair[1])),
        );
        // For each step, the next room that must be a waypoint, and the highest price on the way there.
        let mut stops = Vec::from_iter((1..).zip(prices.iter().copied()));
        for step in (1..prices.len()).rev() {
            if prices[step - 1].and(prices[step]).is_some()
                && self.light() != Some(steps[step].room)
            {
                let (stop, dearest) = stops[step];
                stops[step - 1] = (stop, dearest.max(prices[step - 1]));
            }
        }
        let mut waypoints = vec![route.start()];
        let mut here = 0;
        while let Some(&(stop, dearest)) = stops.get(here) {
            here += self.leg(map, &steps[here..=stop], &prices[here..stop], dearest);
            waypoints.push(steps[here].room);
        }
        Ok(waypoints)
    }

    /// How many steps the first leg replaces, given their prices and the `dearest` of those. It tries all
    /// of them, and then doubles and bisects.
    fn leg(
        &self,
        map: &(impl Map + ?Sized),
        steps: &[Step],
        prices: &[Option<u64>],
        dearest: Option<u64>,
    ) -> usize {
        let is_leg = |count: usize, dearest: Option<u64>| {
            self.is_clear(map, steps[0].room, steps[count].room, |passage| {
                Some(self.price(passage)) <= dearest
            })
        };
        // A straight run is its own leg.
        let heading = |pair: &[Step]| pair[0].room.heading_to(pair[1].room);
        let mut known = steps.windows(2).take_while(|pair| heading(pair) == heading(steps)).count();
        let mut too_many = prices.len();
        if known == too_many || is_leg(too_many, dearest) {
            return too_many;
        }
        while too_many - known > 1 + known / STEPS_PER_STEP_MISSED {
            let count = (2 * known).min(known.midpoint(too_many));
            if is_leg(count, prices[..count].iter().copied().max().flatten()) {
                known = count;
            } else {
                too_many = count;
            }
        }
        known
    }

    /// The price of what a step meets, if it is an ordinary one: within sight, and with no spirit that lowers fear.
    #[inline]
    fn price_if_replaceable(&self, map: &(impl Map + ?Sized), from: Step, to: Step) -> Option<u64> {
        let map = &Passable { map, rule: self.rule() };
        let heading = from.room.heading_to(to.room)?;
        let passage = self.moves().step(map, from.room, heading)?.1.passage()?;
        let back = self.moves().step(map, to.room, heading.opposite())?.1.passage()?;
        // If the step does not give the route's fear, then the route took a link beside it.
        let fear =
            self.take(from.fear, Stride::new(passage, Some(back), heading.is_diagonal()), to.room);
        (fear == to.fear && (from.fear <= fear || self.light() == Some(to.room)))
            .then(|| self.price(passage))
    }

    /// A number that is higher for a dearer passage: its cost if costs add up, and else its scariness.
    #[inline]
    fn price(&self, passage: Passage) -> u64 {
        match self.rule().kind() {
            RuleKind::Additive => self.rule().effect(passage).add.into(),
            _ => 2 * u64::from(passage.scariness()) + u64::from(passage == Passage::Empty),
        }
    }
}
