//! `cmath`.

mod functions;

use std::f64::consts::{E, LN_10, PI, TAU};

use functions::{acos, acosh, asinh, atanh, cosh, exp, log, sinh, sqrt, tanh};

use crate::builtins::complex::{Complex, to_complex};
use crate::prelude::*;
use crate::stdlib::math::{domain_error, range_error, tolerances};

pub static MODULES: &[Module] = &[Module::new("cmath").pure().natives(&[FUNCTIONS])];

macro_rules! unary {
    ($name:literal, $function:expr) => {
        native!(raw | vm, args | apply(vm, args, $function), concat!("cmath.", $name, "(z, /)"))
    };
}

pub static FUNCTIONS: &[Native] = &[
    unary!("sqrt", |z| Ok(sqrt(z))),
    unary!("exp", exp),
    unary!("log10", |z| log(z).map(|natural| Complex::new(natural.real / LN_10, natural.imaginary / LN_10))),
    unary!("sinh", sinh),
    unary!("cosh", cosh),
    unary!("tanh", tanh),
    unary!("asinh", |z| Ok(asinh(z))),
    unary!("acosh", |z| Ok(acosh(z))),
    unary!("atanh", atanh),
    unary!("sin", |z| sinh(times_i(z)).map(over_i)),
    unary!("cos", |z| cosh(times_i(z))),
    unary!("tan", |z| tanh(times_i(z)).map(over_i)),
    unary!("asin", |z| Ok(over_i(asinh(times_i(z))))),
    unary!("acos", |z| Ok(acos(z))),
    unary!("atan", |z| atanh(times_i(z)).map(over_i)),
    native!(log_in_base, "cmath.log(z, base=, /)"),
    native!(|_: &mut Vm, Number(z)| Ok(phase(z)), "cmath.phase(z, /)"),
    native!(polar, "cmath.polar(z, /)"),
    native!(rect, "cmath.rect(r, phi, /)"),
    native!(|_: &mut Vm, Number(z)| Ok(z.is_finite()), "cmath.isfinite(z, /)"),
    native!(|_: &mut Vm, Number(z)| Ok(z.is_infinite()), "cmath.isinf(z, /)"),
    native!(|_: &mut Vm, Number(z)| Ok(z.is_nan()), "cmath.isnan(z, /)"),
    native!(is_close, "cmath.isclose(a, b, *, rel_tol=, abs_tol=)"),
    constant!(|_: &mut Vm| Ok(PI), "cmath.pi"),
    constant!(|_: &mut Vm| Ok(E), "cmath.e"),
    constant!(|_: &mut Vm| Ok(TAU), "cmath.tau"),
    constant!(|_: &mut Vm| Ok(f64::INFINITY), "cmath.inf"),
    constant!(|_: &mut Vm| Ok(f64::NAN), "cmath.nan"),
    constant!(|_: &mut Vm| Ok(Complex::new(0.0, f64::INFINITY)), "cmath.infj"),
    constant!(|_: &mut Vm| Ok(Complex::new(0.0, f64::NAN)), "cmath.nanj"),
];

/// An argument that converts to a complex number.
struct Number(Complex);

impl FromArg for Number {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        to_complex(vm, value).map(Self)
    }
}

fn apply(vm: &mut Vm, args: Args<'_>, function: fn(Complex) -> Res<Complex>) -> Res {
    vm.charge(2)?;
    let z = to_complex(vm, args.split_first().0)?;
    let result = function(z)?;
    if z.is_finite() && result.is_infinite() { Err(range_error()) } else { result.into_value(vm) }
}

fn times_i(z: Complex) -> Complex {
    Complex::new(-z.imaginary, z.real)
}

fn over_i(z: Complex) -> Complex {
    Complex::new(z.imaginary, -z.real)
}

fn phase(z: Complex) -> f64 {
    z.imaginary.atan2(z.real)
}

fn log_in_base(_: &mut Vm, Number(z): Number, base: Opt<Number>) -> Res<Complex> {
    let Some(Number(base)) = base.0 else { return log(z) };
    let unit = log(base)?;
    if unit.is_zero() {
        return Err(domain_error());
    }
    Ok(log(z).unwrap_or(Complex::new(f64::NEG_INFINITY, phase(z))).over(unit))
}

fn polar(vm: &mut Vm, Number(z): Number) -> Res {
    let modulus = z.modulus().map_err(|_| range_error())?;
    vm.new_tuple(&[modulus.into(), phase(z).into()])
}

fn rect(_: &mut Vm, modulus: f64, phase: f64) -> Res<Complex> {
    Ok(match modulus {
        _ if phase == 0.0 && modulus.is_nan() => Complex::new(modulus, 0.0),
        _ if phase == 0.0 => Complex::new(modulus, phase * modulus.signum()),
        _ if phase.is_finite() || modulus.is_nan() => Complex::new(phase.cos(), phase.sin()).scaled(modulus),
        0.0 => Complex::new(0.0, 0.0),
        _ if phase.is_infinite() => return Err(domain_error()),
        _ => Complex::new(if modulus.is_infinite() { f64::INFINITY } else { f64::NAN }, f64::NAN),
    })
}

fn is_close(_: &mut Vm, Number(a): Number, Number(b): Number, relative: Opt<f64>, absolute: Opt<f64>) -> Res<bool> {
    let (relative, absolute) = tolerances(relative, absolute)?;
    let allowed = (relative * a.real.hypot(a.imaginary).max(b.real.hypot(b.imaginary))).max(absolute);
    let distance = (a.real - b.real).hypot(a.imaginary - b.imaginary);
    Ok(a == b || (a.is_finite() && b.is_finite() && distance <= allowed))
}
