//! Which characters count as the same when case is ignored.

use crate::unicode::is_printable;

/// No later character has a case.
pub const LAST_CASED: u32 = 0x1E943;

/// Rust may know a later Unicode than Python does, in which there are more pairs.
fn mapped(character: char, other: Option<char>) -> char {
    other.filter(|&other| other != character && is_printable(character) && is_printable(other)).unwrap_or(character)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Case {
    Exact,
    Ascii,
    Unicode,
}

impl Case {
    /// What a backreference compares.
    #[inline]
    pub fn lower(self, character: char) -> char {
        match self {
            Self::Exact => character,
            Self::Unicode if !character.is_ascii() => mapped(character, character.to_lowercase().next()),
            _ => character.to_ascii_lowercase(),
        }
    }

    /// The same character for all that literals and sets treat alike. Beyond [`lower`](Self::lower), it joins the
    /// small letters that share a capital, such as `σ` and `ς`.
    #[inline]
    pub fn fold(self, character: char) -> char {
        let lower = self.lower(character);
        if self != Self::Unicode || lower.is_ascii() {
            return lower;
        }
        let mut upper = lower.to_uppercase();
        match (lower, upper.next(), upper.next()) {
            (_, capital, None) => self.lower(mapped(lower, capital)),
            // These share a capital of several characters.
            ('\u{1FD3}', ..) => '\u{390}',
            ('\u{1FE3}', ..) => '\u{3B0}',
            ('\u{FB06}', ..) => '\u{FB05}',
            _ => lower,
        }
    }

    /// Whether `character` may match another one.
    pub fn affects(self, character: char) -> bool {
        match self {
            Self::Exact => false,
            Self::Unicode if !character.is_ascii() => {
                !character.to_lowercase().eq([character]) || !character.to_uppercase().eq([character])
            }
            _ => character.is_ascii_alphabetic(),
        }
    }
}
