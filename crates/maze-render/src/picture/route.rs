//! The route, and the marks along it.

use std::collections::{BTreeSet, HashSet};

use maze_model::{Room, Wall};

use super::{
    Picture,
    canvas::{Anchor, Canvas, Point},
    palette::{self, LINK, ROUTE, WHITE},
};
use crate::{
    scene::{Landmark, Leg},
    subject::Subject,
};

/// The most dots for one link, however far it leads.
const MAX_DOTS: f32 = 400.0;

impl Picture<'_> {
    pub(super) fn draw_route(&self, canvas: &mut Canvas) {
        let Some(route) = self.scene.route else { return };
        let frame = &self.frame;
        // A route that comes back to a room keeps to the right, so that there and back both show.
        let mut seen = HashSet::new();
        let lane = if route.rooms().all(|room| seen.insert(room)) {
            0.0
        } else {
            (frame.pitch / 5.0).min(6.0)
        };
        let mut legs = self.scene.legs();
        if !self.scene.waypoints.is_empty() {
            let links = HashSet::<_>::from_iter(
                legs.iter().filter(|leg| leg.is_link).map(|leg| [leg.from, leg.to]),
            );
            let leg =
                |pair: &[Room]| Leg { from: pair[0], to: pair[1], is_link: links.contains(pair) };
            legs = self.scene.waypoints.windows(2).map(leg).collect();
        }
        for piece in legs.split(|leg| leg.is_link) {
            self.draw_piece(canvas, piece, lane);
        }
        let radius = if frame.is_detailed { 5.0 } else { 2.5 * frame.scale };
        self.scene
            .waypoints
            .iter()
            .for_each(|&room| canvas.disc(frame.centre(room), radius, ROUTE));
    }

    /// A ring at each end of each link, and a dotted line for those that the route takes.
    pub(super) fn draw_links(&self, canvas: &mut Canvas) {
        let frame = &self.frame;
        let scale = if frame.is_detailed { 1.0 } else { 0.6 * frame.scale };
        for link in self.scene.legs().into_iter().filter(|leg| leg.is_link) {
            let [from, to] = [link.from, link.to].map(|room| frame.centre(room));
            let dots = ((to.0 - from.0).hypot(to.1 - from.1) / (8.0 * scale)).min(MAX_DOTS).ceil();
            for share in (1..dots as u32).map(|dot| dot as f32 / dots) {
                let at = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
                canvas.disc(at, 2.2 * scale, LINK);
            }
        }
        let ends = self.scene.links().into_iter().flat_map(|link| [link.from, link.to]);
        BTreeSet::from_iter(ends)
            .into_iter()
            .for_each(|room| ring(canvas, frame.centre(room), scale));
    }

    /// A part of the route without links, this far to the right of the rooms' centres.
    fn draw_piece(&self, canvas: &mut Canvas, legs: &[Leg], lane: f32) {
        let frame = &self.frame;
        let lanes: Vec<[Point; 2]> = legs
            .iter()
            .map(|&Leg { from, to, .. }| {
                let ends = [frame.centre(from), frame.centre(to)];
                let (dx, dy) = heading(ends);
                ends.map(|(x, y)| (x - dy * lane, y + dx * lane))
            })
            .collect();
        let (Some(first), Some(last)) = (lanes.first(), lanes.last()) else { return };

        let mut points = vec![first[0]];
        for pair in lanes.windows(2) {
            let before = heading(pair[0]);
            let after = heading(pair[1]);
            let end = pair[0][1];
            let start = pair[1][0];
            // The cosine of the turn. On a diagonal, rounding keeps it from being exactly 1 or -1.
            match before.0 * after.0 + before.1 * after.1 {
                0.999_999.. => {}
                ..-0.9 => points.extend([end, start]),
                cosine => {
                    // The two lanes cross this far beyond the end of the first.
                    let sine = before.0 * after.1 - before.1 * after.0;
                    let beyond = -lane * sine / (1.0 + cosine);
                    points.push((end.0 + beyond * before.0, end.1 + beyond * before.1));
                }
            }
        }
        points.push(last[1]);
        let width =
            if frame.is_detailed { 3.5 } else { (frame.pitch / 4.0).max(1.2 * frame.scale) };
        canvas.line(&points, width * 1.7, WHITE);
        canvas.line(&points, width, ROUTE);

        // An arrow on every step, or else a few dozen that each show the drift of several steps.
        let span = if frame.pitch >= 10.0 || !self.scene.waypoints.is_empty() {
            1
        } else {
            (12.0 * frame.scale / frame.pitch).ceil() as usize
        };
        let every = if frame.is_detailed { 1 } else { (lanes.len() / 60).max(6 * span) };
        for stretch in lanes.windows(span).step_by(every) {
            let (from, to) = (stretch[0][0], stretch[span - 1][1]);
            let at = (from.0 + 0.26 * (to.0 - from.0), from.1 + 0.26 * (to.1 - from.1));
            arrowhead(canvas, at, heading([from, to]), frame.scale);
        }
    }

    /// The steps that cross a solid wall.
    pub(super) fn powers(&self) -> impl Iterator<Item = (Room, Room)> {
        let steps = self.scene.legs().into_iter().filter(|leg| !leg.is_link);
        steps.map(|leg| (leg.from, leg.to)).filter(|&(from, to)| {
            from.direction_to(to).and_then(|side| self.scene.map().wall(from, side))
                == Some(Wall::Solid)
        })
    }

    pub(super) fn draw_powers(&self, canvas: &mut Canvas) {
        let scale = if self.frame.is_detailed { 1.0 } else { 0.6 * self.frame.scale };
        for (from, to) in self.powers() {
            let is_in_room = matches!(self.scene.subject, Subject::Tiles(_));
            burst(canvas, self.frame.between(if is_in_room { to } else { from }, to), scale);
        }
    }

    pub(super) fn draw_landmarks(&self, canvas: &mut Canvas) {
        for (room, landmarks) in self.scene.landmarks() {
            badge(canvas, self.frame.centre(room), &landmarks, self.frame.scale);
        }
    }
}

pub(super) fn arrowhead(canvas: &mut Canvas, (x, y): Point, (dx, dy): Point, scale: f32) {
    let corners = [(5.5, 0.0), (-4.5, 6.0), (-4.5, -6.0)];
    let corners = corners.map(|(on, across)| {
        (x + scale * (dx * on - dy * across), y + scale * (dy * on + dx * across))
    });
    canvas.polygon(&corners, 0.8 * scale, ROUTE);
}

/// The mark of a link's end.
pub(super) fn ring(canvas: &mut Canvas, centre: Point, scale: f32) {
    canvas.disc(centre, 8.0 * scale, LINK);
    canvas.dot(centre, 4.0 * scale, WHITE);
}

/// The mark of a power.
pub(super) fn burst(canvas: &mut Canvas, (x, y): Point, scale: f32) {
    let corners: [Point; 16] = std::array::from_fn(|corner| {
        let radius = scale * if corner % 2 == 0 { 12.0 } else { 6.0 };
        let (sin, cos) = (corner as f32 * std::f32::consts::TAU / 16.0).sin_cos();
        (x + radius * cos, y + radius * sin)
    });
    canvas.polygon(&corners, 1.2 * scale, ROUTE);
    canvas.disc((x, y), 3.0 * scale, WHITE);
}

/// The mark of a room that is each of `landmarks`.
pub(super) fn badge(canvas: &mut Canvas, centre: Point, landmarks: &[Landmark], scale: f32) {
    let letters: String = landmarks.iter().map(|landmark| landmark.letter()).collect();
    let colour = palette::landmark(landmarks[landmarks.len() - 1]);
    canvas.disc(centre, 11.0 * scale, colour);
    let size = scale * (26.0 / (1 + letters.len()) as f32 + 1.0);
    canvas.text(centre, size, palette::lettering(colour), Anchor::Middle, &letters);
}

/// The direction from the first point to the second, of length 1.
fn heading([(x0, y0), (x1, y1)]: [Point; 2]) -> Point {
    let length = (x1 - x0).hypot(y1 - y0).max(f32::EPSILON);
    ((x1 - x0) / length, (y1 - y0) / length)
}
