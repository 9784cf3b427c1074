//! Chooses among the best routes, with the steps of the graph.

use fear_rules::{
    RuleKind,
    engine::{Exit, cut_at_avoided, straighten, with_fewest_turns},
};
use maze_model::{
    Passage, Room,
    petgraph::{EdgeType, graphmap::GraphMap},
};

use super::states;
use crate::{Fear, Query, Route, SearchError, Ties, network::Network};

/// The route that the query's ties ask for, given one of its best.
pub(crate) fn break_ties<Ty: EdgeType>(
    graph: &GraphMap<Room, Passage, Ty>,
    query: &Query,
    best: Route,
) -> Result<Route, SearchError> {
    let exits = |room: Room| {
        let steps = graph.steps(query, room, 0, query.powers());
        steps.map(|(stride, room, spent)| Exit {
            room,
            stride,
            takes_power: spent > 0,
            is_link: false,
        })
    };
    let exit = |from: Room, to: Room| exits(from).find(|exit| exit.room == to);
    let best = match query.ties() {
        None => best,
        Some(Ties::Straight) => straighten(query, best, exit),
        Some(Ties::Turns) => {
            // If fear only adds up, a best route enters each room with the least fear that the
            // room can have. So a walk that has more there need not be followed.
            let only_adds = query.rule().kind() == RuleKind::Additive
                && query.light().is_none()
                && query.powers() == 0;
            let settled =
                only_adds.then(|| states::search(graph, query, &[best.goal()])).transpose()?;
            let may_lead_on = |room: Room, fear: Fear| {
                let least = settled.as_ref().and_then(|settled| settled.best.get(&room));
                least.is_none_or(|&(least, _)| fear <= least)
            };
            with_fewest_turns(query, best, exit, exits, may_lead_on)?
        }
        Some(_) => return Err(SearchError::Ties),
    };
    Ok(cut_at_avoided(query, best, exit))
}
