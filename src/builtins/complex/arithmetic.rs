//! Complex arithmetic, with the treatment of infinities that Annex G of the C standard describes.

use super::Complex;
use crate::builtins::number::division_by_zero;
use crate::prelude::*;

/// A real operand has no imaginary part, not even a zero, whose sign or product with infinity could show.
#[derive(Clone, Copy)]
pub enum Operand {
    Real(f64),
    Complex(Complex),
}

impl Operand {
    pub fn widen(self) -> Complex {
        match self {
            Self::Real(real) => real.into(),
            Self::Complex(number) => number,
        }
    }
}

/// One of `+ - * /`.
pub fn binary(op: BinaryOp, left: Operand, right: Operand) -> Res<Complex> {
    use BinaryOp::{Add, Mul, Sub};
    use Operand::Real;
    let (a, b) = (left.widen(), right.widen());
    Ok(match (op, left, right) {
        (Add, Real(_), _) => Complex::new(a.real + b.real, b.imaginary),
        (Add, _, Real(_)) => Complex::new(a.real + b.real, a.imaginary),
        (Add, ..) => Complex::new(a.real + b.real, a.imaginary + b.imaginary),
        (Sub, Real(_), _) => Complex::new(a.real - b.real, -b.imaginary),
        (Sub, ..) => Complex::new(a.real - b.real, a.imaginary - b.imaginary),
        (Mul, Real(factor), _) => b.scaled(factor),
        (Mul, _, Real(factor)) => a.scaled(factor),
        (Mul, ..) => a.times(b),
        _ if b.is_zero() => return Err(division_by_zero()),
        (_, _, Real(divisor)) => Complex::new(a.real / divisor, a.imaginary / divisor),
        (_, Real(dividend), _) => b.dividing(dividend),
        _ => a.over(b),
    })
}

impl Complex {
    const ONE: Self = Self::new(1.0, 0.0);

    pub fn scaled(self, factor: f64) -> Self {
        Self::new(self.real * factor, self.imaginary * factor)
    }

    pub fn conjugate(self) -> Self {
        Self::new(self.real, -self.imaginary)
    }

    pub fn negated(self) -> Self {
        Self::new(-self.real, -self.imaginary)
    }

    fn map(self, change: fn(f64) -> f64) -> Self {
        Self::new(change(self.real), change(self.imaginary))
    }

    fn is_wholly_nan(self) -> bool {
        self.real.is_nan() && self.imaginary.is_nan()
    }

    /// Which way an infinite number points: each part is one if infinite and else zero, with its sign.
    fn direction(self) -> Self {
        self.map(|part| f64::from(part.is_infinite()).copysign(part))
    }

    fn plain_product(self, other: Self) -> Self {
        Self::new(
            self.real * other.real - self.imaginary * other.imaginary,
            self.real * other.imaginary + self.imaginary * other.real,
        )
    }

    fn times(self, other: Self) -> Self {
        let product = self.plain_product(other);
        if !product.is_wholly_nan() {
            return product;
        }
        let overflows = other.scaled(self.real).is_infinite() || other.scaled(self.imaginary).is_infinite();
        if !(self.is_infinite() || other.is_infinite() || overflows) {
            return product;
        }
        let tamed = |factor: Self| match factor.is_infinite() {
            true => factor.direction(),
            false => factor.map(|part| if part.is_nan() { 0f64.copysign(part) } else { part }),
        };
        tamed(self).plain_product(tamed(other)).scaled(f64::INFINITY)
    }

    /// Smith's method, which avoids squaring the parts of the divisor. The divisor is not zero.
    pub fn over(self, divisor: Self) -> Self {
        let (Self { real: a, imaginary: b }, Self { real: c, imaginary: d }) = (self, divisor);
        let quotient = if c.abs() >= d.abs() {
            let ratio = d / c;
            let scale = c + d * ratio;
            Self::new((a + b * ratio) / scale, (b - a * ratio) / scale)
        } else {
            let ratio = c / d;
            let scale = c * ratio + d;
            Self::new((a * ratio + b) / scale, (b * ratio - a) / scale)
        };
        if !quotient.is_wholly_nan() {
            quotient
        } else if self.is_infinite() && divisor.is_finite() {
            self.direction().plain_product(divisor.conjugate()).scaled(f64::INFINITY)
        } else if divisor.is_infinite() && self.is_finite() {
            self.plain_product(divisor.direction().conjugate()).scaled(0.0)
        } else {
            quotient
        }
    }

    /// A real number over this one, which is not zero.
    fn dividing(self, dividend: f64) -> Self {
        let Self { real: c, imaginary: d } = self;
        let quotient = if c.abs() >= d.abs() {
            let ratio = d / c;
            let scale = c + d * ratio;
            Self::new(dividend / scale, -dividend * ratio / scale)
        } else {
            let ratio = c / d;
            let scale = c * ratio + d;
            Self::new(dividend * ratio / scale, -dividend / scale)
        };
        let vanishes = quotient.is_wholly_nan() && dividend.is_finite() && self.is_infinite();
        if vanishes { self.direction().conjugate().scaled(dividend).scaled(0.0) } else { quotient }
    }

    pub fn power(self, exponent: Self) -> Res<Self> {
        let is_small_integer =
            exponent.imaginary == 0.0 && exponent.real.fract() == 0.0 && exponent.real.abs() <= 100.0;
        let result =
            if is_small_integer { self.integer_power(exponent.real as i32) } else { self.polar_power(exponent) };
        match result {
            None => fail!(ZeroDivisionError, "zero to a negative or complex power"),
            Some(result) if result.is_infinite() => fail!(OverflowError, "complex exponentiation"),
            Some(result) => Ok(result),
        }
    }

    fn integer_power(self, exponent: i32) -> Option<Self> {
        let (mut result, mut square, mut bits) = (Self::ONE, self, exponent.unsigned_abs());
        while bits > 0 {
            if bits & 1 == 1 {
                result = result.times(square);
            }
            (square, bits) = (square.times(square), bits >> 1);
        }
        if exponent > 0 { Some(result) } else { (!result.is_zero()).then(|| Self::ONE.over(result)) }
    }

    fn polar_power(self, exponent: Self) -> Option<Self> {
        if self.is_zero() {
            let is_undefined = exponent.imaginary != 0.0 || exponent.real < 0.0;
            return (!is_undefined).then_some(Self::new(0.0, 0.0));
        }
        let (modulus, angle) = (self.real.hypot(self.imaginary), self.imaginary.atan2(self.real));
        let (mut length, mut phase) = (modulus.powf(exponent.real), angle * exponent.real);
        if exponent.imaginary != 0.0 {
            length *= (-angle * exponent.imaginary).exp();
            phase += exponent.imaginary * modulus.ln();
        }
        // An infinite phase has no cosine, which CPython reports as it does a zero base.
        (!phase.is_infinite()).then(|| Self::new(phase.cos(), phase.sin()).scaled(length))
    }

    pub fn modulus(self) -> Res<f64> {
        let modulus = self.real.hypot(self.imaginary);
        if modulus.is_infinite() && self.is_finite() {
            fail!(OverflowError, "absolute value too large");
        }
        Ok(modulus)
    }
}
