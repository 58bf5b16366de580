//! `set` and `frozenset`.

mod algebra;
mod lookup;
mod methods;
mod table;

pub use algebra::{compare_by_inclusion, difference_update, intersection, symmetric_difference_update};
pub use lookup::{insert, quick_add, quick_contains, reserve_slots};
pub use methods::{FROZENSET, SET};
pub use table::Set;

use super::cost;
use super::dict::{self, Entry};
use crate::prelude::*;
use crate::runtime::protocol::Sink;

pub fn new(vm: &mut Vm, is_frozen: bool) -> Res<SetId> {
    vm.alloc(Set::empty(is_frozen))
}

pub fn from_iterable(vm: &mut Vm, is_frozen: bool, iterable: Value) -> Res<SetId> {
    let set = new(vm, is_frozen)?;
    update(vm, set, iterable)?;
    Ok(set)
}

/// A display of three or more constants, in the order that CPython gives it: that of a copy of their frozenset.
pub fn from_constants(vm: &mut Vm, items: TupleId) -> Res<SetId> {
    let constant = from_iterable(vm, true, items.into())?;
    from_iterable(vm, false, constant.into())
}

pub fn add(vm: &mut Vm, set: SetId, item: Value) -> Res<()> {
    let entry = lookup::hashed(vm, item)?;
    lookup::insert(vm, set, entry)
}

pub fn contains(vm: &mut Vm, set: SetId, item: Value) -> Res<bool> {
    let entry = lookup::hashed_to_find(vm, item)?;
    lookup::has(vm, set, entry)
}

/// The set in a set, a frozenset or an instance of a subclass. Its methods are passed over, as in CPython.
#[inline]
fn as_set(heap: &Heap, value: Value) -> Option<SetId> {
    match heap.payload(value) {
        Value::Set(set) => Some(set),
        _ => None,
    }
}

/// Calls `visit` with each item, rooted, until it returns false. The set may change meanwhile.
#[inline]
pub fn try_each_entry(vm: &mut Vm, set: SetId, visit: &mut impl FnMut(&mut Vm, Entry) -> Res<bool>) -> Res<bool> {
    let scope = vm.scope();
    let mut slot = 0;
    while let Some((entry, next)) = vm[set].entry_from(slot, usize::MAX) {
        vm.charge(1 + cost::skipping(next - slot))?;
        slot = next;
        vm.root(entry.key);
        if !visit(vm, entry)? {
            return Ok(false);
        }
        vm.release(scope);
    }
    vm.charge(cost::skipping(vm[set].slot_count().saturating_sub(slot)))?;
    Ok(true)
}

fn insert_each(vm: &mut Vm, set: SetId, source: SetId) -> Res<()> {
    try_each_entry(vm, source, &mut |vm, entry| lookup::insert(vm, set, entry).map(|()| true)).map(drop)
}

pub fn update(vm: &mut Vm, set: SetId, iterable: Value) -> Res<()> {
    if let Some(source) = as_set(&vm.heap, iterable) {
        return merge(vm, set, source);
    }
    let Value::Dict(source) = iterable else {
        let mut sink =
            Sink::new(set, |heap, state, item| matches!(state[0], Value::Set(set) if quick_add(heap, set, item)));
        return vm.pour(iterable, &mut sink, &mut |vm, _, item| add(vm, set, item).map(|()| true)).map(drop);
    };
    make_room(vm, set, vm[source].len())?;
    dict::try_each_entry(vm, source, &mut |vm, entry, _| lookup::insert(vm, set, entry).map(|()| true)).map(drop)
}

/// Resizes once for `additional` items.
fn make_room(vm: &mut Vm, set: SetId, additional: usize) -> Res<()> {
    if !vm[set].is_crowded_by(additional) {
        return Ok(());
    }
    let slot_count = table::slots_above(2 * (vm[set].len() + additional));
    lookup::reserve_slots(vm, slot_count)?;
    lookup::resize(vm, set, slot_count)
}

fn merge(vm: &mut Vm, set: SetId, source: SetId) -> Res<()> {
    if set == source || vm[source].is_empty() {
        return Ok(());
    }
    make_room(vm, set, vm[source].len())?;
    if vm[set].len() + vm[set].holes() > 0 {
        return insert_each(vm, set, source);
    }
    lookup::allocate(vm, set)?;
    let mut target = std::mem::take(&mut vm[set]);
    let source = &vm[source];
    let steps = if target.slot_count() == source.slot_count() && source.holes() == 0 {
        target.copy_slots(source)
    } else {
        target.spread(&source.slots)
    };
    vm[set] = target;
    vm.charge(cost::copying(steps))
}

fn clear(vm: &mut Vm, set: SetId) -> Res<()> {
    vm[set].take_table(Set::default());
    Ok(())
}

/// CPython's hash of a frozenset with these items.
fn hash_items(vm: &mut Vm, set: SetId) -> Res<i64> {
    vm.charge(cost::copying(vm[set].slot_count()))?;
    let scatter = |hash: u64| (hash ^ 89_869_747 ^ (hash << 16)).wrapping_mul(3_644_798_167);
    let seed = (vm[set].len() as u64 + 1).wrapping_mul(1_927_868_237);
    let mixed = vm[set].entries().fold(seed, |mixed, entry| mixed ^ scatter(entry.hash as u64));
    let hash = (mixed ^ (mixed >> 11) ^ (mixed >> 25)).wrapping_mul(69_069).wrapping_add(907_133_923);
    Ok(if hash == u64::MAX { 590_923_713 } else { hash as i64 })
}
