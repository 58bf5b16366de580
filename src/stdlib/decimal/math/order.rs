//! Comparisons, and the operations that choose or step by them.

use std::cmp::Ordering;

use super::{Calculator, Conditions, Kind, Number, Rounding, Settings};
use crate::prelude::*;

impl Number {
    /// Compares the absolute values of numbers that are not NaNs.
    pub(super) fn compare_sizes(&self, vm: &mut Vm, other: &Self) -> Res<Ordering> {
        let rank = |number: &Self| (number.kind, (!number.is_zero()).then(|| number.adjusted()));
        let order = rank(self).cmp(&rank(other));
        if order.is_ne() || self.is_zero() {
            return Ok(order);
        }
        let exponent = self.exponent.min(other.exponent);
        Ok(self.coefficient_at(vm, exponent)?.cmp(&other.coefficient_at(vm, exponent)?))
    }

    /// Compares the values of numbers that are not NaNs.
    pub fn compare(&self, vm: &mut Vm, other: &Self) -> Res<Ordering> {
        match (self.is_negative && !self.is_zero(), other.is_negative && !other.is_zero()) {
            (false, false) => self.compare_sizes(vm, other),
            (true, true) => other.compare_sizes(vm, self),
            (own, others) => Ok(others.cmp(&own)),
        }
    }

    /// The order of representations, signs aside.
    fn total_order_of_sizes(&self, vm: &mut Vm, other: &Self) -> Res<Ordering> {
        if self.is_finite() && other.is_finite() {
            return Ok(self.compare_sizes(vm, other)?.then(self.exponent.cmp(&other.exponent)));
        }
        Ok((self.kind, &self.coefficient).cmp(&(other.kind, &other.coefficient)))
    }

    fn total_order(&self, vm: &mut Vm, other: &Self) -> Res<Ordering> {
        match (self.is_negative, other.is_negative) {
            (false, false) => self.total_order_of_sizes(vm, other),
            (true, true) => other.total_order_of_sizes(vm, self),
            (own, others) => Ok(others.cmp(&own)),
        }
    }
}

impl From<Ordering> for Number {
    fn from(order: Ordering) -> Self {
        (order as i64).into()
    }
}

impl Calculator<'_> {
    pub fn compare(&mut self, x: &Number, y: &Number) -> Res<Number> {
        if x.is_nan() || y.is_nan() { self.propagate(&[x, y]) } else { Ok(x.compare(self.vm, y)?.into()) }
    }

    pub fn compare_signal(&mut self, x: &Number, y: &Number) -> Res<Number> {
        if x.is_nan() || y.is_nan() {
            self.conditions |= Conditions::INVALID;
        }
        self.compare(x, y)
    }

    pub fn compare_total(&mut self, x: &Number, y: &Number) -> Res<Number> {
        Ok(x.total_order(self.vm, y)?.into())
    }

    pub fn compare_total_magnitude(&mut self, x: &Number, y: &Number) -> Res<Number> {
        Ok(x.total_order_of_sizes(self.vm, y)?.into())
    }

    pub fn extreme(&mut self, x: &Number, y: &Number, wanted: Ordering) -> Res<Number> {
        self.choose(x, y, wanted, false)
    }

    pub fn extreme_magnitude(&mut self, x: &Number, y: &Number, wanted: Ordering) -> Res<Number> {
        self.choose(x, y, wanted, true)
    }

    /// The operand that is `wanted` (greater or less) than the other. A number beats a quiet NaN.
    fn choose(&mut self, x: &Number, y: &Number, wanted: Ordering, by_size: bool) -> Res<Number> {
        let chosen = match (x.is_nan(), y.is_nan()) {
            (false, false) => {
                let first = if by_size { x.compare_sizes(self.vm, y)? } else { Ordering::Equal };
                if first.then(x.total_order(self.vm, y)?) == wanted { x } else { y }
            }
            (true, false) if x.kind == Kind::QuietNan => y,
            (false, true) if y.kind == Kind::QuietNan => x,
            _ => return self.propagate(&[x, y]),
        };
        self.fit(chosen.clone())
    }

    /// The nearest number that is less or greater, as `side` says. It meets no conditions.
    pub fn neighbour(&mut self, x: &Number, side: Ordering) -> Res<Number> {
        let is_below = side.is_lt();
        if x.is_nan() {
            return self.propagate(&[x]);
        }
        if x.is_infinite() {
            return if x.is_negative == is_below { Ok(x.clone()) } else { self.largest(x.is_negative) };
        }
        let rounding = if is_below { Rounding::Floor } else { Rounding::Ceiling };
        let mut directed = Calculator::new(self.vm, Settings { rounding, ..self.settings });
        let rounded = directed.fit(x.clone())?;
        if directed.conditions.meets(Conditions::INEXACT) {
            return Ok(rounded);
        }
        directed.add(&rounded, &Number::small(is_below, 1, self.settings.etiny() - 1))
    }

    pub fn next_toward(&mut self, x: &Number, y: &Number) -> Res<Number> {
        if x.is_nan() || y.is_nan() {
            return self.propagate(&[x, y]);
        }
        let order = x.compare(self.vm, y)?;
        if order.is_eq() {
            return Ok(x.with_sign(y.is_negative));
        }
        let next = self.neighbour(x, order.reverse())?;
        if next.is_infinite() {
            self.conditions |= Conditions::OVERFLOW | Conditions::DIGITS_LOST;
        } else if next.adjusted() < self.settings.emin {
            self.conditions |= Conditions::UNDERFLOW | Conditions::SUBNORMAL | Conditions::DIGITS_LOST;
            self.conditions |= if next.is_zero() { Conditions::CLAMPED } else { Conditions::NONE };
        }
        Ok(next)
    }
}
