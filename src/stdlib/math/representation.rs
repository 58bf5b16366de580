//! Rounding, classifying and taking apart floats.

use super::range_error;
use crate::builtins::float::{self, quick_f64};
use crate::builtins::int::{self, Int};
use crate::prelude::*;

macro_rules! predicate {
    ($name:literal, $test:path) => {
        native!(|_: &mut Vm, x: f64| Ok($test(x)), concat!("math.", $name, "(x, /)")).quick(|_, arguments| {
            let &[x] = arguments else { return Value::Unbound };
            quick_f64(x).map_or(Value::Unbound, |x| $test(x).into())
        })
    };
}

pub static FUNCTIONS: &[Native] = &[
    native!(|vm: &mut Vm, x| to_whole(vm, x, names::FLOOR, f64::floor), "math.floor(x, /)")
        .quick(|_, arguments| quick_whole(arguments, |x, cut| cut - i64::from(x < cut as f64))),
    native!(|vm: &mut Vm, x| to_whole(vm, x, names::CEIL, f64::ceil), "math.ceil(x, /)")
        .quick(|_, arguments| quick_whole(arguments, |x, cut| cut + i64::from(x > cut as f64))),
    native!(trunc, "math.trunc(x, /)").quick(|_, arguments| quick_whole(arguments, |_, cut| cut)),
    predicate!("isnan", f64::is_nan),
    predicate!("isinf", f64::is_infinite),
    predicate!("isfinite", f64::is_finite),
    native!(is_close, "math.isclose(a, b, *, rel_tol=, abs_tol=)"),
    native!(|_: &mut Vm, x: f64, y: f64| Ok(x.copysign(y)), "math.copysign(x, y, /)"),
    native!(frexp, "math.frexp(x, /)"),
    native!(ldexp, "math.ldexp(x, i, /)"),
    native!(modf, "math.modf(x, /)"),
    native!(next_after, "math.nextafter(x, y, /, *, steps=)"),
    native!(ulp, "math.ulp(x, /)"),
];

fn to_whole(vm: &mut Vm, number: Value, method: Name, round: fn(f64) -> f64) -> Res {
    if let Some(result) = vm.call_special(number, method, &[])? {
        return Ok(result);
    }
    let x = float::to_f64(vm, number)?;
    int::from_f64(vm, round(x)).map(Value::from)
}

/// `adjust` is given the float and its whole part.
#[inline(always)]
fn quick_whole(arguments: &[Value], adjust: fn(f64, i64) -> i64) -> Value {
    match *arguments {
        [Value::Float(x)] if x.get().abs() < i64::MAX as f64 => Value::Int(adjust(x.get(), x.get() as i64)),
        [int @ Value::Int(_)] => int,
        _ => Value::Unbound,
    }
}

fn trunc(vm: &mut Vm, number: Value) -> Res {
    let result = vm.call_special(number, names::TRUNC, &[])?;
    result.ok_or_else(|| error!(TypeError, "type {} doesn't define __trunc__ method", vm.type_name(number)))
}

/// The relative and absolute tolerances of `isclose`.
pub fn tolerances(relative: Opt<f64>, absolute: Opt<f64>) -> Res<(f64, f64)> {
    let (relative, absolute) = (relative.0.unwrap_or(1e-9), absolute.0.unwrap_or(0.0));
    if relative < 0.0 || absolute < 0.0 {
        fail!(ValueError, "tolerances must be non-negative");
    }
    Ok((relative, absolute))
}

fn is_close(_: &mut Vm, a: f64, b: f64, relative: Opt<f64>, absolute: Opt<f64>) -> Res<bool> {
    let (relative, absolute) = tolerances(relative, absolute)?;
    let allowed = (relative * a.abs().max(b.abs())).max(absolute);
    Ok(a == b || (a.is_finite() && b.is_finite() && (a - b).abs() <= allowed))
}

fn frexp(vm: &mut Vm, x: f64) -> Res {
    let (fraction, exponent) = libm::frexp(x);
    vm.new_tuple(&[fraction.into(), Value::Int(exponent.into())])
}

fn ldexp(vm: &mut Vm, x: f64, exponent: Value) -> Res<f64> {
    const BEYOND_ANY_FLOAT: i64 = 5000;
    let Some(exponent) = Int::of(&vm.heap, exponent) else {
        fail!(TypeError, "Expected an int as second argument to ldexp.")
    };
    let result = libm::scalbn(x, exponent.clamped(&vm.heap).clamp(-BEYOND_ANY_FLOAT, BEYOND_ANY_FLOAT) as i32);
    if result.is_infinite() && x.is_finite() { Err(range_error()) } else { Ok(result) }
}

fn modf(vm: &mut Vm, x: f64) -> Res {
    let fraction = if x.is_infinite() { 0.0 } else { x.fract() };
    vm.new_tuple(&[fraction.copysign(x).into(), x.trunc().into()])
}

fn next_after(vm: &mut Vm, x: f64, y: f64, steps: Option<Value>) -> Res<f64> {
    let steps = steps.map_or(Ok(Int::ONE), |steps| Int::index(vm, steps))?;
    if steps.is_negative(&vm.heap) {
        fail!(ValueError, "steps must be a non-negative integer");
    }
    if steps == Int::ZERO || x.is_nan() {
        return Ok(x);
    }
    // The floats in order, with both zeros at rank 0.
    let rank = |float: f64| i128::from(float.abs().to_bits()) * if float < 0.0 { -1 } else { 1 };
    let (gap, steps) = (rank(y) - rank(x), steps.to_i128(&vm.heap).unwrap_or(i128::MAX));
    // A single step to zero keeps the sign of `x`, as in C. Any other arrival is at `y` itself.
    let is_step_to_zero = y == 0.0 && x != 0.0 && steps == 1;
    if y.is_nan() || (steps >= gap.abs() && !is_step_to_zero) {
        return Ok(y);
    }
    let reached = rank(x) + steps * gap.signum();
    Ok(f64::from_bits(reached.unsigned_abs() as u64).copysign(if reached == 0 { x } else { reached as f64 }))
}

fn ulp(_: &mut Vm, x: f64) -> Res<f64> {
    let size = x.abs();
    Ok(match size {
        f64::INFINITY => size,
        f64::MAX => size - size.next_down(),
        _ => size.next_up() - size,
    })
}
