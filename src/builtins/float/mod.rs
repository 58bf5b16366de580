//! `float`.

mod arithmetic;
mod hex;
mod methods;
mod text;

pub use arithmetic::{binary, has_operator, round_by_scaling};
pub use methods::round;
pub use text::{parse_prefix, repr, without_underscores, write_repr};

use super::int::{HASH_MODULUS, Int, signed_hash};
use super::number::warn_of_subclass;
use crate::prelude::*;

pub static FLOAT: Type = Type::new("float")
    .inert()
    .pure()
    .matching_itself()
    .members(&[methods::METHODS, methods::OPERATORS, methods::COMPARISONS])
    .constructor(native!(methods::new, "float(x=, /)").quick(methods::quick_new))
    .subclassable();

const FRACTION_BITS: u32 = 52;
const FRACTION_MASK: u64 = (1 << FRACTION_BITS) - 1;
/// The power of two of the smallest positive float.
const LEAST_EXPONENT: i64 = -1074;
/// The bits of a quiet NaN that tell it from others.
const PAYLOAD_MASK: u64 = FRACTION_MASK >> 1;

/// Converts anything with `__float__` or `__index__`: "must be real number, not str".
#[inline]
pub fn to_f64(vm: &mut Vm, value: Value) -> Res<f64> {
    match quick_f64(value) {
        Some(float) => Ok(float),
        None => convert_slowly(vm, value),
    }
}

/// The value of an exact float or small int.
#[inline(always)]
pub fn quick_f64(value: Value) -> Option<f64> {
    match value {
        Value::Float(float) => Some(float.get()),
        Value::Int(int) => Some(int as f64),
        _ => None,
    }
}

/// The value of a float or an instance of a subclass.
#[inline]
pub fn of(heap: &Heap, value: Value) -> Option<f64> {
    match heap.payload(value) {
        Value::Float(float) => Some(float.get()),
        _ => None,
    }
}

/// The value of a float or an int, or of an instance of a subclass of either.
pub fn of_real(heap: &Heap, value: Value) -> Res<Option<f64>> {
    match Int::of(heap, value) {
        Some(int) => int.to_f64(heap).map(Some),
        None => Ok(of(heap, value)),
    }
}

fn convert_slowly(vm: &mut Vm, value: Value) -> Res<f64> {
    if let Some(float) = of(&vm.heap, value) {
        return Ok(float);
    }
    by_protocol(vm, value)?.ok_or_else(|| error!(TypeError, "must be real number, not {}", vm.type_name(value)))
}

/// Through `__float__`, or else `__index__`; `None` if it has neither.
pub fn by_protocol(vm: &mut Vm, value: Value) -> Res<Option<f64>> {
    if let Some(int) = Int::exact(value) {
        return int.to_f64(&vm.heap).map(Some);
    }
    let Some(result) = vm.call_special(value, names::FLOAT, &[])? else {
        return vm.try_index(value)?.map(|index| to_f64(vm, index)).transpose();
    };
    if let Value::Float(float) = result {
        return Ok(Some(float.get()));
    }
    let method = format!("{}.__float__", vm.type_name(value));
    let Some(float) = of(&vm.heap, result) else {
        fail!(TypeError, "{method} returned non-float (type {})", vm.type_name(result))
    };
    warn_of_subclass(vm, &method, "float", result)?;
    Ok(Some(float))
}

/// The magnitude of a finite float, as an integer and a power of two.
pub fn decompose(float: f64) -> (u64, i64) {
    let bits = float.abs().to_bits();
    match (bits >> FRACTION_BITS) as i64 {
        0 => (bits, LEAST_EXPONENT),
        biased => (bits & FRACTION_MASK | 1 << FRACTION_BITS, LEAST_EXPONENT + biased - 1),
    }
}

/// The float nearest to `mantissa * 2**exponent`, rounded once even if it is subnormal.
pub fn round_scaled(mantissa: u64, exponent: i64) -> f64 {
    let exponent = exponent.clamp(-1200, 1200);
    let excess = i64::from(u64::BITS - mantissa.leading_zeros()) - i64::from(f64::MANTISSA_DIGITS);
    let dropped = excess.max(LEAST_EXPONENT - exponent).max(0);
    let wide = u128::from(mantissa);
    let (kept, twice_rest, unit) = (wide >> dropped, (wide & ((1 << dropped) - 1)) << 1, 1 << dropped);
    let rounds_up = twice_rest > unit || (twice_rest == unit && kept & 1 == 1);
    libm::scalbn((kept as u64 + u64::from(rounds_up)) as f64, (exponent + dropped) as i32)
}

/// CPython's hash, except that a NaN's is its identity.
pub fn hash(float: f64) -> i64 {
    const INFINITY_HASH: u64 = 314_159;
    if float.is_nan() {
        return (float.to_bits() & PAYLOAD_MASK) as i64;
    }
    if float.is_infinite() {
        return signed_hash(INFINITY_HASH, float < 0.0);
    }
    // Multiplying by a power of two rotates the 61 bits of a residue.
    let (mantissa, exponent) = decompose(float);
    let turn = exponent.rem_euclid(61);
    signed_hash((mantissa << turn) & HASH_MODULUS | mantissa >> (61 - turn), float < 0.0)
}

/// Gives a NaN a payload of its own, which stands in for the identity of a new float object.
pub fn with_identity(vm: &mut Vm, float: f64) -> f64 {
    if !float.is_nan() {
        return float;
    }
    // The count of identities is kept in checkpoints, so a restored NaN stays distinct from new ones.
    vm.identities_given += 1;
    f64::from_bits(without_identity(float).to_bits() | vm.identities_given as u64 & PAYLOAD_MASK)
}

/// Undoes [`with_identity`], for a float whose bits a script or the host will see.
pub fn without_identity(float: f64) -> f64 {
    if float.is_nan() { f64::NAN.copysign(float) } else { float }
}
