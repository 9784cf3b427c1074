//! A picture as a list of five kinds of shape. `svg.rs` and `png.rs` each turn that into a file.

use colorous::Color;

/// A longer line is kept in pieces, because libxml2 refuses a long attribute.
const MAX_POINTS: usize = 10_000;

pub(super) type Point = (f32, f32);

/// Shapes, from the bottom up. Lines and edges have round ends and corners.
#[derive(Default)]
pub(super) struct Canvas {
    pub(super) shapes: Vec<Shape>,
}

/// A canvas that is scaled by `zoom`, and then moved to `origin`.
pub(super) struct Inset {
    pub(super) canvas: Canvas,
    pub(super) origin: Point,
    pub(super) zoom: f32,
}

/// All of a picture but its white background and its bitmap.
pub(super) struct Drawing {
    /// In whole pixels.
    pub(super) size: Point,
    pub(super) map: Canvas,
    pub(super) legend: Inset,
}

/// An `edge` is the width of a white outline, which sets a shape off from any floor.
pub(super) enum Shape {
    /// Its sides snap to pixels, so that no seams show between rooms.
    Rect {
        corner: Point,
        size: Point,
        fill: Color,
    },
    Line {
        points: Vec<Point>,
        width: f32,
        stroke: Color,
    },
    Polygon {
        points: Vec<Point>,
        edge: f32,
        fill: Color,
    },
    Disc {
        centre: Point,
        radius: f32,
        edge: Option<f32>,
        fill: Color,
    },
    /// `at` lies on the baseline.
    Text {
        at: Point,
        size: f32,
        fill: Color,
        anchor: Anchor,
        text: String,
    },
}

/// Which part of a text lies at its position.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Canvas {
    pub(super) fn rect(&mut self, corner: Point, size: Point, fill: Color) {
        self.shapes.push(Shape::Rect { corner, size, fill });
    }

    pub(super) fn line(&mut self, points: &[Point], width: f32, stroke: Color) {
        for first in (0..points.len().saturating_sub(1)).step_by(MAX_POINTS) {
            let points = points[first..points.len().min(first + MAX_POINTS + 1)].to_vec();
            self.shapes.push(Shape::Line { points, width, stroke });
        }
    }

    pub(super) fn polygon(&mut self, points: &[Point], edge: f32, fill: Color) {
        self.shapes.push(Shape::Polygon { points: points.to_vec(), edge, fill });
    }

    /// A disc with a white edge.
    pub(super) fn disc(&mut self, centre: Point, radius: f32, fill: Color) {
        self.shapes.push(Shape::Disc { centre, radius, edge: Some(radius / 8.0), fill });
    }

    /// A disc without one.
    pub(super) fn dot(&mut self, centre: Point, radius: f32, fill: Color) {
        self.shapes.push(Shape::Disc { centre, radius, edge: None, fill });
    }

    /// One line of visible characters, centred on `y`.
    pub(super) fn text(
        &mut self,
        (x, y): Point,
        size: f32,
        fill: Color,
        anchor: Anchor,
        text: &str,
    ) {
        let at = (x, y + 0.35 * size);
        self.shapes.push(Shape::Text { at, size, fill, anchor, text: text.into() });
    }
}
