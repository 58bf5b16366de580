//! `accumulate` and `starmap`.

use super::{add, class, quick_sum, state};
use crate::builtins::iter::quick_item_if;
use crate::prelude::*;
use crate::state::{Form, form};

pub static ACCUMULATE: Type =
    class!("accumulate", native!(accumulate, "accumulate(iterable, func=, *, initial=)"), next_total)
        .quick_items(|heap, this, _| quick_total(heap, this))
        .passing_on_end_value();
pub static STAR_MAP: Type =
    class!("starmap", native!(star_map, "starmap(function, iterable, /)"), next_result).passing_on_end_value();

#[derive(Clone, Copy)]
struct Accumulate {
    source: Value,
    /// None for addition.
    function: Value,
    /// Unbound before the first item.
    total: Value,
    /// The total is the initial value, and has not yet been given out.
    is_initial: bool,
}

state!(Accumulate, ACCUMULATE, source, function, total);

fn accumulate(vm: &mut Vm, iterable: Value, function: Option<Value>, initial: Option<Value>) -> Res<Ref<Accumulate>> {
    let (source, function) = (vm.iter(iterable)?, function.unwrap_or(Value::None));
    vm.new_object(Accumulate { source, function, total: initial.unwrap_or_default(), is_initial: initial.is_some() })
}

fn quick_total(heap: &mut Heap, this: Value) -> Option<Value> {
    let this = heap.downcast::<Accumulate>(this)?;
    let Accumulate { source, function: Value::None, total, is_initial: false } = heap[this] else { return None };
    heap[this].total = quick_item_if(heap, source, |item| quick_sum(total, item))?;
    Some(heap[this].total)
}

fn next_total(vm: &mut Vm, this: Ref<Accumulate>) -> Res<Option<Value>> {
    let state = &mut vm[this];
    if std::mem::take(&mut state.is_initial) {
        return Ok(Some(state.total));
    }
    let source = state.source;
    let Some(item) = vm.next(source)? else { return Ok(None) };
    let Accumulate { function, total, .. } = vm[this];
    vm.root(total);
    let total = match (total, function) {
        (Value::Unbound, _) => item,
        (_, Value::None) => add(vm, total, item)?,
        _ => vm.call(function, &[total, item])?,
    };
    vm[this].total = total;
    Ok(Some(total))
}

#[derive(Clone, Copy)]
struct StarMap {
    function: Value,
    source: Value,
}

state!(StarMap, STAR_MAP, function, source);

fn star_map(vm: &mut Vm, function: Value, iterable: Value) -> Res<Ref<StarMap>> {
    let source = vm.iter(iterable)?;
    vm.new_object(StarMap { function, source })
}

fn next_result(vm: &mut Vm, this: Ref<StarMap>) -> Res<Option<Value>> {
    let StarMap { function, source } = vm[this];
    let Some(arguments) = vm.next(source)? else { return Ok(None) };
    let arguments = vm.items(arguments)?;
    vm.call(function, &arguments).map(Some)
}

pub static FORMS: &[Form] = &[
    form!(ACCUMULATE, Accumulate [total] { source, function, is_initial }
        if |_, it| it.total.is_bound() || !it.is_initial),
    form!(STAR_MAP, StarMap [] { function, source }),
];
