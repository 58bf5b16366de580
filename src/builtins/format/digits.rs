//! The exactly rounded decimal text of a float's magnitude.

use std::fmt::Write;

use super::Spec;
use crate::builtins::float;
use crate::prelude::*;

/// No float has a digit other than zero beyond this many.
const EXACT_DIGITS: usize = 1100;
/// Up to this precision, and below [`LARGE`], machine integers give the digits.
const QUICK_DIGITS: usize = 17;
const LARGE: f64 = 1e22;

#[derive(Clone, Copy)]
pub struct Style {
    /// One of `eEfFgG%`; or NUL for the shortest text that reads back, which with a precision is like `g`.
    pub kind: char,
    pub precision: Option<usize>,
    /// Keeps the point, and the zeros that `g` would drop.
    pub is_alternate: bool,
    /// A whole number ends in `.0`.
    pub marks_whole: bool,
}

impl Style {
    pub fn of(spec: &Spec) -> Self {
        let kind = if spec.kind == 'n' { 'g' } else { spec.kind };
        Self { kind, precision: spec.precision, is_alternate: spec.is_alternate, marks_whole: false }
    }
}

/// Writes into `out`, which is empty.
pub fn write(vm: &mut Vm, out: &mut TextBuf, float: f64, style: Style) -> Res<()> {
    let precision = style.precision.unwrap_or(6);
    if precision > i32::MAX as usize {
        fail!(ValueError, "precision too big");
    }
    let magnitude = if style.kind == '%' { float.abs() * 100.0 } else { float.abs() };
    let kind = style.kind.to_ascii_lowercase();
    let is_trimmed = matches!(kind, 'g' | '\0') && !style.is_alternate;
    let precision = if is_trimmed || !magnitude.is_finite() { precision.min(EXACT_DIGITS) } else { precision };
    if precision > QUICK_DIGITS || magnitude > LARGE {
        // These take big-number arithmetic.
        vm.charge(20 + 2 * precision.min(EXACT_DIGITS))?;
    }
    // Besides the precision: the whole digits, a point and an exponent.
    let text = out.room(vm, precision + if magnitude < LARGE { 32 } else { 320 })?;
    match kind {
        _ if magnitude.is_nan() => text.push_str("nan"),
        _ if magnitude.is_infinite() => text.push_str("inf"),
        'f' | '%' => push_fixed(text, magnitude, precision),
        'e' => push_scientific(text, magnitude, precision),
        '\0' if style.precision.is_none() => {
            float::write_repr(text, magnitude);
            text.truncate(text.strip_suffix(".0").map_or(text.len(), str::len));
        }
        _ => push_general(text, magnitude, precision.max(1), style),
    }
    if magnitude.is_finite() && (style.marks_whole || style.is_alternate) {
        match text.find(['.', 'e']) {
            None if style.marks_whole => text.push_str(".0"),
            None => text.push('.'),
            Some(at) if style.is_alternate && text[at..].starts_with('e') => text.insert(at, '.'),
            Some(_) => {}
        }
    }
    match style.kind {
        '%' => text.push('%'),
        'E' | 'F' | 'G' => text.make_ascii_uppercase(),
        _ => {}
    }
    Ok(())
}

/// `magnitude * 10**places`, rounded half to even, where 128 bits are enough to work it out.
#[inline]
pub fn scaled(magnitude: f64, places: usize) -> Option<u64> {
    // This misreads a subnormal or a non-finite number, but the shift is then out of range.
    let (mantissa, exponent) = match magnitude.to_bits() {
        0 => return Some(0),
        bits => (bits & ((1 << 52) - 1) | 1 << 52, (bits >> 52) as i64 - 1075),
    };
    let shift = u32::try_from(-exponent).ok().filter(|shift| (1..128).contains(shift))?;
    let product = u128::from(mantissa) * u128::from(10u64.checked_pow(u32::try_from(places).ok()?)?);
    let is_odd = product >> shift & 1;
    u64::try_from((product + (1 << (shift - 1)) - 1 + is_odd) >> shift).ok()
}

fn push_zeros(out: &mut String, count: usize) {
    out.extend(std::iter::repeat_n('0', count));
}

fn push_fixed(out: &mut String, magnitude: f64, places: usize) {
    let Some(scaled) = scaled(magnitude, places) else {
        let _ = write!(out, "{magnitude:.*}", places.min(EXACT_DIGITS));
        return push_zeros(out, places.saturating_sub(EXACT_DIGITS));
    };
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(scaled);
    let (whole, fraction) = digits.split_at(digits.len().saturating_sub(places));
    out.push_str(if whole.is_empty() { "0" } else { whole });
    if places > 0 {
        out.push('.');
        push_zeros(out, places - fraction.len());
        out.push_str(fraction);
    }
}

/// Writes `d.ddd`, and returns the power of ten that goes with it.
fn push_mantissa(out: &mut String, magnitude: f64, places: usize) -> i64 {
    // The logarithm may be out by one. Then the digits are too few or too many, or are a power of ten, and the slow way
    // is taken.
    let estimate = magnitude.log10().floor() as i64;
    if let Ok(scale) = usize::try_from((places as i64).saturating_sub(estimate))
        && let Some(digits) = scaled(magnitude, scale)
        && digits.saturating_sub(1).checked_ilog10() == u32::try_from(places).ok()
        && digits.ilog10() as usize == places
    {
        out.push_str(itoa::Buffer::new().format(digits));
        if places > 0 {
            out.insert(1, '.');
        }
        return estimate;
    }
    let _ = write!(out, "{magnitude:.*e}", places.min(EXACT_DIGITS));
    let end = out.rfind('e').unwrap_or_default();
    let exponent = out[end + 1..].parse().unwrap_or_default();
    out.truncate(end);
    push_zeros(out, places.saturating_sub(EXACT_DIGITS));
    exponent
}

fn push_exponent(out: &mut String, exponent: i64) {
    out.push_str(if exponent < 0 { "e-" } else { "e+" });
    push_zeros(out, usize::from(exponent.abs() < 10));
    out.push_str(itoa::Buffer::new().format(exponent.abs()));
}

fn push_scientific(out: &mut String, magnitude: f64, places: usize) {
    let exponent = push_mantissa(out, magnitude, places);
    push_exponent(out, exponent);
}

fn push_general(out: &mut String, magnitude: f64, significant: usize, style: Style) {
    let exponent = push_mantissa(out, magnitude, significant - 1);
    // The `.0` of a whole number counts as one of its digits.
    let is_fixed = (-4..significant as i64 - i64::from(style.marks_whole)).contains(&exponent);
    if is_fixed {
        out.clear();
        push_fixed(out, magnitude, (significant as i64 - 1 - exponent) as usize);
    }
    if !style.is_alternate && out.contains('.') {
        out.truncate(out.trim_end_matches('0').trim_end_matches('.').len());
    }
    if !is_fixed {
        push_exponent(out, exponent);
    }
}
