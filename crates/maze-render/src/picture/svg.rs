//! Writes SVG elements. All text goes through [`Svg::text`], which escapes it.

use std::fmt::{self, Write};

use colorous::Color;

/// A longer line is drawn in pieces, because libxml2 refuses a long attribute.
const MAX_POINTS: usize = 10_000;
/// libxml2 gives up once it holds 10 MB of text. It lets go of what it has read only if its buffer
/// of 4000 bytes runs low between two elements, so this many spaces follow each megabyte.
const GAP: usize = 8192;

pub(super) type Point = (f32, f32);

#[derive(Default)]
pub(super) struct Svg(String);

impl Svg {
    pub(super) fn add(&mut self, element: fmt::Arguments<'_>) {
        let megabytes = self.0.len() >> 20;
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
        if self.0.len() >> 20 > megabytes {
            let _ = writeln!(self.0, "{:GAP$}", "");
        }
    }

    pub(super) fn rect(&mut self, (x, y): Point, (width, height): Point, fill: Color) {
        self.add(format_args!(
            r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{fill:x}" shape-rendering="crispEdges"/>"##
        ));
    }

    pub(super) fn line(&mut self, points: &[Point], width: f32, stroke: Color) {
        for first in (0..points.len().saturating_sub(1)).step_by(MAX_POINTS) {
            let points = list(&points[first..points.len().min(first + MAX_POINTS + 1)]);
            self.add(format_args!(
                r##"<polyline points="{points}" fill="none" stroke="#{stroke:x}" stroke-width="{width}"/>"##
            ));
        }
    }

    /// A polygon with a white edge, which sets it off from any floor.
    pub(super) fn polygon(&mut self, points: &[Point], edge: f32, fill: Color) {
        let points = list(points);
        self.add(format_args!(
            r##"<polygon points="{points}" fill="#{fill:x}" stroke="white" stroke-width="{edge}"/>"##
        ));
    }

    /// A disc with a white edge.
    pub(super) fn disc(&mut self, (x, y): Point, radius: f32, fill: Color) {
        let edge = radius / 8.0;
        self.add(format_args!(
            r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#{fill:x}" stroke="white" stroke-width="{edge}"/>"##
        ));
    }

    /// One line of visible characters, centred on `y`; `anchor` is `start`, `middle` or `end`.
    pub(super) fn text(&mut self, (x, y): Point, size: f32, fill: Color, anchor: &str, text: &str) {
        let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let y = y + 0.35 * size;
        self.add(format_args!(
            r##"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="#{fill:x}" text-anchor="{anchor}">{text}</text>"##
        ));
    }

    pub(super) fn finish(self, (width, height): Point) -> String {
        let (width, height) = (width.ceil(), height.ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             stroke-linecap=\"round\" stroke-linejoin=\"round\">\n{}</svg>\n",
            self.0
        )
    }
}

fn list(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}
