//! The symbols of a grid, each with a code of one byte.

use std::{collections::BTreeMap, fmt};

use crate::options::{OTHER, Options};

/// The code of an empty cell. Any other code below [`NAN`] is that ASCII character.
pub(crate) const BLANK: u8 = 0;
const NAN: u8 = 128;
/// The code of the negative and infinite numbers that have none of their own.
const NO_COST: u8 = 129;
/// The code of the pixels around a picture's outer wall.
pub(crate) const MARGIN: u8 = 130;
/// The code of the characters and words that have none of their own.
const MORE_TEXT: u8 = 254;
/// The code of the costs that have none of their own. They are in the grid's list.
pub(crate) const LISTED: u8 = 255;
pub(crate) const MAX_COST: f64 = u32::MAX as f64;
/// So many numbers get a code as they occur. A grid with more kinds of number has costs.
const NUMBERS_WITH_CODES: usize = 6;
const HASH_BITS: u32 = 9;

/// A character, a cell's value or a picture's tone.
#[derive(Clone, Debug)]
pub(crate) enum Symbol {
    Number(f64),
    Text(String),
}

/// How exact the numbers were when they were stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    Single,
    Double,
}

/// The symbol for each code.
pub(crate) struct Alphabet {
    /// Those of the codes from [`NAN`] on.
    symbols: Vec<Symbol>,
    numbers: Vec<(f64, u8)>,
    /// For each hash, one of the `numbers` that have it. This spares most cells a search.
    slots: Box<[(f64, u8); 1 << HASH_BITS]>,
    texts: BTreeMap<String, u8>,
    /// How many more numbers get a code as they occur.
    spare_numbers: usize,
    /// A huge value for no data, and its code. A file may write it with more or fewer digits.
    huge: Option<(f64, u8)>,
    pub(crate) precision: Precision,
}

impl Symbol {
    /// Equal numbers are one symbol, however they are written.
    pub(crate) fn of(text: &str) -> Self {
        number(text).map_or_else(|| Self::Text(text.into()), Self::Number)
    }

    pub(crate) fn as_char(&self) -> Option<char> {
        self.to_string().parse().ok()
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Alphabet {
    /// The symbols that the user names get their codes first, so that each has one of its own.
    pub(crate) fn new(options: &Options, precision: Precision) -> Self {
        let mut alphabet = Self {
            symbols: vec![Symbol::Number(f64::NAN), Symbol::of("-inf"), Symbol::of("margin")],
            numbers: Vec::new(),
            slots: Box::new([(f64::NAN, BLANK); _]),
            texts: BTreeMap::new(),
            spare_numbers: NUMBERS_WITH_CODES,
            huge: None,
            precision,
        };
        (b'0'..=b'9').for_each(|digit| alphabet.spell((digit - b'0').into(), digit));
        alphabet.spell(-0.0, b'0');
        options.symbols().for_each(|symbol| _ = alphabet.insert(&symbol));
        alphabet
    }

    /// Gives a symbol a code of its own, as long as there are codes.
    pub(crate) fn insert(&mut self, symbol: &Symbol) -> u8 {
        self.code(symbol).unwrap_or_else(|| {
            let code = (usize::from(NAN) + self.symbols.len()) as u8;
            if code < MORE_TEXT {
                match symbol {
                    Symbol::Number(number) => self.spell(self.stored(*number), code),
                    Symbol::Text(text) => _ = self.texts.insert(text.clone(), code),
                }
                self.symbols.push(symbol.clone());
            }
            code
        })
    }

    /// Inserts the value for no data. A program may have stored it with single precision.
    pub(crate) fn insert_no_data(&mut self, symbol: &Symbol) {
        let code = self.insert(symbol);
        match *symbol {
            Symbol::Number(number) if number > MAX_COST => self.huge = Some((number, code)),
            Symbol::Number(number) if number > 0.0 => self.spell((number as f32).into(), code),
            _ => {}
        }
    }

    /// [`Self::insert`] for text that is no number, or just a digit.
    pub(crate) fn insert_text(&mut self, text: &str) -> u8 {
        self.code_of_text(text).unwrap_or_else(|| self.insert(&Symbol::Text(text.into())))
    }

    /// The code for a number in a file, which may be [`LISTED`].
    #[inline]
    pub(crate) fn insert_number(&mut self, number: f64) -> u8 {
        let is_plain = self.spare_numbers == 0 && (0.0..=MAX_COST).contains(&number);
        match self.slots[hash(number)] {
            (known, code) if known == number => code,
            (_, BLANK) if is_plain => LISTED,
            _ => self.insert_rare_number(number),
        }
    }

    #[cold]
    fn insert_rare_number(&mut self, number: f64) -> u8 {
        let huge = self.huge.filter(|(huge, _)| (number / huge - 1.0).abs() < 1e-5);
        match self.code_of_number(number).or(huge.map(|(_, code)| code)) {
            Some(code) => code,
            None if self.spare_numbers > 0 => {
                self.spare_numbers -= 1;
                self.insert(&Symbol::Number(number))
            }
            None if is_cost(number) => LISTED,
            None => NO_COST,
        }
    }

    pub(crate) fn code(&self, symbol: &Symbol) -> Option<u8> {
        match symbol {
            Symbol::Number(number) => self.code_of_number(self.stored(*number)),
            Symbol::Text(text) => self.code_of_text(text),
        }
    }

    pub(crate) fn symbol(&self, code: u8) -> Symbol {
        match code {
            BLANK => Symbol::Text(String::new()),
            b'0'..=b'9' => Symbol::Number((code - b'0').into()),
            _ if code.is_ascii() => Symbol::Text(char::from(code).into()),
            MORE_TEXT | LISTED => Symbol::of(OTHER),
            _ => self.symbols[usize::from(code - NAN)].clone(),
        }
    }

    /// The number that a code stands for, as it was stored.
    pub(crate) fn number(&self, code: u8) -> Option<f64> {
        let Symbol::Number(number) = self.symbol(code) else { return None };
        Some(self.stored(number))
    }

    fn spell(&mut self, number: f64, code: u8) {
        self.numbers.push((number, code));
        self.slots[hash(number)] = (number, code);
    }

    fn code_of_number(&self, number: f64) -> Option<u8> {
        let known = self.numbers.iter().find(|&&(known, _)| known == number);
        known.map(|&(_, code)| code).or(number.is_nan().then_some(NAN))
    }

    fn code_of_text(&self, text: &str) -> Option<u8> {
        match *text.as_bytes() {
            [] => Some(BLANK),
            [ascii] => Some(ascii),
            _ => self.texts.get(text).copied(),
        }
    }

    fn stored(&self, number: f64) -> f64 {
        if self.precision == Precision::Single { (number as f32).into() } else { number }
    }
}

/// The number that a value is, with a decimal point or a decimal comma. `NA` is NaN.
pub(crate) fn number(text: &str) -> Option<f64> {
    if let Ok(number) = text.parse() {
        Some(number)
    } else if text.trim_matches(',') == text && text.contains([',', '−']) {
        text.replacen(',', ".", 1).replacen('−', "-", 1).parse().ok()
    } else {
        text.eq_ignore_ascii_case("na").then_some(f64::NAN)
    }
}

#[inline]
fn hash(number: f64) -> usize {
    let bits = number.to_bits();
    ((bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - HASH_BITS)) as usize
}

/// Whether a number is a cost, and no solid tile.
#[inline]
pub(crate) fn is_cost(number: f64) -> bool {
    (0.0..f64::INFINITY).contains(&number)
}
