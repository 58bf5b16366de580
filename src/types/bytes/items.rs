//! Reading bytes by position, and iterating over them.

use super::convert::byte_in_range;
use super::subject::BytesSubject;
use super::view::View;
use super::{BYTES, BytesLike, as_slice, class_of, reserve};
use crate::prelude::*;
use crate::serialize::{Form, form};
use crate::types::sequence::{Subscript, position};
use crate::types::slice::Selection;
use crate::types::str::common::{Subject, scan};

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

#[derive(Clone)]
pub struct ByteIterator {
    class: &'static Type,
    /// None once it is exhausted.
    source: Value,
    position: usize,
}

impl Object for ByteIterator {
    fn class(&self) -> &'static Type {
        self.class
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.source);
    }
}

static BYTES_ITERATOR: Type = Type::new("bytes_iterator").members(&[ITERATOR_METHODS]).iterator(next);
static BYTEARRAY_ITERATOR: Type = Type::new("bytearray_iterator").members(&[ITERATOR_METHODS]).iterator(next);
static MEMORY_ITERATOR: Type = Type::new("memory_iterator").members(&[ITERATOR_METHODS]).iterator(next);
static ITERATOR_METHODS: &[Native] = &[
    native!(length_hint, "bytes_iterator.__length_hint__(self, /)"),
    native!(reduce, "bytes_iterator.__reduce__(self, /)"),
    native!(set_state, "bytes_iterator.__setstate__(self, position, /)"),
];

pub fn iter(vm: &mut Vm, source: Value) -> Res<Ref<ByteIterator>> {
    let class = match class_of(&vm.heap, source) {
        Some(class) if class == &BYTES => &BYTES_ITERATOR,
        Some(_) => &BYTEARRAY_ITERATOR,
        None => Ref::<View>::from_arg(vm, source).map(|_| &MEMORY_ITERATOR)?,
    };
    vm.new_object(ByteIterator { class, source, position: 0 })
}

/// For the VM's loop: the next byte; or unbound, having changed nothing, if it takes more than reading one.
#[inline]
pub fn quick_next(heap: &mut Heap, iterator: Value) -> Value {
    let Some(&ByteIterator { source, position, .. }) = heap.object(iterator) else { return Value::Unbound };
    let Some(&byte) = as_slice(heap, source).and_then(|content| content.get(position)) else { return Value::Unbound };
    if let Value::Object(id) = iterator
        && let Some(own) = heap[id].downcast_mut::<ByteIterator>()
    {
        own.position += 1;
    }
    Value::Int(byte.into())
}

fn next(vm: &mut Vm, this: Value) -> Res<Option<Value>> {
    if let Some(byte) = quick_next(&mut vm.heap, this).bound() {
        return Ok(Some(byte));
    }
    let this = Ref::<ByteIterator>::from_arg(vm, this)?;
    let ByteIterator { source, position, .. } = vm[this];
    let byte = vm.heap.object::<View>(source).map_or(Ok(None), |view| view.get(&vm.heap, position))?;
    match byte {
        Some(_) => vm[this].position += 1,
        None => vm[this].source = Value::None,
    }
    Ok(byte.map(|byte| Value::Int(byte.into())))
}

fn length_hint(vm: &mut Vm, this: Ref<ByteIterator>) -> Res<usize> {
    Ok(as_slice(&vm.heap, vm[this].source).map_or(0, |content| content.len().saturating_sub(vm[this].position)))
}

fn reduce(vm: &mut Vm, this: Ref<ByteIterator>) -> Res {
    let ByteIterator { source, position, .. } = vm[this];
    let source = if source.is_none() { super::new(vm, &[])? } else { source };
    let parts = [crate::builtins::find("iter").unwrap_or(Value::None), vm.new_tuple(&[source])?, position.into()];
    vm.new_tuple(&parts)
}

fn set_state(vm: &mut Vm, this: Ref<ByteIterator>, position: i64) -> Res<()> {
    vm[this].position = position.max(0) as usize;
    Ok(())
}

pub static FORMS: &[Form] = &[
    form!(BYTES_ITERATOR, ByteIterator [] { source, position } with class { class: class }),
    form!(BYTEARRAY_ITERATOR, ByteIterator [] { source, position } with class { class: class }),
    form!(MEMORY_ITERATOR, ByteIterator [] { source, position } with class { class: class }),
];
