//! Reading, assigning and deleting a list's items and slices.

use super::{charge_shift, make_room, remove_at, trim};
use crate::builtins::cost;
use crate::builtins::sequence::{self, Subscript};
use crate::builtins::slice::{Selection, Slice};
use crate::prelude::*;

pub fn get_item(vm: &mut Vm, list: ListId, key: Value) -> Res {
    match Subscript::of(vm, key, "list")? {
        Subscript::Index(index) => sequence::item_at(vm, list.into(), index, "list"),
        Subscript::Slice(slice) => get_slice(vm, list, slice),
    }
}

pub fn get_slice(vm: &mut Vm, list: ListId, slice: Slice) -> Res {
    let selection = slice.bounds(vm)?.select(vm[list].len());
    let items = sequence::select(vm, list.into(), selection)?;
    vm.new_list(items)
}

fn assigned_position(vm: &Vm, list: ListId, index: i64) -> Res<usize> {
    sequence::position(index, vm[list].len()).ok_or_else(|| error!(IndexError, "list assignment index out of range"))
}

pub fn set_item(vm: &mut Vm, list: ListId, key: Value, value: Value) -> Res<()> {
    match Subscript::of(vm, key, "list")? {
        Subscript::Index(index) => {
            let position = assigned_position(vm, list, index)?;
            vm[list][position] = value;
            Ok(())
        }
        Subscript::Slice(slice) => set_slice(vm, list, slice, value),
    }
}

fn set_slice(vm: &mut Vm, list: ListId, slice: Slice, iterable: Value) -> Res<()> {
    let bounds = slice.bounds(vm)?;
    let source = match iterable {
        Value::List(_) | Value::Tuple(_) if iterable != list.into() => iterable,
        // Even an instance of a subclass is read directly when it is assigned to itself.
        _ if vm.heap.payload(iterable) == list.into() => vm.collect(list.into())?.into(),
        _ if vm.is_iterable(iterable) => vm.collect(iterable)?.into(),
        _ => fail!(TypeError, "must assign iterable to extended slice"),
    };
    // No script code runs from here on, so the selection stays in range.
    let (length, given) = (vm[list].len(), sequence::items(vm, source).len());
    let selection = bounds.select(length);
    let Selection { start, step, count } = selection;
    if step != 1 && given != count {
        fail!(ValueError, "attempt to assign sequence of size {given} to extended slice of size {count}");
    }
    make_room(vm, list, given.saturating_sub(count))?;
    let shifted = if given == count { 0 } else { length - start - count };
    vm.charge(cost::copying(given) + cost::shifting(shifted))?;
    let mut items = std::mem::take(&mut vm[list]);
    let replacements = sequence::items(vm, source).iter().copied();
    if step == 1 {
        items.splice(start..start + count, replacements);
    } else {
        selection.positions().zip(replacements).for_each(|(position, item)| items[position] = item);
    }
    trim(&mut items);
    vm[list] = items;
    Ok(())
}

pub fn delete_item(vm: &mut Vm, list: ListId, key: Value) -> Res<()> {
    match Subscript::of(vm, key, "list")? {
        Subscript::Index(index) => remove_at(vm, list, assigned_position(vm, list, index)?).map(drop),
        Subscript::Slice(slice) => {
            let selection = slice.bounds(vm)?.select(vm[list].len());
            delete_selection(vm, list, selection)
        }
    }
}

fn delete_selection(vm: &mut Vm, list: ListId, selection: Selection) -> Res<()> {
    /// Closing one gap costs as much as shifting this many items.
    const GAP_ITEMS: usize = 8;
    if selection.count == 0 {
        return Ok(());
    }
    let gaps = if selection.step.unsigned_abs() > 1 { selection.count } else { 0 };
    charge_shift(vm, vm[list].len() - selection.span().start + GAP_ITEMS * gaps)?;
    let items = &mut vm[list];
    let spare = selection.close_gaps(items);
    items.drain(spare);
    trim(items);
    Ok(())
}
