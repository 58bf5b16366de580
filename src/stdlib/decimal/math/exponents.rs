//! The operations that read or choose an exponent.

use super::{Calculator, Conditions, Number};
use crate::prelude::*;

impl Number {
    /// The value, if it is a small integer written with the exponent zero.
    pub(super) fn as_count(&self) -> Option<i64> {
        let size = i64::try_from(&self.coefficient).ok().filter(|_| self.is_finite() && self.exponent == 0)?;
        Some(if self.is_negative { -size } else { size })
    }

    pub fn same_quantum(&self, other: &Self) -> bool {
        (self.is_nan() && other.is_nan()) || (self.kind == other.kind && self.exponent == other.exponent)
    }
}

impl Calculator<'_> {
    pub fn quantize(&mut self, x: &Number, pattern: &Number) -> Res<Number> {
        if x.is_nan() || pattern.is_nan() {
            return self.propagate(&[x, pattern]);
        }
        if x.is_infinite() || pattern.is_infinite() {
            return if x.kind == pattern.kind { Ok(x.clone()) } else { self.invalid() };
        }
        let (settings, exponent) = (self.settings, pattern.exponent);
        if !(settings.etiny()..=settings.emax).contains(&exponent)
            || (!x.is_zero() && x.adjusted() - exponent >= settings.precision)
        {
            return self.invalid();
        }
        let result = self.rescale(x, exponent)?;
        if result.digits > settings.precision || result.adjusted() > settings.emax {
            self.conditions = self.conditions.without(Conditions::DIGITS_LOST);
            return self.invalid();
        }
        self.fit(result)
    }

    pub fn round_to_integral_exact(&mut self, x: &Number) -> Res<Number> {
        if x.is_nan() { self.propagate(&[x]) } else { self.rescale(x, x.exponent.max(0)) }
    }

    pub fn round_to_integral(&mut self, x: &Number) -> Res<Number> {
        let result = self.round_to_integral_exact(x)?;
        self.conditions = self.conditions.without(Conditions::DIGITS_LOST);
        Ok(result)
    }

    pub fn reduce(&mut self, x: &Number) -> Res<Number> {
        if x.is_nan() {
            return self.propagate(&[x]);
        }
        let result = self.fit(x.clone())?;
        if result.is_zero() {
            return Ok(Number::small(result.is_negative, 0, 0));
        }
        result.stripped(self.vm, self.settings.highest_exponent())
    }

    pub fn logb(&mut self, x: &Number) -> Res<Number> {
        if x.is_nan() {
            return self.propagate(&[x]);
        }
        if x.is_zero() {
            self.conditions |= Conditions::DIVISION_BY_ZERO;
        }
        if x.is_zero() || x.is_infinite() { Ok(Number::infinity(x.is_zero())) } else { self.fit(x.adjusted().into()) }
    }

    pub fn scaleb(&mut self, x: &Number, y: &Number) -> Res<Number> {
        if x.is_nan() || y.is_nan() {
            return self.propagate(&[x, y]);
        }
        let furthest = 2 * (self.settings.emax + self.settings.precision);
        match y.as_count().filter(|places| places.abs() <= furthest) {
            None => self.invalid(),
            Some(_) if x.is_infinite() => Ok(x.clone()),
            Some(places) => self.fit(Number { exponent: x.exponent + places, ..x.clone() }),
        }
    }
}
