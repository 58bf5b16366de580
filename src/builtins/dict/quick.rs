//! Finding, adding and removing keys without a VM: a small, fixed amount of work, or no change at all.

use super::storage::Dict;
use super::table::{Candidate, Entry, Probe};
use crate::prelude::*;
use crate::runtime::heap::Trace;

/// The most slots that a search visits between two charges.
pub(super) const QUICK_STEPS: usize = 16;
/// The most entries of a dict that a quick path rebuilds.
const QUICK_ENTRIES: usize = 10;

/// `Heap::quick_equal`, with the commonest keys in line.
#[inline(always)]
pub fn quick_same_key(heap: &Heap, stored: Value, key: Value) -> Option<bool> {
    match (stored, key) {
        (Value::Int(stored), Value::Int(key)) => Some(stored == key),
        (Value::Str(stored), Value::Str(key)) => heap.quick_equal_strs(stored, key),
        _ => heap.quick_equal(stored, key),
    }
}

/// The outer `None` if it takes script code or much work to tell.
#[inline(always)]
pub(super) fn quick_find(heap: &Heap, dict: &Dict, wanted: Entry) -> Option<Option<usize>> {
    let Some(table) = dict.table() else { return Some(None) };
    match table.candidate(&mut Probe::new(wanted.hash), QUICK_STEPS) {
        Candidate::At(position) => {
            quick_same_key(heap, table.entries[position].key, wanted.key)?.then_some(Some(position))
        }
        Candidate::None => Some(None),
        Candidate::Paused => None,
    }
}

/// A record's field is nearly always named by the very string that it was made with.
#[inline(always)]
fn field_position(dict: &Dict, name: StrId) -> Option<usize> {
    let table = dict.table().filter(|table| table.is_scanned())?;
    table.entries.iter().position(|entry| matches!(entry.key, Value::Str(own) if own == name))
}

/// The value of a key that is found without hashing.
#[inline(always)]
pub fn field(dict: &Dict, name: StrId) -> Option<Value> {
    dict.values.get(field_position(dict, name)?)?.bound()
}

/// Where a key is, or else what to add for it.
pub enum Place {
    Taken(usize),
    Vacant(Entry),
}

/// `None` if it takes script code or much work to tell.
#[inline(always)]
pub fn quick_place(heap: &Heap, dict: DictId, key: Value) -> Option<Place> {
    let dict = &heap[dict];
    let hash = match key {
        Value::Str(id) => {
            if let Some(at) = field_position(dict, id) {
                return Some(Place::Taken(at));
            }
            heap.quick_hash(key)?
        }
        Value::Int(int) => crate::builtins::int::hash_small(int),
        _ => heap.quick_hash(key)?,
    };
    let entry = Entry { key, hash };
    Some(quick_find(heap, dict, entry)?.map_or(Place::Vacant(entry), Place::Taken))
}

/// For the VM's loop: the value, or unbound for an absent key; `None` if it takes script code or much work to tell.
#[inline]
pub fn quick_get(heap: &Heap, dict: DictId, key: Value) -> Option<Value> {
    Some(match quick_place(heap, dict, key)? {
        Place::Taken(position) => heap[dict].values[position],
        Place::Vacant(_) => Value::Unbound,
    })
}

/// For the VM's loop: stores and returns true, or changes nothing.
#[inline]
pub fn quick_set(heap: &mut Heap, dict: DictId, key: Value, value: Value) -> bool {
    match quick_place(heap, dict, key) {
        Some(Place::Taken(position)) => {
            heap[dict].values[position] = value;
            true
        }
        Some(Place::Vacant(entry)) => quick_push(heap, dict, entry, value),
        None => false,
    }
}

/// Adds a key that is absent and returns true, or changes nothing.
#[inline]
pub fn quick_push(heap: &mut Heap, dict: DictId, entry: Entry, value: Value) -> bool {
    heap[dict].try_push(entry, value) || grow_and_push(heap, dict, entry, value)
}

#[inline(never)]
fn grow_and_push(heap: &mut Heap, dict: DictId, entry: Entry, value: Value) -> bool {
    if !heap.has_room() {
        return false;
    }
    let dict = &mut heap.dicts[dict];
    let before = dict.extra_bytes();
    let is_added = dict.try_push_shared(entry, value) || {
        match (dict.values.len(), dict.room()) {
            (..=QUICK_ENTRIES, 0) => drop(dict.rebuild(dict.slots_to_grow(), 0)),
            (..=QUICK_ENTRIES, ..=QUICK_ENTRIES) => dict.claim_room(),
            _ => return false,
        }
        dict.try_push(entry, value)
    };
    heap.bytes += dict.extra_bytes().saturating_sub(before);
    is_added
}

/// Removes a key and returns its value, or unbound for an absent key; `None` if it changed nothing and cannot tell.
#[inline]
pub fn quick_remove(heap: &mut Heap, dict: DictId, key: Value) -> Option<Value> {
    let Place::Taken(position) = quick_place(heap, dict, key)? else { return Some(Value::Unbound) };
    let dict = &mut heap[dict];
    (!dict.is_shared() && !dict.is_sparse()).then(|| dict.remove_at(position).0)
}

/// Makes a dict that has never had a key a copy of a short one, and returns true; or changes nothing.
pub fn quick_fill(heap: &mut Heap, target: DictId, source: DictId) -> bool {
    let (length, slots) = (heap[source].len(), heap[source].values.len());
    if heap[target].table().is_some() || length != slots || length > QUICK_ENTRIES {
        return false;
    }
    let copy = heap[source].duplicate();
    heap.bytes += copy.extra_bytes();
    heap[target] = copy;
    true
}
