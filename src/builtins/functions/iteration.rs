//! The builtins that make or consume iterators.

use crate::builtins::iter::{self, Iter};
use crate::builtins::list;
use crate::prelude::*;
use crate::runtime::protocol::Sink;

pub static FUNCTIONS: &[Native] = &[
    native!(iter, "iter(object, sentinel=, /)").pure(),
    native!(next, "next(iterator, default=, /)").pure().quick(quick_next),
    native!(Vm::len, "len(obj, /)").known_as(Known::Len).pure().quick(quick_len),
    native!(any, "any(iterable, /)").pure(),
    native!(all, "all(iterable, /)").pure(),
    native!(raw sorted, "sorted(...)").pure(),
];

pub static TYPES: &[&Type] = &[&iter::ENUMERATE, &iter::ZIP, &iter::MAP, &iter::FILTER, &iter::REVERSED];

fn iter(vm: &mut Vm, object: Value, sentinel: Value) -> Res {
    if !sentinel.is_bound() {
        return vm.iter(object);
    }
    if !vm.is_callable(object) {
        fail!(TypeError, "iter(v, w): v must be callable");
    }
    if vm.can_suspend() {
        // A thread can be set aside inside a generator that a loop is stepping, and not inside a built-in iterator.
        return vm.call_library("_threads", "calls_until", &[object, sentinel]);
    }
    Ok(vm.alloc(Iter::Calls { function: object, sentinel })?.into())
}

fn next(vm: &mut Vm, iterator: Value, default: Value) -> Res {
    if default.is_bound() {
        return Ok(vm.next(iterator)?.unwrap_or(default));
    }
    vm.call_next(iterator)
}

fn quick_next(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::Iter(iterator)] | [Value::Iter(iterator), _] => iter::quick_next(heap, iterator),
        _ => Value::Unbound,
    }
}

fn quick_len(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::Object(id)] => crate::builtins::bytes::exact_length(heap, id).map_or(Value::Unbound, Value::from),
        [object] => heap.quick_len(object).map_or(Value::Unbound, Value::from),
        _ => Value::Unbound,
    }
}

/// The items of a lone argument that is a short list or tuple.
pub(super) fn short_sequence<'a>(heap: &'a Heap, arguments: &[Value]) -> Option<&'a [Value]> {
    const SHORT: usize = 32;
    let &[iterable] = arguments else { return None };
    heap.sequence(iterable).filter(|items| items.len() <= SHORT)
}

fn any(vm: &mut Vm, iterable: Value) -> Res<bool> {
    Ok(!all_have_truth(vm, iterable, false)?)
}

fn all(vm: &mut Vm, iterable: Value) -> Res<bool> {
    all_have_truth(vm, iterable, true)
}

fn all_have_truth(vm: &mut Vm, iterable: Value, truth: bool) -> Res<bool> {
    let mut sink = Sink::new(truth, |heap, state, item| heap.quick_truth(item).map(Value::from) == Some(state[0]));
    vm.pour(iterable, &mut sink, &mut |vm, _, item| Ok(vm.truth(item)? == truth))
}

fn sorted(vm: &mut Vm, args: Args) -> Res {
    let &[iterable] = args.positional else {
        fail!(TypeError, "sorted expected 1 argument, got {}", args.positional.len());
    };
    let items = vm.empty_list()?;
    list::extend_asking_length(vm, items, iterable)?;
    let [key, reverse] = args.named(vm, "sort", ["key", "reverse"])?;
    let reverse = bool::from_arg(vm, reverse)?;
    list::sort(vm, items, key, reverse)?;
    Ok(items.into())
}
