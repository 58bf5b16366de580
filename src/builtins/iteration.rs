//! The builtins that make or consume iterators.

use std::cmp::Ordering;

use crate::prelude::*;
use crate::protocol::{Sink, SinkState};
use crate::types::iter::{self, Iter};
use crate::types::{bytes, complex, float, list};

pub static FUNCTIONS: &[Native] = &[
    native!(iter, "iter(object, sentinel=, /)"),
    native!(next, "next(iterator, default=, /)").quick(quick_next),
    native!(Vm::len, "len(obj, /)").quick(quick_len),
    native!(raw | vm, args | extreme(vm, args, "min", CompareOp::Lt), "min(...)")
        .quick(|heap, arguments| quick_extreme(heap, arguments, CompareOp::Lt)),
    native!(raw | vm, args | extreme(vm, args, "max", CompareOp::Gt), "max(...)")
        .quick(|heap, arguments| quick_extreme(heap, arguments, CompareOp::Gt)),
    native!(sum, "sum(iterable, /, start=)").quick(quick_sum),
    native!(any, "any(iterable, /)"),
    native!(all, "all(iterable, /)"),
    native!(raw sorted, "sorted(...)"),
];

pub static TYPES: &[&Type] = &[&iter::ENUMERATE, &iter::ZIP, &iter::MAP, &iter::FILTER, &iter::REVERSED];

fn iter(vm: &mut Vm, object: Value, sentinel: Value) -> Res {
    if !sentinel.is_bound() {
        return vm.iter(object);
    }
    if !vm.is_callable(object) {
        fail!(TypeError, "iter(v, w): v must be callable");
    }
    Ok(vm.alloc(Iter::Calls { function: object, sentinel })?.into())
}

fn next(vm: &mut Vm, iterator: Value, default: Value) -> Res {
    if default.is_bound() {
        return Ok(vm.next(iterator)?.unwrap_or(default));
    }
    // Calling the method keeps the iterator's own StopIteration, which may carry a value.
    match vm.call_special(iterator, names::NEXT, &[])? {
        Some(item) => Ok(item),
        None => fail!(TypeError, "'{}' object is not an iterator", vm.type_name(iterator)),
    }
}

fn quick_next(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [Value::Iter(iterator)] | [Value::Iter(iterator), _] => iter::quick_next(heap, iterator),
        _ => Value::Unbound,
    }
}

fn quick_len(heap: &mut Heap, arguments: &[Value]) -> Value {
    match *arguments {
        [object] => heap.quick_len(object).map_or(Value::Unbound, Value::from),
        _ => Value::Unbound,
    }
}

/// `min` or `max`: an item replaces the best so far if `its key <op> the best key`.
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
        vm.charge(count / 64)?;
    }
    let (mut best, mut best_key) = (default, Value::Unbound);
    let pins = (vm.pin(best), vm.pin(best_key));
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
            vm.repin(pins.0, best);
            vm.repin(pins.1, best_key);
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

/// The items of a lone argument that is a short list or tuple.
fn short_sequence<'a>(heap: &'a Heap, arguments: &[Value]) -> Option<&'a [Value]> {
    let &[iterable] = arguments else { return None };
    heap.sequence(iterable).filter(|items| items.len() <= 32)
}

/// A sum of floats, with the rounding errors kept apart (Neumaier's method).
#[derive(Clone, Copy)]
struct Compensated {
    sum: f64,
    error: f64,
}

impl Compensated {
    fn new(sum: f64) -> Self {
        Self { sum, error: 0.0 }
    }

    #[inline]
    fn add(&mut self, term: f64) {
        let sum = self.sum + term;
        self.error += if self.sum.abs() >= term.abs() { (self.sum - sum) + term } else { (term - sum) + self.sum };
        self.sum = sum;
    }

    /// An error of zero would lose the sign of a zero, and an infinite one would make an overflow NaN.
    fn total(self) -> f64 {
        if self.error != 0.0 && self.error.is_finite() { self.sum + self.error } else { self.sum }
    }
}

/// A running `sum`. As in CPython it only ever moves down this list, which decides what is compensated.
#[derive(Clone, Copy)]
enum Total {
    Int(i64),
    Float(Compensated),
    Complex(Compensated, Compensated),
    Other(Value),
}

impl Total {
    /// The state that follows this one when the total is `value`.
    fn next_state(self, heap: &Heap, value: Value) -> Self {
        match (self, value, complex::parts(heap, value)) {
            (Self::Int(_), Value::Float(float), _) => Self::Float(Compensated::new(float.get())),
            (Self::Int(_) | Self::Float(_), Value::Object(_), Some((real, imaginary))) => {
                Self::Complex(Compensated::new(real), Compensated::new(imaginary))
            }
            _ => Self::Other(value),
        }
    }

    fn value(self, vm: &mut Vm) -> Res {
        match self {
            Self::Int(int) => Ok(int.into()),
            Self::Float(float) => Ok(float.total().into()),
            Self::Complex(real, imaginary) => complex::new(vm, real.total(), imaginary.total()),
            Self::Other(value) => Ok(value),
        }
    }

    /// What a sink holds of it: nothing, unless it is a small int or a float.
    fn state(self) -> SinkState {
        match self {
            Self::Int(int) => [int.into(), Value::Unbound],
            Self::Float(Compensated { sum, error }) => [sum.into(), error.into()],
            _ => [Value::Unbound; 2],
        }
    }

    #[inline]
    fn of_state(state: SinkState) -> Option<Self> {
        match state {
            [Value::Int(int), _] => Some(Self::Int(int)),
            [Value::Float(sum), Value::Float(error)] => {
                Some(Self::Float(Compensated { sum: sum.get(), error: error.get() }))
            }
            _ => None,
        }
    }

    fn take(_: &mut Heap, state: &mut SinkState, item: Value) -> bool {
        let Some(mut total) = Self::of_state(*state) else { return false };
        let is_added = total.quick_add(item);
        *state = total.state();
        is_added
    }

    /// Adds a small number and returns true, or changes nothing.
    #[inline(always)]
    fn quick_add(&mut self, item: Value) -> bool {
        match (self, item) {
            (Self::Int(sum), _) => item.small_int().and_then(|int| sum.checked_add(int)).map(|new| *sum = new),
            (Self::Float(sum), Value::Float(float)) => Some(float.get()).map(|float| sum.add(float)),
            (Self::Float(sum), _) => item.small_int().map(|int| sum.add(int as f64)),
            _ => None,
        }
        .is_some()
    }

    fn add(&mut self, vm: &mut Vm, item: Value) -> Res<()> {
        let payload = vm.heap.payload(item);
        let is_int = payload.small_int().is_some() || matches!(payload, Value::BigInt(_));
        match (&mut *self, complex::parts(&vm.heap, item)) {
            (Self::Float(sum), _) if is_int => sum.add(float::to_f64(vm, payload)?),
            (Self::Complex(real, _), _) if is_int || matches!(payload, Value::Float(_)) => {
                real.add(float::to_f64(vm, payload)?);
            }
            (Self::Complex(real, imaginary), Some(parts)) if payload == item => {
                real.add(parts.0);
                imaginary.add(parts.1);
            }
            _ => {
                let so_far = self.value(vm)?;
                let sum = vm.binary(BinaryOp::Add, so_far, item)?;
                *self = self.next_state(&vm.heap, sum);
            }
        }
        Ok(())
    }
}

fn sum(vm: &mut Vm, iterable: Value, start: Value) -> Res {
    let mut total = match start {
        Value::Unbound => Total::Int(0),
        Value::Int(int) => Total::Int(int),
        _ => {
            check_summable(vm, start)?;
            Total::Int(0).next_state(&vm.heap, start)
        }
    };
    let pin = vm.pin(start);
    let add = |vm: &mut Vm, total: &mut Total, item| -> Res<()> {
        if !total.quick_add(item) {
            total.add(vm, item)?;
            vm.repin(pin, if let Total::Other(value) = *total { value } else { Value::None });
        }
        Ok(())
    };
    if vm.heap.sequence(iterable).is_none() {
        let mut sink = Sink { take: Total::take, state: total.state() };
        vm.pour(iterable, &mut sink, &mut |vm, state, item| {
            total = Total::of_state(*state).unwrap_or(total);
            add(vm, &mut total, item)?;
            *state = total.state();
            Ok(true)
        })?;
        return Total::of_state(sink.state).unwrap_or(total).value(vm);
    }
    let scope = vm.scope();
    let mut position = 0;
    loop {
        let rest = vm.heap.sequence(iterable).and_then(|items| items.get(position..)).unwrap_or_default();
        let count = rest.iter().take_while(|&&item| total.quick_add(item)).count();
        let next = rest.get(count).copied();
        vm.charge(1 + count / 16)?;
        let Some(item) = next else { return total.value(vm) };
        vm.root(item);
        add(vm, &mut total, item)?;
        vm.release(scope);
        position += count + 1;
    }
}

fn quick_sum(heap: &mut Heap, arguments: &[Value]) -> Value {
    let add = |sum: i64, item: &Value| sum.checked_add(item.small_int()?);
    short_sequence(heap, arguments).and_then(|items| items.iter().try_fold(0, add)).map_or(Value::Unbound, Value::Int)
}

fn check_summable(vm: &Vm, start: Value) -> Res<()> {
    let joinable = [
        (&crate::types::str::STR, "strings", "''"),
        (&bytes::BYTES, "bytes", "b''"),
        (&bytes::BYTEARRAY, "bytearray", "b''"),
    ];
    match joinable.into_iter().find(|(class, ..)| vm.is_a(start, class)) {
        Some((_, kind, empty)) => fail!(TypeError, "sum() can't sum {kind} [use {empty}.join(seq) instead]"),
        None => Ok(()),
    }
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
    let items = vm.collect(iterable)?;
    let [key, reverse] = args.named(vm, "sort", ["key", "reverse"])?;
    let reverse = bool::from_arg(vm, reverse)?;
    list::sort(vm, items, key, reverse)?;
    Ok(items.into())
}
