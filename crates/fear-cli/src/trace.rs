//! A route, step by step, with the arithmetic of its fear.

use std::io::{self, Write};

use anyhow::{Context, Result};
use fear_rules::{Fear, Query, Route, RuleKind, Step, Stride};
use maze_model::{AnyMap, Map, Passage, Room, Wall, Wide};
use maze_render::escape;

use crate::options::last_room;

pub(crate) fn write_trace(
    out: &mut dyn Write,
    map: &AnyMap,
    size: u32,
    query: &Query,
    route: &Route,
) -> Result<()> {
    let wide = Wide::new(map, size)?;
    let width = last_room(map).to_string().len();
    let mut line = |step: Step, what: &str, arithmetic: String| -> io::Result<()> {
        let what = console::pad_str(what, 10, console::Alignment::Left, None);
        let fear = query.unit().display(step.fear);
        writeln!(out, "{:<width$}  {what}  {arithmetic}{fear}", step.room.to_string())
    };
    line(route.steps()[0], "start", String::new())?;
    for (before, &step) in route.steps().iter().zip(&route.steps()[1..]) {
        let stride =
            query.moves().stride(&wide, before.room, step.room).context("the route has a gap")?;
        let arithmetic = match query.light() == Some(step.room) {
            true => "light".into(),
            false => arithmetic(query, before.fear, stride),
        };
        line(step, &what_is_met(map, before.room, step.room, stride), arithmetic + " = ")?;
    }
    Ok(())
}

fn what_is_met(map: &AnyMap, from: Room, to: Room, stride: Stride) -> String {
    let is_solid = from.direction_to(to).and_then(|side| map.wall(from, side)) == Some(Wall::Solid);
    match stride.passage {
        _ if is_solid => "power".into(),
        Passage::Empty => "empty".into(),
        Passage::Spirit(cost) if matches!(map, AnyMap::Tiles(_)) => format!("cost {cost}"),
        spirit => escape(&format!("spirit {}", Wall::from(spirit).to_char().unwrap_or('?'))),
    }
}

fn arithmetic(query: &Query, before: Fear, stride: Stride) -> String {
    let before = query.unit().display(before);
    let effect = query.rule().effect(stride.passage);
    match (effect.floor, effect.cap) {
        (Fear::MIN, Fear::MAX) => format!("{before} + {}", addend(query, stride)),
        (floor, Fear::MAX) => format!("max({before}, {floor})"),
        (_, cap) => format!("min({before}, {cap})"),
    }
}

/// What a step adds: its cost or the mean of two, times its length unless that is 1.
fn addend(query: &Query, stride: Stride) -> String {
    let [own, back] = [stride.passage, stride.back].map(|passage| query.rule().effect(passage).add);
    let unit = query.unit();
    if query.rule().kind() != RuleKind::Additive {
        return own.to_string();
    }
    let is_mean = query.moves().has_mean_costs() && own != back;
    let cost = if is_mean { format!("({own} + {back}) / 2") } else { own.to_string() };
    let [straight, diagonal] = query.moves().lengths().map(Fear::from);
    if stride.is_diagonal && diagonal != straight {
        format!("{cost} × {}", unit.display(unit.get() / straight * diagonal))
    } else {
        cost
    }
}
