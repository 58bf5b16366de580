//! The arithmetic of the hot loop: small ints, bools and floats.

use super::shorthand::aside;
use crate::prelude::*;
use crate::security::Effort;

/// Both operands as floats, if one is a float and the other a float or an int.
#[inline(always)]
fn floats(left: Value, right: Value) -> Option<(f64, f64)> {
    match (left, right) {
        (Value::Float(left), Value::Float(right)) => Some((left.get(), right.get())),
        (Value::Float(left), Value::Int(right)) => Some((left.get(), right as f64)),
        (Value::Int(left), Value::Float(right)) => Some((left as f64, right.get())),
        _ => None,
    }
}

/// `+`, `-` or `*` of an int and a float, or with a bool; unbound on overflow and for other types.
#[inline(always)]
pub fn mixed(left: Value, right: Value, on_ints: fn(i64, i64) -> Option<i64>, on_floats: fn(f64, f64) -> f64) -> Value {
    match (floats(left, right), left.small_int(), right.small_int()) {
        (Some((left, right)), ..) => on_floats(left, right).into(),
        (_, Some(left), Some(right)) => on_ints(left, right).map_or(Value::Unbound, Value::Int),
        _ => Value::Unbound,
    }
}

#[inline(always)]
pub fn divide(left: Value, right: Value) -> Value {
    // Larger ints would be rounded before the division, and so twice.
    let is_exact = |int: i64| int.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS;
    let operands = match (left, right) {
        (Value::Int(left), Value::Int(right)) => {
            (is_exact(left) && is_exact(right)).then_some((left as f64, right as f64))
        }
        _ => floats(left, right),
    };
    operands.filter(|&(_, right)| right != 0.0).map_or(Value::Unbound, |(left, right)| (left / right).into())
}

/// The quotient and the remainder for a positive `divisor`. Division is slow, so a power of two is a shift.
#[inline(always)]
pub fn floor_divide(dividend: i64, divisor: i64) -> (i64, i64) {
    if divisor & (divisor - 1) == 0 {
        (dividend >> divisor.trailing_zeros(), dividend & (divisor - 1))
    } else {
        (dividend.div_euclid(divisor), dividend.rem_euclid(divisor))
    }
}

#[inline(always)]
pub fn other_binary(op: BinaryOp, left: Value, right: Value, effort: &mut Effort) -> Value {
    let (Value::Int(left), Value::Int(right)) = (left, right) else {
        return if op == BinaryOp::Pow { aside!(effort, SEARCH, float_power(left, right)) } else { Value::Unbound };
    };
    let result = match (op, right) {
        (BinaryOp::And, _) => Some(left & right),
        (BinaryOp::Or, _) => Some(left | right),
        (BinaryOp::Xor, _) => Some(left ^ right),
        (BinaryOp::RShift, 0..64) => Some(left >> right),
        (BinaryOp::LShift, 0..63) => left.checked_mul(1 << right),
        (BinaryOp::Pow, 2) => left.checked_mul(left),
        _ => None,
    };
    result.map_or(Value::Unbound, Value::Int)
}

/// Unbound where Python raises or gives a complex number, since the result is not finite there.
#[inline(never)]
fn float_power(base: Value, exponent: Value) -> Value {
    let power = floats(base, exponent).map(|(base, exponent)| base.powf(exponent));
    power.filter(|power| power.is_finite()).map_or(Value::Unbound, Value::from)
}
