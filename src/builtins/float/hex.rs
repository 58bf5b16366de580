//! `float.hex` and `float.fromhex`.

use super::{FRACTION_BITS, FRACTION_MASK, decompose, round_scaled};
use crate::builtins::number::{split_sign, trim_space};
use crate::prelude::*;

pub fn to_hex(float: f64) -> String {
    if !float.is_finite() {
        return super::repr(float);
    }
    let sign = if float.is_sign_negative() { "-" } else { "" };
    if float == 0.0 {
        return format!("{sign}0x0.0p+0");
    }
    let (mantissa, exponent) = decompose(float);
    let (whole, fraction) = (mantissa >> FRACTION_BITS, mantissa & FRACTION_MASK);
    format!("{sign}0x{whole}.{fraction:013x}p{:+}", exponent + i64::from(FRACTION_BITS))
}

pub fn from_hex(text: &str) -> Res<f64> {
    let text = trim_space(text);
    let (is_negative, unsigned) = split_sign(text);
    let invalid = || error!(ValueError, "invalid hexadecimal floating-point string");
    if unsigned.starts_with(['i', 'I', 'n', 'N']) {
        return text.parse().map_err(|_| invalid());
    }
    let magnitude = parse_magnitude(unsigned).ok_or_else(invalid)?;
    if magnitude.is_infinite() {
        fail!(OverflowError, "hexadecimal value too large to represent as a float");
    }
    Ok(if is_negative { -magnitude } else { magnitude })
}

fn parse_magnitude(text: &str) -> Option<f64> {
    let text = text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")).unwrap_or(text);
    let (digits, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (is_negative, exponent) = split_sign(exponent);
    if exponent.is_empty() || !exponent.bytes().all(|digit| digit.is_ascii_digit()) || whole.len() + fraction.len() == 0
    {
        return None;
    }
    let size = exponent.parse().unwrap_or(i64::MAX).min(1 << 60);
    let mut exponent = if is_negative { -size } else { size } - 4 * fraction.len() as i64;
    let mut mantissa = 0u64;
    for digit in whole.chars().chain(fraction.chars()) {
        let digit = u64::from(digit.to_digit(16)?);
        if mantissa >> 60 == 0 {
            mantissa = mantissa << 4 | digit;
        } else {
            // Digits past the precision of a float matter only in breaking a tie.
            mantissa |= u64::from(digit != 0);
            exponent += 4;
        }
    }
    Some(round_scaled(mantissa, exponent))
}
