//! A decimal number.

use malachite_base::num::arithmetic::traits::{ModPow, Parity, Pow};
use malachite_nz::natural::Natural;

use super::digits;
use crate::builtins::int::{BigInt, HASH_MODULUS};
use crate::prelude::*;

/// In the specification's total order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    Finite,
    Infinite,
    SignallingNan,
    QuietNan,
}

/// `coefficient * 10 ** exponent`. A NaN's coefficient is its payload; only a finite number has an exponent.
///
/// Stored exponents lie within 2e18 of zero, so that a few of them can be added without overflow.
#[derive(Clone, Debug)]
pub struct Number {
    pub kind: Kind,
    pub is_negative: bool,
    pub exponent: i64,
    pub(super) coefficient: Natural,
    pub(super) digits: i64,
}

impl Number {
    #[inline]
    pub fn new(vm: &mut Vm, is_negative: bool, coefficient: Natural, exponent: i64) -> Res<Self> {
        let digits = digits::count(vm, &coefficient)?;
        Ok(Self { kind: Kind::Finite, is_negative, exponent, coefficient, digits })
    }

    #[inline]
    pub fn small(is_negative: bool, coefficient: u64, exponent: i64) -> Self {
        let digits = digits::count_small(coefficient);
        Self { kind: Kind::Finite, is_negative, exponent, coefficient: coefficient.into(), digits }
    }

    pub fn special(kind: Kind, is_negative: bool) -> Self {
        Self { kind, ..Self::small(is_negative, 0, 0) }
    }

    pub fn infinity(is_negative: bool) -> Self {
        Self::special(Kind::Infinite, is_negative)
    }

    pub fn from_int(vm: &mut Vm, int: &BigInt) -> Res<Self> {
        Self::new(vm, *int < 0, int.unsigned_abs_ref().clone(), 0)
    }

    /// Reads the coefficient from ASCII digits.
    pub fn from_digits(vm: &mut Vm, is_negative: bool, coefficient: &str, exponent: i64) -> Res<Self> {
        let coefficient = digits::parse(vm, coefficient)?;
        Self::new(vm, is_negative, coefficient, exponent)
    }

    /// The exact value.
    pub fn from_float(vm: &mut Vm, float: f64) -> Res<Self> {
        if float.is_nan() {
            return Ok(Self::special(Kind::QuietNan, false));
        }
        let is_negative = float.is_sign_negative();
        if float.is_infinite() {
            return Ok(Self::infinity(is_negative));
        }
        if float == 0.0 {
            return Ok(Self::small(is_negative, 0, 0));
        }
        let (fraction, twos) = libm::frexp(float.abs());
        let mantissa = libm::ldexp(fraction, 53) as u64;
        let twos = i64::from(twos) - 53 + i64::from(mantissa.trailing_zeros());
        let odd = Natural::from(mantissa >> mantissa.trailing_zeros());
        let coefficient = if twos >= 0 { odd << twos } else { odd * Natural::from(5u8).pow(twos.unsigned_abs()) };
        Self::new(vm, is_negative, coefficient, twos.min(0))
    }

    pub fn coefficient(&self) -> &Natural {
        &self.coefficient
    }

    /// The length of the coefficient.
    pub fn digits(&self) -> i64 {
        self.digits
    }

    /// The exponent of the first digit.
    pub fn adjusted(&self) -> i64 {
        self.exponent + self.digits - 1
    }

    pub fn is_finite(&self) -> bool {
        self.kind == Kind::Finite
    }

    pub fn is_infinite(&self) -> bool {
        self.kind == Kind::Infinite
    }

    pub fn is_nan(&self) -> bool {
        self.kind >= Kind::SignallingNan
    }

    pub fn is_signalling(&self) -> bool {
        self.kind == Kind::SignallingNan
    }

    pub fn is_zero(&self) -> bool {
        self.is_finite() && self.coefficient == 0u8
    }

    pub fn with_sign(&self, is_negative: bool) -> Self {
        Self { is_negative, ..self.clone() }
    }

    /// The coefficient as it would be at an exponent that is no larger.
    #[inline]
    pub(super) fn coefficient_at(&self, vm: &mut Vm, exponent: i64) -> Res<Natural> {
        digits::shift_left(vm, &self.coefficient, self.exponent - exponent)
    }

    /// The same value at an exponent that is no larger.
    pub(super) fn padded_to(&self, vm: &mut Vm, exponent: i64) -> Res<Self> {
        let digits = if self.is_zero() { 1 } else { self.digits + (self.exponent - exponent) };
        Ok(Self { coefficient: self.coefficient_at(vm, exponent)?, digits, exponent, ..*self })
    }

    /// The same value without trailing zeros, as far as the exponent `highest` allows.
    pub(super) fn stripped(mut self, vm: &mut Vm, highest: i64) -> Res<Self> {
        let zeros = digits::strip_zeros(vm, &mut self.coefficient, highest.saturating_sub(self.exponent))?;
        self.exponent += zeros;
        self.digits -= zeros;
        Ok(self)
    }

    /// The same value with an exponent that is not negative, if it is an integer.
    pub(super) fn whole(&self, vm: &mut Vm) -> Res<Option<Self>> {
        let number = if self.is_zero() { Self::small(self.is_negative, 0, 0) } else { self.clone().stripped(vm, 0)? };
        Ok((number.is_finite() && number.exponent >= 0).then_some(number))
    }

    /// For a number whose exponent is not negative.
    pub(super) fn is_odd(&self) -> bool {
        self.exponent == 0 && self.coefficient.odd()
    }

    /// The value of a finite number whose exponent is not negative.
    pub fn to_int(&self, vm: &mut Vm) -> Res<BigInt> {
        Ok(BigInt::from_sign_and_abs(!self.is_negative, self.coefficient_at(vm, 0)?))
    }

    /// The size of a finite number modulo the prime 2 ** 61 - 1, by which Python hashes numbers.
    pub fn residue(&self) -> u64 {
        const INVERSE_OF_TEN: u64 = 2_075_258_708_292_324_556;
        let base = if self.exponent < 0 { INVERSE_OF_TEN } else { 10 };
        let scale = base.mod_pow(self.exponent.unsigned_abs(), HASH_MODULUS);
        let coefficient = u64::try_from(&(&self.coefficient % Natural::from(HASH_MODULUS))).unwrap_or_default();
        (u128::from(coefficient) * u128::from(scale) % u128::from(HASH_MODULUS)) as u64
    }
}

impl From<i64> for Number {
    #[inline]
    fn from(int: i64) -> Self {
        Self::small(int < 0, int.unsigned_abs(), 0)
    }
}
