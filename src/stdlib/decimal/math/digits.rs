//! Metered work on the decimal digits of binary integers.

use std::borrow::Cow;
use std::sync::LazyLock;

use malachite_base::num::arithmetic::traits::{DivMod, Pow};
use malachite_base::num::basic::traits::{One, Zero};
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::natural::Natural;

use crate::prelude::*;
use crate::security::Limit;

pub const DIGITS_PER_WORD: u64 = 19;
/// Work on numbers up to this long is covered by the cost of the call.
pub const FREE_DIGITS: i64 = 100;

static POWERS_OF_TEN: LazyLock<Vec<Natural>> = LazyLock::new(|| {
    let powers = std::iter::successors(Some(Natural::ONE), |power| Some(power * Natural::from(10u8)));
    powers.take(FREE_DIGITS as usize + 1).collect()
});

/// Pays for a product, quotient or conversion of `digits` digits, and refuses a number that is too long.
#[inline]
pub fn charge_digits(vm: &mut Vm, digits: i64) -> Res<()> {
    if digits <= FREE_DIGITS { Ok(()) } else { charge_many_digits(vm, digits.unsigned_abs()) }
}

fn charge_many_digits(vm: &mut Vm, digits: u64) -> Res<()> {
    // Dividing to a precision takes a dividend of twice as many digits.
    let bits = digits.saturating_mul(10) / 3;
    if bits / 2 > vm.config.max_int_bits {
        return Err(vm.limit_exceeded(Limit::INT_BITS));
    }
    let words = usize::try_from(digits / DIGITS_PER_WORD).unwrap_or(usize::MAX);
    vm.charge(words.saturating_mul(words.isqrt()) / 4 + 2)?;
    vm.reserve(words.saturating_mul(32))
}

#[inline]
pub fn power_of_ten(vm: &mut Vm, exponent: i64) -> Res<Cow<'static, Natural>> {
    if let Some(power) = POWERS_OF_TEN.get(exponent as usize) {
        return Ok(Cow::Borrowed(power));
    }
    charge_digits(vm, exponent)?;
    let exponent = exponent.max(0).unsigned_abs();
    Ok(Cow::Owned(Natural::from(5u8).pow(exponent) << exponent))
}

/// At least the number of digits, and at most one more.
fn most_digits(number: &Natural) -> i64 {
    const LOG10_OF_2: u128 = 0x4d10_4d42_7de7_fbcd;
    ((u128::from(number.significant_bits()) * LOG10_OF_2) >> 64) as i64 + 1
}

pub fn count_small(number: u64) -> i64 {
    i64::from(number.checked_ilog10().unwrap_or(0)) + 1
}

/// Zero has one digit.
#[inline]
pub fn count(vm: &mut Vm, number: &Natural) -> Res<i64> {
    if let Ok(small) = u64::try_from(number) {
        return Ok(count_small(small));
    }
    let most = most_digits(number);
    Ok(if *number < *power_of_ten(vm, most - 1)? { most - 1 } else { most })
}

/// Appends `zeros` zeros.
#[inline]
pub fn shift_left(vm: &mut Vm, number: &Natural, zeros: i64) -> Res<Natural> {
    if zeros == 0 || *number == 0u8 {
        return Ok(number.clone());
    }
    charge_digits(vm, most_digits(number).saturating_add(zeros))?;
    Ok(number * &*power_of_ten(vm, zeros)?)
}

/// Splits off the last `low_digits` digits.
pub fn split(vm: &mut Vm, number: &Natural, low_digits: i64) -> Res<(Natural, Natural)> {
    let most = most_digits(number);
    if low_digits >= most {
        return Ok((Natural::ZERO, number.clone()));
    }
    charge_digits(vm, most)?;
    Ok(number.div_mod(&*power_of_ten(vm, low_digits)?))
}

/// Removes up to `most` trailing zeros of a number that is not zero, and says how many.
pub fn strip_zeros(vm: &mut Vm, number: &mut Natural, most: i64) -> Res<i64> {
    let mut left = most.min(number.trailing_zeros().map_or(0, |twos| twos as i64));
    let (mut stripped, mut step) = (0, left);
    while step > 0 {
        let (high, low) = split(vm, number, step)?;
        if low == 0u8 {
            *number = high;
            stripped += step;
            left -= step;
        } else {
            left = step - 1;
        }
        step = (left + 1) / 2;
    }
    Ok(stripped)
}

pub fn last_digit(number: &Natural) -> u8 {
    u8::try_from(&(number % Natural::from(10u8))).unwrap_or_default()
}

/// Reads ASCII digits.
pub fn parse(vm: &mut Vm, digits: &str) -> Res<Natural> {
    let digits = digits.trim_start_matches('0');
    if digits.len() as u64 <= DIGITS_PER_WORD {
        return Ok(digits.parse::<u64>().unwrap_or_default().into());
    }
    charge_digits(vm, digits.len() as i64)?;
    Ok(digits.parse().unwrap_or_default())
}
