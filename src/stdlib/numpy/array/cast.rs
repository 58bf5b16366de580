//! Loops that cast runs of numbers from one dtype to another.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::faults::Faults;

pub type Cast = fn(&[u8], &mut [u8]) -> Faults;

/// A dtype, and how a number becomes one of its values.
trait Target {
    type Bits: Pod;
    fn from_signed(number: i64) -> Self::Bits;
    fn from_unsigned(number: u64) -> Self::Bits;
    fn from_float(number: f64, faults: &mut Faults) -> Self::Bits;

    #[inline(always)]
    fn from_complex(number: [f64; 2], faults: &mut Faults) -> Self::Bits {
        Self::from_float(number[0], faults)
    }
}

/// A float is cut to the integer `$via`, and that is wrapped. One that does not fit gives what x86 gives.
macro_rules! integers {
    ($($type:ty: $via:ty),*) => {$(
        impl Target for $type {
            type Bits = Self;

            #[inline(always)]
            fn from_signed(number: i64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn from_unsigned(number: u64) -> Self {
                number as Self
            }

            #[inline(always)]
            fn from_float(number: f64, faults: &mut Faults) -> Self {
                const LEAST: f64 = <$via>::MIN as f64;
                if (number >= LEAST || number > LEAST - 1.0) && number < -LEAST {
                    return number as $via as Self;
                }
                if Self::MAX as u64 == u64::MAX && number > 0.0 {
                    *faults |= Faults::INVALID.only_if(number >= -2.0 * LEAST);
                    return if number < -2.0 * LEAST { number as Self } else { 0 };
                }
                *faults |= Faults::INVALID;
                <$via>::MIN as Self
            }
        }
    )*};
}

integers!(i8: i32, i16: i32, i32: i32, i64: i64, u8: i32, u16: i32, u32: i64, u64: i64);

macro_rules! others {
    ($($type:ty: $bits:ty, |$number:ident, $faults:pat_param| $from_integer:expr, $from_float:expr $(, $from_complex:expr)?;)*) => {$(
        impl Target for $type {
            type Bits = $bits;

            #[inline(always)]
            fn from_signed($number: i64) -> $bits {
                $from_integer
            }

            #[inline(always)]
            fn from_unsigned($number: u64) -> $bits {
                $from_integer
            }

            #[inline(always)]
            fn from_float($number: f64, $faults: &mut Faults) -> $bits {
                $from_float
            }

            $(#[inline(always)]
            fn from_complex($number: [f64; 2], _: &mut Faults) -> $bits {
                $from_complex
            })?
        }
    )*};
}

others! {
    bool: u8, |number, _| (number != 0).into(), (number != 0.0).into(), (number != [0.0; 2]).into();
    f64: f64, |number, _| number as f64, number;
    [f64; 2]: [f64; 2], |number, _| [number as f64, 0.0], [number, 0.0], number;
    f32: f32, |number, faults| number as f32, {
        *faults |= Faults::OVERFLOW.only_if((number as f32).is_infinite() & number.is_finite());
        number as f32
    };
}

#[inline(always)]
fn each<S: Pod, T: Pod>(items: &[u8], out: &mut [u8], convert: impl Fn(S, &mut Faults) -> T) -> Faults {
    crate::stdlib::numpy::vectorized(
        #[inline(always)]
        || {
            let mut faults = Faults::NONE;
            for (place, &item) in cast_slice_mut::<u8, T>(out).iter_mut().zip(cast_slice::<u8, S>(items)) {
                *place = convert(item, &mut faults);
            }
            faults
        },
    )
}

fn cast_to<T: Target>(from: Kind) -> Cast {
    macro_rules! widened {
        ($type:ty) => {
            |items, out| each(items, out, |item: $type, _| T::from_signed(item.into()))
        };
    }
    match from {
        Kind::Bool | Kind::U8 => widened!(u8),
        Kind::I8 => widened!(i8),
        Kind::I16 => widened!(i16),
        Kind::I32 => widened!(i32),
        Kind::U16 => widened!(u16),
        Kind::U32 => widened!(u32),
        Kind::U64 => |items, out| each(items, out, |item, _| T::from_unsigned(item)),
        Kind::F32 => |items, out| each(items, out, |item: f32, faults| T::from_float(item.into(), faults)),
        Kind::F64 => |items, out| each(items, out, T::from_float),
        Kind::Complex => |items, out| each(items, out, T::from_complex),
        _ => widened!(i64),
    }
}

/// Each kind is that of a number, or of a time, which is cast as its count.
pub fn caster(from: Kind, to: Kind) -> Cast {
    match to {
        Kind::Bool => cast_to::<bool>(from),
        Kind::I8 => cast_to::<i8>(from),
        Kind::I16 => cast_to::<i16>(from),
        Kind::I32 => cast_to::<i32>(from),
        Kind::U8 => cast_to::<u8>(from),
        Kind::U16 => cast_to::<u16>(from),
        Kind::U32 => cast_to::<u32>(from),
        Kind::U64 => cast_to::<u64>(from),
        Kind::F32 => cast_to::<f32>(from),
        Kind::F64 => cast_to::<f64>(from),
        Kind::Complex => cast_to::<[f64; 2]>(from),
        _ => cast_to::<i64>(from),
    }
}
