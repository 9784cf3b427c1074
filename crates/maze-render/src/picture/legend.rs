//! The key below the maze. It lists only what the picture shows.

use maze_model::Wall;

use super::{
    Picture,
    canvas::{Anchor, Canvas, Inset, Point},
    palette::{INK, ROUTE, Scale, UNREACHED},
    route::{arrowhead, badge, burst, ring},
};
use crate::{scene::Landmark, subject::Subject};

const TEXT_SIZE: f32 = 13.0;
const LINE_HEIGHT: f32 = 28.0;
const MIN_WIDTH: f32 = 384.0;

impl Picture<'_> {
    /// The legend, and the size of the whole picture, which ends with it.
    pub(super) fn legend(&self) -> (Inset, Point) {
        let margin = self.frame.margin;
        let (width, height) = self.frame.size;
        let zoom = (width.max(height) / 1000.0).max(1.0);
        let top = margin + height + 26.0 * zoom;
        let mut legend = Legend {
            canvas: Canvas::default(),
            next: (0.0, 0.0),
            width: (width / zoom).max(MIN_WIDTH),
        };
        self.fill_legend(&mut legend);
        let right = 2.0 * margin + zoom * legend.width;
        let bottom = top + zoom * (legend.next.1 + LINE_HEIGHT);
        (
            Inset { canvas: legend.canvas, origin: (margin, top), zoom },
            (right.ceil(), bottom.ceil()),
        )
    }

    fn fill_legend(&self, legend: &mut Legend) {
        let landmarks = self.scene.landmarks();
        for (landmark, name) in
            [(Landmark::Start, "start"), (Landmark::Goal, "goal"), (Landmark::Light, "light")]
        {
            if landmarks.values().any(|here| here.contains(&landmark)) {
                legend.item(name, |canvas, at| badge(canvas, at, &[landmark], 0.9));
            }
        }
        match (self.scene.route, self.scene.query) {
            (Some(route), query) => {
                let rule = query.map_or(String::new(), |query| format!(" by {}", query.rule()));
                legend.item(
                    &format!("route, fear {}{rule}", self.scene.unit().display(route.fear())),
                    |canvas, (x, y)| {
                        canvas.line(&[(x - 10.0, y), (x + 10.0, y)], 3.5, ROUTE);
                        arrowhead(canvas, (x, y), (1.0, 0.0), 1.0);
                    },
                );
            }
            (None, Some(query)) if !query.goals().is_empty() => {
                let why = if self.scene.is_over_limit { "over the limit" } else { "no route" };
                legend.item(why, |canvas, at| canvas.text(at, 16.0, ROUTE, Anchor::Middle, "×"))
            }
            (None, _) => {}
        }
        if self.powers().next().is_some() {
            legend.item("power", |canvas, at| burst(canvas, at, 0.9));
        }
        if !self.scene.links().is_empty() {
            legend.item("link", |canvas, at| ring(canvas, at, 0.9));
        }
        let square = |colour| {
            move |canvas: &mut Canvas, (x, y): Point| {
                canvas.rect((x - 8.0, y - 8.0), (16.0, 16.0), colour)
            }
        };
        let (tiles, cost) = match self.scene.subject {
            Subject::Maze(_) => (None, "scariness"),
            Subject::Tiles(tiles) => (Some(tiles), "cost"),
        };
        let is_solid = |room| tiles.is_some_and(|tiles| tiles.tile(room) == Some(Wall::Solid));
        match tiles {
            None => legend.item("solid wall", |canvas, (x, y)| {
                canvas.line(&[(x - 8.0, y), (x + 8.0, y)], 5.0, INK)
            }),
            Some(tiles) if tiles.rooms().any(is_solid) => legend.item("solid", square(INK)),
            Some(_) => {}
        }
        let mut rooms = self.scene.map().rooms().filter(|&room| !is_solid(room));
        if self.scene.field.is_some_and(|field| rooms.any(|room| field(room).is_none())) {
            legend.item("not reached", square(UNREACHED));
        }
        if let Some(scale) = &self.palette.scariness {
            legend.scale(cost, scale, |scariness| self.scene.cost_label(scariness));
        }
        if let Some(scale) = &self.palette.fear {
            legend.scale("fear", scale, |fear| self.scene.label(fear));
        }
    }
}

/// Sets items side by side, and wraps them like words.
struct Legend {
    canvas: Canvas,
    next: Point,
    width: f32,
}

impl Legend {
    fn item(&mut self, label: &str, icon: impl FnOnce(&mut Canvas, Point)) {
        let (x, y) = self.place(27.0 + text_width(label));
        icon(&mut self.canvas, (x + 10.0, y));
        self.canvas.text((x + 27.0, y), TEXT_SIZE, INK, Anchor::Start, label);
    }

    fn scale(&mut self, name: &str, scale: &Scale, label: impl Fn(i64) -> String) {
        const STRIPES: u8 = 24;
        let [below, above] = scale.is_clipped;
        let left = format!("{name} {}{}", if below { "≤" } else { "" }, label(scale.least));
        let right = format!("{}{}", if above { "≥" } else { "" }, label(scale.most));
        let bar = 4.0 * f32::from(STRIPES);
        let (x, y) = self.place(text_width(&left) + bar + 12.0 + text_width(&right));
        let x = x + text_width(&left) + 6.0;
        self.canvas.text((x - 6.0, y), TEXT_SIZE, INK, Anchor::End, &left);
        for stripe in 0..STRIPES {
            let colour = scale.at(f64::from(stripe) / f64::from(STRIPES - 1));
            self.canvas.rect((x + 4.0 * f32::from(stripe), y - 6.0), (4.5, 12.0), colour);
        }
        self.canvas.text((x + bar + 6.0, y), TEXT_SIZE, INK, Anchor::Start, &right);
    }

    fn place(&mut self, width: f32) -> Point {
        if self.next.0 > 0.0 && self.next.0 + width > self.width {
            self.next = (0.0, self.next.1 + LINE_HEIGHT);
        }
        let place = self.next;
        self.next.0 += width + 16.0;
        place
    }
}

/// An estimate, since the viewer of an SVG picks the font.
fn text_width(text: &str) -> f32 {
    text.chars().map(|c| TEXT_SIZE * if c.is_ascii_digit() { 0.64 } else { 0.5 }).sum()
}
