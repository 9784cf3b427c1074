//! A route, step by step, with the arithmetic of its fear.

use std::io::{self, Write};

use anyhow::{Context, Result};
use fear_rules::{Fear, Query, Route, RuleKind, Step, Stride, Unit};
use maze_io::MapFile;
use maze_model::{AnyMap, Link, Map, Passage, Room, Wall, Wide};
use maze_render::escape;

use crate::options::last_room;

pub(crate) fn write_trace(
    out: &mut dyn Write,
    file: &MapFile,
    links: &[Link],
    size: u32,
    query: &Query,
    route: &Route,
) -> Result<()> {
    let map = &file.map;
    let wide = Wide::new(map, size, query.rule())?;
    let width = last_room(map).to_string().len();
    let mut line = |step: Step, what: &str, arithmetic: String| -> io::Result<()> {
        let what = console::pad_str(what, 10, console::Alignment::Left, None);
        let fear = query.unit().display(step.fear);
        writeln!(out, "{:<width$}  {what}  {arithmetic}{fear}", step.room.to_string())
    };
    line(route.steps()[0], "start", String::new())?;
    for (before, &step) in route.steps().iter().zip(&route.steps()[1..]) {
        let link = |from: Room, to: Room| {
            links.iter().find(|link| (link.from, link.to) == (from, to)).map(|link| link.passage)
        };
        let by_link = link(before.room, step.room)
            .map(|passage| Stride::new(passage, link(step.room, before.room), false))
            .filter(|&stride| query.take(before.fear, stride, step.room) == step.fear);
        let stride = by_link
            .or_else(|| query.moves().stride(&wide, before.room, step.room))
            .context("the route has a gap")?;
        let what = if by_link.is_some() {
            "link".into()
        } else {
            what_is_met(file, before.room, step.room, stride)
        };
        let arithmetic = match query.light() == Some(step.room) {
            true => "light".into(),
            false => arithmetic(query, before.fear, stride),
        };
        line(step, &what, arithmetic + " = ")?;
    }
    Ok(())
}

fn what_is_met(file: &MapFile, from: Room, to: Room, stride: Stride) -> String {
    let map = &file.map;
    let is_solid = from.direction_to(to).and_then(|side| map.wall(from, side)) == Some(Wall::Solid);
    match stride.passage {
        _ if is_solid => "power".into(),
        Passage::Empty => "empty".into(),
        Passage::Spirit(cost) if matches!(map, AnyMap::Tiles(_)) => {
            format!("cost {}", Unit::from(file.scale).display(cost.get().into()))
        }
        spirit => escape(&format!("spirit {}", Wall::from(spirit).to_char().unwrap_or('?'))),
    }
}

fn arithmetic(query: &Query, before: Fear, stride: Stride) -> String {
    let before = query.unit().display(before);
    let effect = query.rule().effect(stride.passage);
    match (effect.floor, effect.cap) {
        (Fear::MIN, Fear::MAX) => format!("{before} + {}", addend(query, stride)),
        (floor, Fear::MAX) => format!("max({before}, {})", query.unit().display(floor)),
        (_, cap) => format!("min({before}, {})", query.unit().display(cap)),
    }
}

/// What a step adds: its cost or the mean of two, times its length unless that is 1.
fn addend(query: &Query, stride: Stride) -> String {
    let add = |passage: Passage| Fear::from(query.rule().effect(passage).add);
    let [own, back] = [stride.passage, stride.back]
        .map(|passage| Unit::from(query.rule().scale()).display(add(passage)).to_string());
    let unit = query.unit();
    if query.rule().kind() != RuleKind::Additive {
        return own;
    }
    let is_mean = query.moves().has_mean_costs() && own != back;
    let cost = if is_mean { format!("({own} + {back}) / 2") } else { own };
    let [straight, diagonal] = query.moves().lengths().map(Fear::from);
    if stride.is_diagonal && diagonal != straight {
        format!("{cost} × {}", unit.display(unit.get() / straight * diagonal))
    } else {
        cost
    }
}
