//! Preparing the text of a number for parsing.

use std::borrow::Cow;

use crate::builtins::bytes;
use crate::prelude::*;
use crate::unicode::{decimal_value, is_space};

/// A shorter numeral is parsed at no charge.
const FREE_BYTES: usize = 32;

/// The text of a number, with Unicode digits made ASCII and the space around it removed.
///
/// Any other character outside ASCII becomes `?`, which no number contains.
pub fn ascii_numeral(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return trim_space(text).into();
    }
    let to_ascii = |character: char| match character {
        '\0'..='\x7f' => character,
        _ if is_space(character) => ' ',
        _ => decimal_value(character).map_or('?', |digit| char::from(b'0' + digit)),
    };
    trim_space(&text.chars().map(to_ascii).collect::<String>()).to_owned().into()
}

pub fn trim_space(text: &str) -> &str {
    text.trim_matches(|character| matches!(character, ' ' | '\t'..='\r'))
}

/// Removes a leading sign, and tells whether it was a minus.
pub fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// The text of a str or a bytes-like value that is to be parsed as a number, with the work of parsing charged.
pub fn numeral_source(vm: &mut Vm, value: Value) -> Res<Option<Text>> {
    let length = match vm.heap.payload(value) {
        Value::Str(string) => vm.str(string).len(),
        _ => match bytes::as_slice(&vm.heap, value) {
            Some(content) => content.len(),
            None => return Ok(None),
        },
    };
    if length > FREE_BYTES {
        vm.charge_items(length)?;
        vm.reserve(length.saturating_mul(2))?;
    }
    Ok(vm.as_text(value).or_else(|| {
        let content = bytes::as_slice(&vm.heap, value)?;
        Some(std::str::from_utf8(content).ok().filter(|text| text.is_ascii()).unwrap_or("?").into())
    }))
}
