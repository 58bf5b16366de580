//! What went wrong in arithmetic. numpy reads the processor's flags; we tell the same from operands and results.

use bytemuck::cast_slice;

use super::array::Array;
use super::array::reader::{CHUNK, Reader, pieces};
use super::dtype::Kind;
use super::spend;
use crate::prelude::*;

/// The first four bits are those that `_numpy_float_errors.py` knows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Faults(u8);

impl std::ops::BitOrAssign for Faults {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl Faults {
    pub const NONE: Self = Self(0);
    pub const DIVIDE: Self = Self(1);
    pub const OVERFLOW: Self = Self(2);
    pub const UNDERFLOW: Self = Self(4);
    pub const INVALID: Self = Self(8);
    pub const NEGATIVE_POWER: Self = Self(16);
    pub const TIME_OVERFLOW: Self = Self(32);

    #[inline(always)]
    pub fn only_if(self, has_happened: bool) -> Self {
        Self(self.0 * u8::from(has_happened))
    }

    /// Warns, raises or does nothing, as `numpy.errstate` says. It may run script code.
    #[inline]
    pub fn report(self, vm: &mut Vm, operation: &str) -> Res<()> {
        if self == Self::NONE { Ok(()) } else { self.report_some(vm, operation) }
    }

    #[cold]
    fn report_some(self, vm: &mut Vm, operation: &str) -> Res<()> {
        if self.0 & Self::NEGATIVE_POWER.0 != 0 {
            fail!(ValueError, "Integers to negative integer powers are not allowed.");
        }
        if self.0 & Self::TIME_OVERFLOW.0 != 0 {
            fail!(OverflowError, "Overflow in the sum or difference of datetime64 or timedelta64 values");
        }
        let operation = vm.new_str(operation)?;
        vm.call_library("_numpy_float_errors", "report", &[i64::from(self.0).into(), operation]).map(drop)
    }
}

/// The faults of a sum or a product, whose `result` is in C's order. An infinity or a NaN that no operand has must have
/// come from the arithmetic.
#[inline]
pub fn faults_behind(vm: &mut Vm, result: &Array, operands: &[&Array]) -> Res<Faults> {
    let kind = result.dtype.kind;
    if !kind.is_inexact() || result.size() == 0 || !has_non_finite(kind, result.items(&vm.heap)) {
        return Ok(Faults::NONE);
    }
    let ((had_nan, had_infinity), (has_nan, _)) = (survey(vm, kind, operands)?, survey(vm, kind, &[result])?);
    let mut faults = Faults::INVALID.only_if(has_nan && !had_nan);
    faults |= Faults::OVERFLOW.only_if(!had_nan && !had_infinity);
    Ok(faults)
}

/// Whether the arrays have a NaN, and if not whether they have an infinity.
#[cold]
fn survey(vm: &mut Vm, kind: Kind, arrays: &[&Array]) -> Res<(bool, bool)> {
    let (mut has_nan, mut has_infinity) = (false, false);
    for array in arrays {
        let mut reader = Reader::new(array, kind, array.size().min(CHUNK));
        for (_, count) in pieces(array.size(), CHUNK) {
            spend(vm, count, 2 + reader.cost(count))?;
            let items = reader.next(&vm.heap, count);
            for part in (0..count).flat_map(|index| parts_at(kind, items, index)) {
                (has_nan, has_infinity) = (has_nan | part.is_nan(), has_infinity | part.is_infinite());
            }
            if has_nan {
                return Ok((true, has_infinity));
            }
        }
    }
    Ok((false, has_infinity))
}

/// Whether a run of floats or complex numbers has an infinity or a NaN.
#[inline]
pub fn has_non_finite(kind: Kind, items: &[u8]) -> bool {
    // Adding one to an exponent of all ones carries into the sign. This vectorises where a comparison does not.
    if kind == Kind::F32 {
        return cast_slice::<u8, u32>(items).iter().fold(0, |all, bits| all | ((bits & 0xFF << 23) + (1 << 23))) >> 31
            != 0;
    }
    super::vectorized(
        #[inline(always)]
        || {
            let mut all = 0;
            for bits in cast_slice::<u8, u64>(items) {
                all |= (bits & 0x7FF << 52) + (1 << 52);
            }
            all >> 63 != 0
        },
    )
}

/// The real and imaginary part of one item in a run of floats or complex numbers.
#[inline]
pub fn parts_at(kind: Kind, items: &[u8], index: usize) -> [f64; 2] {
    match kind {
        Kind::F32 => [cast_slice::<u8, f32>(items)[index].into(), 0.0],
        Kind::F64 => [cast_slice::<u8, f64>(items)[index], 0.0],
        _ => cast_slice::<u8, [f64; 2]>(items)[index],
    }
}
