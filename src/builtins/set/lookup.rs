//! Finding, adding and removing single items.

use super::table::{Candidate, MIN_SLOTS, Probe, slots_to_grow};
use crate::builtins::cost;
use crate::builtins::dict::{Entry, hash_as, quick_same_key};
use crate::builtins::sequence::items_equal;
use crate::prelude::*;

/// The most slots that a search visits between two charges.
const QUICK_STEPS: usize = 32;
/// Counts are held in 32 bits.
const MAX_SLOTS: usize = 1 << 31;

/// `Ok` with the slot of an item, or `Err` with the vacant slot in which it belongs.
type Found = Result<usize, usize>;

#[inline]
pub fn hashed(vm: &mut Vm, key: Value) -> Res<Entry> {
    Ok(Entry { key, hash: hash_as(vm, key, "a set element")? })
}

/// Like [`hashed`], for an item that is only looked for: a set then stands for the equal frozenset.
pub fn hashed_to_find(vm: &mut Vm, key: Value) -> Res<Entry> {
    match (hashed(vm, key), vm.heap.payload(key)) {
        (Err(raise), Value::Set(set)) if raise.is(vm, &exceptions::TypeError) => {
            Ok(Entry { key, hash: super::hash_items(vm, set)? })
        }
        (entry, _) => entry,
    }
}

#[inline(always)]
fn quick_find(heap: &Heap, set: SetId, wanted: Entry) -> Option<Found> {
    let set = &heap[set];
    match set.candidate(&mut Probe::new(wanted.hash), QUICK_STEPS) {
        Candidate::At(slot) => quick_same_key(heap, set.slots[slot].key, wanted.key)?.then_some(Ok(slot)),
        Candidate::Vacant(slot) => Some(Err(slot)),
        Candidate::Paused => None,
    }
}

/// For the VM's loop: `None` if it takes script code or much work to tell.
#[inline]
pub fn quick_contains(heap: &Heap, set: SetId, key: Value) -> Option<bool> {
    Some(quick_find(heap, set, Entry { key, hash: heap.quick_hash(key)? })?.is_ok())
}

/// For the VM's loop: adds the item and returns true, or changes nothing.
#[inline]
pub fn quick_add(heap: &mut Heap, set: SetId, key: Value) -> bool {
    let Some(entry) = heap.quick_hash(key).map(|hash| Entry { key, hash }) else { return false };
    let slot = match quick_find(heap, set, entry) {
        Some(Err(slot)) if !heap[set].is_crowded_by_slot(slot) => slot,
        found => return matches!(found, Some(Ok(_))),
    };
    if heap[set].slots.is_empty() {
        if !heap.has_room() {
            return false;
        }
        heap.bytes += MIN_SLOTS * size_of::<Entry>();
        heap[set].resize(MIN_SLOTS);
    }
    heap[set].fill(slot, entry);
    true
}

/// Removes the item and tells whether it was there; `None`, having changed nothing, if it takes more to tell.
#[inline]
pub fn quick_discard(heap: &mut Heap, set: SetId, key: Value) -> Option<bool> {
    let found = quick_find(heap, set, Entry { key, hash: heap.quick_hash(key)? })?;
    Some(found.map(|slot| heap[set].remove_at(slot)).is_ok())
}

/// The result is good until script code next runs.
#[inline]
fn find(vm: &mut Vm, set: SetId, wanted: Entry) -> Res<Found> {
    quick_find(&vm.heap, set, wanted).map_or_else(|| search(vm, set, wanted), Ok)
}

fn search(vm: &mut Vm, set: SetId, wanted: Entry) -> Res<Found> {
    let shape = |vm: &Vm| (vm[set].slots.as_ptr(), vm[set].slots.len());
    let mut probe = Probe::new(wanted.hash);
    loop {
        vm.charge(2)?;
        let max_steps = probe.steps + QUICK_STEPS;
        let slot = match vm[set].candidate(&mut probe, max_steps) {
            Candidate::At(slot) => slot,
            Candidate::Vacant(slot) if vm[set].slots.get(slot).is_none_or(|entry| !entry.key.is_bound()) => {
                return Ok(Err(slot));
            }
            // An `__eq__` has filled a hole that the probe had passed.
            Candidate::Vacant(_) => {
                probe = Probe::new(wanted.hash);
                continue;
            }
            Candidate::Paused => continue,
        };
        let (stored, before) = (vm[set].slots[slot].key, shape(vm));
        let is_equal = items_equal(vm, stored, wanted.key)?;
        if shape(vm) != before || vm[set].slots[slot].key != stored {
            probe = Probe::new(wanted.hash);
        } else if is_equal {
            return Ok(Ok(slot));
        }
    }
}

#[inline]
pub fn has(vm: &mut Vm, set: SetId, entry: Entry) -> Res<bool> {
    Ok(find(vm, set, entry)?.is_ok())
}

pub fn insert(vm: &mut Vm, set: SetId, entry: Entry) -> Res<()> {
    let Err(slot) = find(vm, set, entry)? else { return Ok(()) };
    allocate(vm, set)?;
    // The larger table is paid for first, so that a refusal leaves no table that can fill up.
    let grown = vm[set].is_crowded_by_slot(slot).then(|| slots_to_grow(vm[set].len() + 1));
    grown.map_or(Ok(()), |slot_count| reserve_slots(vm, slot_count))?;
    vm[set].fill(slot, entry);
    grown.map_or(Ok(()), |slot_count| resize(vm, set, slot_count))
}

/// Returns whether the item was there.
pub fn discard(vm: &mut Vm, set: SetId, entry: Entry) -> Res<bool> {
    Ok(find(vm, set, entry)?.map(|slot| vm[set].remove_at(slot)).is_ok())
}

/// Gives a set that has never held anything its first slots.
pub fn allocate(vm: &mut Vm, set: SetId) -> Res<()> {
    if vm[set].slots.is_empty() {
        vm.grow(MIN_SLOTS * size_of::<Entry>())?;
        vm[set].resize(MIN_SLOTS);
    }
    Ok(())
}

pub fn reserve_slots(vm: &mut Vm, slot_count: usize) -> Res<()> {
    if slot_count > MAX_SLOTS {
        fail!(MemoryError);
    }
    vm.charge(cost::copying(slot_count))?;
    vm.grow(slot_count * size_of::<Entry>())
}

/// The slots have been reserved.
pub fn resize(vm: &mut Vm, set: SetId, slot_count: usize) -> Res<()> {
    let steps = vm[set].resize(slot_count);
    vm.charge(cost::copying(steps))
}
