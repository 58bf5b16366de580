//! A deque as a sequence: subscripts, searches, `+` and `*`.

use super::ends::{self, End};
use super::{Deque, copy};
use crate::builtins::cost;
use crate::builtins::sequence::{self, SearchBound, Times, items_equal};
use crate::prelude::*;

pub static METHODS: &[Native] = &[
    native!(|vm: &mut Vm, this: Ref<Deque>| Ok(vm[this].items.len()), "deque.__len__(self)").quick(quick_len),
    native!(get_item, "deque.__getitem__(self, key, /)").quick(quick_get_item),
    native!(set_item, "deque.__setitem__(self, key, value, /)"),
    native!(delete_item, "deque.__delitem__(self, key, /)"),
    native!(contains, "deque.__contains__(self, key, /)"),
    native!(concatenate, "deque.__add__(self, value, /)"),
    native!(extend_in_place, "deque.__iadd__(self, value, /)"),
    native!(repeat, "deque.__mul__(self, value, /)"),
    native!(repeat, "deque.__rmul__(self, value, /)"),
    native!(repeat_in_place, "deque.__imul__(self, value, /)"),
    native!(count, "deque.count(self, value, /)").pure(),
    native!(index, "deque.index(self, value, start=, stop=, /)").pure(),
    native!(insert, "deque.insert(self, index, value, /)"),
    native!(remove, "deque.remove(self, value, /)"),
    native!(reverse, "deque.reverse(self)"),
];

fn quick_len(heap: &mut Heap, arguments: &[Value]) -> Value {
    let &[this] = arguments else { return Value::Unbound };
    Deque::of(heap, this).map_or(Value::Unbound, |deque| deque.items.len().into())
}

fn position_of(vm: &mut Vm, this: Ref<Deque>, key: Value) -> Res<usize> {
    let Some(index) = sequence::sized_index(vm, key, &exceptions::IndexError)? else {
        fail!(TypeError, "sequence index must be integer, not '{}'", vm.type_name(key));
    };
    sequence::position(index, vm[this].items.len()).ok_or_else(|| error!(IndexError, "deque index out of range"))
}

fn get_item(vm: &mut Vm, this: Ref<Deque>, key: Value) -> Res {
    position_of(vm, this, key).map(|position| vm[this].items[position])
}

fn quick_get_item(heap: &mut Heap, arguments: &[Value]) -> Value {
    let &[this, Value::Int(index)] = arguments else { return Value::Unbound };
    let item = |deque: &mut Deque| sequence::position(index, deque.items.len()).map(|position| deque.items[position]);
    Deque::of(heap, this).and_then(item).unwrap_or_default()
}

fn set_item(vm: &mut Vm, this: Ref<Deque>, key: Value, value: Value) -> Res<()> {
    position_of(vm, this, key).map(|position| vm[this].items[position] = value)
}

/// Pays for moving the items between a position and the nearer end.
fn charge_shift(vm: &mut Vm, this: Ref<Deque>, position: usize) -> Res<()> {
    vm.charge(cost::shifting(position.min(vm[this].items.len() - position)))
}

fn remove_at(vm: &mut Vm, this: Ref<Deque>, position: usize) -> Res<()> {
    charge_shift(vm, this, position)?;
    vm[this].change().remove(position);
    Ok(())
}

fn delete_item(vm: &mut Vm, this: Ref<Deque>, key: Value) -> Res<()> {
    let position = position_of(vm, this, key)?;
    remove_at(vm, this, position)
}

fn insert(vm: &mut Vm, this: Ref<Deque>, index: i64, item: Value) -> Res<()> {
    if vm[this].is_full() {
        fail!(IndexError, "deque already at its maximum size");
    }
    let length = vm[this].items.len();
    let position = sequence::from_end(index, length).min(length);
    charge_shift(vm, this, position)?;
    ends::make_room(vm, this, 1)?;
    vm[this].change().insert(position, item);
    Ok(())
}

/// The first of these positions that holds `wanted`. An `__eq__` that changes the deque raises `on_change`.
fn find(
    vm: &mut Vm,
    this: Ref<Deque>,
    wanted: Value,
    positions: std::ops::Range<usize>,
    on_change: &'static Type,
) -> Res<Option<usize>> {
    let (version, length) = (vm[this].version, vm[this].items.len());
    for position in positions.start..positions.end.min(length) {
        vm.charge(usize::from(position % 4 == 0))?;
        let is_equal = items_equal(vm, vm[this].items[position], wanted)?;
        if vm[this].version != version {
            return Err(Raise::new(on_change, format_args!("deque mutated during iteration")));
        }
        if is_equal {
            return Ok(Some(position));
        }
    }
    Ok(None)
}

fn contains(vm: &mut Vm, this: Ref<Deque>, item: Value) -> Res<bool> {
    Ok(find(vm, this, item, 0..usize::MAX, &exceptions::RuntimeError)?.is_some())
}

fn count(vm: &mut Vm, this: Ref<Deque>, item: Value) -> Res<usize> {
    let (mut start, mut count) = (0, 0);
    while let Some(position) = find(vm, this, item, start..usize::MAX, &exceptions::RuntimeError)? {
        (start, count) = (position + 1, count + 1);
    }
    Ok(count)
}

fn index(vm: &mut Vm, this: Ref<Deque>, item: Value, start: SearchBound, stop: SearchBound) -> Res<usize> {
    let length = vm[this].items.len();
    find(vm, this, item, start.position(length, 0)..stop.position(length, length), &exceptions::RuntimeError)?
        .ok_or_else(|| error!(ValueError, "deque.index(x): x not in deque"))
}

fn remove(vm: &mut Vm, this: Ref<Deque>, item: Value) -> Res<()> {
    match find(vm, this, item, 0..usize::MAX, &exceptions::IndexError)? {
        Some(position) => remove_at(vm, this, position),
        None => fail!(ValueError, "deque.remove(x): x not in deque"),
    }
}

fn reverse(vm: &mut Vm, this: Ref<Deque>) -> Res<()> {
    vm.charge(cost::copying(vm[this].items.len()))?;
    vm[this].change().make_contiguous().reverse();
    Ok(())
}

fn working_copy(vm: &mut Vm, this: This<Ref<Deque>>) -> Res<This<Ref<Deque>>> {
    let copy = copy(vm, this)?;
    This::from_arg(vm, copy)
}

fn concatenate(vm: &mut Vm, this: This<Ref<Deque>>, other: Value) -> Res {
    if vm.heap.object::<Deque>(other).is_none() {
        fail!(TypeError, "can only concatenate deque (not \"{}\") to deque", vm.type_name(other));
    }
    let result = working_copy(vm, this)?;
    extend_in_place(vm, result, other)
}

fn extend_in_place(vm: &mut Vm, this: This<Ref<Deque>>, iterable: Value) -> Res {
    ends::extend(vm, this.inner, iterable, End::Right)?;
    Ok(this.value)
}

fn repeat(vm: &mut Vm, this: This<Ref<Deque>>, times: Times) -> Res {
    let result = working_copy(vm, this)?;
    repeat_in_place(vm, result, times)
}

fn repeat_in_place(vm: &mut Vm, this: This<Ref<Deque>>, Times(times): Times) -> Res {
    let (length, max_length) = (vm[this.inner].items.len(), vm[this.inner].max_length);
    let total = length.saturating_mul(times).min(max_length.unwrap_or(usize::MAX));
    let additional = total.saturating_sub(length);
    ends::make_room(vm, this.inner, additional)?;
    vm.charge_items(additional)?;
    // The result ends as the deque does, so it grows leftward.
    let items = vm[this.inner].change();
    items.truncate(total);
    for _ in 0..additional {
        items.push_front(items[length - 1]);
    }
    Ok(this.value)
}
