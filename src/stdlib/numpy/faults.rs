//! What went wrong in arithmetic. numpy reads the processor's flags; we tell the same from operands and results.

use bytemuck::cast_slice;

use super::dtype::Kind;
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
        let operation = vm.new_str(operation)?;
        vm.call_library("_numpy_float_errors", "report", &[i64::from(self.0).into(), operation]).map(drop)
    }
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
