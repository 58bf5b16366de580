//! The operators of `float`, and rounding to decimal places.

use crate::builtins::complex::Complex;
use crate::builtins::number::division_by_zero;
use crate::prelude::*;

/// Rounding to more decimal places than this changes no float.
pub const MAX_PLACES: i64 = 323;

pub fn has_operator(op: BinaryOp) -> bool {
    use BinaryOp::{Add, Div, FloorDiv, Mod, Mul, Pow, Sub};
    matches!(op, Add | Sub | Mul | Div | FloorDiv | Mod | Pow)
}

/// NotImplemented for an operator that floats lack.
pub fn binary(vm: &mut Vm, op: BinaryOp, left: f64, right: f64) -> Res {
    Ok(match op {
        BinaryOp::Add => left + right,
        BinaryOp::Sub => left - right,
        BinaryOp::Mul => left * right,
        BinaryOp::Div if right == 0.0 => return Err(division_by_zero()),
        BinaryOp::Div => left / right,
        BinaryOp::FloorDiv => div_mod(left, right)?.0,
        BinaryOp::Mod => div_mod(left, right)?.1,
        BinaryOp::Pow => return power(vm, left, right),
        _ => return Ok(Value::NotImplemented),
    }
    .into())
}

/// The remainder has the sign of the divisor.
#[inline]
pub fn div_mod(dividend: f64, divisor: f64) -> Res<(f64, f64)> {
    if divisor == 0.0 {
        return Err(division_by_zero());
    }
    let mut remainder = dividend % divisor;
    let mut quotient = (dividend - remainder) / divisor;
    if remainder == 0.0 {
        remainder = 0f64.copysign(divisor);
    } else if (remainder < 0.0) != (divisor < 0.0) {
        remainder += divisor;
        quotient -= 1.0;
    }
    if quotient == 0.0 {
        return Ok((0f64.copysign(dividend / divisor), remainder));
    }
    // The quotient is a whole number but for rounding error.
    let floor = quotient.floor();
    Ok((if quotient - floor > 0.5 { floor + 1.0 } else { floor }, remainder))
}

fn power(vm: &mut Vm, base: f64, exponent: f64) -> Res {
    const ERANGE: i64 = 34;
    let result = base.powf(exponent);
    if result.is_finite() || !base.is_finite() || !exponent.is_finite() {
        return Ok(result.into());
    }
    if base == 0.0 {
        fail!(ZeroDivisionError, "zero to a negative power");
    }
    if result.is_nan() {
        return Complex::from(base).power(exponent.into())?.into_value(vm);
    }
    let message = vm.new_str("Numerical result out of range")?;
    Err(vm.raise(&exceptions::OverflowError, &[Value::Int(ERANGE), message]))
}

/// `round(float, digits)`: the exact value is rounded, half to even.
///
/// Where the power of ten and the scaled, rounded number are both floats, one division gives the answer.
#[inline]
pub fn round_by_scaling(float: f64, digits: i64) -> Option<f64> {
    const POWERS: [f64; 16] = [1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15];
    /// From here on, a float has no room for a half.
    const HALVES_END: f64 = (1u64 << 52) as f64;
    let scale = *POWERS.get(usize::try_from(digits).ok()?)?;
    let scaled = float.abs() * scale;
    (scaled < HALVES_END).then(|| {
        // The sum has no bits left for a fraction, so the addition rounds.
        let mut whole = scaled + HALVES_END - HALVES_END;
        if (scaled - whole).abs() == 0.5 {
            // The tie may only be the multiplication's rounding error.
            let error = float.abs().mul_add(scale, -scaled);
            if error != 0.0 {
                whole = scaled + 0.5f64.copysign(error);
            }
        }
        (whole / scale).copysign(float)
    })
}

/// [`round_by_scaling`] for any arguments. Infinite if the result is out of range.
pub fn round_by_printing(float: f64, digits: i64) -> f64 {
    if !float.is_finite() || digits > MAX_PLACES {
        return float;
    }
    let magnitude = float.abs();
    let text = if let Ok(places) = usize::try_from(digits) {
        format!("{magnitude:.places$}")
    } else {
        let whole = format!("{:.0}", magnitude.trunc());
        let is_above_half = || whole.trim_end_matches('0') > "5" || (whole.starts_with('5') && magnitude.fract() > 0.0);
        match (whole.len() as i64).saturating_add(digits) {
            kept @ 1.. => format!("{magnitude:.*e}", kept as usize - 1),
            0 if is_above_half() => format!("1e{}", whole.len()),
            _ => "0".into(),
        }
    };
    text.parse().unwrap_or(magnitude).copysign(float)
}
