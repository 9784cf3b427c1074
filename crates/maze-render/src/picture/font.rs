use resvg::usvg::{Font, FontData, FontKey, FontResolver};
use skrifa::{FontRef, MetadataProvider};

/// The licence of DejaVu Sans, the font that this crate embeds. A program that ships the crate must
/// ship this notice with it.
pub const FONT_LICENCE: &str = include_str!("../../FONT-LICENSE");

/// Whether `c` can be drawn by itself.
pub(super) fn can_draw(c: char) -> bool {
    let font = FontRef::new(dejavu::sans::regular());
    crate::escape::is_visible(c) && font.is_ok_and(|font| font.charmap().map(c).is_some())
}

/// DejaVu Sans for all text, so that a PNG is the same on every machine.
pub(super) struct BuiltInFont;

impl FontResolver for BuiltInFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(dejavu::sans::regular(), 0))
    }
}
