//! Rounding: how an exact result is fitted to a context.

use std::cmp::Ordering;

use malachite_base::num::arithmetic::traits::Parity;
use malachite_base::num::basic::traits::{One, Zero};
use malachite_nz::natural::Natural;

use super::{Conditions, Kind, Number, digits};
use crate::prelude::*;

pub const MAX_PRECISION: i64 = 999_999_999_999_999_999;
pub const MAX_EMAX: i64 = MAX_PRECISION;
/// An exponent beyond the range of every context, which is still safe to add to.
pub(super) const FAR_EXPONENT: i64 = 4 * MAX_EMAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    Up,
    Down,
    Ceiling,
    Floor,
    HalfUp,
    HalfDown,
    HalfEven,
    ZeroFiveUp,
}

impl Rounding {
    /// In the order of the variants.
    const NAMES: [(Self, &str); 8] = [
        (Self::Up, "ROUND_UP"),
        (Self::Down, "ROUND_DOWN"),
        (Self::Ceiling, "ROUND_CEILING"),
        (Self::Floor, "ROUND_FLOOR"),
        (Self::HalfUp, "ROUND_HALF_UP"),
        (Self::HalfDown, "ROUND_HALF_DOWN"),
        (Self::HalfEven, "ROUND_HALF_EVEN"),
        (Self::ZeroFiveUp, "ROUND_05UP"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMES.iter().find(|(_, known)| *known == name).map(|&(rounding, _)| rounding)
    }

    /// Whether `kept` grows by one, given how the digits dropped, which are not all zero, compare with a half.
    fn rounds_away(self, is_negative: bool, kept: &Natural, dropped: Ordering) -> bool {
        match self {
            Self::Up => true,
            Self::Down => false,
            Self::Ceiling => !is_negative,
            Self::Floor => is_negative,
            Self::HalfUp => dropped.is_ge(),
            Self::HalfDown => dropped.is_gt(),
            Self::HalfEven => dropped.is_gt() || (dropped.is_eq() && kept.odd()),
            Self::ZeroFiveUp => digits::last_digit(kept).is_multiple_of(5),
        }
    }
}

/// The part of a context that decides results.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub precision: i64,
    pub emin: i64,
    pub emax: i64,
    pub rounding: Rounding,
    pub clamp: bool,
    pub capitals: bool,
}

impl Settings {
    /// Holds every number exactly.
    pub const WIDEST: Self = Self {
        precision: MAX_PRECISION,
        emin: -MAX_EMAX,
        emax: MAX_EMAX,
        rounding: Rounding::HalfEven,
        clamp: false,
        capitals: true,
    };

    /// The exponent of the smallest subnormal number.
    pub fn etiny(self) -> i64 {
        self.emin - self.precision + 1
    }

    /// The exponent of the largest number.
    pub fn etop(self) -> i64 {
        self.emax - self.precision + 1
    }

    pub(super) fn highest_exponent(self) -> i64 {
        if self.clamp { self.etop() } else { self.emax }
    }

    pub fn payload_digits(self) -> i64 {
        self.precision - i64::from(self.clamp)
    }

    pub fn is_normal(self, number: &Number) -> bool {
        number.is_finite() && !number.is_zero() && number.adjusted() >= self.emin
    }

    pub fn is_subnormal(self, number: &Number) -> bool {
        number.is_finite() && !number.is_zero() && number.adjusted() < self.emin
    }
}

/// Does operations under some settings, and gathers the conditions that they meet.
pub struct Calculator<'a> {
    pub vm: &'a mut Vm,
    pub settings: Settings,
    pub conditions: Conditions,
}

impl<'a> Calculator<'a> {
    pub fn new(vm: &'a mut Vm, settings: Settings) -> Self {
        Self { vm, settings, conditions: Conditions::NONE }
    }

    /// Switches to another rounding, if one is given.
    pub fn rounding(&mut self, rounding: Option<Rounding>) -> &mut Self {
        self.settings.rounding = rounding.unwrap_or(self.settings.rounding);
        self
    }

    /// Notes a condition that has no numeric result.
    pub fn reject(&mut self, condition: Conditions) -> Res<Number> {
        self.conditions |= condition;
        Ok(Number::special(Kind::QuietNan, false))
    }

    pub(super) fn invalid(&mut self) -> Res<Number> {
        self.reject(Conditions::INVALID)
    }

    /// The result of an operation, one of whose operands is a NaN.
    #[cold]
    pub(super) fn propagate(&mut self, operands: &[&Number]) -> Res<Number> {
        let signalling = operands.iter().find(|operand| operand.is_signalling());
        if signalling.is_some() {
            self.conditions |= Conditions::INVALID;
        }
        match signalling.or_else(|| operands.iter().find(|operand| operand.is_nan())) {
            Some(&nan) => self.fit(Number { kind: Kind::QuietNan, ..nan.clone() }),
            None => self.invalid(),
        }
    }

    /// A finite number at another exponent, whatever the precision. Notes whether digits were lost.
    pub fn rescale(&mut self, number: &Number, exponent: i64) -> Res<Number> {
        if exponent <= number.exponent {
            return number.padded_to(self.vm, exponent);
        }
        if number.is_zero() {
            return Ok(Number::small(number.is_negative, 0, exponent));
        }
        self.conditions |= Conditions::ROUNDED;
        let count = exponent - number.exponent;
        let (mut kept, dropped) = if count > number.digits {
            (Natural::ZERO, Some(Ordering::Less))
        } else {
            let (high, low) = digits::split(self.vm, &number.coefficient, count)?;
            let unit = digits::power_of_ten(self.vm, count)?;
            (high, (low != 0u8).then(|| (low << 1u8).cmp(&unit)))
        };
        if let Some(dropped) = dropped {
            self.conditions |= Conditions::INEXACT;
            if self.settings.rounding.rounds_away(number.is_negative, &kept, dropped) {
                kept += Natural::ONE;
            }
        }
        Number::new(self.vm, number.is_negative, kept, exponent)
    }

    /// Rounds a number to the precision and the range of exponents.
    #[inline]
    pub fn fit(&mut self, number: Number) -> Res<Number> {
        let Settings { precision, emin, emax, clamp, .. } = self.settings;
        let fits = number.is_finite() && number.digits <= precision && (emin..=emax).contains(&number.adjusted());
        if fits && !clamp { Ok(number) } else { self.force_to_fit(number) }
    }

    fn force_to_fit(&mut self, mut number: Number) -> Res<Number> {
        let settings = self.settings;
        if !number.is_finite() {
            let payload = digits::split(self.vm, &number.coefficient, settings.payload_digits())?.1;
            return Ok(Number { kind: number.kind, ..Number::new(self.vm, number.is_negative, payload, 0)? });
        }
        if number.is_zero() {
            let exponent = number.exponent.min(settings.highest_exponent()).max(settings.etiny());
            if exponent != number.exponent {
                self.conditions |= Conditions::CLAMPED;
            }
            return Ok(Number { exponent, ..number });
        }
        let is_subnormal = number.adjusted() < settings.emin;
        if is_subnormal {
            self.conditions |= Conditions::SUBNORMAL;
        }
        let lowest = number.adjusted().max(settings.emin) - settings.precision + 1;
        if number.exponent < lowest {
            number = self.rescale(&number, lowest)?;
            if number.digits > settings.precision {
                number = self.rescale(&number, lowest + 1)?;
            }
            if is_subnormal && self.conditions.meets(Conditions::INEXACT) {
                self.conditions |= Conditions::UNDERFLOW;
            }
            if number.is_zero() {
                self.conditions |= Conditions::CLAMPED;
            }
        }
        if number.adjusted() > settings.emax {
            return self.overflow(number.is_negative);
        }
        if number.exponent > settings.highest_exponent() {
            self.conditions |= Conditions::CLAMPED;
            return number.padded_to(self.vm, settings.etop());
        }
        Ok(number)
    }

    /// Fits a number whose magnitude is a little more than `truncated`, which has more digits than the precision.
    pub(super) fn fit_inexact(&mut self, is_negative: bool, mut truncated: Natural, exponent: i64) -> Res<Number> {
        // A last digit other than 0 and 5 makes every mode round as it would the true value.
        if digits::last_digit(&truncated).is_multiple_of(5) {
            truncated += Natural::ONE;
        }
        let number = Number::new(self.vm, is_negative, truncated, exponent)?;
        self.fit(number)
    }

    fn overflow(&mut self, is_negative: bool) -> Res<Number> {
        self.conditions |= Conditions::OVERFLOW | Conditions::DIGITS_LOST;
        if self.settings.rounding.rounds_away(is_negative, &Natural::from(9u8), Ordering::Greater) {
            return Ok(Number::infinity(is_negative));
        }
        self.largest(is_negative)
    }

    pub(super) fn largest(&mut self, is_negative: bool) -> Res<Number> {
        let nines = &*digits::power_of_ten(self.vm, self.settings.precision)? - Natural::ONE;
        Number::new(self.vm, is_negative, nines, self.settings.etop())
    }

    /// The result that stands for one too large, or too small, for any context.
    pub(super) fn out_of_range(&mut self, is_negative: bool, is_large: bool) -> Res<Number> {
        self.fit(Number::small(is_negative, 1, if is_large { FAR_EXPONENT } else { -FAR_EXPONENT }))
    }
}
