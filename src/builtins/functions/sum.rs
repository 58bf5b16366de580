//! `sum`, which adds floats with CPython's care for rounding.

use super::iteration::short_sequence;
use crate::builtins::{bytes, complex, float};
use crate::prelude::*;
use crate::runtime::protocol::{Sink, SinkState};

pub static FUNCTIONS: &[Native] = &[native!(sum, "sum(iterable, /, start=)").pure().quick(quick_sum)];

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

    /// The [`Sink::take`] of a sum.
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
    // A list or a tuple is added in runs of small numbers.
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
        (&crate::builtins::str::STR, "strings", "''"),
        (&bytes::BYTES, "bytes", "b''"),
        (&bytes::BYTEARRAY, "bytearray", "b''"),
    ];
    match joinable.into_iter().find(|(class, ..)| vm.is_a(start, class)) {
        Some((_, kind, empty)) => fail!(TypeError, "sum() can't sum {kind} [use {empty}.join(seq) instead]"),
        None => Ok(()),
    }
}
