//! `__reduce__` and `__setstate__`, by which `copy` makes an iterator that goes on from the same place.

use super::{Iter, REVERSED};
use crate::builtins::range::{self, RANGE};
use crate::builtins::slice::Slice;
use crate::prelude::*;

pub(super) fn reduce(vm: &mut Vm, this: This<Id<Iter>>) -> Res {
    let (class, iter) = (vm.type_of(this.value), crate::builtins::functions::find("iter").unwrap_or(Value::None));
    let at = |position: usize| Some(Value::from(position));
    let before = |remaining: usize| Some(Value::Int(remaining as i64 - 1));
    let (function, arguments, state) = match vm[this.inner] {
        Iter::List { list, position } => (iter, vec![list.into()], at(position)),
        Iter::Tuple { tuple, position } => (iter, vec![tuple.into()], at(position)),
        Iter::Indices { sequence, position } => (iter, vec![sequence], at(position)),
        Iter::Str { string, remaining, .. } => (iter, vec![string.into()], at(vm[string].char_count() - remaining)),
        Iter::ReversedList { list, remaining } => (Value::Type(&REVERSED), vec![list.into()], before(remaining)),
        Iter::Reversed { sequence, remaining } => (class, vec![sequence], before(remaining)),
        Iter::Range { next, remaining, step } => {
            let span = vm.binary(BinaryOp::Mul, remaining.into(), step.into())?;
            let stop = vm.binary(BinaryOp::Add, next.into(), span)?;
            (iter, vec![vm.call(Value::Type(&RANGE), &[next.into(), stop, step.into()])?], Some(Value::None))
        }
        Iter::LongRange { range, position } => {
            let rest = range::get_slice(vm, range, Slice { start: position, stop: Value::None, step: Value::None })?;
            (iter, vec![rest.into()], Some(Value::None))
        }
        Iter::Calls { function, sentinel } => (iter, vec![function, sentinel], None),
        Iter::Enumerate { source, count } => (class, vec![source, count], None),
        Iter::Filter { source, predicate } => (class, vec![predicate, source], None),
        Iter::Zip { is_strict, sources } => (class, vm.items(sources.into())?, is_strict.then_some(Value::True)),
        Iter::Map { is_strict, sources, function } => {
            (class, [vec![function], vm.items(sources.into())?].concat(), is_strict.then_some(Value::True))
        }
        state @ (Iter::Dict { .. } | Iter::Set { .. }) => {
            let twin = vm.alloc(state)?;
            (iter, vec![vm.collect(twin.into())?.into()], None)
        }
        Iter::Free | Iter::Exhausted(_) => (iter, vec![vm.new_tuple(&[])?], None),
    };
    let arguments = vm.new_tuple(&arguments)?;
    vm.new_tuple(&[function, arguments].into_iter().chain(state).collect::<Vec<_>>())
}

pub(super) fn set_state(vm: &mut Vm, iterator: Id<Iter>, state: Value) -> Res<()> {
    if matches!(vm[iterator], Iter::Zip { .. } | Iter::Map { .. }) {
        let truth = vm.truth(state)?;
        if let Iter::Zip { is_strict, .. } | Iter::Map { is_strict, .. } = &mut vm[iterator] {
            *is_strict = truth;
        }
        return Ok(());
    }
    let state = vm.index(state)?;
    let index = vm.to_clamped_index(state)?.unwrap_or_default();
    let within = |index: i64, length: usize| (index.max(0) as usize).min(length);
    vm[iterator] = match vm[iterator] {
        Iter::List { list, .. } => Iter::List { list, position: within(index, vm[list].len()) },
        Iter::Tuple { tuple, .. } => Iter::Tuple { tuple, position: within(index, vm[tuple].len()) },
        Iter::Indices { sequence, .. } => Iter::Indices { sequence, position: within(index, usize::MAX) },
        Iter::ReversedList { list, .. } => {
            Iter::ReversedList { list, remaining: within(index.saturating_add(1), vm[list].len()) }
        }
        Iter::Reversed { sequence, .. } => {
            vm.root(sequence);
            Iter::Reversed { sequence, remaining: within(index.saturating_add(1), vm.len(sequence)?) }
        }
        Iter::Str { is_ascii, string, .. } => {
            let (text, position) = (vm.text(string), within(index, vm[string].char_count()));
            vm.charge_items(position)?;
            let offset = text.char_indices().nth(position).map_or(text.len(), |(offset, _)| offset);
            Iter::Str { is_ascii, string, offset, remaining: text.char_count() - position }
        }
        Iter::Range { next, remaining, step } => {
            let skipped = index.clamp(0, remaining);
            Iter::Range { next: next.wrapping_add(skipped.wrapping_mul(step)), remaining: remaining - skipped, step }
        }
        Iter::LongRange { range, position } if index > 0 => {
            Iter::LongRange { range, position: vm.binary(BinaryOp::Add, position, state)? }
        }
        other => other,
    };
    Ok(())
}
