//! The bits of floats of two, four and eight bytes.

use std::num::FpCategory;

use crate::builtins::float;

const HALF_SIGN: u64 = 0x8000;
const HALF_INFINITY: u64 = 0x7c00;
const HALF_NAN: u64 = 0x7e00;
const HALF_FRACTION_BITS: i32 = 10;
/// The power of two of the smallest positive half-precision float.
const HALF_LEAST_EXPONENT: i32 = -24;

/// Rounded to a float of `width` bytes; infinite if it does not fit.
pub fn float_bits(number: f64, width: usize) -> u64 {
    let number = float::without_identity(number);
    match width {
        8 => number.to_bits(),
        4 => (number as f32).to_bits().into(),
        _ => half_bits(number.abs()) | if number.is_sign_negative() { HALF_SIGN } else { 0 },
    }
}

fn half_bits(size: f64) -> u64 {
    match size.classify() {
        FpCategory::Nan => return HALF_NAN,
        FpCategory::Infinite => return HALF_INFINITY,
        FpCategory::Zero | FpCategory::Subnormal => return 0,
        FpCategory::Normal => {}
    }
    // The leading bit of the mantissa carries into the exponent, also when rounding makes it overflow.
    let exponent = (libm::ilogb(size) - HALF_FRACTION_BITS).max(HALF_LEAST_EXPONENT);
    let mantissa = libm::scalbn(size, -exponent).round_ties_even() as u64;
    ((((exponent - HALF_LEAST_EXPONENT) as u64) << HALF_FRACTION_BITS) + mantissa).min(HALF_INFINITY)
}

pub fn float_from_bits(bits: u64, width: usize) -> f64 {
    match width {
        8 => return f64::from_bits(bits),
        4 => return f32::from_bits(bits as u32).into(),
        _ => {}
    }
    let size = match bits & !HALF_SIGN {
        HALF_INFINITY => f64::INFINITY,
        size if size > HALF_INFINITY => f64::NAN,
        size => {
            let steps = (size >> HALF_FRACTION_BITS).saturating_sub(1);
            libm::scalbn((size - (steps << HALF_FRACTION_BITS)) as f64, steps as i32 + HALF_LEAST_EXPONENT)
        }
    };
    size.copysign(if bits & HALF_SIGN == 0 { 1.0 } else { -1.0 })
}
