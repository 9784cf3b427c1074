use resvg::usvg::{Font, FontData, FontKey, FontResolver};

/// Up to here (Latin, Greek and Cyrillic) the font has nearly every character.
pub(super) const LAST_IN_FONT: char = '\u{4ff}';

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
