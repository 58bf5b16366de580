//! Sums, products, quotients and square roots.

use malachite_base::num::arithmetic::traits::{DivMod, SqrtRem};
use malachite_base::num::basic::traits::One;
use malachite_nz::natural::Natural;

use super::{Calculator, Conditions, Number, Rounding, digits};
use crate::prelude::*;

impl Calculator<'_> {
    pub fn plus(&mut self, x: &Number) -> Res<Number> {
        self.signed(x, x.is_negative)
    }

    pub fn minus(&mut self, x: &Number) -> Res<Number> {
        self.signed(x, !x.is_negative)
    }

    pub fn abs(&mut self, x: &Number) -> Res<Number> {
        self.signed(x, false)
    }

    fn signed(&mut self, x: &Number, is_negative: bool) -> Res<Number> {
        if x.is_nan() {
            return self.propagate(&[x]);
        }
        self.fit(x.with_sign(is_negative && (!x.is_zero() || self.settings.rounding == Rounding::Floor)))
    }

    pub fn add(&mut self, x: &Number, y: &Number) -> Res<Number> {
        if !(x.is_finite() && y.is_finite()) {
            return self.add_special(x, y);
        }
        let (high, mut low) = if x.exponent >= y.exponent { (x, y) } else { (y, x) };
        // An operand far below the last digit of the result matters only for its sign, so a nearer one stands in.
        let negligible = high.exponent.min(high.adjusted() - self.settings.precision - 1) - 1;
        let stand_in;
        if low.adjusted() < negligible && !high.is_zero() {
            stand_in = Number::small(low.is_negative, u64::from(!low.is_zero()), negligible);
            low = &stand_in;
        }
        let aligned = high.coefficient_at(self.vm, low.exponent)?;
        let (is_negative, coefficient) = if high.is_negative == low.is_negative {
            (high.is_negative, aligned + &low.coefficient)
        } else if aligned > low.coefficient {
            (high.is_negative, aligned - &low.coefficient)
        } else if aligned < low.coefficient {
            (low.is_negative, &low.coefficient - aligned)
        } else {
            (self.settings.rounding == Rounding::Floor, Natural::default())
        };
        let sum = Number::new(self.vm, is_negative, coefficient, low.exponent)?;
        self.fit(sum)
    }

    fn add_special(&mut self, x: &Number, y: &Number) -> Res<Number> {
        if x.is_nan() || y.is_nan() {
            self.propagate(&[x, y])
        } else if x.is_infinite() && y.is_infinite() && x.is_negative != y.is_negative {
            self.invalid()
        } else {
            Ok(if x.is_infinite() { x } else { y }.clone())
        }
    }

    pub fn subtract(&mut self, x: &Number, y: &Number) -> Res<Number> {
        // A NaN keeps its sign.
        self.add(x, &y.with_sign(if y.is_nan() { y.is_negative } else { !y.is_negative }))
    }

    pub fn multiply(&mut self, x: &Number, y: &Number) -> Res<Number> {
        let product = self.exact_product(x, y)?;
        self.fit(product)
    }

    pub fn exact_product(&mut self, x: &Number, y: &Number) -> Res<Number> {
        let is_negative = x.is_negative != y.is_negative;
        if x.is_finite() && y.is_finite() {
            digits::charge_digits(self.vm, x.digits + y.digits)?;
            Number::new(self.vm, is_negative, &x.coefficient * &y.coefficient, x.exponent + y.exponent)
        } else if x.is_nan() || y.is_nan() {
            self.propagate(&[x, y])
        } else if x.is_zero() || y.is_zero() {
            self.invalid()
        } else {
            Ok(Number::infinity(is_negative))
        }
    }

    pub fn fused_multiply_add(&mut self, x: &Number, y: &Number, z: &Number) -> Res<Number> {
        let product = self.exact_product(x, y)?;
        if self.conditions.meets(Conditions::INVALID) { Ok(product) } else { self.add(&product, z) }
    }

    /// The quotient, if an operand is not finite or the divisor is zero. `tiny` is the exponent of `x / Infinity`.
    fn special_quotient(&mut self, x: &Number, y: &Number, tiny: i64) -> Res<Option<Number>> {
        let is_negative = x.is_negative != y.is_negative;
        Ok(Some(if x.is_nan() || y.is_nan() {
            self.propagate(&[x, y])?
        } else if x.is_infinite() {
            if y.is_infinite() { self.invalid()? } else { Number::infinity(is_negative) }
        } else if y.is_infinite() {
            Number::small(is_negative, 0, tiny)
        } else if !y.is_zero() {
            return Ok(None);
        } else if x.is_zero() {
            self.reject(Conditions::UNDEFINED)?
        } else {
            self.conditions |= Conditions::DIVISION_BY_ZERO;
            Number::infinity(is_negative)
        }))
    }

    pub fn divide(&mut self, x: &Number, y: &Number) -> Res<Number> {
        if let Some(quotient) = self.special_quotient(x, y, self.settings.etiny())? {
            if quotient.is_zero() {
                self.conditions |= Conditions::CLAMPED;
            }
            return Ok(quotient);
        }
        let (is_negative, ideal) = (x.is_negative != y.is_negative, x.exponent - y.exponent);
        // A quotient that ends does so within as many places as the divisor has bits, however high the precision.
        let needed = (self.settings.precision + 1 + y.digits - x.digits).max(0);
        let mut places = needed.min(y.digits * 10 / 3 + 1);
        loop {
            digits::charge_digits(self.vm, x.digits.max(y.digits))?;
            let (quotient, remainder) = digits::shift_left(self.vm, &x.coefficient, places)?.div_mod(&y.coefficient);
            if remainder == 0u8 {
                let exponent = if x.is_zero() { ideal } else { ideal - places };
                let exact = Number::new(self.vm, is_negative, quotient, exponent)?.stripped(self.vm, ideal)?;
                return self.fit(exact);
            }
            if places == needed {
                return self.fit_inexact(is_negative, quotient, ideal - places);
            }
            places = needed;
        }
    }

    /// The integer quotient and the exact remainder of finite numbers, unless the quotient is too long.
    fn divide_whole(&mut self, x: &Number, y: &Number) -> Res<Option<(Number, Number)>> {
        let (is_negative, exponent) = (x.is_negative != y.is_negative, x.exponent.min(y.exponent));
        if x.is_zero() || x.adjusted() < y.adjusted() {
            return Ok(Some((Number::small(is_negative, 0, 0), x.padded_to(self.vm, exponent)?)));
        }
        if x.adjusted() - y.adjusted() > self.settings.precision {
            return Ok(None);
        }
        digits::charge_digits(self.vm, x.digits)?;
        let (quotient, remainder) = x.coefficient_at(self.vm, exponent)?.div_mod(y.coefficient_at(self.vm, exponent)?);
        let quotient = Number::new(self.vm, is_negative, quotient, 0)?;
        let remainder = Number::new(self.vm, x.is_negative, remainder, exponent)?;
        Ok((quotient.digits <= self.settings.precision).then_some((quotient, remainder)))
    }

    pub fn divide_integer(&mut self, x: &Number, y: &Number) -> Res<Number> {
        if let Some(quotient) = self.special_quotient(x, y, 0)? {
            return Ok(quotient);
        }
        match self.divide_whole(x, y)? {
            Some((quotient, _)) => self.fit(quotient),
            None => self.reject(Conditions::IMPOSSIBLE),
        }
    }

    pub fn remainder(&mut self, x: &Number, y: &Number) -> Res<Number> {
        self.any_remainder(x, y, false)
    }

    pub fn remainder_near(&mut self, x: &Number, y: &Number) -> Res<Number> {
        self.any_remainder(x, y, true)
    }

    fn any_remainder(&mut self, x: &Number, y: &Number, is_nearest: bool) -> Res<Number> {
        if x.is_nan() || y.is_nan() {
            return self.propagate(&[x, y]);
        }
        if x.is_infinite() || y.is_zero() {
            return self.reject(if x.is_zero() { Conditions::UNDEFINED } else { Conditions::INVALID });
        }
        if y.is_infinite() {
            return self.fit(x.clone());
        }
        let Some((quotient, remainder)) = self.divide_whole(x, y)? else { return self.reject(Conditions::IMPOSSIBLE) };
        if is_nearest {
            let against_half = self.exact_product(&remainder, &2.into())?.compare_sizes(self.vm, y)?;
            if against_half.is_gt() || (against_half.is_eq() && quotient.is_odd()) {
                if digits::count(self.vm, &(quotient.coefficient + Natural::ONE))? > self.settings.precision {
                    return self.reject(Conditions::IMPOSSIBLE);
                }
                return self.add(&remainder, &y.with_sign(!x.is_negative));
            }
        }
        self.fit(remainder)
    }

    pub fn square_root(&mut self, x: &Number) -> Res<Number> {
        if x.is_nan() {
            return self.propagate(&[x]);
        }
        if x.is_negative && !x.is_zero() {
            return self.invalid();
        }
        if x.is_infinite() {
            return Ok(x.clone());
        }
        self.settings.rounding = Rounding::HalfEven;
        let ideal = x.exponent.div_euclid(2);
        digits::charge_digits(self.vm, x.digits)?;
        let (root, remainder) = x.coefficient_at(self.vm, 2 * ideal)?.sqrt_rem();
        if remainder == 0u8 {
            let exact = Number::new(self.vm, x.is_negative, root, ideal)?;
            return self.fit(exact);
        }
        let exponent = ideal - (self.settings.precision + 1 - x.digits / 2).max(0);
        let root = x.coefficient_at(self.vm, 2 * exponent)?.sqrt_rem().0;
        self.fit_inexact(false, root, exponent)
    }
}
