//! The operations that treat a coefficient as a row of digits, as wide as the precision.

use super::{Calculator, Number, digits};
use crate::prelude::*;

impl Calculator<'_> {
    /// The digits, last first, if the number is written in zeros and ones alone.
    fn bits(&mut self, x: &Number) -> Res<Option<Vec<bool>>> {
        let text = x.coefficient_text(self.vm)?;
        let is_logical = x.is_finite() && !x.is_negative && x.exponent == 0 && text.bytes().all(|digit| digit <= b'1');
        Ok(is_logical.then(|| text.bytes().rev().map(|digit| digit == b'1').collect()))
    }

    pub fn combine_digits(&mut self, x: &Number, y: &Number, combine: fn(bool, bool) -> bool) -> Res<Number> {
        let (Some(left), Some(right)) = (self.bits(x)?, self.bits(y)?) else { return self.invalid() };
        let precision = self.settings.precision;
        let width = if combine(false, false) { precision } else { precision.min(x.digits.max(y.digits)) };
        digits::charge_digits(self.vm, width)?;
        let bit = |bits: &[bool], place: usize| bits.get(place) == Some(&true);
        let digit = |place| if combine(bit(&left, place), bit(&right, place)) { '1' } else { '0' };
        let text: String = (0..width as usize).rev().map(digit).collect();
        Number::from_digits(self.vm, false, &text, 0)
    }

    pub fn rotate(&mut self, x: &Number, y: &Number) -> Res<Number> {
        self.move_digits(x, y, true)
    }

    pub fn shift(&mut self, x: &Number, y: &Number) -> Res<Number> {
        self.move_digits(x, y, false)
    }

    /// Moves the digits `y` places to the left. Those that fall off one end come back at the other if it `wraps`.
    fn move_digits(&mut self, x: &Number, y: &Number, wraps: bool) -> Res<Number> {
        if x.is_nan() || y.is_nan() {
            return self.propagate(&[x, y]);
        }
        let width = self.settings.precision;
        let Some(places) = y.as_count().filter(|places| places.abs() <= width) else { return self.invalid() };
        if x.is_infinite() {
            return Ok(x.clone());
        }
        let row = digits::split(self.vm, &x.coefficient, width)?.1;
        let low_digits = if places >= 0 { width - places } else { -places };
        let (high, low) = digits::split(self.vm, &row, low_digits)?;
        let coefficient = match (wraps, places >= 0) {
            (true, _) => digits::shift_left(self.vm, &low, width - low_digits)? + high,
            (false, true) => digits::shift_left(self.vm, &low, places)?,
            (false, false) => high,
        };
        Number::new(self.vm, x.is_negative, coefficient, x.exponent)
    }
}
