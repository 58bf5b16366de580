//! The ufuncs of arithmetic.

use super::Rule::{Common, Double, Floating, Magnitude, Quotient, Twofold};
use super::loops::complex::{self, Complex};
use super::loops::integers::{self, checked_time};
use super::loops::{self, Loop, associative, binary, floats, sums, unary};
use super::{OnObjects, Ufunc, logic, objects, ufuncs};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::Kind;

const TIMES: &[Kind] = &[Kind::Timedelta];

// Two's complement lets signed and unsigned integers share a loop.
const SUM: Loop = associative!(i64, i64::wrapping_add);
const DIFFERENCE: Loop = binary!(i64, i64::wrapping_sub);
const PRODUCT: Loop = associative!(i64, i64::wrapping_mul);
const SQUARED: Loop = unary!(i64, |x| x.wrapping_mul(x));
const NEGATED: Loop = unary!(i64, i64::wrapping_neg);
const SAME: Loop = Loop::new(|items, _, out| {
    out.copy_from_slice(items);
    Default::default()
});
const POWER_OF_FLOATS: Loop = binary!(f64, f64::powf);
const POWER_OF_COMPLEX: Loop = binary!(Complex, complex::power);

ufuncs! {
    ADD "add" 2 Common, [
        F64: associative!(f64, |x, y| x + y).folding(sums::add_reals::<f64>),
        I64 | U64: SUM,
        F32: associative!(f32, |x, y| x + y).folding(sums::add_reals::<f32>),
        I32: binary!(i32, i32::wrapping_add),
        Complex: associative!(Complex, complex::add).folding(sums::add_complex),
        Bool: logic::EITHER,
        Timedelta: binary!(checked i64, |x, y, faults| checked_time(x, y, x.checked_add(y), faults)),
    ].operator(BinaryOp::Add).identity(0.0);
    SUBTRACT "subtract" 2 Common, [
        F64: binary!(f64, |x, y| x - y),
        I64 | U64: DIFFERENCE,
        F32: binary!(f32, |x, y| x - y),
        I32: binary!(i32, i32::wrapping_sub),
        Complex: binary!(Complex, |[a, b], [c, d]| [a - c, b - d]),
        Timedelta: binary!(checked i64, |x, y, faults| checked_time(x, y, x.checked_sub(y), faults)),
    ].operator(BinaryOp::Sub);
    MULTIPLY "multiply" 2 Common, [
        F64: associative!(f64, |x, y| x * y),
        I64 | U64: PRODUCT,
        F32: associative!(f32, |x, y| x * y),
        I32: binary!(i32, i32::wrapping_mul),
        Complex: Loop { apply: binary!(Complex, complex::multiply_fused).apply, ..associative!(Complex, complex::multiply) },
        Bool: logic::BOTH,
    ].operator(BinaryOp::Mul).identity(1.0).vanishing().leaving(TIMES);
    DIVIDE "divide" 2 Quotient, [F64: binary!(f64, |x, y| x / y), F32: binary!(f32, |x, y| x / y), Complex: binary!(Complex, complex::divide)]
        .operator(BinaryOp::Div).pole(|_, y| y == 0.0).vanishing().leaving(TIMES).taking(2);
    FLOOR_DIVIDE "floor_divide" 2 Common, [
        I64: binary!(checked i64, integers::floor_divide),
        F64: binary!(f64, floats::floor_divide),
        U64: binary!(checked u64, |x, y, faults| x.checked_div(y).unwrap_or_else(|| integers::by_zero(faults))),
    ].operator(BinaryOp::FloorDiv).pole(|_, y| y == 0.0).leaving(TIMES).taking(15);
    REMAINDER "remainder" 2 Common, [
        I64: binary!(checked i64, integers::remainder),
        F64: binary!(f64, floats::remainder),
        U64: binary!(checked u64, |x, y, faults| x.checked_rem(y).unwrap_or_else(|| integers::by_zero(faults))),
    ].operator(BinaryOp::Mod).leaving(TIMES).taking(15);
    FMOD "fmod" 2 Common, [
        I64: binary!(checked i64, integers::truncated_remainder),
        F64: binary!(f64, |x, y| x % y),
        U64: binary!(checked u64, |x, y, faults| x.checked_rem(y).unwrap_or_else(|| integers::by_zero(faults))),
    ].taking(15);
    POWER "power" 2 Common, [
        F64: POWER_OF_FLOATS,
        I64: binary!(checked i64, integers::signed_power),
        U64: binary!(u64, integers::power),
        Complex: POWER_OF_COMPLEX,
    ].operator(BinaryOp::Pow).pole(|x, _| x == 0.0).vanishing().taking(30);
    FLOAT_POWER "float_power" 2 Double, [F64: POWER_OF_FLOATS, Complex: POWER_OF_COMPLEX]
        .on_objects(OnObjects::Nothing).pole(|x, _| x == 0.0).vanishing().taking(30);
    SQUARE "square" 1 Common, [F64: unary!(f64, |x| x * x), I64 | U64: SQUARED, Complex: unary!(Complex, |z| complex::multiply_fused(z, z))]
        .function(|vm, x, _| vm.binary(BinaryOp::Mul, x, x)).vanishing();
    RECIPROCAL "reciprocal" 1 Common, [
        F64: unary!(f64, |x| 1.0 / x),
        I64: Loop::new(|items, _, out| loops::pairs(items, items, out, |x: i64, _, faults| 1_i64.checked_div(x).unwrap_or_else(|| i64::MIN + integers::by_zero::<i64>(faults)))),
        U64: unary!(u64, |x| u64::from(x == 1)),
        Complex: unary!(Complex, |z| complex::divide([1.0, 0.0], z)),
    ].function(|vm, x, _| vm.binary(BinaryOp::Div, Value::Int(1), x)).pole(|x, _| x == 0.0).taking(3);
    NEGATIVE "negative" 1 Common, [F64: unary!(f64, |x| -x), I64 | U64 | Timedelta: NEGATED, Complex: unary!(Complex, |[a, b]| [-a, -b])]
        .function(|vm, x, _| vm.unary(UnaryOp::Neg, x)).quiet();
    POSITIVE "positive" 1 Common, [F64 | I64 | U64 | Bool | Timedelta | Complex: SAME].function(|vm, x, _| vm.unary(UnaryOp::Pos, x)).quiet();
    ABSOLUTE "absolute" 1 Magnitude, [
        F64: unary!(f64, f64::abs),
        I64 | Timedelta: unary!(i64, i64::wrapping_abs),
        U64 | Bool: SAME,
        Complex: unary!(Complex, complex::modulus),
    ].function(objects::absolute);
    FABS "fabs" 1 Floating, [F64: unary!(f64, f64::abs)].quiet();
    CONJUGATE "conjugate" 1 Common, [Complex: unary!(Complex, |[a, b]| [a, -b]), F64 | I64 | U64: SAME].quiet();
    SIGN "sign" 1 Common, [
        F64: unary!(f64, floats::sign),
        I64: unary!(i64, i64::signum),
        U64: unary!(u64, |x| x.min(1)),
        Complex: unary!(Complex, complex::sign),
    ].function(objects::sign).quiet().leaving(TIMES);
    GCD "gcd" 2 Common, [I64: binary!(i64, |x, y| integers::gcd(x.unsigned_abs(), y.unsigned_abs())), U64: binary!(u64, integers::gcd)]
        .function(|vm, x, y| vm.call_library("math", "gcd", &[x, y])).identity(0.0).taking(150);
    LCM "lcm" 2 Common, [I64: binary!(i64, |x, y| integers::lcm(x.unsigned_abs(), y.unsigned_abs())), U64: binary!(u64, integers::lcm)]
        .function(|vm, x, y| vm.call_library("math", "lcm", &[x, y])).taking(150);
    FLOOR "floor" 1 Common, [F64: unary!(f64, floats::floor), I64 | U64 | Bool: SAME]
        .function(|vm, x, _| vm.call_library("math", "floor", &[x])).quiet();
    CEIL "ceil" 1 Common, [F64: unary!(f64, |x| -floats::floor(-x)), I64 | U64 | Bool: SAME]
        .function(|vm, x, _| vm.call_library("math", "ceil", &[x])).quiet();
    TRUNC "trunc" 1 Common, [F64: unary!(f64, |x| floats::floor(x.abs()).copysign(x)), I64 | U64 | Bool: SAME]
        .function(|vm, x, _| vm.call_library("math", "trunc", &[x])).quiet();
    RINT "rint" 1 Floating, [F64: unary!(f64, floats::nearest_even), Complex: unary!(Complex, |z| z.map(floats::nearest_even))].quiet();
    DIVMOD "divmod" 2 Twofold, [];
    MODF "modf" 1 Twofold, [];
    FREXP "frexp" 1 Twofold, [];
}
