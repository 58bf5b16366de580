//! Bytes as the characters of the same codes.

use crate::builtins::bytes;
use crate::prelude::*;

pub fn widen(vm: &mut Vm, data: &[u8]) -> Res<TextBuf> {
    vm.charge_items(data.len() / 2)?;
    let mut out = TextBuf::new();
    let length = data.len() + data.iter().filter(|byte| !byte.is_ascii()).count();
    out.room(vm, length)?.extend(data.iter().copied().map(char::from));
    Ok(out)
}

/// Every character of `text` is below U+0100.
pub fn narrow(vm: &mut Vm, text: &str) -> Res<Vec<u8>> {
    bytes::reserve(vm, text.len())?;
    vm.charge_items(text.len() / 2)?;
    let mut out = Vec::with_capacity(text.len());
    out.extend(text.chars().map(|character| character as u8));
    Ok(out)
}
