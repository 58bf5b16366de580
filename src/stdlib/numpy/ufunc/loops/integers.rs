//! Arithmetic on integers and times. Integers wrap, as numpy's do.

use crate::stdlib::numpy::faults::Faults;
use crate::stdlib::numpy::time::NAT;

#[inline]
pub fn floor_divide(left: i64, right: i64, faults: &mut Faults) -> i64 {
    match left.checked_div(right) {
        Some(quotient) => quotient - i64::from(left % right != 0 && (left < 0) != (right < 0)),
        None if right == 0 => by_zero(faults),
        None => {
            *faults |= Faults::OVERFLOW;
            left
        }
    }
}

#[inline]
pub fn remainder(left: i64, right: i64, faults: &mut Faults) -> i64 {
    let rest = truncated_remainder(left, right, faults);
    if rest != 0 && (rest < 0) != (right < 0) { rest + right } else { rest }
}

#[inline]
pub fn truncated_remainder(left: i64, right: i64, faults: &mut Faults) -> i64 {
    if right == 0 { by_zero(faults) } else { left.wrapping_rem(right) }
}

pub fn by_zero<T: Default>(faults: &mut Faults) -> T {
    *faults |= Faults::DIVIDE;
    T::default()
}

pub fn power(mut base: u64, mut exponent: u64) -> u64 {
    let mut result = 1_u64;
    while exponent > 0 {
        if exponent & 1 == 1 {
            result = result.wrapping_mul(base);
        }
        (base, exponent) = (base.wrapping_mul(base), exponent >> 1);
    }
    result
}

pub fn signed_power(base: i64, exponent: i64, faults: &mut Faults) -> i64 {
    *faults |= Faults::NEGATIVE_POWER.only_if(exponent < 0);
    power(base as u64, exponent.max(0) as u64) as i64
}

pub fn gcd(mut left: u64, mut right: u64) -> u64 {
    while right != 0 {
        (left, right) = (right, left % right);
    }
    left
}

pub fn lcm(left: u64, right: u64) -> u64 {
    left.checked_div(gcd(left, right)).unwrap_or(0).wrapping_mul(right)
}

/// The result for two times, or NaT if either is that.
#[inline(always)]
pub fn unless_nat(left: i64, right: i64, result: i64) -> i64 {
    if left == NAT || right == NAT { NAT } else { result }
}

/// The same for a sum or a difference, which is a fault if it does not fit.
#[inline(always)]
pub fn checked_time(left: i64, right: i64, result: Option<i64>, faults: &mut Faults) -> i64 {
    let result = result.unwrap_or(NAT);
    *faults |= Faults::TIME_OVERFLOW.only_if(result == NAT && left != NAT && right != NAT);
    unless_nat(left, right, result)
}

/// The result for two times, or the other one if one is NaT.
#[inline(always)]
pub fn past_nat(left: i64, right: i64, result: i64) -> i64 {
    if left == NAT || right == NAT { left.max(right) } else { result }
}
