//! The properties of characters, as of Unicode 16.0. Rust's own follow a newer version, so they are not used.

pub mod generated;
pub mod surrogates;

use generated::cases::{FOLD, LOWER, TITLE, UPPER};
use generated::properties;

/// A record for every code point, in three levels whose equal blocks are shared.
pub struct Trie<T: 'static> {
    pub top: &'static [u8],
    pub middle: &'static [u16],
    pub leaves: &'static [u8],
    pub records: &'static [T],
}

impl<T> Trie<T> {
    #[inline]
    pub fn get(&self, character: char) -> &T {
        let code = character as usize;
        let leaf = self.middle[usize::from(self.top[code >> 9]) << 5 | code >> 4 & 31];
        &self.records[usize::from(self.leaves[usize::from(leaf) << 4 | code & 15])]
    }
}

mod flag {
    pub const ALPHA: u16 = 1;
    pub const DECIMAL: u16 = 1 << 1;
    pub const DIGIT: u16 = 1 << 2;
    pub const NUMERIC: u16 = 1 << 3;
    pub const SPACE: u16 = 1 << 4;
    pub const PRINTABLE: u16 = 1 << 5;
    pub const LOWER: u16 = 1 << 6;
    pub const UPPER: u16 = 1 << 7;
    pub const TITLE: u16 = 1 << 8;
    pub const CASE_IGNORABLE: u16 = 1 << 9;
    pub const IDENTIFIER_START: u16 = 1 << 10;
    pub const IDENTIFIER_PART: u16 = 1 << 11;
    pub const HAS_LOWER: u16 = 1 << 12;
    pub const HAS_UPPER: u16 = 1 << 13;
    pub const HAS_TITLE: u16 = 1 << 14;
    pub const HAS_FOLD: u16 = 1 << 15;
}

#[inline]
fn has(character: char, flags: u16) -> bool {
    properties::FLAGS.get(character) & flags != 0
}

/// Defines each predicate by its flags, with a shortcut for ASCII.
macro_rules! predicates {
    ($($name:ident: $flags:expr => $ascii:pat,)*) => {$(
        #[inline]
        pub fn $name(character: char) -> bool {
            if character.is_ascii() { matches!(character, $ascii) } else { has(character, $flags) }
        }
    )*};
}

predicates! {
    is_alpha: flag::ALPHA => 'a'..='z' | 'A'..='Z',
    is_alnum: flag::ALPHA | flag::NUMERIC => 'a'..='z' | 'A'..='Z' | '0'..='9',
    is_decimal: flag::DECIMAL => '0'..='9',
    is_digit: flag::DIGIT => '0'..='9',
    is_numeric: flag::NUMERIC => '0'..='9',
    is_space: flag::SPACE => '\t'..='\r' | '\x1c'..=' ',
    is_printable: flag::PRINTABLE => ' '..='~',
    is_lower: flag::LOWER => 'a'..='z',
    is_upper: flag::UPPER => 'A'..='Z',
    is_capital: flag::UPPER | flag::TITLE => 'A'..='Z',
    is_cased: flag::LOWER | flag::UPPER | flag::TITLE => 'a'..='z' | 'A'..='Z',
    is_case_ignorable: flag::CASE_IGNORABLE => '\'' | '.' | ':' | '^' | '`',
    is_identifier_start: flag::IDENTIFIER_START => 'a'..='z' | 'A'..='Z' | '_',
    is_identifier_part: flag::IDENTIFIER_PART => 'a'..='z' | 'A'..='Z' | '0'..='9' | '_',
}

pub fn is_identifier(text: &str) -> bool {
    let mut characters = text.chars();
    characters.next().is_some_and(is_identifier_start) && characters.all(is_identifier_part)
}

/// The value of a decimal digit of any script.
pub fn decimal_value(character: char) -> Option<u8> {
    let (code, zeros) = (u32::from(character), properties::DECIMAL_ZEROS);
    is_decimal(character).then(|| (code - zeros[zeros.partition_point(|&zero| zero <= code) - 1]) as u8)
}

/// The character that has this name or alias, in either case.
pub fn lookup(name: &str) -> Option<char> {
    unicode_names2::character(name)
}

/// A case mapping, for the characters that it changes.
pub struct Mapping {
    /// A code, and the distance by which characters move from there on.
    shifts: &'static [(u32, i32)],
    expansions: &'static [(u32, &'static str)],
}

impl Mapping {
    fn push(&self, out: &mut String, character: char) {
        let code = u32::from(character);
        match self.expansions.binary_search_by_key(&code, |&(code, _)| code) {
            Ok(at) => out.push_str(self.expansions[at].1),
            Err(_) => {
                let (_, distance) = self.shifts[self.shifts.partition_point(|&(first, _)| first <= code) - 1];
                out.extend(char::from_u32(code.wrapping_add_signed(distance)));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Case {
    Lower,
    Upper,
    Title,
    Fold,
}

impl Case {
    /// The most that one character turns into.
    pub const MAX_BYTES: usize = 12;

    /// Appends the character in this case, whatever its context.
    #[inline]
    pub fn push(self, out: &mut String, character: char) {
        let (flag, mapping, ascii) = match self {
            Self::Lower => (flag::HAS_LOWER, &LOWER, character.to_ascii_lowercase()),
            Self::Upper => (flag::HAS_UPPER, &UPPER, character.to_ascii_uppercase()),
            Self::Title => (flag::HAS_TITLE, &TITLE, character.to_ascii_uppercase()),
            Self::Fold => (flag::HAS_FOLD, &FOLD, character.to_ascii_lowercase()),
        };
        if character.is_ascii() || !has(character, flag) { out.push(ascii) } else { mapping.push(out, character) }
    }
}
