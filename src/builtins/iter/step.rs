//! The full step of each iterator.

use super::{Iter, Walk, adapters, quick_next};
use crate::builtins::dict::Part;
use crate::builtins::{cost, range};
use crate::prelude::*;

/// `Vm::next` charges for the step and roots the item.
pub fn next(vm: &mut Vm, iterator: Id<Iter>) -> Res<Option<Value>> {
    match vm[iterator] {
        Iter::Free | Iter::Exhausted(_) => Ok(vm.end_with(Value::Unbound)),
        Iter::Enumerate { source, .. } => adapters::next_numbered(vm, iterator, source),
        Iter::Zip { is_strict, sources } => adapters::next_zipped(vm, sources, is_strict),
        Iter::Map { is_strict, sources, function } => adapters::next_mapped(vm, function, sources, is_strict),
        Iter::Filter { source, predicate } => adapters::next_where(vm, source, predicate, true),
        _ => {
            let item = next_from_container(vm, iterator)?;
            if item.is_none() {
                vm[iterator] = Iter::Exhausted(vm[iterator].class());
                vm.end_with(Value::Unbound);
            }
            Ok(item)
        }
    }
}

fn next_from_container(vm: &mut Vm, iterator: Id<Iter>) -> Res<Option<Value>> {
    match vm[iterator] {
        Iter::Str { is_ascii, string, offset, remaining } => {
            let Some(character) = vm.str(string)[offset..].chars().next() else { return Ok(None) };
            let item = vm.new_str(character.encode_utf8(&mut [0; 4]))?;
            vm[iterator] =
                Iter::Str { is_ascii, string, offset: offset + character.len_utf8(), remaining: remaining - 1 };
            Ok(Some(item))
        }
        Iter::LongRange { range, position } => {
            let item = range::item_at(vm, range, position)?;
            vm[iterator] = Iter::LongRange { range, position: vm.binary(BinaryOp::Add, position, Value::Int(1))? };
            Ok(item)
        }
        Iter::Dict { part, is_backward, dict, mut walk } => {
            let entry = next_entry(vm, dict, is_backward, &mut walk);
            vm[iterator] = Iter::Dict { part, is_backward, dict, walk };
            let Some((key, value)) = entry? else { return Ok(None) };
            match part {
                Part::Keys => Ok(Some(key)),
                Part::Values => Ok(Some(value)),
                Part::Items => vm.new_tuple(&[key, value]).map(Some),
            }
        }
        Iter::Set { set, mut walk } => {
            let item = next_member(vm, set, &mut walk);
            vm[iterator] = Iter::Set { set, walk };
            item
        }
        Iter::Indices { sequence, position } => {
            if position == i64::MAX as usize {
                fail!(OverflowError, "iter index too large");
            }
            let item = subscript(vm, sequence, position)?;
            if let Iter::Indices { position: own, .. } = &mut vm[iterator] {
                *own = position + 1;
            }
            Ok(item)
        }
        Iter::Reversed { sequence, remaining } => {
            let Some(remaining) = remaining.checked_sub(1) else { return Ok(None) };
            // Any error ends it.
            vm[iterator] = Iter::Exhausted(&adapters::REVERSED);
            let item = subscript(vm, sequence, remaining)?;
            vm[iterator] = Iter::Reversed { sequence, remaining };
            Ok(item)
        }
        Iter::Calls { function, sentinel } => {
            vm.root(function);
            vm.root(sentinel);
            match vm.call(function, &[]) {
                Ok(_) if matches!(vm[iterator], Iter::Exhausted(_)) => Ok(None),
                Ok(item) => Ok((!vm.equal(sentinel, item)?).then_some(item)),
                Err(raise) if raise.is(vm, &exceptions::StopIteration) => Ok(None),
                Err(raise) => Err(raise),
            }
        }
        _ => Ok(quick_next(&mut vm.heap, iterator).bound()),
    }
}

fn subscript(vm: &mut Vm, sequence: Value, position: usize) -> Res<Option<Value>> {
    vm.root(sequence);
    match vm.get_item(sequence, position.into()) {
        Err(raise) if raise.is(vm, &exceptions::IndexError) || raise.is(vm, &exceptions::StopIteration) => Ok(None),
        item => item.map(Some),
    }
}

impl Walk {
    fn check_length(&mut self, length: usize, container: &str) -> Res<()> {
        if length != self.length {
            self.length = Self::CHANGED;
            fail!(RuntimeError, "{container} changed size during iteration");
        }
        Ok(())
    }

    fn move_to(&mut self, vm: &mut Vm, position: usize) -> Res<()> {
        vm.charge(cost::skipping(position.abs_diff(self.position)))?;
        (self.position, self.remaining) = (position, self.remaining.saturating_sub(1));
        Ok(())
    }
}

fn next_entry(vm: &mut Vm, dict: DictId, is_backward: bool, walk: &mut Walk) -> Res<Option<(Value, Value)>> {
    walk.check_length(vm[dict].len(), "dictionary")?;
    let entry = if is_backward { vm[dict].entry_before(walk.position) } else { vm[dict].entry_from(walk.position) };
    let Some((key, value, position)) = entry else { return Ok(None) };
    if walk.remaining == 0 && !is_backward {
        walk.position = usize::MAX;
        fail!(RuntimeError, "dictionary keys changed during iteration");
    }
    walk.move_to(vm, position)?;
    Ok(Some((key, value)))
}

fn next_member(vm: &mut Vm, set: SetId, walk: &mut Walk) -> Res<Option<Value>> {
    walk.check_length(vm[set].len(), "Set")?;
    let found = vm[set].entry_from(walk.position, usize::MAX);
    let position = found.map_or(vm[set].slot_count(), |(_, next)| next);
    walk.move_to(vm, position)?;
    Ok(found.map(|(entry, _)| entry.key))
}
