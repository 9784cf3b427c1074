//! Paints a drawing, and writes that as PNG.

use colorous::Color;
use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke,
    Transform,
};

use super::{
    DrawError,
    bitmap::Bitmap,
    canvas::{Anchor, Canvas, Drawing, Point, Shape},
    encode_error, font,
    palette::WHITE,
};

/// `density` is the pixels for each of the drawing's. It must be 1 if there is a bitmap.
pub(super) fn encode(
    drawing: &Drawing,
    bitmap: Option<Bitmap>,
    density: f32,
) -> Result<Vec<u8>, DrawError> {
    let (width, height) = drawing.size;
    let mut pixmap = Pixmap::new((density * width) as u32, (density * height) as u32)
        .ok_or_else(|| encode_error("no pixels"))?;
    pixmap.fill(tiny_skia::Color::WHITE);
    if let Some(Bitmap { pixels, margin }) = bitmap {
        let margin = margin as i32;
        let paint = PixmapPaint::default();
        pixmap.draw_pixmap(margin, margin, pixels.as_ref(), &paint, Transform::identity(), None);
    }
    let mut painter = Painter { pixmap, view: Transform::from_scale(density, density) };
    painter.canvas(&drawing.map);
    let legend = &drawing.legend;
    let (x, y) = legend.origin;
    painter.view = painter.view.pre_translate(x, y).pre_scale(legend.zoom, legend.zoom);
    painter.canvas(&legend.canvas);
    painter.pixmap.encode_png().map_err(encode_error)
}

struct Painter {
    pixmap: Pixmap,
    /// From a canvas to the pixels.
    view: Transform,
}

impl Painter {
    fn canvas(&mut self, canvas: &Canvas) {
        for shape in &canvas.shapes {
            self.shape(shape);
        }
    }

    /// Gives `None` for a shape without extent, which leaves no mark.
    fn shape(&mut self, shape: &Shape) -> Option<()> {
        match *shape {
            Shape::Rect { corner: (x, y), size: (width, height), fill } => {
                let path = PathBuilder::from_rect(Rect::from_xywh(x, y, width, height)?);
                self.fill(&path, &Paint { anti_alias: false, ..paint(fill) });
            }
            Shape::Line { ref points, width, stroke } => {
                self.stroke(&path_through(points)?.finish()?, width, stroke);
            }
            Shape::Polygon { ref points, edge, fill } => {
                let mut path = path_through(points)?;
                path.close();
                let path = path.finish()?;
                self.fill(&path, &paint(fill));
                self.stroke(&path, edge, WHITE);
            }
            Shape::Disc { centre: (x, y), radius, edge, fill } => {
                let path = PathBuilder::from_circle(x, y, radius)?;
                self.fill(&path, &paint(fill));
                if let Some(edge) = edge {
                    self.stroke(&path, edge, WHITE);
                }
            }
            Shape::Text { at: (x, y), size, fill, anchor, ref text } => {
                let (outline, width) = font::outline(text, size)?;
                let left = match anchor {
                    Anchor::Start => x,
                    Anchor::Middle => x - width / 2.0,
                    Anchor::End => x - width,
                };
                self.fill(&outline.transform(Transform::from_translate(left, y))?, &paint(fill));
            }
        }
        Some(())
    }

    fn fill(&mut self, path: &Path, paint: &Paint<'_>) {
        self.pixmap.fill_path(path, paint, FillRule::Winding, self.view, None);
    }

    fn stroke(&mut self, path: &Path, width: f32, colour: Color) {
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.pixmap.stroke_path(path, &paint(colour), &stroke, self.view, None);
    }
}

fn path_through(points: &[Point]) -> Option<PathBuilder> {
    let (&(x, y), rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(x, y);
    rest.iter().for_each(|&(x, y)| path.line_to(x, y));
    Some(path)
}

fn paint(Color { r, g, b }: Color) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(r, g, b, u8::MAX);
    paint
}
