//! `unicode_escape` and `raw_unicode_escape`.

use super::decoder::Decoder;
use super::latin1;
use crate::builtins::str::repr;
use crate::prelude::*;
use crate::unicode;

pub fn encode(vm: &mut Vm, text: &str, is_raw: bool) -> Res<Vec<u8>> {
    let mut out = TextBuf::new();
    let needs_escape = |next: char| if is_raw { next > '\u{ff}' } else { matches!(next, ..' ' | '\\' | '\x7f'..) };
    repr::write_escaped(vm, &mut out, text, needs_escape, repr::push_escape)?;
    latin1::narrow(vm, &out)
}

/// What a backslash and the bytes after it mean.
enum Escape {
    Code(u32),
    /// A line continuation.
    Nothing,
    /// The backslash and the next byte stand for themselves.
    Unknown,
    Invalid(&'static str),
}

/// The number that up to `most` digits spell, and how many there are.
fn digits(data: &[u8], radix: u32, most: usize) -> (u32, usize) {
    let digits = data.iter().take(most).map_while(|&byte| char::from(byte).to_digit(radix));
    digits.fold((0, 0), |(code, count), digit| (code * radix + digit, count + 1))
}

fn hexadecimal(data: &[u8], wanted: usize, truncated: &'static str, is_raw: bool) -> (Escape, usize) {
    let (code, count) = digits(&data[2..], 16, wanted);
    let escape = match code {
        _ if count < wanted => Escape::Invalid(truncated),
        0x110000.. => Escape::Invalid(if is_raw { "\\Uxxxxxxxx out of range" } else { "illegal Unicode character" }),
        _ => Escape::Code(code),
    };
    (escape, 2 + count)
}

fn named(data: &[u8]) -> (Escape, usize) {
    const MALFORMED: Escape = Escape::Invalid("malformed \\N character escape");
    let Some(rest) = data.strip_prefix(b"\\N{") else { return (MALFORMED, 2) };
    match memchr::memchr(b'}', rest) {
        None => (MALFORMED, data.len()),
        Some(0) => (MALFORMED, 3),
        Some(length) => match str::from_utf8(&rest[..length]).ok().and_then(unicode::lookup) {
            Some(character) => (Escape::Code(character.into()), length + 4),
            None => (Escape::Invalid("unknown Unicode character name"), length + 4),
        },
    }
}

/// Reads the escape that `data` starts with, and gives its length.
fn read(data: &[u8], is_raw: bool) -> (Escape, usize) {
    const LETTERS: &[u8] = b"\\'\"abfnrtv";
    const MEANINGS: &[u8] = b"\\'\"\x07\x08\x0c\n\r\t\x0b";
    match data.get(1) {
        Some(b'u') => hexadecimal(data, 4, "truncated \\uXXXX escape", is_raw),
        Some(b'U') => hexadecimal(data, 8, "truncated \\UXXXXXXXX escape", is_raw),
        None if is_raw => (Escape::Code('\\'.into()), 1),
        Some(_) if is_raw => (Escape::Unknown, 2),
        None => (Escape::Invalid("\\ at end of string"), 1),
        Some(b'x') => hexadecimal(data, 2, "truncated \\xXX escape", is_raw),
        Some(b'N') => named(data),
        Some(b'\n') => (Escape::Nothing, 2),
        Some(b'0'..=b'7') => {
            let (code, count) = digits(&data[1..], 8, 3);
            (Escape::Code(code), 1 + count)
        }
        Some(letter) => match LETTERS.iter().position(|known| known == letter) {
            Some(at) => (Escape::Code(MEANINGS[at].into()), 2),
            None => (Escape::Unknown, 2),
        },
    }
}

pub(super) fn decode(vm: &mut Vm, decoder: &mut Decoder<'_>, is_raw: bool) -> Res<()> {
    let (data, name) = (decoder.data, if is_raw { "rawunicodeescape" } else { "unicodeescape" });
    let (mut offset, mut dubious) = (0, None);
    while let Some(&byte) = data.get(offset) {
        let (escape, length) =
            if byte == b'\\' { read(&data[offset..], is_raw) } else { (Escape::Code(byte.into()), 1) };
        vm.charge(length / 2)?;
        let run = &data[offset..offset + length];
        match escape {
            Escape::Unknown if !is_raw => _ = dubious.get_or_insert((run, "escape")),
            Escape::Code(0o400..) if run[1].is_ascii_digit() => _ = dubious.get_or_insert((run, "octal escape")),
            _ => {}
        }
        match escape {
            Escape::Code(code) => decoder.push_code(vm, code)?,
            Escape::Nothing => {}
            Escape::Unknown => decoder.out.room(vm, 3)?.extend(['\\', data[offset + 1].into()]),
            Escape::Invalid(reason) => decoder.reject(vm, name, offset..offset + length, reason)?,
        }
        offset += length;
    }
    let Some((run, kind)) = dubious else { return Ok(()) };
    let run = latin1::widen(vm, run)?.into_string();
    let message = format!("\"{run}\" is an invalid {kind} sequence. Such sequences will not work in the future. ");
    vm.warn(&exceptions::DeprecationWarning, &message)
}
