//! DejaVu Sans for all text, so that a PNG is the same on every machine.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder};

/// The licence of DejaVu Sans, the font that this crate embeds. A program that ships the crate must
/// ship this notice with it.
pub const FONT_LICENCE: &str = include_str!("../../FONT-LICENSE");

static FONT: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the embedded font is valid"));

/// Whether `c` can be drawn by itself.
pub(super) fn can_draw(c: char) -> bool {
    crate::escape::is_visible(c) && glyph_of(c).is_some()
}

/// The outline of a line of text whose baseline starts at the origin, and its width. `None` if it
/// is blank.
pub(super) fn outline(text: &str, size: f32) -> Option<(Path, f32)> {
    let mut pen = Pen { path: PathBuilder::new(), left: 0.0 };
    let mut previous = None;
    for glyph in text.chars().filter_map(glyph_of) {
        pen.left += f32::from(previous.and_then(|previous| kerning(previous, glyph)).unwrap_or(0));
        FONT.outline_glyph(glyph, &mut pen);
        pen.left += f32::from(FONT.glyph_hor_advance(glyph).unwrap_or(0));
        previous = Some(glyph);
    }
    // A font's y goes up, and a picture's goes down.
    let scale = size / f32::from(FONT.units_per_em());
    Some((pen.path.finish()?.transform(Transform::from_scale(scale, -scale))?, pen.left * scale))
}

/// Glyph 0 is the box that a font shows for a character that it lacks.
fn glyph_of(c: char) -> Option<GlyphId> {
    FONT.glyph_index(c).filter(|&glyph| glyph != GlyphId(0))
}

fn kerning(left: GlyphId, right: GlyphId) -> Option<i16> {
    FONT.tables().kern?.subtables.into_iter().find_map(|table| table.glyphs_kerning(left, right))
}

/// Traces glyphs side by side, in the font's units.
struct Pen {
    path: PathBuilder,
    /// Where the current glyph begins.
    left: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, y1, self.left + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, y1, self.left + x2, y2, self.left + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
