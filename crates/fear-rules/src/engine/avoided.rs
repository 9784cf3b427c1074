//! A route may begin or end in an avoided room, but never pass through one.

use super::{Exits, steps::taken};
use crate::{Amount, Query, Route};

/// `best`, without the part that takes it through an avoided room.
///
/// [`Query::allows_step`] lets a walk both enter and leave an avoided room that is a start and a goal.
/// That lowers no fear. If fear falls after such a room, a walk that starts there meets the same
/// reset. If it does not, the walk may as well end there.
pub fn cut_at_avoided(query: &Query, mut best: Route, exits: impl Exits) -> Route {
    // A walk enters an avoided room only if it is a goal, so most routes need no check.
    let has_avoided_goal =
        !query.avoided().is_empty() && query.goals().iter().any(|&goal| query.avoids(goal));
    while has_avoided_goal
        && let Some(index) =
            (1..best.steps.len() - 1).rfind(|&index| query.avoids(best.steps[index].room))
    {
        let rest = &best.steps[index..];
        let exits = rest.windows(2).map_while(|pair| taken(query, pair, &exits));
        let afresh =
            Route::from_strides(query, rest[0].room, exits.map(|exit| (exit.stride, exit.room)));
        if afresh.fear() <= best.fear() {
            return afresh;
        }
        best.steps.truncate(index + 1);
    }
    best
}

/// If `route` may have been [cut](cut_at_avoided) short of an earlier goal with the same fear, the query
/// for such a goal. It lacks the route's own goal, so no walk enters that. If it has a route, that is
/// the answer.
#[inline]
pub fn for_earlier_goals(query: &Query, route: &Route) -> Option<Query> {
    let end = route.goal();
    let may_be_cut = query.avoids(end) && end != route.start() && query.starts().contains(&end);
    may_be_cut.then(|| {
        let earlier = query.goals().iter().copied().take_while(|&goal| goal != end);
        query.clone().with_goals(earlier).with_limit(Amount::in_units(route.fear()))
    })
}
