//! Where integers meet floats: exact conversions, comparison and true division.

use std::cmp::Ordering;

use malachite_base::num::arithmetic::traits::DivMod;
use malachite_base::num::logic::traits::{BitBlockAccess, SignificantBits};
use malachite_nz::natural::Natural;

use super::{BigInt, Int, cost};
use crate::builtins::float::{decompose, round_scaled};
use crate::builtins::number::division_by_zero;
use crate::prelude::*;

/// Every integer up to this size is a float.
const EXACT_LIMIT: u64 = 1 << 53;

/// The leading 64 bits, with the last set if any later bit is, and the power of two that scales them.
fn leading_bits(magnitude: &Natural) -> (u64, i64) {
    let dropped = magnitude.significant_bits().saturating_sub(64);
    let leading = u64::try_from(&magnitude.get_bits(dropped, dropped + 64)).unwrap_or(u64::MAX);
    let is_inexact = magnitude.trailing_zeros().is_some_and(|zeros| zeros < dropped);
    (leading | u64::from(is_inexact), dropped as i64)
}

impl Int {
    #[inline]
    pub fn to_f64(self, heap: &Heap) -> Res<f64> {
        match self {
            Self::Small(small) => Ok(small as f64),
            Self::Big(_) => {
                self.big_to_f64(heap).ok_or_else(|| error!(OverflowError, "int too large to convert to float"))
            }
        }
    }

    fn big_to_f64(self, heap: &Heap) -> Option<f64> {
        if self.bit_length(heap) > f64::MAX_EXP as u64 {
            return None;
        }
        let (leading, scale) = leading_bits(self.big(heap).unsigned_abs_ref());
        let magnitude = round_scaled(leading, scale);
        magnitude.is_finite().then(|| if self.is_negative(heap) { -magnitude } else { magnitude })
    }

    /// The magnitude as a fraction from one half to one, and a power of two.
    pub fn frexp(self, heap: &Heap) -> (f64, i64) {
        let (leading, scale) = leading_bits(self.big(heap).unsigned_abs_ref());
        let (fraction, exponent) = libm::frexp(leading as f64);
        (fraction, scale + i64::from(exponent))
    }

    /// Of the magnitude, roughly.
    pub(super) fn log2(self, heap: &Heap) -> f64 {
        let (fraction, exponent) = self.frexp(heap);
        fraction.log2() + exponent as f64
    }

    pub fn compare_float(self, heap: &Heap, float: f64) -> Option<Ordering> {
        match self {
            Self::Small(small) if small.unsigned_abs() <= EXACT_LIMIT => (small as f64).partial_cmp(&float),
            // The library would copy the integer, however far it is beyond any float.
            _ if self.bit_length(heap) > f64::MAX_EXP as u64 => {
                let sign = if self.is_negative(heap) { -1.0 } else { 1.0 };
                sign.partial_cmp(&if float.is_finite() { 0.0 } else { float })
            }
            _ => (*self.big(heap)).partial_cmp(&float),
        }
    }
}

/// `int(float)`: drops the fraction.
#[inline]
pub fn from_f64(vm: &mut Vm, float: f64) -> Res<Int> {
    if float.abs() < i64::MAX as f64 { Ok(Int::Small(float as i64)) } else { from_large_f64(vm, float) }
}

fn from_large_f64(vm: &mut Vm, float: f64) -> Res<Int> {
    if float.is_nan() {
        fail!(ValueError, "cannot convert float NaN to integer");
    }
    if float.is_infinite() {
        fail!(OverflowError, "cannot convert float infinity to integer");
    }
    Ok(ratio_of(vm, float)?.0)
}

/// A float as a fraction in its lowest terms.
pub fn ratio_of(vm: &mut Vm, float: f64) -> Res<(Int, Int)> {
    if float.is_nan() {
        fail!(ValueError, "cannot convert NaN to integer ratio");
    }
    if float.is_infinite() {
        fail!(OverflowError, "cannot convert Infinity to integer ratio");
    }
    if float == 0.0 {
        return Ok((Int::ZERO, Int::ONE));
    }
    let (mantissa, exponent) = decompose(float);
    let zeros = mantissa.trailing_zeros();
    let (odd, exponent) = ((mantissa >> zeros) as i64, exponent + i64::from(zeros));
    let numerator = Int::Small(if float < 0.0 { -odd } else { odd }).shift_left(vm, Int::Small(exponent.max(0)))?;
    Ok((numerator, Int::ONE.shift_left(vm, Int::Small(-exponent.min(0)))?))
}

/// `dividend / divisor`, correctly rounded.
pub fn divide(vm: &mut Vm, dividend: Int, divisor: Int) -> Res<f64> {
    match (dividend, divisor) {
        (_, Int::ZERO) => return Err(division_by_zero()),
        (Int::Small(a), Int::Small(b)) if a.unsigned_abs().max(b.unsigned_abs()) <= EXACT_LIMIT => {
            return Ok(a as f64 / b as f64);
        }
        _ => {}
    }
    let (dividend_bits, divisor_bits) = (dividend.bit_length(&vm.heap), divisor.bit_length(&vm.heap));
    vm.charge(cost::scan(dividend_bits.max(divisor_bits)).saturating_mul(4).saturating_add(3))?;
    // Scaled so that the quotient has 63 or 64 bits: more than a float keeps.
    let scale = dividend_bits as i64 - divisor_bits as i64 - 63;
    let scaled = |int: &BigInt, shift: i64| int.unsigned_abs_ref() << shift.max(0).unsigned_abs();
    let (quotient, remainder) = scaled(&dividend.big(&vm.heap), -scale).div_mod(scaled(&divisor.big(&vm.heap), scale));
    let magnitude = round_scaled(leading_bits(&quotient).0 | u64::from(remainder != 0u32), scale);
    if magnitude.is_infinite() {
        fail!(OverflowError, "integer division result too large for a float");
    }
    Ok(if dividend.is_negative(&vm.heap) == divisor.is_negative(&vm.heap) { magnitude } else { -magnitude })
}
