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
mod surrogates;
mod text;
mod translate;

pub use items::{contains, get_item, get_slice};
pub use methods::{STR, joined_items};
pub use offsets::advance;
pub use repr::{ascii, write_repr};
pub use storage::{Str, Strings, count_chars};
pub use text::{CHUNK_BYTES, Text, TextBuf, append, chunks};

pub use crate::unicode::is_identifier;

/// The character of a text that has just one.
#[inline]
pub fn single_char(text: &str) -> Option<char> {
    let mut characters = text.chars();
    characters.next().filter(|_| characters.as_str().is_empty())
}
