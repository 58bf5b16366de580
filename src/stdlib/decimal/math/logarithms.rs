//! `exp`, `ln` and `log10`, correctly rounded: worked out in binary fixed point, to more places until that is certain.

use malachite_base::num::arithmetic::traits::{DivMod, FloorSqrt, UnsignedAbs};
use malachite_base::num::basic::traits::{One, Zero};

use super::{Calculator, Number, Rounding, digits};
use crate::builtins::int::BigInt;
use crate::prelude::*;

/// Absorbs the error of a constant that is multiplied by an exponent, and that of the sums of series.
const GUARD_BITS: u64 = 96;

/// Arithmetic on integers that stand for multiples of `2 ** -bits`.
struct FixedPoint<'a> {
    vm: &'a mut Vm,
    bits: u64,
    /// How often an argument is halved, or its root taken, before a series is summed. Each costs a bit of accuracy.
    reductions: u64,
}

impl<'a> FixedPoint<'a> {
    fn new(vm: &'a mut Vm, places: i64) -> Res<Self> {
        digits::charge_digits(vm, places)?;
        let bits = places.unsigned_abs() * 10 / 3;
        let reductions = bits.isqrt() / 3 + 2;
        Ok(Self { vm, bits: bits + reductions + GUARD_BITS, reductions })
    }

    /// Pays for a product or a quotient.
    fn charge(&mut self) -> Res<()> {
        self.vm.charge(4)?;
        digits::charge_digits(self.vm, (self.bits * 3 / 5) as i64)
    }

    fn one(&self) -> BigInt {
        BigInt::ONE << self.bits
    }

    fn multiply(&mut self, x: &BigInt, y: &BigInt) -> Res<BigInt> {
        self.charge()?;
        Ok((x * y) >> self.bits)
    }

    fn divide(&mut self, x: BigInt, y: &BigInt) -> Res<BigInt> {
        self.charge()?;
        Ok((x << self.bits) / y)
    }

    /// `x / 10 ** scale`.
    fn convert(&mut self, x: &Number, scale: i64) -> Res<BigInt> {
        let (shifted, exponent) = (&x.coefficient << self.bits, x.exponent - scale);
        let size = if exponent >= 0 {
            digits::shift_left(self.vm, &shifted, exponent)?
        } else {
            digits::split(self.vm, &shifted, -exponent)?.0
        };
        Ok(BigInt::from_sign_and_abs(!x.is_negative, size))
    }

    /// For `x` from 0 to ln 10.
    fn exp(&mut self, x: BigInt) -> Res<BigInt> {
        let small = x >> self.reductions;
        let (mut sum, mut term, mut index) = (self.one(), self.one(), 0u64);
        while term != 0 {
            index += 1;
            term = self.multiply(&term, &small)? / BigInt::from(index);
            sum += &term;
        }
        for _ in 0..self.reductions {
            sum = self.multiply(&sum, &sum)?;
        }
        Ok(sum)
    }

    /// For `x` from 0.1 to 10: `ln x` is `2 atanh((x - 1) / (x + 1))`.
    fn ln(&mut self, mut x: BigInt) -> Res<BigInt> {
        for _ in 0..self.reductions {
            self.charge()?;
            x = (x << self.bits).floor_sqrt();
        }
        let ratio = self.divide(&x - self.one(), &(&x + self.one()))?;
        let square = self.multiply(&ratio, &ratio)?;
        let (mut sum, mut power, mut index) = (BigInt::ZERO, self.one(), 1u64);
        while power != 0 {
            sum += &power / BigInt::from(index);
            power = self.multiply(&power, &square)?;
            index += 2;
        }
        Ok(self.multiply(&sum, &ratio)? << (self.reductions + 1))
    }

    fn ln_of_ten(&mut self) -> Res<BigInt> {
        self.ln(BigInt::from(10) << self.bits)
    }

    /// `ln x` as `fraction + tens * ln 10`, split so that the two cannot cancel.
    fn split_ln(&mut self, x: &Number) -> Res<(BigInt, BigInt)> {
        let tens = if x.adjusted() == -1 { 0 } else { x.adjusted() };
        let mantissa = self.convert(x, tens)?;
        Ok((self.ln(mantissa)?, tens.into()))
    }
}

/// Gives a function's value as a fixed-point number and a power of ten to multiply it by.
type Approximation = fn(&mut FixedPoint<'_>, &Number) -> Res<(BigInt, i64)>;

impl Calculator<'_> {
    /// The value must be irrational, so that enough places always settle how it rounds.
    fn round_correctly(&mut self, x: &Number, approximate: Approximation) -> Res<Number> {
        self.settings.rounding = Rounding::HalfEven;
        let mut extra = 8;
        loop {
            let places = self.settings.precision + extra;
            let mut fixed = FixedPoint::new(self.vm, places)?;
            let (value, tens) = approximate(&mut fixed, x)?;
            let (bits, is_negative) = (fixed.bits, value < 0);
            let scaled = digits::shift_left(self.vm, &value.unsigned_abs(), places)? >> bits;
            // `scaled` is less than two units off, which matters only beside a multiple of half the last place.
            let spare = digits::count(self.vm, &scaled)? - self.settings.precision;
            if spare > 2 {
                let half = &*digits::power_of_ten(self.vm, spare)? >> 1u8;
                let past = &scaled % &half;
                if past > 2u8 && half - past > 2u8 {
                    return self.fit_inexact(is_negative, scaled, tens - places);
                }
            }
            extra *= 3;
        }
    }

    pub fn exp(&mut self, x: &Number) -> Res<Number> {
        self.settings.rounding = Rounding::HalfEven;
        if x.is_nan() {
            self.propagate(&[x])
        } else if x.is_infinite() {
            Ok(if x.is_negative { 0.into() } else { x.clone() })
        } else if x.is_zero() {
            Ok(1.into())
        } else if x.adjusted() > 18 {
            self.out_of_range(false, !x.is_negative)
        } else if x.adjusted() < -self.settings.precision - 1 {
            let places = self.settings.precision + 1;
            let one = digits::power_of_ten(self.vm, places)?;
            self.fit_inexact(false, one.into_owned(), -places)
        } else {
            self.round_correctly(x, |fixed, x| {
                let (tens, rest) = fixed.convert(x, 0)?.div_mod(fixed.ln_of_ten()?);
                Ok((fixed.exp(rest)?, i64::try_from(&tens).unwrap_or_default()))
            })
        }
    }

    pub fn ln(&mut self, x: &Number) -> Res<Number> {
        match self.exact_log10(x)? {
            Some(exact) if !exact.is_finite() || exact.is_zero() => Ok(exact),
            _ => self.round_correctly(x, |fixed, x| {
                let (fraction, tens) = fixed.split_ln(x)?;
                Ok((if tens == 0 { fraction } else { fraction + tens * fixed.ln_of_ten()? }, 0))
            }),
        }
    }

    pub fn log10(&mut self, x: &Number) -> Res<Number> {
        self.settings.rounding = Rounding::HalfEven;
        match self.exact_log10(x)? {
            Some(exact) => self.fit(exact),
            None => self.round_correctly(x, |fixed, x| {
                let ((fraction, tens), ln_of_ten) = (fixed.split_ln(x)?, fixed.ln_of_ten()?);
                Ok((fixed.divide(fraction, &ln_of_ten)? + tens * fixed.one(), 0))
            }),
        }
    }

    /// The logarithm of a power of ten, or of a number that has no finite one.
    fn exact_log10(&mut self, x: &Number) -> Res<Option<Number>> {
        Ok(Some(if x.is_nan() {
            self.propagate(&[x])?
        } else if x.is_zero() {
            Number::infinity(true)
        } else if x.is_negative {
            self.invalid()?
        } else if x.is_infinite() {
            x.clone()
        } else if x.coefficient == *digits::power_of_ten(self.vm, x.digits - 1)? {
            x.adjusted().into()
        } else {
            return Ok(None);
        }))
    }
}
