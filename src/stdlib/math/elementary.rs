//! Powers, logarithms, trigonometry and the special functions.
//!
//! The standard library's functions call the platform's C library, as CPython does, and so agree with it to the bit.

use std::f64::consts::{LN_2, PI};

use crate::builtins::float::{self, quick_f64};
use crate::builtins::int::Int;
use crate::builtins::number::division_by_zero;
use crate::prelude::*;

/// A function of one float, and what it expects if some arguments are outside its domain.
macro_rules! unary {
    ($name:literal, $function:expr) => {
        unary!($name, $function, |_| false, "")
    };
    ($name:literal, $function:expr, $is_outside:expr, $expected:expr) => {
        native!(raw | vm, args | apply(vm, args, $function, $is_outside, $expected), concat!("math.", $name, "(x, /)"))
            .quick(|_, arguments| quick(arguments, $function))
    };
}

const FINITE: &str = "a finite input";
const POSITIVE: &str = "a positive input";
const WITHIN_ONE: &str = "a number in range from -1 up to 1";
const NOT_A_POLE: &str = "a noninteger or positive integer";

pub static FUNCTIONS: &[Native] = &[
    unary!("sqrt", f64::sqrt, |x| x < 0.0, "a nonnegative input"),
    unary!("cbrt", f64::cbrt),
    unary!("exp", f64::exp),
    unary!("exp2", f64::exp2),
    unary!("expm1", f64::exp_m1),
    unary!("log1p", f64::ln_1p, |x| x <= -1.0, "argument value > -1"),
    unary!("sin", f64::sin, f64::is_infinite, FINITE),
    unary!("cos", f64::cos, f64::is_infinite, FINITE),
    unary!("tan", f64::tan, f64::is_infinite, FINITE),
    unary!("asin", f64::asin, |x| x.abs() > 1.0, WITHIN_ONE),
    unary!("acos", f64::acos, |x| x.abs() > 1.0, WITHIN_ONE),
    unary!("atan", f64::atan),
    unary!("sinh", f64::sinh),
    unary!("cosh", f64::cosh),
    unary!("tanh", f64::tanh),
    unary!("asinh", inverse_sinh),
    unary!("acosh", inverse_cosh, |x| x < 1.0, "argument value not less than 1"),
    unary!("atanh", inverse_tanh, |x| x.abs() >= 1.0, "a number between -1 and 1"),
    unary!("erf", libm::erf),
    unary!("erfc", libm::erfc),
    unary!("gamma", libm::tgamma, |x| x <= 0.0 && x == x.floor(), NOT_A_POLE),
    unary!("lgamma", libm::lgamma, |x| x <= 0.0 && x.fract() == 0.0, NOT_A_POLE),
    unary!("fabs", f64::abs),
    native!(|_: &mut Vm, x| Ok(degrees(x)), "math.degrees(x, /)").quick(|_, arguments| quick(arguments, degrees)),
    native!(|_: &mut Vm, x| Ok(radians(x)), "math.radians(x, /)").quick(|_, arguments| quick(arguments, radians)),
    native!(log, "math.log(x, base=, /)").quick(|_, arguments| quick(arguments, f64::ln)),
    native!(|vm: &mut Vm, x| logarithm(vm, x, f64::log2), "math.log2(x, /)")
        .quick(|_, arguments| quick(arguments, f64::log2)),
    native!(|vm: &mut Vm, x| logarithm(vm, x, f64::log10), "math.log10(x, /)")
        .quick(|_, arguments| quick(arguments, f64::log10)),
    native!(|_: &mut Vm, y: f64, x: f64| Ok(y.atan2(x)), "math.atan2(y, x, /)")
        .quick(|_, arguments| quick_binary(arguments, f64::atan2)),
    native!(pow, "math.pow(x, y, /)").quick(|_, arguments| quick_binary(arguments, f64::powf)),
    native!(|vm: &mut Vm, x, y| residue(vm, x, y, |x, y| x % y), "math.fmod(x, y, /)"),
    native!(|vm: &mut Vm, x, y| residue(vm, x, y, libm::remainder), "math.remainder(x, y, /)"),
    native!(fma, "math.fma(x, y, z, /)"),
];

#[cold]
pub fn domain_error() -> Raise {
    error!(ValueError, "math domain error")
}

#[cold]
pub fn range_error() -> Raise {
    error!(OverflowError, "math range error")
}

#[cold]
fn outside_domain(expected: &str, x: f64) -> Raise {
    error!(ValueError, "expected {expected}, got {}", float::repr(x))
}

fn apply(vm: &mut Vm, args: Args<'_>, function: fn(f64) -> f64, is_outside: fn(f64) -> bool, expected: &str) -> Res {
    let x = float::to_f64(vm, args.split_first().0)?;
    if is_outside(x) {
        return Err(outside_domain(expected, x));
    }
    let result = function(x);
    if result.is_infinite() && x.is_finite() { Err(range_error()) } else { Ok(result.into()) }
}

/// No error goes with a finite result.
#[inline(always)]
fn finite(result: Option<f64>) -> Value {
    result.filter(|result| result.is_finite()).map_or(Value::Unbound, Value::from)
}

#[inline(always)]
fn quick(arguments: &[Value], function: fn(f64) -> f64) -> Value {
    let &[x] = arguments else { return Value::Unbound };
    finite(quick_f64(x).map(function))
}

#[inline(always)]
fn quick_binary(arguments: &[Value], function: fn(f64, f64) -> f64) -> Value {
    let &[x, y] = arguments else { return Value::Unbound };
    finite(quick_f64(x).zip(quick_f64(y)).map(|(x, y)| function(x, y)))
}

fn degrees(x: f64) -> f64 {
    x * (180.0 / PI)
}

fn radians(x: f64) -> f64 {
    x * (PI / 180.0)
}

/// Past this, adding one to a square changes nothing.
const LARGE: f64 = (1 << 28) as f64;

// The standard library computes the next three itself, less exactly. These forms avoid cancellation and overflow.

pub fn inverse_sinh(x: f64) -> f64 {
    let (size, square) = (x.abs(), x * x);
    let result = if size > LARGE {
        size.ln() + LN_2
    } else if size > 2.0 {
        (2.0 * size + 1.0 / ((square + 1.0).sqrt() + size)).ln()
    } else if size < 1.0 / LARGE {
        size
    } else {
        (size + square / (1.0 + (1.0 + square).sqrt())).ln_1p()
    };
    result.copysign(x)
}

fn inverse_cosh(x: f64) -> f64 {
    let excess = x - 1.0;
    if x >= LARGE {
        x.ln() + LN_2
    } else if x > 2.0 {
        (2.0 * x - 1.0 / (x + (x * x - 1.0).sqrt())).ln()
    } else if excess < 0.0 {
        f64::NAN
    } else {
        (excess + (2.0 * excess + excess * excess).sqrt()).ln_1p()
    }
}

fn inverse_tanh(x: f64) -> f64 {
    let (size, twice) = (x.abs(), 2.0 * x.abs());
    if size < 1.0 / LARGE {
        return x;
    }
    let ratio = if size < 0.5 { twice + twice * size / (1.0 - size) } else { twice / (1.0 - size) };
    (0.5 * ratio.ln_1p()).copysign(x)
}

/// Also of an int that is too large for a float.
fn logarithm(vm: &mut Vm, number: Value, function: fn(f64) -> f64) -> Res<f64> {
    let Some(int) = Int::of(&vm.heap, number) else {
        let x = float::to_f64(vm, number)?;
        return if x <= 0.0 { Err(outside_domain(POSITIVE, x)) } else { Ok(function(x)) };
    };
    if int.clamped(&vm.heap) <= 0 {
        fail!(ValueError, "expected {POSITIVE}");
    }
    int.charge_scan(vm)?;
    Ok(int.to_f64(&vm.heap).map(function).unwrap_or_else(|_| {
        let (fraction, exponent) = int.frexp(&vm.heap);
        function(fraction) + function(2.0) * exponent as f64
    }))
}

fn log(vm: &mut Vm, number: Value, base: Opt) -> Res<f64> {
    let natural = logarithm(vm, number, f64::ln)?;
    let Some(base) = base.0 else { return Ok(natural) };
    let unit = logarithm(vm, base, f64::ln)?;
    if unit == 0.0 { Err(division_by_zero()) } else { Ok(natural / unit) }
}

fn pow(_: &mut Vm, x: f64, y: f64) -> Res<f64> {
    let result = x.powf(y);
    if result.is_finite() || !x.is_finite() || !y.is_finite() {
        Ok(result)
    } else if result.is_nan() || x == 0.0 {
        Err(domain_error())
    } else {
        Err(range_error())
    }
}

fn residue(vm: &mut Vm, x: f64, y: f64, function: fn(f64, f64) -> f64) -> Res<f64> {
    // Long division, a bit at a time.
    vm.charge_items(libm::frexp(x).1.saturating_sub(libm::frexp(y).1).max(0) as usize / 4)?;
    let result = function(x, y);
    if result.is_nan() && !x.is_nan() && !y.is_nan() { Err(domain_error()) } else { Ok(result) }
}

fn fma(_: &mut Vm, x: f64, y: f64, z: f64) -> Res<f64> {
    let result = x.mul_add(y, z);
    if result.is_nan() && ![x, y, z].into_iter().any(f64::is_nan) {
        fail!(ValueError, "invalid operation in fma");
    }
    if result.is_infinite() && [x, y, z].into_iter().all(f64::is_finite) {
        fail!(OverflowError, "overflow in fma");
    }
    Ok(result)
}
