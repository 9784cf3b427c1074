//! Just enough of Java's grammar to tell what a file declares and mentions.

use std::{collections::BTreeSet, ops::Range, path::PathBuf};

#[derive(Clone)]
pub(super) struct Source {
    /// Within the submission. It is only ever shown, and never written to.
    pub(super) path: PathBuf,
    pub(super) text: String,
    /// The name of its package, or nothing.
    pub(super) package: String,
    /// Where the `package` line stands in the text.
    package_line: Range<usize>,
    pub(super) public_type: Option<String>,
    pub(super) top_level_types: Vec<String>,
    /// All the types that it declares, nested ones too.
    pub(super) types: BTreeSet<String>,
    /// The words outside its comments and literals.
    pub(super) words: BTreeSet<String>,
}

impl Source {
    pub(super) fn new(path: PathBuf, text: &str) -> Self {
        let (package, package_line) = package(text).unwrap_or_default();
        let mut source = Self {
            path,
            text: text.into(),
            package,
            package_line,
            public_type: None,
            top_level_types: Vec::new(),
            types: BTreeSet::new(),
            words: BTreeSet::new(),
        };
        let mut depth = 0_usize;
        let mut is_public = false;
        let mut before = ["", ""];
        for (_, token) in tokens(text) {
            let is_word = token.starts_with(is_in_word);
            match token {
                "{" => depth += 1,
                "}" => {
                    depth = depth.saturating_sub(1);
                    is_public = false;
                }
                "public" if depth == 0 => is_public = true,
                _ if is_word
                    && before[0] != "."
                    && ["class", "interface", "enum", "record"].contains(&before[1]) =>
                {
                    source.types.insert(token.into());
                    source.top_level_types.extend((depth == 0).then(|| token.into()));
                    source.public_type =
                        source.public_type.or((depth == 0 && is_public).then(|| token.into()));
                }
                _ => {}
            }
            source.words.extend(is_word.then(|| token.into()));
            before = [before[1], token];
        }
        source
    }

    pub(super) fn declares(&self, name: &str) -> bool {
        self.top_level_types.iter().any(|declared| declared == name)
    }

    /// The same source in the package of `other`, with its lines where they were.
    pub(super) fn beside(&self, other: &Self) -> Self {
        let line = match other.package.as_str() {
            "" => String::new(),
            name => format!("package {name};"),
        };
        let mut text = self.text.clone();
        text.replace_range(self.package_line.clone(), &line);
        Self::new(self.path.clone(), &text)
    }

    /// If `class` implements interfaces, the text without them, and with its lines where they were.
    pub(super) fn without_interfaces(&self, class: &str) -> Option<String> {
        let tokens: Vec<(usize, &str)> = tokens(&self.text).collect();
        let pair = |index: usize| [tokens[index].1, tokens[index + 1].1];
        let pairs = 0..tokens.len().saturating_sub(1);
        let declaration = pairs.clone().find(|&index| pair(index) == ["class", class])?;
        let offset = |wanted: &str| {
            Some(tokens[declaration..].iter().find(|(_, token)| *token == wanted)?.0)
        };
        let end = offset("{")?;
        let start = offset("implements").filter(|&start| start < end)?;
        // Their methods stay, but no longer override anything.
        let overrides = pairs
            .filter(|&index| pair(index) == ["@", "Override"])
            .map(|index| tokens[index].0..tokens[index + 1].0 + "Override".len());

        let mut text = self.text.clone();
        for range in overrides.chain(std::iter::once(start..end)) {
            let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
            text.replace_range(
                range.clone(),
                &String::from_iter(self.text[range].bytes().map(blank)),
            );
        }
        Some(text)
    }
}

/// The name in the `package` line, without spaces or comments, and where that line stands.
fn package(text: &str) -> Option<(String, Range<usize>)> {
    let mut tokens = tokens(text).skip_while(|&(_, token)| token != "package");
    let (start, _) = tokens.next()?;
    let mut name = String::new();
    for (at, token) in tokens {
        if token == ";" {
            return Some((name, start..at + 1));
        }
        name += token;
    }
    None
}

/// Each word and each other character, with its offset, but for comments, literals and spaces.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let at = next;
            let rest = &text[next..];
            let first = rest.chars().next()?;
            let through = |open: usize, close: &str| {
                rest[open..].find(close).map_or(rest.len(), |len| open + len + close.len())
            };
            let (len, is_token) = match first {
                _ if rest.starts_with("//") => {
                    (rest.find(['\n', '\r']).unwrap_or(rest.len()), false)
                }
                _ if rest.starts_with("/*") => (through(2, "*/"), false),
                _ if rest.starts_with("\"\"\"") => (through(3, "\"\"\""), false),
                '"' | '\'' => {
                    let mut is_escaped = false;
                    let is_end = |c: char| {
                        !std::mem::replace(&mut is_escaped, false) && {
                            is_escaped = c == '\\';
                            c == first || c == '\n'
                        }
                    };
                    (rest[1..].find(is_end).map_or(rest.len(), |len| len + 2), false)
                }
                _ if is_in_word(first) => {
                    (rest.find(|c| !is_in_word(c)).unwrap_or(rest.len()), true)
                }
                _ => (first.len_utf8(), !first.is_whitespace()),
            };
            next += len;
            if is_token {
                return Some((at, &rest[..len]));
            }
        }
    })
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}
