//! Reading timestamps, and the integer arguments that C would hold in an `int`.

use super::fields::Fields;
use crate::builtins::float;
use crate::builtins::int::Int;
use crate::prelude::*;

pub const MICROSECONDS_PER_SECOND: i64 = 1_000_000;

/// A time since 1970.
#[derive(Clone, Copy)]
pub struct Timestamp {
    pub seconds: i64,
    /// Within the second, and never negative.
    pub microseconds: i64,
}

#[inline]
pub fn to_c_int(vm: &mut Vm, value: Value) -> Res<i64> {
    let int = match value {
        Value::Int(int) => int,
        _ => Int::index(vm, value)?
            .small()
            .ok_or_else(|| error!(OverflowError, "Python int too large to convert to C long"))?,
    };
    match i32::try_from(int) {
        Ok(_) => Ok(int),
        Err(_) if int > 0 => fail!(OverflowError, "signed integer is greater than maximum"),
        Err(_) => fail!(OverflowError, "signed integer is less than minimum"),
    }
}

pub fn reject_nan(seconds: f64) -> Res<f64> {
    if seconds.is_nan() { Err(error!(ValueError, "Invalid value NaN (not a number)")) } else { Ok(seconds) }
}

/// Whether C could hold the year of a clock `seconds` after 1970.
pub fn has_c_year(seconds: i64) -> bool {
    const SURELY_FITS: u64 = 1 << 55;
    seconds.unsigned_abs() < SURELY_FITS || i32::try_from(Fields::at(seconds).year - 1900).is_ok()
}

fn checked(vm: &mut Vm, seconds: Option<i64>) -> Res<i64> {
    const EOVERFLOW: i64 = 75;
    match seconds {
        None => fail!(OverflowError, "timestamp out of range for platform time_t"),
        Some(seconds) if has_c_year(seconds) => Ok(seconds),
        Some(_) => {
            let message = vm.new_str("Value too large for defined data type")?;
            Err(vm.raise(&exceptions::OSError, &[Value::Int(EOVERFLOW), message]))
        }
    }
}

/// Rounded down.
pub fn whole_seconds(vm: &mut Vm, timestamp: Value) -> Res<i64> {
    let seconds = match float::of(&vm.heap, timestamp) {
        Some(seconds) => (reject_nan(seconds)?.abs() < i64::MAX as f64).then_some(seconds.floor() as i64),
        None => Int::index(vm, timestamp)?.small(),
    };
    checked(vm, seconds)
}

/// Rounded to the nearest microsecond.
pub fn precise(vm: &mut Vm, timestamp: Value) -> Res<Timestamp> {
    let Some(seconds) = float::of(&vm.heap, timestamp) else {
        if !vm.has_special(timestamp, names::INDEX) {
            fail!(TypeError, "argument must be int or float, not {}", vm.type_name(timestamp));
        }
        return Ok(Timestamp { seconds: whole_seconds(vm, timestamp)?, microseconds: 0 });
    };
    let whole = whole_seconds(vm, seconds.trunc().into())?;
    let fraction = (seconds.fract() * 1e6).round_ties_even() as i64;
    let seconds = whole + fraction.div_euclid(MICROSECONDS_PER_SECOND);
    Ok(Timestamp { seconds, microseconds: fraction.rem_euclid(MICROSECONDS_PER_SECOND) })
}

/// The host's clock.
pub fn now(vm: &mut Vm) -> Res<Timestamp> {
    let nanoseconds = vm.now_ns()?;
    let seconds = checked(vm, i64::try_from(nanoseconds.div_euclid(1_000_000_000)).ok())?;
    Ok(Timestamp { seconds, microseconds: nanoseconds.rem_euclid(1_000_000_000) as i64 / 1000 })
}
