//! The iterators over bytes, a bytearray and a memoryview.

use super::view::View;
use super::{BYTES, as_slice, class_of};
use crate::prelude::*;
use crate::state::{Form, form};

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

static BYTES_ITERATOR: Type = Type::new("bytes_iterator").inert().members(&[ITERATOR_METHODS]).iterator(next);
static BYTEARRAY_ITERATOR: Type = Type::new("bytearray_iterator").inert().members(&[ITERATOR_METHODS]).iterator(next);
static MEMORY_ITERATOR: Type = Type::new("memory_iterator").inert().members(&[ITERATOR_METHODS]).iterator(next);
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
    let parts =
        [crate::builtins::functions::find("iter").unwrap_or(Value::None), vm.new_tuple(&[source])?, position.into()];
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
