//! `bytearray`: what it has beyond the methods of bytes.

use super::convert::{self, Byte};
use super::methods::{addend, byte_methods, write_literal};
use super::subject::BytesSubject;
use super::{ByteArray, BytesLike, quick, reserve};
use crate::builtins::members::{comparisons, instance_state};
use crate::builtins::sequence::{Subscript, Times, from_end, position};
use crate::builtins::slice::{Bounds, Selection};
use crate::builtins::str::common::{Subject, common_methods, scan};
use crate::prelude::*;

type Array = Ref<ByteArray>;

pub static BYTEARRAY: Type = Type::new("bytearray")
    .inert()
    .matching_itself()
    .members(&[METHODS, BYTE_METHODS, COMMON_METHODS, COMPARISONS])
    .constructor(native!(construct, "bytearray(source=, encoding=, errors=)"))
    .blank(|vm| super::new_bytearray(vm, Vec::new()))
    .subclassable()
    .unhashable()
    .sequence();

static COMMON_METHODS: &[Native] = common_methods!("bytearray", BytesSubject);
static COMPARISONS: &[Native] = comparisons!("bytearray", Array, super::comparison::of_bytearray);
static BYTE_METHODS: &[Native] = byte_methods!("bytearray");

static METHODS: &[Native] = &[
    native!(init, "bytearray.__init__(self, /, source=, encoding=, errors=)"),
    native!(|vm: &mut Vm, this, Byte(byte)| ByteArray::push(vm, this, byte), "bytearray.append(self, item, /)")
        .quick(quick::append),
    native!(|vm: &mut Vm, this| resize(vm, this, 0), "bytearray.clear(self, /)"),
    native!(|vm: &mut Vm, this: BytesSubject| this.whole(vm), "bytearray.copy(self, /)").pure(),
    native!(extend, "bytearray.extend(self, iterable, /)"),
    native!(insert, "bytearray.insert(self, index, item, /)"),
    native!(pop, "bytearray.pop(self, index=, /)"),
    native!(remove, "bytearray.remove(self, value, /)"),
    native!(resize, "bytearray.resize(self, size, /)"),
    native!(reverse, "bytearray.reverse(self, /)"),
    native!(set_item, "bytearray.__setitem__(self, key, value, /)"),
    native!(delete_item, "bytearray.__delitem__(self, key, /)"),
    native!(add_in_place, "bytearray.__iadd__(self, other, /)"),
    native!(repeat_in_place, "bytearray.__imul__(self, count, /)"),
    native!(repr, "bytearray.__repr__(self, /)"),
    native!(repr, "bytearray.__str__(self, /)"),
    native!(reduce, "bytearray.__reduce__(self, /)"),
];

fn length(vm: &Vm, this: Array) -> usize {
    vm[this].content().len()
}

fn construct(vm: &mut Vm, source: Opt, encoding: Opt<Text>, errors: Opt<Text>) -> Res {
    let content = convert::construct(vm, &BYTEARRAY, source.0, encoding.0.as_deref(), errors.0.as_deref())?;
    super::new_bytearray(vm, content)
}

fn init(vm: &mut Vm, this: Array, source: Opt, encoding: Opt<Text>, errors: Opt<Text>) -> Res<()> {
    resize(vm, this, 0)?;
    let content = convert::construct(vm, &BYTEARRAY, source.0, encoding.0.as_deref(), errors.0.as_deref())?;
    ByteArray::splice(vm, this, 0..length(vm, this), &content)
}

fn repr(vm: &mut Vm, this: This<BytesLike>) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    let name = vm.class_name(vm.type_of(this.value));
    out.push_str(vm, &name)?;
    out.push(vm, '(')?;
    write_literal(vm, &mut out, &this.inner, &BYTEARRAY)?;
    out.push(vm, ')')?;
    Ok(out)
}

fn reduce(vm: &mut Vm, this: This<BytesLike>) -> Res {
    let content = super::new(vm, &this.inner)?;
    let parts = [vm.type_of(this.value), vm.new_tuple(&[content])?, instance_state(vm, this.value)?];
    vm.new_tuple(&parts)
}

fn append_all(vm: &mut Vm, this: Array, content: &[u8]) -> Res<()> {
    let end = length(vm, this);
    ByteArray::splice(vm, this, end..end, content)
}

fn extend(vm: &mut Vm, this: Array, iterable: Value) -> Res<()> {
    if vm.as_text(iterable).is_some_and(|text| !text.is_empty()) {
        fail!(TypeError, "expected iterable of integers; got: 'str'");
    }
    match convert::collect(vm, iterable, "byte")? {
        Some(content) => append_all(vm, this, &content),
        None => fail!(TypeError, "can't extend bytearray with {}", vm.type_name(iterable)),
    }
}

fn add_in_place(vm: &mut Vm, this: This<Array>, other: Value) -> Res {
    let content = addend(vm, this.value, other)?;
    append_all(vm, this.inner, &content)?;
    Ok(this.value)
}

fn repeat_in_place(vm: &mut Vm, this: This<Array>, Times(times): Times) -> Res {
    let once = length(vm, this.inner);
    let total = once.saturating_mul(times);
    set_length(vm, this.inner, total)?;
    let content = ByteArray::content_mut(vm, this.inner)?;
    let mut filled = once;
    while filled < total {
        content.copy_within(..filled.min(total - filled), filled);
        filled *= 2;
    }
    Ok(this.value)
}

fn set_length(vm: &mut Vm, this: Array, wanted: usize) -> Res<()> {
    let old = length(vm, this);
    reserve(vm, wanted.saturating_sub(old))?;
    ByteArray::resize_range(vm, this, old.min(wanted)..old, wanted.saturating_sub(old))?.fill(0);
    Ok(())
}

fn resize(vm: &mut Vm, this: Array, size: i64) -> Res<()> {
    let Ok(size) = usize::try_from(size) else { fail!(ValueError, "Can only resize to positive sizes, got {size}") };
    set_length(vm, this, size)
}

fn insert(vm: &mut Vm, this: Array, index: i64, Byte(byte): Byte) -> Res<()> {
    let at = from_end(index, length(vm, this)).min(length(vm, this));
    ByteArray::splice(vm, this, at..at, &[byte])
}

fn pop(vm: &mut Vm, this: Array, Opt(index): Opt<i64>) -> Res<i64> {
    if length(vm, this) == 0 {
        fail!(IndexError, "pop from empty bytearray");
    }
    let Some(at) = position(index.unwrap_or(-1), length(vm, this)) else { fail!(IndexError, "pop index out of range") };
    let byte = vm[this].content()[at];
    ByteArray::splice(vm, this, at..at + 1, &[])?;
    Ok(byte.into())
}

fn remove(vm: &mut Vm, this: Array, Byte(byte): Byte) -> Res<()> {
    let found = BytesLike::from_arg(vm, this.into()).and_then(|content| scan::find(vm, &content, &[byte]))?;
    let Some(at) = found else { fail!(ValueError, "value not found in bytearray") };
    ByteArray::splice(vm, this, at..at + 1, &[])
}

fn reverse(vm: &mut Vm, this: Array) -> Res<()> {
    vm.charge_bytes(length(vm, this))?;
    ByteArray::content_mut(vm, this)?.reverse();
    Ok(())
}

fn checked_position(vm: &Vm, this: Array, index: i64) -> Res<usize> {
    position(index, length(vm, this)).ok_or_else(|| error!(IndexError, "bytearray index out of range"))
}

fn set_item(vm: &mut Vm, this: Array, key: Value, value: Value) -> Res<()> {
    if matches!(key, Value::Int(index) if quick::set_item(&mut vm.heap, this.into(), index, value)) {
        return Ok(());
    }
    match Subscript::of(vm, key, "bytearray")? {
        Subscript::Index(index) => {
            let Byte(byte) = Byte::from_arg(vm, value)?;
            let at = checked_position(vm, this, index)?;
            ByteArray::content_mut(vm, this)?[at] = byte;
            Ok(())
        }
        Subscript::Slice(slice) => {
            let bounds = slice.bounds(vm)?;
            if vm.as_text(value).is_some()
                || [names::INDEX, names::FLOAT].iter().any(|&name| vm.has_special(value, name))
            {
                fail!(TypeError, "can assign only bytes, buffers, or iterables of ints in range(0, 256)");
            }
            match convert::collect(vm, value, "byte")? {
                Some(content) => set_slice(vm, this, bounds, &content),
                None => fail!(TypeError, "cannot convert '{}' object to bytearray", vm.type_name(value)),
            }
        }
    }
}

fn delete_item(vm: &mut Vm, this: Array, key: Value) -> Res<()> {
    match Subscript::of(vm, key, "bytearray")? {
        Subscript::Index(index) => {
            let at = checked_position(vm, this, index)?;
            ByteArray::splice(vm, this, at..at + 1, &[])
        }
        Subscript::Slice(slice) => slice.bounds(vm).and_then(|bounds| set_slice(vm, this, bounds, &[])),
    }
}

/// Empty content deletes the slice, whatever its step.
fn set_slice(vm: &mut Vm, this: Array, bounds: Bounds, content: &[u8]) -> Res<()> {
    let selection @ Selection { start, step, count } = bounds.select(length(vm, this));
    if step == 1 {
        return ByteArray::splice(vm, this, start..start + count, content);
    }
    if content.len() == count {
        return scatter(vm, this, selection, content);
    }
    if !content.is_empty() {
        fail!(ValueError, "attempt to assign bytes of size {} to extended slice of size {count}", content.len());
    }
    vm.charge_items(count)?;
    vm.charge_bytes(selection.span().len())?;
    let spare = selection.close_gaps(ByteArray::content_mut(vm, this)?);
    ByteArray::splice(vm, this, spare, &[])
}

/// Stores one byte of `content` at each selected position.
pub fn scatter(vm: &mut Vm, this: Array, selection: Selection, content: &[u8]) -> Res<()> {
    vm.charge_items(content.len() / 2)?;
    let bytes = ByteArray::content_mut(vm, this)?;
    selection.positions().zip(content).for_each(|(at, &byte)| bytes[at] = byte);
    Ok(())
}
