//! Arithmetic on floats, where it is not one call of the standard library.

use bytemuck::cast_slice;

/// `rint`. Without SSE 4.1 the standard one is a call, and this vectorises.
#[inline(always)]
pub fn nearest_even(number: f64) -> f64 {
    const WHOLE: f64 = (1_u64 << 52) as f64;
    if number.abs() < WHOLE { (number.abs() + WHOLE - WHOLE).copysign(number) } else { number }
}

#[inline(always)]
pub fn floor(number: f64) -> f64 {
    let nearest = nearest_even(number);
    if nearest > number { nearest - 1.0 } else { nearest }
}

pub fn remainder(left: f64, right: f64) -> f64 {
    match left % right {
        0.0 => 0.0_f64.copysign(right),
        rest if (rest < 0.0) != (right < 0.0) => rest + right,
        rest => rest,
    }
}

pub fn floor_divide(left: f64, right: f64) -> f64 {
    if right == 0.0 {
        return left / right;
    }
    let rest = left % right;
    let quotient = (left - rest) / right - f64::from(u8::from(rest != 0.0 && (rest < 0.0) != (right < 0.0)));
    match floor(quotient) {
        _ if quotient == 0.0 => 0.0_f64.copysign(left / right),
        whole if quotient - whole > 0.5 => whole + 1.0,
        whole => whole,
    }
}

#[inline(always)]
pub fn sign(number: f64) -> f64 {
    if number.is_nan() { number } else { f64::from(i8::from(number > 0.0) - i8::from(number < 0.0)) }
}

pub fn heaviside(number: f64, at_zero: f64) -> f64 {
    match number {
        0.0 => at_zero,
        _ if number.is_nan() => number,
        _ => f64::from(u8::from(number > 0.0)),
    }
}

pub fn log_add_exp(left: f64, right: f64) -> f64 {
    match left - right {
        _ if left == right => left + std::f64::consts::LN_2,
        gap if gap.is_nan() => gap,
        gap => left.max(right) + (-gap.abs()).exp().ln_1p(),
    }
}

pub fn log_add_exp2(left: f64, right: f64) -> f64 {
    match left - right {
        _ if left == right => left + 1.0,
        gap if gap.is_nan() => gap,
        gap => left.max(right) + std::f64::consts::LOG2_E * (-gap.abs()).exp2().ln_1p(),
    }
}

/// The greatest of a total and a run, or with `IS_LEAST` the least. It is NaN if any is.
pub fn extreme<const IS_LEAST: bool>(total: &mut [u8], items: &[u8]) {
    const LANES: usize = 16;
    let (total, items): (&mut f64, &[f64]) = (bytemuck::from_bytes_mut(total), cast_slice(items));
    let better =
        |best: f64, item: f64| if (IS_LEAST && best < item) || (!IS_LEAST && best > item) { best } else { item };
    let (rows, rest) = items.as_chunks::<LANES>();
    // Looking for NaNs apart leaves one instruction for the comparison. A sum is NaN if there is one.
    let (best, sums) = crate::stdlib::numpy::vectorized(
        #[inline(always)]
        || {
            let (mut best, mut sums) = ([*total; LANES], [0.0; LANES]);
            for row in rows {
                for lane in 0..LANES {
                    best[lane] = better(best[lane], row[lane]);
                    sums[lane] += row[lane];
                }
            }
            (best, sums)
        },
    );
    let suspects = if sums.iter().any(|sum: &f64| sum.is_nan()) { items } else { rest };
    if !total.is_nan() {
        let nan = suspects.iter().copied().find(|item| item.is_nan());
        *total = nan.unwrap_or_else(|| best.iter().chain(rest).copied().fold(best[0], better));
    }
}
