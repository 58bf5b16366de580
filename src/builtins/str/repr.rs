//! Strings as source text.

use super::{append, chunks};
use crate::prelude::*;
use crate::unicode::is_printable;

/// The longest escape, `\U0010ffff`.
const ESCAPE_BYTES: usize = 10;

/// Appends `\x..`, `\u....` or `\U........`.
pub fn push_code_escape(out: &mut String, code: u32) {
    let (prefix, digits) = match code {
        ..=0xff => ("\\x", 2),
        0x100..=0xffff => ("\\u", 4),
        _ => ("\\U", 8),
    };
    out.push_str(prefix);
    out.extend((0..digits).rev().filter_map(|place| char::from_digit(code >> (4 * place) & 15, 16)));
}

/// Appends the shortest escape for a character.
pub fn push_escape(out: &mut String, code: u32) {
    match char::from_u32(code) {
        Some('\t') => out.push_str("\\t"),
        Some('\n') => out.push_str("\\n"),
        Some('\r') => out.push_str("\\r"),
        Some(character @ ('\\' | '\'')) => out.extend(['\\', character]),
        _ => push_code_escape(out, code),
    }
}

/// Single quotes, unless double quotes save escapes.
pub fn quote_for(content: &[u8]) -> char {
    if content.contains(&b'\'') && !content.contains(&b'"') { '"' } else { '\'' }
}

/// Appends `text`, with what `needs_escape` picks written by `escape`.
#[inline]
pub fn write_escaped(
    vm: &mut Vm,
    out: &mut TextBuf,
    text: &str,
    needs_escape: impl Fn(char) -> bool,
    escape: fn(&mut String, u32),
) -> Res<()> {
    out.room(vm, text.len() + 1)?;
    for (_, mut rest) in chunks(text) {
        vm.charge_items(rest.len() / 2)?;
        while let Some((offset, character)) = rest.char_indices().find(|&(_, character)| needs_escape(character)) {
            let room = out.room(vm, offset + ESCAPE_BYTES)?;
            append(room, &rest[..offset]);
            escape(room, vm.heap.code_of(character));
            rest = &rest[offset + character.len_utf8()..];
        }
        out.push_str(vm, rest)?;
    }
    Ok(())
}

pub fn write_repr(vm: &mut Vm, out: &mut TextBuf, text: &str) -> Res<()> {
    let quote = quote_for(text.as_bytes());
    out.push(vm, quote)?;
    write_escaped(vm, out, text, |next| next == quote || next == '\\' || !is_printable(next), push_escape)?;
    out.push(vm, quote)
}

/// `ascii(value)`
pub fn ascii(vm: &mut Vm, value: Value) -> Res {
    let shown = vm.repr_value(value)?;
    let Some(text) = vm.as_text(shown).filter(|text| !text.is_ascii()) else { return Ok(shown) };
    let mut out = TextBuf::new();
    write_escaped(vm, &mut out, &text, |character| !character.is_ascii(), push_code_escape)?;
    out.finish(vm)
}
