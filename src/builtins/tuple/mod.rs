//! `tuple`.

mod field;
mod hashing;

pub use field::{FIELD, FORM as FIELD_FORM, Field, new_field};
pub use hashing::{Hasher, RecentHashes, hash, quick_hash};

use super::iter::Iter;
use super::sequence::{self, SearchBound, Subscript, Times};
use super::slice::Slice;
use crate::builtins::members::comparisons;
use crate::prelude::*;
use crate::runtime::heap::Tuple;

pub static TUPLE: Type = Type::new("tuple")
    .inert()
    .pure()
    .match_kind(MatchKind::Sequence)
    .matching_itself()
    .members(&[METHODS, comparisons!("tuple", TupleId, compare)])
    .constructor(native!(construct, "tuple(iterable=, /)").quick(super::short_sequences::to_tuple))
    .subclassable()
    .sequence()
    .generic();

static METHODS: &[Native] = &[
    native!(|vm: &mut Vm, tuple: TupleId| Ok(vm[tuple].len()), "tuple.__len__(self)").quick(quick_len),
    native!(get_item, "tuple.__getitem__(self, key, /)").quick(quick_get_item),
    native!(contains, "tuple.__contains__(self, key, /)"),
    native!(|vm: &mut Vm, tuple: TupleId| vm.alloc(Iter::Tuple { tuple, position: 0 }), "tuple.__iter__(self)")
        .known_as(Known::TupleIter),
    native!(|vm: &mut Vm, tuple: TupleId| TextBuf::written(|out| write_repr(vm, out, tuple)), "tuple.__repr__(self)"),
    native!(hash, "tuple.__hash__(self)"),
    native!(concatenate, "tuple.__add__(self, value, /)"),
    native!(repeat, "tuple.__mul__(self, value, /)"),
    native!(repeat, "tuple.__rmul__(self, value, /)"),
    native!(|vm: &mut Vm, tuple: TupleId| vm.new_tuple(&[tuple.into()]), "tuple.__getnewargs__(self)"),
    native!(index, "tuple.index(self, value, start=, stop=, /)"),
    native!(count, "tuple.count(self, value, /)"),
];

pub fn from_vec(vm: &mut Vm, mut items: Vec<Value>) -> Res<TupleId> {
    items.shrink_to_fit();
    vm.alloc(Tuple::from_vec(items))
}

/// `tuple(iterable)`
pub fn from_iterable(vm: &mut Vm, iterable: Value) -> Res<TupleId> {
    match iterable {
        Value::Tuple(tuple) => Ok(tuple),
        Value::List(list) => {
            sequence::reserve_items(vm, vm[list].len())?;
            vm.alloc(Tuple::from_slice(&vm[list]))
        }
        _ => {
            let list = vm.collect(iterable)?;
            let items = std::mem::take(&mut vm[list]);
            from_vec(vm, items)
        }
    }
}

fn construct(vm: &mut Vm, iterable: Value) -> Res {
    if iterable.is_bound() { from_iterable(vm, iterable).map(Value::from) } else { vm.new_tuple(&[]) }
}

pub fn write_repr(vm: &mut Vm, out: &mut TextBuf, tuple: TupleId) -> Res<()> {
    let is_shown = vm.guard_repr(tuple.into(), |vm| {
        out.push(vm, '(')?;
        sequence::write_items(vm, out, tuple.into())?;
        out.push_str(vm, if vm[tuple].len() == 1 { ",)" } else { ")" })
    })?;
    if is_shown { Ok(()) } else { out.push_str(vm, "(...)") }
}

pub fn get_slice(vm: &mut Vm, tuple: TupleId, slice: Slice) -> Res {
    let selection = slice.bounds(vm)?.select(vm[tuple].len());
    if selection.step == 1 && selection.count == vm[tuple].len() {
        return Ok(tuple.into());
    }
    let items = sequence::select(vm, tuple.into(), selection)?;
    Ok(from_vec(vm, items)?.into())
}

pub fn get_item(vm: &mut Vm, tuple: TupleId, key: Value) -> Res {
    match Subscript::of(vm, key, "tuple")? {
        Subscript::Index(index) => sequence::item_at(vm, tuple.into(), index, "tuple"),
        Subscript::Slice(slice) => get_slice(vm, tuple, slice),
    }
}

/// For named tuples.
fn quick_get_item(heap: &mut Heap, arguments: &[Value]) -> Value {
    let &[this, index] = arguments else { return Value::Unbound };
    match heap.payload(this) {
        tuple @ Value::Tuple(_) => heap.quick_get_item(tuple, index),
        _ => Value::Unbound,
    }
}

fn contains(vm: &mut Vm, tuple: TupleId, item: Value) -> Res<bool> {
    sequence::contains(vm, tuple.into(), item)
}

fn compare(vm: &mut Vm, op: CompareOp, tuple: TupleId, other: Value) -> Res {
    match vm.heap.payload(other) {
        other @ Value::Tuple(_) => sequence::compare(vm, op, tuple.into(), other),
        _ => Ok(Value::NotImplemented),
    }
}

fn concatenate(vm: &mut Vm, tuple: TupleId, other: Value) -> Res<TupleId> {
    let Value::Tuple(tail) = vm.heap.payload(other) else {
        fail!(TypeError, "can only concatenate tuple (not \"{}\") to tuple", vm.type_name(other));
    };
    if vm[tuple].is_empty() || vm[tail].is_empty() {
        return Ok(if vm[tail].is_empty() { tuple } else { tail });
    }
    let items = sequence::concatenated(vm, tuple.into(), tail.into())?;
    from_vec(vm, items)
}

fn repeat(vm: &mut Vm, tuple: TupleId, times: Times) -> Res<TupleId> {
    if times.0 == 1 {
        return Ok(tuple);
    }
    let items = sequence::repeated(vm, tuple.into(), times)?;
    from_vec(vm, items)
}

fn index(vm: &mut Vm, tuple: TupleId, item: Value, start: SearchBound, stop: SearchBound) -> Res<usize> {
    let length = vm[tuple].len();
    sequence::find(vm, tuple.into(), item, start.position(length, 0), stop.position(length, length))?
        .ok_or_else(|| error!(ValueError, "tuple.index(x): x not in tuple"))
}

fn count(vm: &mut Vm, tuple: TupleId, item: Value) -> Res<usize> {
    sequence::count(vm, tuple.into(), item)
}

fn quick_len(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [this] if let Value::Tuple(id) = heap.payload(this) => heap[id].len().into(),
        _ => Value::Unbound,
    }
}
