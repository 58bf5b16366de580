//! Arithmetic and order among exact bools, ints and floats.

mod numeral;

use std::cmp::Ordering;

pub use numeral::{ascii_numeral, numeral_source, split_sign, trim_space};

use super::float;
use super::int::{self, Int};
use crate::prelude::*;

/// `None` unless both are exact bools, ints (of any size) or floats, and their types have the operator.
pub fn binary(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res<Option<Value>> {
    match (Int::exact(left), Int::exact(right)) {
        (Some(a), Some(b)) => {
            let result = int::binary(vm, op, a, b)?;
            let is_logical =
                matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) && is_bool(left) && is_bool(right);
            Ok(if is_logical { Some((result != Some(Value::Int(0))).into()) } else { result })
        }
        _ if is_real(left) && is_real(right) && float::has_operator(op) => {
            let (left, right) = (float::to_f64(vm, left)?, float::to_f64(vm, right)?);
            float::binary(vm, op, left, right).map(Some)
        }
        _ => Ok(None),
    }
}

/// The outer `None` unless both are exact bools, ints or floats; the inner for NaN. Exact at any size.
pub fn compare(heap: &Heap, left: Value, right: Value) -> Option<Option<Ordering>> {
    Some(match (left, right) {
        (Value::Float(a), Value::Float(b)) => a.get().partial_cmp(&b.get()),
        (Value::Float(a), _) => Int::exact(right)?.compare_float(heap, a.get()).map(Ordering::reverse),
        (_, Value::Float(b)) => Int::exact(left)?.compare_float(heap, b.get()),
        _ => Some(Int::exact(left)?.compare(heap, Int::exact(right)?)),
    })
}

pub fn is_bool(value: Value) -> bool {
    matches!(value, Value::False | Value::True)
}

/// Whether it is an exact bool, int or float.
fn is_real(value: Value) -> bool {
    matches!(value, Value::Int(_) | Value::Float(_) | Value::BigInt(_) | Value::False | Value::True)
}

#[cold]
pub fn division_by_zero() -> Raise {
    error!(ZeroDivisionError, "division by zero")
}

/// Warns that `method` returned `result`, an instance of a subclass of `class`.
pub fn warn_of_subclass(vm: &mut Vm, method: &str, class: &str, result: Value) -> Res<()> {
    let message = format!(
        "{method} returned non-{class} (type {}).  The ability to return an instance of a strict subclass of {class} \
         is deprecated, and may be removed in a future version of Python.",
        vm.type_name(result)
    );
    vm.warn(&exceptions::DeprecationWarning, &message)
}
