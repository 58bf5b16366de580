//! Shows text that a script chose, so that it hides nothing from a reviewer.

use std::borrow::Cow;
use std::fmt::Write;
use std::ops::RangeInclusive;

/// The characters that could move a terminal's cursor, reorder text or not show. The Python package escapes the same.
pub const DECEPTIVE: [RangeInclusive<char>; 9] = [
    '\0'..='\u{1f}',
    '\u{7f}'..='\u{9f}',
    '\u{61c}'..='\u{61c}',
    '\u{200b}'..='\u{200b}',
    '\u{200e}'..='\u{200f}',
    '\u{2028}'..='\u{202e}',
    '\u{2060}'..='\u{206f}',
    '\u{feff}'..='\u{feff}',
    '\u{e0000}'..='\u{e007f}',
];

pub fn is_deceptive(letter: char) -> bool {
    !matches!(letter, ' '..='~') && DECEPTIVE.iter().any(|range| range.contains(&letter))
}

/// Adds the character, or its escape if it is deceptive.
pub fn push_shown(out: &mut String, letter: char) {
    let _ = match u32::from(letter) {
        _ if !is_deceptive(letter) => out.write_char(letter),
        code @ ..0x80 => write!(out, "\\x{code:02x}"),
        code @ 0x80..0x1_0000 => write!(out, "\\u{code:04x}"),
        code => write!(out, "\\U{code:08x}"),
    };
}

/// Text that is safe to print on one line.
pub fn shown(text: &str) -> Cow<'_, str> {
    if !text.contains(is_deceptive) {
        return text.into();
    }
    let mut out = String::new();
    text.chars().for_each(|letter| push_shown(&mut out, letter));
    out.into()
}
