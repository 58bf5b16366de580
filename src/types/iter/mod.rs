//! The built-in iterators that loops step without leaving the VM.

use crate::heap::Trace;
use crate::prelude::*;

/// Over lists, tuples, strings, ranges, dicts and sets; `enumerate`, `zip`, `reversed`; over `__getitem__`.
#[derive(Clone, Default)]
pub enum Iter { #[default] Exhausted }

impl Trace for Iter {
    fn trace(&self, _: &mut Tracer) { todo!() }
    fn extra_bytes(&self) -> usize { todo!() }
}

impl Iter {
    pub fn class(&self) -> &'static Type { todo!() }
}

/// `iter(value)` for an exact list, tuple, str, dict or set; else `None`.
pub fn over(_vm: &mut Vm, _value: Value) -> Res<Option<Value>> { todo!() }
/// An iterator that calls `value[0]`, `value[1]`, ...
pub fn over_indices(_vm: &mut Vm, _value: Value) -> Res { todo!() }
/// `Vm::next` charges for the step and roots the item.
pub fn next(_vm: &mut Vm, _iterator: Id<Iter>) -> Res<Option<Value>> { todo!() }
/// For the VM's loop: the next item; or unbound, having changed nothing, at the end or where `next` is needed.
#[inline]
pub fn quick_next(_heap: &mut Heap, _iterator: Id<Iter>) -> Value { todo!() }
/// Like `quick_next`, for an item that is a pair (`enumerate`, `zip`, `items`), without making the tuple.
#[inline]
pub fn quick_next_pair(_heap: &mut Heap, _iterator: Id<Iter>) -> Option<(Value, Value)> { todo!() }
