//! Subscripts and membership.

use super::convert::byte_in_range;
use super::subject::BytesSubject;
use super::{BYTES, BytesLike, as_slice, class_of, reserve};
use crate::builtins::sequence::{Subscript, position};
use crate::builtins::slice::Selection;
use crate::builtins::str::common::{Subject, scan};
use crate::prelude::*;

pub fn len(vm: &mut Vm, this: Value) -> Res<usize> {
    as_slice(&vm.heap, this).map(<[u8]>::len).ok_or_else(|| mismatch("bytes", this))
}

/// The key is converted first, since that may change a bytearray.
pub fn get_item(vm: &mut Vm, this: Value, key: Value) -> Res {
    if let Value::Int(index) = key
        && let Some(byte) = super::quick::get_item(&vm.heap, this, index).bound()
    {
        return Ok(byte);
    }
    let is_bytes = class_of(&vm.heap, this) == Some(&BYTES);
    match Subscript::of(vm, key, if is_bytes { "byte" } else { "bytearray" })? {
        Subscript::Index(index) => {
            let content = as_slice(&vm.heap, this).ok_or_else(|| mismatch("bytes", this))?;
            match position(index, content.len()) {
                Some(at) => Ok(Value::Int(content[at].into())),
                None => fail!(IndexError, "{}index out of range", if is_bytes { "" } else { "bytearray " }),
            }
        }
        Subscript::Slice(slice) => {
            let bounds = slice.bounds(vm)?;
            let this = BytesSubject::from_arg(vm, this)?;
            match bounds.select(this.unit_count()) {
                Selection { start, step: 1, count } => this.piece(vm, start..start + count),
                selection => gather(vm, this.bytes(), selection).and_then(|content| this.like(vm, content)),
            }
        }
    }
}

pub fn gather(vm: &mut Vm, content: &[u8], selection: Selection) -> Res<Vec<u8>> {
    reserve(vm, selection.count)?;
    vm.charge_items(selection.count)?;
    Ok(selection.positions().map(|at| content[at]).collect())
}

pub fn contains(vm: &mut Vm, this: Value, part: Value) -> Res<bool> {
    let search = |vm: &mut Vm, part: &[u8]| {
        let content = BytesLike::from_arg(vm, this)?;
        Ok(scan::find(vm, &content, part)?.is_some())
    };
    match vm.to_clamped_index(part)? {
        Some(code) => search(vm, &[byte_in_range(code, "byte")?]),
        None => BytesLike::from_arg(vm, part).and_then(|part| search(vm, &part)),
    }
}
