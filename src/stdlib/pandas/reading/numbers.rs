//! Reads numbers as pandas does: with spaces around them, and perhaps another decimal mark and a thousands mark.

use smallvec::SmallVec;

use super::{Marks, NO_MARK};
use crate::prelude::*;
use crate::stdlib::pandas::lists::Counted;
use crate::stdlib::pandas::texts::Table;

/// No number with other marks than the usual is longer.
const MAX_RESPELLED: usize = 1024;

#[derive(Clone, Copy)]
pub enum Number {
    Int(i64),
    /// `-0`, which keeps its sign only among floats.
    NegativeZero,
    Float(f64),
    /// A whole number that does not fit in 64 bits.
    Huge(f64),
}

#[inline]
pub fn parse(field: &[u8], marks: &Marks) -> Option<Number> {
    let trimmed = field.trim_ascii();
    let is_plain = marks.decimal == b'.' && marks.thousands == NO_MARK;
    let number = if is_plain { parse_plain(trimmed) } else { parse_marked(trimmed, marks) };
    // A word for infinity may have no spaces around it.
    number.filter(|_| trimmed.len() == field.len() || !trimmed.last().is_some_and(u8::is_ascii_alphabetic))
}

fn parse_marked(field: &[u8], marks: &Marks) -> Option<Number> {
    if field.len() > MAX_RESPELLED {
        return None;
    }
    let mut plain = SmallVec::<[u8; 32]>::new();
    let mut is_whole_part = true;
    for &byte in field {
        if byte == marks.thousands && is_whole_part && plain.last().is_some_and(u8::is_ascii_digit) {
            continue;
        }
        if byte == b'.' && marks.decimal != b'.' {
            return None;
        }
        is_whole_part &= matches!(byte, b'0'..=b'9' | b'+' | b'-');
        plain.push(if byte == marks.decimal { b'.' } else { byte });
    }
    parse_plain(&plain)
}

#[inline]
fn parse_plain(field: &[u8]) -> Option<Number> {
    let (is_negative, digits) = match field {
        [b'-', rest @ ..] => (true, rest),
        [b'+', rest @ ..] => (false, rest),
        _ => (false, field),
    };
    let is_whole = !digits.is_empty() && digits.iter().all(u8::is_ascii_digit);
    if is_whole && digits.len() <= 18 {
        let size = digits.iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0'));
        return Some(match (is_negative, size) {
            (true, 0) => Number::NegativeZero,
            (true, _) => Number::Int(-size),
            (false, _) => Number::Int(size),
        });
    }
    let text = std::str::from_utf8(field).ok()?;
    if is_whole && let Ok(number) = text.parse() {
        return Some(Number::Int(number));
    }
    let number = text.parse().ok().filter(|number: &f64| !number.is_nan())?;
    Some(if is_whole { Number::Huge(number) } else { Number::Float(number) })
}

/// For each text: a byte that says what it is (0 no number, 1 int, 2 float, 3 huge), an int64, and a float64.
pub fn read_numbers(vm: &mut Vm, texts: Table, marks: Marks) -> Res {
    let count = texts.len(&vm.heap);
    let (mut kinds, mut ints, mut floats) = (Counted::default(), Counted::default(), Counted::default());
    kinds.make_room(vm, count)?;
    ints.make_room(vm, count * 8)?;
    floats.make_room(vm, count * 8)?;
    for position in 0..count {
        vm.charge(1 + texts.get(&vm.heap, position)?.len() / 16)?;
        let (kind, int, float) = match parse(texts.get(&vm.heap, position)?.as_bytes(), &marks) {
            None => (0, 0, f64::NAN),
            Some(Number::Int(number)) => (1, number, number as f64),
            Some(Number::NegativeZero) => (1, 0, -0.0),
            Some(Number::Float(number)) => (2, 0, number),
            Some(Number::Huge(number)) => (3, 0, number),
        };
        kinds.extend(vm, &[kind])?;
        ints.extend(vm, &int.to_le_bytes())?;
        floats.extend(vm, &float.to_le_bytes())?;
    }
    let parts = [kinds.into_bytes(vm)?, ints.into_bytes(vm)?, floats.into_bytes(vm)?];
    vm.new_tuple(&parts)
}
