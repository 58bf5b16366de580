//! What a format string says. The native layout is that of a little-endian machine with 64-bit longs, on every host.

use super::refuse;
use crate::builtins::bytes::{self, BYTES};
use crate::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Padding,
    Character,
    Bytes,
    /// Bytes that start with their length.
    Pascal,
    Bool,
    Signed,
    Unsigned,
    /// Packed from a signed or an unsigned number, and read as unsigned.
    Pointer,
    Float,
    Complex,
}

/// Adjacent values of one kind.
pub struct Run {
    pub code: char,
    pub kind: Kind,
    pub offset: usize,
    /// Of each value, in bytes.
    pub width: usize,
    pub count: usize,
}

pub struct Layout {
    pub format: Text,
    pub runs: Vec<Run>,
    pub is_big_endian: bool,
    /// At most `i64::MAX`.
    pub size: usize,
    pub values: usize,
}

fn describe(code: char, is_native: bool) -> Option<(Kind, usize)> {
    let integer = if code.is_ascii_lowercase() { Kind::Signed } else { Kind::Unsigned };
    Some(match code {
        'x' => (Kind::Padding, 1),
        'c' => (Kind::Character, 1),
        's' => (Kind::Bytes, 1),
        'p' => (Kind::Pascal, 1),
        '?' => (Kind::Bool, 1),
        'b' | 'B' => (integer, 1),
        'h' | 'H' => (integer, 2),
        'l' | 'L' | 'n' | 'N' if is_native => (integer, 8),
        'i' | 'I' | 'l' | 'L' => (integer, 4),
        'q' | 'Q' => (integer, 8),
        'P' if is_native => (Kind::Pointer, 8),
        'e' => (Kind::Float, 2),
        'f' => (Kind::Float, 4),
        'd' => (Kind::Float, 8),
        'F' => (Kind::Complex, 8),
        'D' => (Kind::Complex, 16),
        _ => return None,
    })
}

fn format_text(vm: &mut Vm, format: Value) -> Res<Text> {
    if let Some(text) = vm.as_text(format) {
        if !text.is_ascii() {
            // This raises the UnicodeEncodeError that CPython gives.
            let encoding = vm.new_str("ascii")?;
            vm.call_method(vm.heap.payload(format), "encode", &[encoding])?;
        }
        return Ok(text);
    }
    match bytes::as_slice(&vm.heap, format).filter(|_| vm.is_a(format, &BYTES)) {
        Some(content) => Ok(std::str::from_utf8(content).unwrap_or("\u{fffd}").into()),
        None => fail!(TypeError, "Struct() argument 1 must be a str or bytes object, not {}", vm.type_name(format)),
    }
}

fn bounded(size: Option<usize>) -> Res<usize> {
    match size.filter(|&size| i64::try_from(size).is_ok()) {
        Some(size) => Ok(size),
        None => refuse!("total struct size too long"),
    }
}

impl Layout {
    pub fn parse(vm: &mut Vm, format: Value) -> Res<Self> {
        let format = format_text(vm, format)?;
        vm.charge(1 + format.len() / 4)?;
        vm.reserve(format.len().saturating_mul(2 * size_of::<Run>()))?;
        if format.contains('\0') {
            refuse!("embedded null character");
        }
        let (is_native, is_big_endian) = (!format.starts_with(['=', '<', '>', '!']), format.starts_with(['>', '!']));
        let mut rest = format.strip_prefix(['@', '=', '<', '>', '!']).unwrap_or(&format);
        let (mut runs, mut size, mut values) = (Vec::new(), 0usize, 0usize);
        loop {
            rest = rest.trim_start_matches(|space| matches!(space, ' ' | '\t'..='\r'));
            let (digits, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            let repeats = if digits.is_empty() { 1 } else { bounded(digits.parse().ok())? };
            let code = match after.chars().next() {
                Some(code) => code,
                None if digits.is_empty() => break,
                None => refuse!("repeat count given without format specifier"),
            };
            let Some((kind, width)) = describe(code, is_native) else { refuse!("bad char in struct format") };
            let alignment = if kind == Kind::Complex { width / 2 } else { width };
            let offset = if is_native { size.next_multiple_of(alignment) } else { size };
            size = bounded(repeats.checked_mul(width).and_then(|bytes| bytes.checked_add(offset)))?;
            let (width, count) =
                if matches!(kind, Kind::Bytes | Kind::Pascal) { (repeats, 1) } else { (width, repeats) };
            if kind != Kind::Padding && count > 0 {
                values = bounded(values.checked_add(count))?;
                runs.push(Run { code, kind, offset, width, count });
            }
            rest = &after[1..];
        }
        Ok(Self { format, runs, is_big_endian, size, values })
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.format.len() + self.runs.capacity() * size_of::<Run>()
    }

    /// Each value's run, and its place in the packed bytes.
    pub fn slots(&self) -> impl Iterator<Item = (&Run, std::ops::Range<usize>)> {
        self.runs.iter().flat_map(|run| {
            (0..run.count).map(move |at| (run, run.offset + at * run.width..run.offset + (at + 1) * run.width))
        })
    }
}
