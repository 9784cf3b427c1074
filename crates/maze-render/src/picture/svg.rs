//! Writes a drawing as SVG.

use std::fmt::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use tiny_skia::IntRect;

use super::{
    DrawError,
    bitmap::Bitmap,
    canvas::{Anchor, Drawing, Inset, Point, Shape},
    encode_error,
};

/// An embedded image has at most this many pixels, because libxml2 refuses a long attribute.
const STRIP_PIXELS: u32 = 1 << 18;
/// libxml2 gives up once it holds 10 MB of text. It lets go of what it has read only if its buffer
/// of 4000 bytes runs low between two elements, so this many spaces follow each megabyte.
const GAP: usize = 8192;

pub(super) fn encode(drawing: &Drawing, bitmap: Option<Bitmap>) -> Result<String, DrawError> {
    let mut svg = Svg::default();
    let (width, height) = drawing.size;
    svg.add(format_args!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">"
    ));
    svg.add(format_args!(r#"<rect width="100%" height="100%" fill="white"/>"#));
    if let Some(bitmap) = bitmap {
        svg.embed(&bitmap)?;
    }
    drawing.map.shapes.iter().for_each(|shape| svg.shape(shape));
    let Inset { canvas, origin: (x, y), zoom } = &drawing.legend;
    svg.add(format_args!(r#"<g transform="translate({x} {y}) scale({zoom})">"#));
    canvas.shapes.iter().for_each(|shape| svg.shape(shape));
    svg.add(format_args!("</g>\n</svg>"));
    Ok(svg.0)
}

#[derive(Default)]
struct Svg(String);

impl Svg {
    fn add(&mut self, element: fmt::Arguments<'_>) {
        let megabytes = self.0.len() >> 20;
        // Writing to a string cannot fail.
        let _ = writeln!(self.0, "{element}");
        if self.0.len() >> 20 > megabytes {
            let _ = writeln!(self.0, "{:GAP$}", "");
        }
    }

    fn shape(&mut self, shape: &Shape) {
        match shape {
            Shape::Rect { corner: (x, y), size: (width, height), fill } => self.add(format_args!(
                r##"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="#{fill:x}" shape-rendering="crispEdges"/>"##
            )),
            Shape::Line { points, width, stroke } => self.add(format_args!(
                r##"<polyline points="{}" fill="none" stroke="#{stroke:x}" stroke-width="{width}"/>"##,
                list(points)
            )),
            Shape::Polygon { points, edge, fill } => self.add(format_args!(
                r##"<polygon points="{}" fill="#{fill:x}"{}/>"##,
                list(points),
                outline(*edge)
            )),
            Shape::Disc { centre: (x, y), radius, edge, fill } => self.add(format_args!(
                r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#{fill:x}"{}/>"##,
                edge.map(outline).unwrap_or_default()
            )),
            Shape::Text { at: (x, y), size, fill, anchor, text } => {
                let anchor = match anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                self.add(format_args!(
                    r##"<text x="{x:.1}" y="{y:.1}" font-size="{size:.1}" fill="#{fill:x}" text-anchor="{anchor}">{text}</text>"##
                ));
            }
        }
    }

    /// Adds the bitmap in horizontal strips.
    fn embed(&mut self, Bitmap { pixels, margin }: &Bitmap) -> Result<(), DrawError> {
        let width = pixels.width();
        let rows = STRIP_PIXELS / width;
        for top in (0..pixels.height()).step_by(rows as usize) {
            // Strips overlap, so that no seam shows when a viewer scales them down.
            let height = (rows + 8).min(pixels.height() - top);
            let strip = IntRect::from_xywh(0, top as i32, width, height)
                .and_then(|rect| pixels.clone_rect(rect))
                .ok_or_else(|| encode_error("no pixels"))?;
            let data = BASE64_STANDARD.encode(strip.encode_png().map_err(encode_error)?);
            let y = margin + top;
            // Inkscape 1.2 does not know the plain `href` of SVG 2.
            self.add(format_args!(
                r#"<image xmlns:xlink="http://www.w3.org/1999/xlink" x="{margin}" y="{y}" width="{width}" height="{height}" xlink:href="data:image/png;base64,{data}"/>"#
            ));
        }
        Ok(())
    }
}

fn outline(width: f32) -> String {
    format!(r#" stroke="white" stroke-width="{width}""#)
}

fn list(points: &[Point]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}
