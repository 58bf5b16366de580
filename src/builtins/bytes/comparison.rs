//! Comparisons. Bytes know only bytes, a bytearray knows any buffer, and a memoryview compares items.

use super::subject::BytesSubject;
use super::view::View;
use super::{BytesLike, buffer_content, class_of};
use crate::builtins::str::common::search;
use crate::prelude::*;

/// The flags with which a memoryview asks for a buffer. They say that the type of the items matters.
const FULL_READ_ONLY: i64 = 0x11C;

pub fn of_bytes(vm: &mut Vm, op: CompareOp, this: BytesSubject, other: Value) -> Res {
    match class_of(&vm.heap, other) {
        Some(_) => search::compare(vm, op, this, other),
        None => Ok(Value::NotImplemented),
    }
}

/// `other` lends its bytes first, since that may change the bytearray.
pub fn of_bytearray(vm: &mut Vm, op: CompareOp, this: Ref<super::ByteArray>, other: Value) -> Res {
    let Some(other) = BytesLike::of_any(vm, other)? else { return Ok(Value::NotImplemented) };
    let own = BytesLike::from_arg(vm, this.into())?;
    search::compare_bytes(vm, op, &own, &other)
}

/// A released view equals only itself.
pub fn of_view(vm: &mut Vm, op: CompareOp, this: Ref<View>, other: Value) -> Res {
    let is_released = |value| vm.heap.object::<View>(value).is_some_and(|view| view.object.is_none());
    if is_released(this.into()) || is_released(other) {
        return Ok(((other == this.into()) == (op == CompareOp::Eq)).into());
    }
    let is_own_kind = class_of(&vm.heap, other).is_some() || vm.heap.object::<View>(other).is_some();
    let other = if is_own_kind { buffer_content(vm, other)? } else { BytesLike::lent_by(vm, other, FULL_READ_ONLY)? };
    let Some(other) = other else { return Ok(Value::NotImplemented) };
    let own = buffer_content(vm, this.into())?.unwrap_or_default();
    search::compare_bytes(vm, op, &own, &other)
}
