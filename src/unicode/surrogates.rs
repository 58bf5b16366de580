//! Characters that stand in for lone surrogates, which Rust's strings cannot hold.
//!
//! U+DD800 to U+DDFFF have no meaning in Unicode, and the same properties as surrogates but for their category. An
//! interpreter takes them for surrogates only once it has met one.

use std::ops::RangeInclusive;

pub const SURROGATES: RangeInclusive<u32> = 0xD800..=0xDFFF;
pub const STAND_INS: RangeInclusive<u32> = 0xD_D800..=0xD_DFFF;
pub const DISTANCE: u32 = 0xD_0000;

pub fn stand_in(surrogate: u32) -> char {
    char::from_u32(surrogate + DISTANCE).unwrap_or(char::REPLACEMENT_CHARACTER)
}

#[inline]
pub fn surrogate_of(character: char) -> Option<u32> {
    STAND_INS.contains(&u32::from(character)).then(|| u32::from(character) - DISTANCE)
}

pub fn has_stand_in(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr_iter(0xF3, bytes).any(|at| matches!(bytes[at + 1..], [0x9D, 0xA0..=0xBF, ..]))
}

/// Whether source text has a `\u` or `\U` before one of these codes, in a string or not.
pub fn has_escape_of(source: &str, codes: RangeInclusive<u32>) -> bool {
    memchr::memchr_iter(b'\\', source.as_bytes()).any(|at| {
        let digits = match source.as_bytes().get(at + 1) {
            Some(b'u') => source.get(at + 2..at + 6),
            Some(b'U') => source.get(at + 2..at + 10),
            _ => None,
        };
        digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).is_some_and(|code| codes.contains(&code))
    })
}

/// With `\u....` for each stand-in.
pub fn escaped(text: &str) -> String {
    text.chars().map(|it| surrogate_of(it).map_or_else(|| it.into(), |code| format!("\\u{code:04x}"))).collect()
}

/// UTF-8 in which each stand-in is the three bytes of its surrogate.
pub fn to_passed_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for character in text.chars() {
        match surrogate_of(character) {
            Some(code) => bytes.extend([0xED, 0x80 | (code >> 6 & 0x3F) as u8, 0x80 | (code & 0x3F) as u8]),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}
