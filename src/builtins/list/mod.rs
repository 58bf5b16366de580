//! `list`.

mod galloping;
mod merge;
mod methods;
mod sorting;
mod subscript;

pub use methods::LIST;
pub use sorting::sort;
pub use subscript::{delete_item, get_item, get_slice, set_item};

use super::dict::{Part, View};
use super::{cost, sequence};
use crate::prelude::*;
use crate::runtime::protocol::Sink;
use crate::security::list_growth;

/// The longest list that a quick path lets grow, or whose items it moves.
const QUICK_ITEMS: usize = 128;

/// Makes room for `additional` items, and counts it.
#[inline]
pub fn make_room(vm: &mut Vm, list: ListId, additional: usize) -> Res<()> {
    let (length, capacity) = (vm[list].len(), vm[list].capacity());
    if additional > capacity - length {
        let wanted = length.saturating_add(additional.max(list_growth(length)));
        vm.grow((wanted - capacity).saturating_mul(size_of::<Value>()))?;
        vm[list].reserve_exact(wanted - length);
    }
    Ok(())
}

/// For the VM's loop: appends and returns true, or changes nothing.
#[inline]
pub fn quick_push(heap: &mut Heap, list: ListId, item: Value) -> bool {
    let items = &mut heap.lists[list];
    let length = items.len();
    if length == items.capacity() {
        return grow_and_push(heap, list, item);
    }
    items.push(item);
    true
}

#[inline(never)]
fn grow_and_push(heap: &mut Heap, list: ListId, item: Value) -> bool {
    let length = heap[list].len();
    if !heap.has_room() || length > QUICK_ITEMS {
        return false;
    }
    let additional = list_growth(length);
    heap.bytes += additional * size_of::<Value>();
    let items = &mut heap[list];
    items.reserve_exact(additional);
    items.push(item);
    true
}

/// Whether most of a list's memory is unused.
#[inline]
fn is_oversized(items: &Vec<Value>) -> bool {
    items.capacity() > 4 * items.len() + QUICK_ITEMS
}

/// Gives back memory after items were removed.
pub fn trim(items: &mut Vec<Value>) {
    if is_oversized(items) {
        items.shrink_to(2 * items.len());
    }
}

/// Pays for shifting `count` items along a list.
#[inline]
fn charge_shift(vm: &mut Vm, count: usize) -> Res<()> {
    vm.charge(cost::shifting(count))
}

/// Pays for appending `count` items, and makes room for them.
fn prepare_append(vm: &mut Vm, list: ListId, count: usize) -> Res<()> {
    make_room(vm, list, count)?;
    vm.charge(cost::copying(count))
}

pub fn extend(vm: &mut Vm, list: ListId, iterable: Value) -> Res<()> {
    if vm.heap.payload(iterable) == list.into() {
        prepare_append(vm, list, vm[list].len())?;
        vm[list].extend_from_within(..);
        return Ok(());
    }
    let view = match iterable {
        Value::Dict(dict) => Some(View { dict, part: Part::Keys }),
        _ => vm.heap.object::<View>(iterable).copied().filter(|view| view.part != Part::Items),
    };
    if let Some(count) = vm.heap.sequence(iterable).map(<[Value]>::len) {
        append_with(vm, list, count, |vm, items| items.extend_from_slice(sequence::items(vm, iterable)))
    } else if let Some(View { dict, part }) = view {
        vm.charge_items(vm[dict].positions().len())?;
        let pick = |(key, value)| if part == Part::Keys { key } else { value };
        append_with(vm, list, vm[dict].len(), |vm, items| items.extend(vm[dict].iter().map(pick)))
    } else if let Value::Set(set) = iterable {
        vm.charge_items(vm[set].slot_count())?;
        append_with(vm, list, vm[set].len(), |vm, items| items.extend(vm[set].iter()))
    } else if let Some((start, count, step)) = super::range::small_parts(&vm.heap, iterable) {
        append_with(vm, list, count as usize, |_, items| {
            items.extend((0..count).map(|n| Value::Int(start.wrapping_add(n.wrapping_mul(step)))));
        })
    } else {
        vm.pour(iterable, &mut Sink::list(list), &mut |vm, _, item| vm.push(list, item).map(|()| true)).map(drop)
    }
}

/// [`extend`], where CPython asks the iterable for its length first. A class of the script's can tell that it does.
pub fn extend_asking_length(vm: &mut Vm, list: ListId, iterable: Value) -> Res<()> {
    let is_scripted = |vm: &mut Vm, name: Name| match vm.special(iterable, name) {
        Some(Value::Function(method)) => !vm.codes[vm[method].code].is_library,
        _ => false,
    };
    let can_tell = matches!(iterable, Value::Instance(_))
        && vm.heap.payload(iterable) != list.into()
        && (is_scripted(vm, names::LEN) || is_scripted(vm, names::LENGTH_HINT));
    if !can_tell || vm.follows_first_revision() {
        return extend(vm, list, iterable);
    }
    let iterator = vm.iter(iterable)?;
    vm.length_hint(iterable)?;
    let scope = vm.scope();
    while let Some(item) = vm.next(iterator)? {
        vm.push(list, item)?;
        vm.release(scope);
    }
    Ok(())
}

/// Lets `fill` append `count` items while it reads the rest of the heap.
fn append_with(vm: &mut Vm, list: ListId, count: usize, fill: impl FnOnce(&Vm, &mut Vec<Value>)) -> Res<()> {
    prepare_append(vm, list, count)?;
    let mut items = std::mem::take(&mut vm[list]);
    fill(vm, &mut items);
    vm[list] = items;
    Ok(())
}

/// `list.insert(position, item)`, for a position that may be past the end.
pub fn insert(vm: &mut Vm, list: ListId, position: usize, item: Value) -> Res<()> {
    let length = vm[list].len();
    make_room(vm, list, 1)?;
    charge_shift(vm, length.saturating_sub(position))?;
    vm[list].insert(position.min(length), item);
    Ok(())
}

/// Removes the item at a position that is in range. The result is not rooted.
fn remove_at(vm: &mut Vm, list: ListId, position: usize) -> Res {
    charge_shift(vm, vm[list].len() - position)?;
    let item = vm[list].remove(position);
    trim(&mut vm[list]);
    Ok(item)
}

pub fn write_repr(vm: &mut Vm, out: &mut TextBuf, list: ListId) -> Res<()> {
    let is_shown = vm.guard_repr(list.into(), |vm| {
        out.push(vm, '[')?;
        sequence::write_items(vm, out, list.into())?;
        out.push(vm, ']')
    })?;
    if is_shown { Ok(()) } else { out.push_str(vm, "[...]") }
}
