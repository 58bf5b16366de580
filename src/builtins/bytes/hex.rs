//! Bytes as hexadecimal text.

use super::subject::BytesSubject;
use super::{BYTEARRAY, BYTES, BytesLike, buffer_content, reserve};
use crate::builtins::str::common::Subject;
use crate::builtins::str::single_char;
use crate::prelude::*;

fn separator(vm: &mut Vm, value: Value) -> Res<char> {
    if vm.len(value)? != 1 {
        fail!(ValueError, "sep must be length 1.");
    }
    let character = match (vm.as_text(value), super::as_slice(&vm.heap, value)) {
        (Some(text), _) => single_char(&text),
        (_, Some(content)) if vm.is_a(value, &BYTES) => content.first().map(|&byte| byte.into()),
        _ => fail!(TypeError, "sep must be str or bytes."),
    };
    character.filter(char::is_ascii).ok_or_else(|| error!(ValueError, "sep must be ASCII."))
}

/// Groups are counted from the right, or from the left if their size is negative.
pub fn hex(vm: &mut Vm, this: Value, Opt(sep): Opt, Opt(group): Opt<i64>) -> Res<String> {
    let Ok(group) = i32::try_from(group.unwrap_or(1)) else {
        fail!(OverflowError, "Python int too large to convert to C int");
    };
    let sep = sep.map(|sep| separator(vm, sep)).transpose()?.filter(|_| group != 0);
    let content = buffer_content(vm, this)?.ok_or_else(|| mismatch("bytes", this))?;
    let size = sep.map_or(usize::MAX, |_| group.unsigned_abs() as usize);
    let length = 2 * content.len() + content.len() / size;
    vm.reserve_text(length)?;
    vm.charge_items(content.len())?;
    let mut out = String::with_capacity(length);
    let (first, rest) = content.split_at(if group > 0 { content.len() % size } else { 0 });
    for group in std::iter::once(first).chain(rest.chunks(size)) {
        out.extend(sep.filter(|_| !out.is_empty()));
        for byte in group {
            // The mask lets the compiler see that each digit is ASCII.
            for digit in [byte >> 4, byte & 15] {
                out.push(char::from(b"0123456789abcdef"[usize::from(digit)] & 0x7f));
            }
        }
    }
    Ok(out)
}

fn parse(vm: &mut Vm, text: &[u8]) -> Res<Vec<u8>> {
    reserve(vm, text.len() / 2)?;
    vm.charge_items(text.len())?;
    let invalid = |at: usize| error!(ValueError, "non-hexadecimal number found in fromhex() arg at position {at}");
    let digit = |at: usize| match text.get(at) {
        Some(&byte) => char::from(byte).to_digit(16).map(|digit| digit as u8).ok_or_else(|| invalid(at)),
        None => fail!(ValueError, "fromhex() arg must contain an even number of hexadecimal digits"),
    };
    let mut out = Vec::with_capacity(text.len() / 2);
    let mut at = 0;
    while at < text.len() {
        if BytesSubject::is_space(text[at].into()) {
            at += 1;
        } else {
            out.push(digit(at)? << 4 | digit(at + 1)?);
            at += 2;
        }
    }
    Ok(out)
}

pub fn fromhex(vm: &mut Vm, class: Value, source: Value) -> Res {
    let content = match (vm.as_text(source), BytesLike::of(&vm.heap, source)) {
        (Some(text), _) if !text.is_ascii() => {
            let at = text.bytes().position(|byte| !byte.is_ascii()).unwrap_or_default();
            vm.charge_items(at)?;
            fail!(ValueError, "non-hexadecimal number found in fromhex() arg at position {at}")
        }
        (Some(text), _) => parse(vm, text.as_bytes())?,
        (_, Some(text)) => parse(vm, &text)?,
        _ => fail!(TypeError, "fromhex() argument must be str or bytes-like, not {}", vm.type_name(source)),
    };
    let is_array = vm.is_subclass(class, Value::Type(&BYTEARRAY));
    let value = if is_array { super::new_bytearray(vm, content)? } else { super::from_vec(vm, content)? };
    if matches!(class, Value::Type(_)) { Ok(value) } else { vm.call(class, &[value]) }
}
