//! Operations on whole sets. Which operand each one walks decides the order of its result, so that follows CPython.

use std::cmp::Ordering;

use super::lookup::{self, discard, has, hashed, insert};
use super::{as_set, clear, from_iterable, new, table, try_each_entry};
use crate::builtins::dict::{self, Entry};
use crate::prelude::*;

/// A new set with the same items, frozen if this one is.
pub fn copy(vm: &mut Vm, set: SetId) -> Res<SetId> {
    from_iterable(vm, vm[set].is_frozen, set.into())
}

/// `other` itself if it is a set, else a set of its items.
fn to_set(vm: &mut Vm, other: Value) -> Res<SetId> {
    as_set(&vm.heap, other).map_or_else(|| from_iterable(vm, false, other), Ok)
}

/// A new set, of the kind of `like`, with those items of `source` for which `keep` holds.
fn filtered(vm: &mut Vm, like: SetId, source: SetId, keep: &impl Fn(&mut Vm, Entry) -> Res<bool>) -> Res<SetId> {
    let result = new(vm, vm[like].is_frozen)?;
    try_each_entry(vm, source, &mut |vm, entry| {
        if keep(vm, entry)? {
            insert(vm, result, entry)?;
        }
        Ok(true)
    })?;
    Ok(result)
}

pub fn union(vm: &mut Vm, set: SetId, other: Value) -> Res<SetId> {
    let result = copy(vm, set)?;
    if as_set(&vm.heap, other) != Some(set) {
        super::update(vm, result, other)?;
    }
    Ok(result)
}

pub fn intersection(vm: &mut Vm, set: SetId, other: Value) -> Res<SetId> {
    match as_set(&vm.heap, other) {
        Some(other) if other == set => copy(vm, set),
        Some(other) => {
            let (walked, searched) = if vm[other].len() > vm[set].len() { (set, other) } else { (other, set) };
            filtered(vm, set, walked, &|vm, entry| has(vm, searched, entry))
        }
        None => {
            let result = new(vm, vm[set].is_frozen)?;
            vm.try_each(other, |vm, key| {
                let entry = Entry { key, hash: vm.hash(key)? };
                if !has(vm, set, entry)? {
                    return Ok(true);
                }
                insert(vm, result, entry)?;
                Ok(vm[result].len() < vm[set].len())
            })?;
            Ok(result)
        }
    }
}

/// Gives `set` the items of a set that is of no further use.
pub fn replace(vm: &mut Vm, set: SetId, source: SetId) {
    let source = std::mem::take(&mut vm[source]);
    vm[set].take_table(source);
}

pub fn intersection_update(vm: &mut Vm, set: SetId, other: Value) -> Res<()> {
    let result = intersection(vm, set, other)?;
    replace(vm, set, result);
    Ok(())
}

pub fn difference(vm: &mut Vm, set: SetId, other: Value) -> Res<SetId> {
    // Removing from a copy is quicker only when the other is much the smaller.
    let quarter = vm[set].len() / 4;
    match (as_set(&vm.heap, other), other) {
        (Some(other), _) if vm[other].len() >= quarter => {
            filtered(vm, set, set, &|vm, entry| Ok(!has(vm, other, entry)?))
        }
        (_, Value::Dict(other)) if vm[other].len() >= quarter => {
            filtered(vm, set, set, &|vm, entry| Ok(dict::find(vm, other, entry)?.is_none()))
        }
        _ => {
            let result = copy(vm, set)?;
            difference_update(vm, result, other)?;
            Ok(result)
        }
    }
}

pub fn difference_update(vm: &mut Vm, set: SetId, other: Value) -> Res<()> {
    match as_set(&vm.heap, other) {
        Some(other) if other == set => return clear(vm, set),
        Some(other) => {
            let is_far_larger = vm[other].len() / 8 > vm[set].len();
            let unwanted = if is_far_larger { intersection(vm, set, other.into())? } else { other };
            try_each_entry(vm, unwanted, &mut |vm, entry| discard(vm, set, entry).map(|_| true))?;
        }
        None => vm.for_each(other, |vm, item| {
            let entry = hashed(vm, item)?;
            discard(vm, set, entry).map(drop)
        })?,
    }
    // A table with many holes is rebuilt.
    if vm[set].holes() <= (vm[set].slot_count() - 1) / 4 {
        return Ok(());
    }
    let slot_count = table::slots_to_grow(vm[set].len());
    lookup::reserve_slots(vm, slot_count)?;
    lookup::resize(vm, set, slot_count)
}

pub fn symmetric_difference(vm: &mut Vm, set: SetId, other: Value) -> Res<SetId> {
    let result = from_iterable(vm, vm[set].is_frozen, other)?;
    symmetric_difference_update(vm, result, set.into())?;
    Ok(result)
}

pub fn symmetric_difference_update(vm: &mut Vm, set: SetId, other: Value) -> Res<()> {
    let mut toggle = |vm: &mut Vm, entry| {
        if !discard(vm, set, entry)? {
            insert(vm, set, entry)?;
        }
        Ok(true)
    };
    if let Value::Dict(other) = other {
        return dict::try_each_entry(vm, other, &mut |vm, entry, _| toggle(vm, entry)).map(drop);
    }
    let other = to_set(vm, other)?;
    if other == set { clear(vm, set) } else { try_each_entry(vm, other, &mut toggle).map(drop) }
}

fn is_within(vm: &mut Vm, part: SetId, whole: SetId) -> Res<bool> {
    Ok(vm[part].len() <= vm[whole].len() && try_each_entry(vm, part, &mut |vm, entry| has(vm, whole, entry))?)
}

/// Whether each item of `iterable` is in the set, or else whether each is not.
fn all_have_membership(vm: &mut Vm, set: SetId, iterable: Value, is_member: bool) -> Res<bool> {
    vm.try_each(iterable, |vm, item| {
        let entry = hashed(vm, item)?;
        Ok(has(vm, set, entry)? == is_member)
    })
}

pub fn is_subset(vm: &mut Vm, set: SetId, other: Value) -> Res<bool> {
    match as_set(&vm.heap, other) {
        Some(other) => is_within(vm, set, other),
        None => intersection(vm, set, other).map(|common| vm[common].len() == vm[set].len()),
    }
}

pub fn is_superset(vm: &mut Vm, set: SetId, other: Value) -> Res<bool> {
    match as_set(&vm.heap, other) {
        Some(other) => is_within(vm, other, set),
        None => all_have_membership(vm, set, other, true),
    }
}

pub fn is_disjoint(vm: &mut Vm, set: SetId, other: Value) -> Res<bool> {
    let Value::Set(other) = other else { return all_have_membership(vm, set, other, false) };
    let (walked, searched) = if vm[other].len() > vm[set].len() { (set, other) } else { (other, set) };
    try_each_entry(vm, walked, &mut |vm, entry| Ok(!has(vm, searched, entry)?))
}

pub fn compare(vm: &mut Vm, op: CompareOp, set: SetId, other: Value) -> Res {
    let Some(other) = as_set(&vm.heap, other) else { return Ok(Value::NotImplemented) };
    let sizes = vm[set].len().cmp(&vm[other].len());
    compare_by_inclusion(op, sizes, set, other, |part, whole| is_within(vm, part, whole))
}

/// Compares two collections as sets. `is_within(part, whole)` is asked only if their `sizes` leave the answer open.
pub fn compare_by_inclusion<T>(
    op: CompareOp,
    sizes: Ordering,
    left: T,
    right: T,
    is_within: impl FnOnce(T, T) -> Res<bool>,
) -> Res {
    let is_negated = op == CompareOp::Ne;
    let sizes_fit = if is_negated { sizes.is_eq() } else { op.holds(sizes) };
    let (part, whole) = if matches!(op, CompareOp::Gt | CompareOp::Ge) { (right, left) } else { (left, right) };
    Ok(((sizes_fit && is_within(part, whole)?) != is_negated).into())
}
