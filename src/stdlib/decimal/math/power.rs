//! Powers.
//!
//! The specification lets the last digit be off by one. The working precisions here give CPython's last digit.

use malachite_base::num::logic::traits::BitIterable;
use malachite_nz::natural::Natural;

use super::{Calculator, Conditions, Number, Rounding, Settings, digits};
use crate::prelude::*;

/// What a fractional power carries beyond the precision: four digits, and as many as an exponent can have.
const FRACTIONAL_GUARD_DIGITS: i64 = 23;

impl Calculator<'_> {
    pub fn power(&mut self, x: &Number, y: &Number) -> Res<Number> {
        if x.is_nan() || y.is_nan() {
            return self.propagate(&[x, y]);
        }
        let whole = y.whole(self.vm)?;
        let is_negative = x.is_negative && whole.as_ref().is_some_and(Number::is_odd);
        let extreme =
            |is_large| if is_large { Number::infinity(is_negative) } else { Number::small(is_negative, 0, 0) };
        if x.is_zero() {
            return if y.is_zero() { self.invalid() } else { Ok(extreme(y.is_negative)) };
        }
        if x.is_negative && whole.is_none() {
            return self.invalid();
        }
        if y.is_zero() {
            return Ok(1.into());
        }
        let size = x.with_sign(false);
        let against_one = size.compare_sizes(self.vm, &1.into())?;
        if against_one.is_eq() {
            return self.power_of_one(x, whole.as_ref(), is_negative);
        }
        let grows = against_one.is_gt() != y.is_negative;
        if x.is_infinite() || y.is_infinite() {
            return Ok(extreme(grows));
        }
        if self.is_far_out_of_range(&size, y, grows)? {
            return self.out_of_range(is_negative, grows);
        }
        let result = match whole {
            Some(times) => self.whole_power(&size, &times)?,
            None => self.fractional_power(&size, y)?,
        };
        if result.is_infinite() {
            self.out_of_range(is_negative, true)
        } else {
            self.fit(Number { is_negative, ..result })
        }
    }

    /// Ones and zeros: as many zeros as repeated multiplication would leave, or all that fit if it is inexact.
    fn power_of_one(&mut self, x: &Number, times: Option<&Number>, is_negative: bool) -> Res<Number> {
        let most = self.settings.precision - 1;
        let wanted = match times {
            None => {
                self.conditions |= Conditions::INEXACT;
                i64::MAX
            }
            Some(times) if times.is_negative || x.exponent == 0 => 0,
            Some(times) if times.adjusted() > 18 => i64::MAX,
            Some(times) => i64::try_from(&times.to_int(self.vm)?).unwrap_or(i64::MAX).saturating_mul(-x.exponent),
        };
        if wanted > most {
            self.conditions |= Conditions::ROUNDED;
        }
        Number::small(is_negative, 1, 0).padded_to(self.vm, -wanted.min(most))
    }

    /// Whether `y * log10(x)` has more digits than any exponent of the context, going by orders of magnitude alone.
    fn is_far_out_of_range(&mut self, x: &Number, y: &Number, grows: bool) -> Res<bool> {
        let length = |exponent: i64| digits::count_small(exponent.unsigned_abs());
        let order_of_logarithm = match x.adjusted() {
            tens @ 1.. => length(tens) - 1,
            tens @ ..-1 => length(tens + 1) - 1,
            tens => Calculator::new(self.vm, Settings::WIDEST).subtract(x, &1.into())?.adjusted() - 2 - tens,
        };
        let bound = if grows { self.settings.emax } else { self.settings.etiny() };
        Ok(order_of_logarithm + y.adjusted() > length(bound))
    }

    /// Squares and multiplies, from the first bit of `times` to the last.
    fn whole_power(&mut self, x: &Number, times: &Number) -> Res<Number> {
        let precision = self.settings.precision + times.adjusted() + 3 + i64::from(times.is_negative);
        let settings = Settings { precision, rounding: Rounding::HalfEven, clamp: false, ..self.settings };
        let mut work = Calculator::new(self.vm, settings);
        let base = if times.is_negative { work.divide(&1.into(), x)? } else { x.clone() };
        let mut result = base.clone();
        for bit in times.coefficient_at(work.vm, 0)?.bits().rev().skip(1) {
            work.vm.charge(8)?;
            result = work.multiply(&result, &result)?;
            if bit {
                result = work.multiply(&result, &base)?;
            }
            if result.is_infinite() || result.is_zero() {
                break;
            }
        }
        self.conditions |= work.conditions;
        Ok(result)
    }

    fn fractional_power(&mut self, x: &Number, y: &Number) -> Res<Number> {
        let precision = self.settings.precision.max(x.digits) + FRACTIONAL_GUARD_DIGITS;
        let mut work = Calculator::new(self.vm, Settings { precision, ..Settings::WIDEST });
        let logarithm = work.ln(x)?;
        let logarithm = work.multiply(&logarithm, y)?;
        let result = work.exp(&logarithm)?;
        self.conditions |= Conditions::DIGITS_LOST;
        if result.is_zero() {
            self.conditions |= work.conditions;
        }
        Ok(result)
    }

    pub fn modular_power(&mut self, x: &Number, y: &Number, modulus: &Number) -> Res<Number> {
        if x.is_nan() || y.is_nan() || modulus.is_nan() {
            return self.propagate(&[x, y, modulus]);
        }
        let (Some(x), Some(y), Some(modulus)) = (x.whole(self.vm)?, y.whole(self.vm)?, modulus.whole(self.vm)?) else {
            return self.invalid();
        };
        let is_undefined = if y.is_zero() { x.is_zero() } else { y.is_negative };
        if is_undefined || modulus.is_zero() || modulus.adjusted() >= self.settings.precision {
            return self.invalid();
        }
        let (length, modulus) = (modulus.adjusted() + 1, modulus.coefficient_at(self.vm, 0)?);
        let raise = |vm: &mut Vm, base: &Natural, times: &Natural| -> Res<Natural> {
            let (base, mut result) = (base % &modulus, Natural::from(1u8) % &modulus);
            for bit in times.bits().rev() {
                vm.charge(4)?;
                digits::charge_digits(vm, 2 * length)?;
                result = &result * &result % &modulus;
                if bit {
                    digits::charge_digits(vm, 2 * length)?;
                    result = result * &base % &modulus;
                }
            }
            Ok(result)
        };
        digits::charge_digits(self.vm, x.digits)?;
        let scale = raise(self.vm, &10u8.into(), &x.exponent.unsigned_abs().into())?;
        let mut result = raise(self.vm, &(&x.coefficient * scale), &y.coefficient)?;
        for _ in 0..y.exponent {
            result = raise(self.vm, &result, &10u8.into())?;
        }
        let result = Number::new(self.vm, x.is_negative && y.is_odd(), result, 0)?;
        self.fit(result)
    }
}
