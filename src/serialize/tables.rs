//! Dicts and sets.
//!
//! The hashes that may take script code are stored, so that loading runs none, and a set keeps its slots, which decide its
//! order now and after changes. A release that hashes differently finds the keys' hashes anew.

use super::Records;
use crate::builtins::dict::{self, Entry};
use crate::builtins::set;
use crate::prelude::*;
use crate::state::Parts;
use crate::state::kind;
use crate::state::malformed;

/// Stands for this release's hash functions, on this platform, as far as a state with these modules can have used them.
pub fn hashing(heap: &Heap, modules: &[String]) -> i64 {
    let release = env!("CARGO_PKG_VERSION");
    // The first release hashed networks, interfaces and IPv6 addresses otherwise.
    let has_addresses = modules.iter().any(|module| module == "ipaddress");
    heap.text_hash(release) << 31 ^ heap.text_hash(&release.repeat(100)) ^ i64::from(has_addresses)
}

/// Where the hash of a key comes from when it cannot be had quickly.
#[derive(Clone, Copy, PartialEq)]
pub enum Hashes {
    Stored,
    /// From nowhere: the table has to wait.
    Quick,
    Computed,
}

impl Hashes {
    fn of(self, vm: &mut Vm, key: Value, stored: Value) -> Res<Option<i64>> {
        match (vm.heap.quick_hash(key.bound().ok_or_else(malformed)?), self, stored) {
            (Some(hash), ..) => Ok(Some(hash)),
            (None, Self::Computed, _) => vm.hash(key).map(Some),
            (None, Self::Stored, Value::Int(-1)) => Err(malformed()),
            (None, Self::Stored, Value::Int(hash)) => Ok(Some(hash)),
            _ => Ok(None),
        }
    }

    fn of_all(self, vm: &mut Vm, keys: impl Iterator<Item = (Value, Value)>) -> Res<Option<Vec<Entry>>> {
        keys.map(|(key, stored)| Ok(self.of(vm, key, stored)?.map(|hash| Entry { key, hash }))).collect()
    }
}

/// Returns the kind.
pub fn save_dict(heap: &Heap, id: DictId, parts: &mut Vec<Value>) -> u8 {
    let mut is_plain = true;
    for (key, value) in heap[id].iter() {
        is_plain &= heap.quick_hash(key).is_some();
        parts.extend([key, value]);
    }
    if is_plain {
        return kind::DICT;
    }
    parts.clear();
    let entries = std::iter::successors(heap[id].hashed_entry_from(0), |&(.., next)| heap[id].hashed_entry_from(next));
    parts.extend(entries.flat_map(|(entry, value, _)| [entry.key, value, entry.hash.into()]));
    kind::HASHED_DICT
}

/// Returns false if it has to wait for [`Hashes::Computed`].
pub fn load_dict(
    vm: &mut Vm,
    records: &mut Records,
    id: DictId,
    kind: u8,
    parts: &mut Parts<'_>,
    hashes: Hashes,
) -> Res<bool> {
    let (parts, width) = (parts.rest()?, if kind == kind::DICT { 2 } else { 3 });
    if !parts.len().is_multiple_of(width) {
        return Err(malformed());
    }
    records.share_or_fill(vm, id, parts, width, &mut |vm| fill_dict(vm, id, kind, parts.chunks_exact(width), hashes))
}

fn fill_dict(vm: &mut Vm, id: DictId, kind: u8, rows: std::slice::ChunksExact<'_, Value>, hashes: Hashes) -> Res<bool> {
    let keys = rows.clone().map(|row| (row[0], row.get(2).copied().unwrap_or_default()));
    let Some(entries) = hashes.of_all(vm, keys)? else { return Ok(false) };
    dict::reserve(vm, id, entries.len())?;
    for (entry, row) in entries.into_iter().zip(rows) {
        // The keys were distinct, and asking them again could run script code.
        if kind == kind::DICT {
            dict::set_hashed(vm, id, entry, row[1])
        } else {
            dict::push_distinct(vm, id, entry, row[1])
        }?;
    }
    Ok(true)
}

/// Returns the kind.
pub fn save_set(heap: &Heap, id: SetId, parts: &mut Vec<Value>) -> u8 {
    let (slot_count, finger, slots) = heap[id].layout();
    parts.extend([Value::from(slot_count), finger.into()]);
    Parts::write_rows(parts, slots.map(|(slot, entry)| [slot.into(), entry.hash.into(), entry.key]));
    if heap[id].is_frozen { kind::FROZEN_SET } else { kind::SET }
}

/// Returns false if it has to wait for [`Hashes::Computed`].
pub fn load_set(vm: &mut Vm, id: SetId, parts: &mut Parts<'_>, hashes: Hashes) -> Res<bool> {
    let (slot_count, finger, rows) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.rows::<3>(&vm.heap)?);
    let items = rows.iter().filter(|[.., key]| key.is_bound()).map(|&[_, hash, key]| (key, hash));
    let Some(entries) = hashes.of_all(vm, items.clone())? else { return Ok(false) };
    if !entries.iter().zip(items).all(|(entry, (_, stored))| Value::Int(entry.hash) == stored) {
        if hashes == Hashes::Computed {
            entries.into_iter().try_for_each(|entry| set::insert(vm, id, entry))?;
        }
        return Ok(hashes == Hashes::Computed);
    }
    let slot = |&[slot, hash, key]: &[Value; 3]| {
        let entry = if key.is_bound() { Entry { key, hash: hash.small_int()? } } else { Entry::HOLE };
        Some((usize::try_from(slot.small_int()?).ok()?, entry))
    };
    let slots = rows.iter().map(slot).collect::<Option<Vec<_>>>().ok_or_else(malformed)?;
    set::reserve_slots(vm, slot_count)?;
    if vm[id].restore_layout(slot_count, finger, &slots) { Ok(true) } else { Err(malformed()) }
}
