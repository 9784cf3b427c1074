use unicode_width::UnicodeWidthChar;

/// `text` as one line that is safe on a terminal: every control or invisible character is spelled
/// out.
///
/// ```
/// assert_eq!(maze_render::escape("ü\t\x1b[2J"), r"ü\t\u{1b}[2J");
/// ```
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        if c == ' ' || is_visible(c) {
            escaped.push(c);
        } else {
            escaped.extend(c.escape_default());
        }
    }
    escaped
}

/// Whether `c` leaves a mark of its own, and does nothing else.
pub(crate) fn is_visible(c: char) -> bool {
    !c.is_control() && !c.is_whitespace() && matches!(c.width(), Some(1 | 2))
}
