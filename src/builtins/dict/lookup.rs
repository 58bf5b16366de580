//! Finding, adding and removing keys. None of this calls `__missing__` or a subclass's methods.

use super::quick::{QUICK_STEPS, quick_find, quick_push};
use super::table::{Candidate, ENTRY_BYTES, Entry, Probe, bytes_at, portion, slots_for};
use crate::builtins::sequence::items_equal;
use crate::prelude::*;
use crate::runtime::heap::Trace;

/// Positions are held in 32 bits.
const MAX_SLOTS: usize = 1 << 31;

/// The hash of a value that is to serve as `role`, such as "a dict key".
#[inline]
pub fn hash_as(vm: &mut Vm, key: Value, role: &str) -> Res<i64> {
    match vm.heap.quick_hash(key) {
        Some(hash) => Ok(hash),
        None => vm.hash(key).or_else(|raise| explain_unhashable(vm, raise, key, role)),
    }
}

#[cold]
fn explain_unhashable(vm: &mut Vm, raise: Raise, key: Value, role: &str) -> Res<i64> {
    if !raise.is(vm, &exceptions::TypeError) {
        return Err(raise);
    }
    let exception = vm.catch(raise)?;
    if vm.type_of(exception) != Value::Type(&exceptions::TypeError) {
        return Err(Raise::thrown(exception));
    }
    let reason = vm.to_text(exception)?;
    let class = vm.full_name(vm.type_of(key), &["builtins", "__main__"]);
    fail!(TypeError, "cannot use '{class}' as {role} ({reason})")
}

#[inline]
pub fn hashed(vm: &mut Vm, key: Value) -> Res<Entry> {
    Ok(Entry { key, hash: hash_as(vm, key, "a dict key")? })
}

#[cold]
pub fn key_error(vm: &mut Vm, key: Value) -> Raise {
    vm.raise(&exceptions::KeyError, &[key])
}

/// The position of a key, which is good until script code next runs.
#[inline]
pub fn find(vm: &mut Vm, dict: DictId, wanted: Entry) -> Res<Option<usize>> {
    match quick_find(&vm.heap, &vm[dict], wanted) {
        Some(found) => Ok(found),
        None => search(vm, dict, wanted),
    }
}

fn search(vm: &mut Vm, dict: DictId, wanted: Entry) -> Res<Option<usize>> {
    let mut probe = Probe::new(wanted.hash);
    // The outcomes of the comparisons that changed the dict. To repeat one could change it again, without end.
    let mut outcomes: Vec<(Value, bool)> = Vec::new();
    loop {
        vm.charge(1 + outcomes.len())?;
        let Some(table) = vm[dict].table() else { return Ok(None) };
        let max_steps = probe.steps + QUICK_STEPS;
        let position = match table.candidate(&mut probe, max_steps) {
            Candidate::At(position) => position,
            Candidate::None => return Ok(None),
            Candidate::Paused => continue,
        };
        let (stored, room) = (table.entries[position].key, table.room as usize);
        let is_equal = match outcomes.iter().find(|(compared, _)| *compared == stored) {
            Some(&(_, is_equal)) => is_equal,
            None => stored.is_bound() && items_equal(vm, stored, wanted.key)?,
        };
        // An `__eq__` may have moved the entry, or added the key behind the probe.
        if vm[dict].room() != room || vm[dict].entries().get(position).is_none_or(|entry| entry.key != stored) {
            outcomes.push((stored, is_equal));
            probe = Probe::new(wanted.hash);
        } else if is_equal {
            return Ok(Some(position));
        }
    }
}

pub fn get(vm: &mut Vm, dict: DictId, key: Value) -> Res<Option<Value>> {
    let entry = hashed(vm, key)?;
    get_hashed(vm, dict, entry)
}

pub fn get_hashed(vm: &mut Vm, dict: DictId, entry: Entry) -> Res<Option<Value>> {
    Ok(find(vm, dict, entry)?.map(|position| vm[dict].values[position]))
}

/// Finds an exact string key without running script code.
pub fn get_str(heap: &Heap, dict: DictId, key: &str) -> Option<Value> {
    let dict = &heap[dict];
    let (table, mut probe) = (dict.table()?, Probe::new(heap.text_hash(key)));
    while let Candidate::At(position) = table.candidate(&mut probe, usize::MAX) {
        if matches!(table.entries[position].key, Value::Str(id) if heap.str(id) == key) {
            return Some(dict.values[position]);
        }
    }
    None
}

pub fn set(vm: &mut Vm, dict: DictId, key: Value, value: Value) -> Res<()> {
    let entry = hashed(vm, key)?;
    set_hashed(vm, dict, entry, value)
}

pub fn set_hashed(vm: &mut Vm, dict: DictId, entry: Entry, value: Value) -> Res<()> {
    match find(vm, dict, entry)? {
        Some(position) => vm[dict].values[position] = value,
        None => push(vm, dict, entry, value)?,
    }
    Ok(())
}

/// Adds a key that a search has just found absent.
pub fn push(vm: &mut Vm, dict: DictId, entry: Entry, value: Value) -> Res<()> {
    while !quick_push(&mut vm.heap, dict, entry, value) {
        match vm[dict].room() {
            0 => rebuild(vm, dict, vm[dict].slots_to_grow(), 0)?,
            room => {
                pay_for_copy(vm, dict, portion(vm[dict].values.len(), room))?;
                vm[dict].claim_room();
            }
        }
    }
    Ok(())
}

/// Adds a key that is known to be absent without comparing it to any, and pays as a search would.
pub fn push_distinct(vm: &mut Vm, dict: DictId, entry: Entry, value: Value) -> Res<()> {
    let mut probe = Probe::new(entry.hash);
    while let Some(table) = vm[dict].table()
        && let max_steps = probe.steps + QUICK_STEPS
        && !matches!(table.candidate(&mut probe, max_steps), Candidate::None)
    {
        vm.charge(1)?;
    }
    push(vm, dict, entry, value)
}

/// Pays for making the table private, with room for `additional` entries.
fn pay_for_copy(vm: &mut Vm, dict: DictId, additional: usize) -> Res<()> {
    let shared_bytes = vm[dict].table().filter(|_| vm[dict].is_shared()).map_or(0, |table| table.bytes());
    vm.charge_items(vm[dict].values.len())?;
    vm.grow(shared_bytes + additional * ENTRY_BYTES)
}

fn rebuild(vm: &mut Vm, dict: DictId, slots: usize, gap: usize) -> Res<()> {
    if slots > MAX_SLOTS {
        fail!(MemoryError);
    }
    vm.grow(bytes_at(vm[dict].len() + gap, slots).saturating_sub(vm[dict].extra_bytes()))?;
    let steps = vm[dict].rebuild(slots, gap);
    vm.charge_items(steps)
}

/// Makes room for `additional` keys at once.
pub fn reserve(vm: &mut Vm, dict: DictId, additional: usize) -> Res<()> {
    if vm[dict].values.len() + vm[dict].room() >= additional {
        return Ok(());
    }
    rebuild(vm, dict, slots_for(vm[dict].len() + additional), 0)
}

/// The value that it returns is rooted.
pub fn remove(vm: &mut Vm, dict: DictId, key: Value) -> Res<Option<Value>> {
    let entry = hashed(vm, key)?;
    find(vm, dict, entry)?.map(|position| remove_at(vm, dict, position)).transpose()
}

pub(super) fn remove_at(vm: &mut Vm, dict: DictId, position: usize) -> Res {
    if vm[dict].is_shared() {
        pay_for_copy(vm, dict, 0)?;
    }
    let (value, steps) = vm[dict].remove_at(position);
    vm.root(value);
    if vm[dict].is_sparse() {
        rebuild(vm, dict, vm[dict].slots_to_grow(), 0)?;
    }
    vm.charge_items(steps)?;
    Ok(value)
}

/// Removes the first item, and returns it rooted.
pub fn pop_first(vm: &mut Vm, dict: DictId) -> Res<Option<(Value, Value)>> {
    let Some((key, _, next)) = vm[dict].entry_from(0) else { return Ok(None) };
    vm.root(key);
    Ok(Some((key, remove_at(vm, dict, next - 1)?)))
}

/// Moves a key to the end, or to the start, in amortised constant time. Returns whether it is present.
pub fn move_to_end(vm: &mut Vm, dict: DictId, key: Value, last: bool) -> Res<bool> {
    let wanted = hashed(vm, key)?;
    let Some(position) = find(vm, dict, wanted)? else { return Ok(false) };
    move_from(vm, dict, position, last).map(|()| true)
}

/// The same for the item at a position.
pub fn move_from(vm: &mut Vm, dict: DictId, position: usize, last: bool) -> Res<()> {
    let positions = vm[dict].positions();
    if position == if last { positions.end - 1 } else { positions.start } {
        return Ok(());
    }
    let entry = vm[dict].entries()[position];
    vm.root(entry.key);
    let value = remove_at(vm, dict, position)?;
    if last {
        return push(vm, dict, entry, value);
    }
    if vm[dict].positions().start == 0 || vm[dict].room() == 0 {
        let length = vm[dict].len();
        rebuild(vm, dict, slots_for(2 * length + 2), length / 2 + 1)?;
    }
    vm[dict].push_front(entry, value);
    Ok(())
}
