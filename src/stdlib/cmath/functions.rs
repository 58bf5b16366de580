//! Elementary functions of a complex number, by Kahan's formulas.
//!
//! The sign of a zero chooses the side of a branch cut. Infinities and NaN follow Annex G of the C standard.

use std::f64::consts::{E, FRAC_PI_2, LN_2};

use libm::scalbn;

use crate::builtins::complex::Complex;
use crate::prelude::*;
use crate::stdlib::math::{domain_error, inverse_sinh};

const NAN: f64 = f64::NAN;
const INFINITY: f64 = f64::INFINITY;
/// Sums of a few numbers below this do not overflow.
const LARGE: f64 = f64::MAX / 4.0;
/// A power of two that makes any subnormal number normal.
const LIFT: i32 = 53;

fn exceeds(z: Complex, bound: f64) -> bool {
    z.real.abs() > bound || z.imaginary.abs() > bound
}

fn is_subnormal(z: Complex) -> bool {
    z.real.abs() < f64::MIN_POSITIVE && z.imaginary.abs() < f64::MIN_POSITIVE
}

fn half_modulus(z: Complex) -> f64 {
    (z.real / 2.0).hypot(z.imaginary / 2.0)
}

pub fn sqrt(z: Complex) -> Complex {
    let (x, y) = (z.real.abs(), z.imaginary.abs());
    if y == INFINITY {
        return Complex::new(INFINITY, z.imaginary);
    }
    if z.is_zero() {
        return Complex::new(0.0, z.imaginary);
    }
    let larger = if is_subnormal(z) {
        let (x, y) = (scalbn(x, LIFT), scalbn(y, LIFT));
        scalbn((x + x.hypot(y)).sqrt(), -(LIFT + 1) / 2)
    } else {
        2.0 * (x / 8.0 + (x / 8.0).hypot(y / 8.0)).sqrt()
    };
    let smaller = y / (2.0 * larger);
    let (real, imaginary) = if z.real >= 0.0 { (larger, smaller) } else { (smaller, larger) };
    Complex::new(real, if y.is_nan() { imaginary } else { imaginary.copysign(z.imaginary) })
}

pub fn log(z: Complex) -> Res<Complex> {
    let (x, y) = (z.real.abs(), z.imaginary.abs());
    let real = match x.hypot(y) {
        0.0 => return Err(domain_error()),
        _ if exceeds(z, LARGE) => half_modulus(z).ln() + LN_2,
        _ if is_subnormal(z) => scalbn(x, LIFT).hypot(scalbn(y, LIFT)).ln() - f64::from(LIFT) * LN_2,
        // Near the unit circle, the modulus would lose the digits that matter.
        0.71..=1.73 => ((x.max(y) - 1.0) * (x.max(y) + 1.0) + x.min(y) * x.min(y)).ln_1p() / 2.0,
        modulus => modulus.ln(),
    };
    Ok(Complex::new(real, z.imaginary.atan2(z.real)))
}

/// `log(2 * abs(z))`, which the inverse functions approach far from the origin.
fn log_of_twice(z: Complex) -> f64 {
    half_modulus(z).ln() + 2.0 * LN_2
}

pub fn acos(z: Complex) -> Complex {
    let Complex { real: x, imaginary: y } = z;
    if y.is_nan() {
        return Complex::new(if x == 0.0 { FRAC_PI_2 } else { NAN }, x.hypot(y));
    }
    if exceeds(z, LARGE) {
        return Complex::new(y.abs().atan2(x), -log_of_twice(z).copysign(y));
    }
    let (minus, plus) = (sqrt(Complex::new(1.0 - x, -y)), sqrt(Complex::new(1.0 + x, y)));
    let imaginary = inverse_sinh(plus.real * minus.imaginary - plus.imaginary * minus.real);
    Complex::new(2.0 * minus.real.atan2(plus.real), imaginary)
}

pub fn acosh(z: Complex) -> Complex {
    let Complex { real: x, imaginary: y } = z;
    if x == 0.0 && y.is_nan() {
        return Complex::new(NAN, FRAC_PI_2);
    }
    if exceeds(z, LARGE) {
        return Complex::new(log_of_twice(z), y.atan2(x));
    }
    let (minus, plus) = (sqrt(Complex::new(x - 1.0, y)), sqrt(Complex::new(x + 1.0, y)));
    let real = inverse_sinh(minus.real * plus.real + minus.imaginary * plus.imaginary);
    Complex::new(real, 2.0 * minus.imaginary.atan2(plus.real))
}

pub fn asinh(z: Complex) -> Complex {
    let Complex { real: x, imaginary: y } = z;
    if x.is_nan() {
        return Complex::new(x.hypot(y), if y == 0.0 { y } else { NAN });
    }
    if exceeds(z, LARGE) {
        return Complex::new(log_of_twice(z).copysign(x), y.atan2(x.abs()));
    }
    let (plus, minus) = (sqrt(Complex::new(1.0 + y, -x)), sqrt(Complex::new(1.0 - y, x)));
    let real = inverse_sinh(plus.real * minus.imaginary - minus.real * plus.imaginary);
    Complex::new(real, y.atan2(plus.real * minus.real - plus.imaginary * minus.imaginary))
}

pub fn atanh(z: Complex) -> Res<Complex> {
    let Complex { real: x, imaginary: y } = z;
    let height = y.abs();
    Ok(if x < 0.0 {
        atanh(z.negated())?.negated()
    } else if !z.is_finite() {
        let real = if x == 0.0 {
            x
        } else if z.is_infinite() {
            0.0
        } else {
            NAN
        };
        Complex::new(real, if z.is_infinite() && !y.is_nan() { FRAC_PI_2.copysign(y) } else { NAN })
    } else if exceeds(z, LARGE.sqrt()) {
        Complex::new(x / 4.0 / half_modulus(z) / half_modulus(z), FRAC_PI_2.copysign(y))
    } else if x == 1.0 && y == 0.0 {
        return Err(domain_error());
    } else if x == 1.0 && height < f64::MIN_POSITIVE.sqrt() {
        Complex::new(-(height.sqrt() / height.hypot(2.0).sqrt()).ln(), (2f64.atan2(-height) / 2.0).copysign(y))
    } else {
        let real = (4.0 * x / ((1.0 - x) * (1.0 - x) + y * y)).ln_1p() / 4.0;
        Complex::new(real, -(-2.0 * y).atan2((1.0 - x) * (1.0 + x) - y * y) / 2.0)
    })
}

/// `cos(y) * first(x) + sin(y) * second(x) * 1j`, for functions that grow like `exp` and so may overflow too early.
fn revolve(z: Complex, first: fn(f64) -> f64, second: fn(f64) -> f64, is_steep: bool) -> Complex {
    let (x, factor) = if is_steep { (z.real - z.real.signum(), E) } else { (z.real, 1.0) };
    let y = z.imaginary;
    let imaginary = if y == 0.0 { y * second(x).signum() } else { y.sin() * second(x) };
    Complex::new(y.cos() * first(x), imaginary).scaled(factor)
}

pub fn exp(z: Complex) -> Res<Complex> {
    let Complex { real: x, imaginary: y } = z;
    Ok(match x {
        _ if x.is_nan() => Complex::new(NAN, if y == 0.0 { y } else { NAN }),
        _ if y.is_finite() => revolve(z, f64::exp, f64::exp, x > LARGE.ln()),
        f64::NEG_INFINITY => Complex::new(0.0, 0.0),
        _ if y.is_infinite() => return Err(domain_error()),
        _ => Complex::new(if x == INFINITY { x } else { NAN }, NAN),
    })
}

pub fn cosh(z: Complex) -> Res<Complex> {
    let Complex { real: x, imaginary: y } = z;
    if y.is_infinite() && !x.is_nan() {
        return Err(domain_error());
    }
    Ok(match z.is_nan() {
        true => Complex::new(x.hypot(NAN), if x == 0.0 || y == 0.0 { 0.0 } else { NAN }),
        false => revolve(z, f64::cosh, f64::sinh, x.abs() > LARGE.ln()),
    })
}

pub fn sinh(z: Complex) -> Res<Complex> {
    let Complex { real: x, imaginary: y } = z;
    if y.is_infinite() && !x.is_nan() {
        return Err(domain_error());
    }
    Ok(match z.is_nan() {
        true => Complex::new(if x == 0.0 { 0.0 } else { x.hypot(NAN) }, if y == 0.0 { y } else { NAN }),
        false => revolve(z, f64::sinh, f64::cosh, x.abs() > LARGE.ln()),
    })
}

pub fn tanh(z: Complex) -> Res<Complex> {
    let Complex { real: x, imaginary: y } = z;
    Ok(if x.is_infinite() && !y.is_finite() {
        Complex::new(x.signum(), 0.0)
    } else if z.is_nan() {
        Complex::new(if x == 0.0 { x } else { NAN }, if y == 0.0 { y } else { NAN })
    } else if y.is_infinite() {
        return Err(domain_error());
    } else if x.abs() > LARGE.ln() {
        Complex::new(x.signum(), 4.0 * y.sin() * y.cos() * (-2.0 * x.abs()).exp())
    } else {
        let (along, across, secant) = (x.tanh(), y.tan(), 1.0 / x.cosh());
        let scale = 1.0 + (along * across) * (along * across);
        Complex::new(along * (1.0 + across * across) / scale, across / scale * secant * secant)
    })
}
