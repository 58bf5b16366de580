//! The bits of `re.RegexFlag`.

use crate::prelude::*;

pub const IGNORECASE: u32 = 2;
pub const LOCALE: u32 = 4;
pub const MULTILINE: u32 = 8;
pub const DOTALL: u32 = 16;
pub const UNICODE: u32 = 32;
pub const VERBOSE: u32 = 64;
pub const DEBUG: u32 = 128;
pub const ASCII: u32 = 256;

/// The flags that choose what a letter is. They exclude each other.
pub const ALPHABETS: u32 = ASCII | LOCALE | UNICODE;

/// In the order of a pattern's repr.
pub const NAMES: [(u32, &str); 8] = [
    (IGNORECASE, "IGNORECASE"),
    (LOCALE, "LOCALE"),
    (MULTILINE, "MULTILINE"),
    (DOTALL, "DOTALL"),
    (UNICODE, "UNICODE"),
    (VERBOSE, "VERBOSE"),
    (DEBUG, "DEBUG"),
    (ASCII, "ASCII"),
];

/// The flag that a letter stands for in `(?i)`.
pub fn from_letter(letter: char) -> Option<u32> {
    Some(match letter {
        'a' => ASCII,
        'i' => IGNORECASE,
        'L' => LOCALE,
        'm' => MULTILINE,
        's' => DOTALL,
        'u' => UNICODE,
        'x' => VERBOSE,
        _ => return None,
    })
}

/// Checks the flags of a whole pattern, and adds the one that is implied.
pub fn settle(flags: u32, is_bytes: bool) -> Res<u32> {
    let has = |wanted| flags & wanted == wanted;
    match is_bytes {
        true if has(UNICODE) => fail!(ValueError, "cannot use UNICODE flag with a bytes pattern"),
        true if has(ASCII | LOCALE) => fail!(ValueError, "ASCII and LOCALE flags are incompatible"),
        false if has(LOCALE) => fail!(ValueError, "cannot use LOCALE flag with a str pattern"),
        false if has(ASCII | UNICODE) => fail!(ValueError, "ASCII and UNICODE flags are incompatible"),
        false if !has(ASCII) => Ok(flags | UNICODE),
        _ => Ok(flags),
    }
}
