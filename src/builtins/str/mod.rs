//! `str`.
//!
//! To add a method, write a function and a line of the table in `methods.rs`. A shortcut in `quick` is optional. The
//! methods that bytes have too are in `common`.

pub mod case;
pub mod common;
mod items;
mod methods;
mod offsets;
pub mod quick;
pub mod repr;
mod storage;
mod subject;
mod text;
mod translate;

pub use items::{contains, get_item, get_slice};
pub use methods::{STR, joined_items};
pub use offsets::advance;
pub use repr::{ascii, write_repr};
pub use storage::{Str, Strings, count_chars};
pub use text::{CHUNK_BYTES, Text, TextBuf, append, chunks};

use crate::prelude::*;
pub use crate::unicode::is_identifier;

/// The character of a code, or `None` for one out of range.
pub fn character(code: i64) -> Res<Option<char>> {
    if (0xd800..0xe000).contains(&code) {
        return Err(lone_surrogate(code as u32));
    }
    Ok(u32::try_from(code).ok().and_then(char::from_u32))
}

pub fn lone_surrogate(code: u32) -> Raise {
    unsupported!("lone-surrogates", "a string cannot hold the lone surrogate U+{code:04X}")
}

/// The character of a text that has just one.
#[inline]
pub fn single_char(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.as_str().is_empty())
}
