//! `min` and `max`.

use std::cmp::Ordering;

use super::iteration::short_sequence;
use crate::prelude::*;
use crate::runtime::protocol::Sink;

pub static FUNCTIONS: &[Native] = &[
    native!(raw min, "min(...)").pure().quick(|heap, arguments| quick_extreme(heap, arguments, CompareOp::Lt)),
    native!(raw max, "max(...)").pure().quick(|heap, arguments| quick_extreme(heap, arguments, CompareOp::Gt)),
];

fn min(vm: &mut Vm, args: Args) -> Res {
    extreme(vm, args, "min", CompareOp::Lt)
}

fn max(vm: &mut Vm, args: Args) -> Res {
    extreme(vm, args, "max", CompareOp::Gt)
}

/// An item replaces the best so far if `its key <op> the best key`.
fn extreme(vm: &mut Vm, args: Args, name: &str, op: CompareOp) -> Res {
    let [key, default] = args.named(vm, name, ["key", "default"])?;
    let iterable = match *args.positional {
        [] => fail!(TypeError, "{name} expected at least 1 argument, got 0"),
        [iterable] => iterable,
        _ if default.is_bound() => {
            fail!(TypeError, "Cannot specify a default for {name}() with multiple positional arguments")
        }
        _ => vm.new_tuple(args.positional)?,
    };
    let key = key.bound().filter(|key| !key.is_none());
    if let (None, Some(items)) = (key, vm.heap.sequence(iterable)) {
        let (best, count) = (extreme_number(items, op), items.len());
        if let Some(best) = best {
            return vm.charge(count / 16).map(|()| best);
        }
        // The attempt may have read nearly all of them.
        vm.charge(count / 64)?;
    }
    let (mut best, mut best_key) = (default, Value::Unbound);
    let (best_pin, key_pin) = (vm.pin(best), vm.pin(best_key));
    // The sink drops the items that are no better than the best so far, which is pinned.
    let mut sink = Sink::new(
        Value::Unbound,
        match (key, op) {
            (Some(_), _) => Sink::NONE.take,
            (_, CompareOp::Lt) => |heap, state, item| heap.quick_order(item, state[0]).is_some_and(Ordering::is_ge),
            _ => |heap, state, item| heap.quick_order(item, state[0]).is_some_and(Ordering::is_le),
        },
    );
    vm.pour(iterable, &mut sink, &mut |vm, state, item| {
        let item_key = key.map_or(Ok(item), |key| vm.call(key, &[item]))?;
        let is_better = !best_key.is_bound()
            || match vm.heap.quick_order(item_key, best_key) {
                Some(order) => op.holds(order),
                None => vm.compare_bool(op, item_key, best_key)?,
            };
        if is_better {
            (best, best_key) = (item, item_key);
            vm.repin(best_pin, best);
            vm.repin(key_pin, best_key);
            state[0] = best_key;
        }
        Ok(true)
    })?;
    best.bound().ok_or_else(|| error!(ValueError, "{name}() iterable argument is empty"))
}

/// The least or greatest of small ints alone, or of floats alone.
#[inline]
fn extreme_number(items: &[Value], op: CompareOp) -> Option<Value> {
    let (&first, rest) = items.split_first().filter(|(first, _)| matches!(first, Value::Int(_) | Value::Float(_)))?;
    rest.iter().try_fold(first, |best, &item| {
        let is_better = match (item, best) {
            (Value::Int(item), Value::Int(best)) => op.holds(item.cmp(&best)),
            (Value::Float(item), Value::Float(best)) => op.holds_partial(item.get().partial_cmp(&best.get())),
            _ => return None,
        };
        Some(if is_better { item } else { best })
    })
}

#[inline]
fn quick_extreme(heap: &Heap, arguments: &[Value], op: CompareOp) -> Value {
    match *arguments {
        [first, second] => match heap.quick_order(second, first) {
            Some(order) if op.holds(order) => second,
            Some(_) => first,
            None => Value::Unbound,
        },
        [_, _, _] | [_, _, _, _] => extreme_number(arguments, op).unwrap_or_default(),
        _ => short_sequence(heap, arguments).and_then(|items| extreme_number(items, op)).unwrap_or_default(),
    }
}
