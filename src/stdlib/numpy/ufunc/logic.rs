//! The ufuncs that compare, choose, and work on bits.

use super::Rule::{Common, Comparison, Counting, Logical};
use super::loops::complex::{self, Complex};
use super::loops::integers::{past_nat, unless_nat};
use super::loops::{self, Loop, associative, binary, floats, unary};
use super::{Ufunc, objects, ufuncs};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::time::NAT;

pub const BOTH: Loop = associative!(u8, |x, y| x & y);
pub const EITHER: Loop = associative!(u8, |x, y| x | y);
const JUST_ONE: Loop = associative!(u8, |x, y| x ^ y);
const NOT: Loop = unary!(u8, |x| u8::from(x == 0));

const AND: Loop = associative!(u64, |x, y| x & y);
const OR: Loop = associative!(u64, |x, y| x | y);
const XOR: Loop = associative!(u64, |x, y| x ^ y);
const FLIPPED: Loop = unary!(u64, |x| !x);
const SHIFTED_LEFT: Loop = binary!(u64, |x, y| if y < 64 { x << y } else { 0 });

const GREATER_SIGNED: Loop = associative!(i64, i64::max);
const GREATER_UNSIGNED: Loop = binary!(u64, u64::max);
const LESSER_SIGNED: Loop = associative!(i64, i64::min);
const LESSER_UNSIGNED: Loop = binary!(u64, u64::min);

macro_rules! test {
    ($type:ty, $operator:tt) => {
        binary!($type, |x, y| u8::from(x $operator y))
    };
}

/// NaT is like NaN: it is unequal to everything, and neither less nor greater.
macro_rules! test_times {
    ($operator:tt) => {
        binary!(i64, |x, y| u8::from(if x == NAT || y == NAT { 0 $operator 1 && 1 $operator 0 } else { x $operator y }))
    };
}

macro_rules! test_complex {
    ($operator:tt) => {
        binary!(Complex, |x, y| u8::from(!complex::is_nan(x) && !complex::is_nan(y) && x $operator y))
    };
}

ufuncs! {
    EQUAL "equal" 2 Comparison(CompareOp::Eq), [F64: test!(f64, ==), I64 | U64: test!(i64, ==), Bool | U8: test!(u8, ==), Complex: test!(Complex, ==), Timedelta: test_times!(==)];
    NOT_EQUAL "not_equal" 2 Comparison(CompareOp::Ne), [F64: test!(f64, !=), I64 | U64: test!(i64, !=), Bool | U8: test!(u8, !=), Complex: test!(Complex, !=), Timedelta: test_times!(!=)];
    LESS "less" 2 Comparison(CompareOp::Lt), [F64: test!(f64, <), I64: test!(i64, <), U64: test!(u64, <), Complex: test_complex!(<), Timedelta: test_times!(<)];
    LESS_EQUAL "less_equal" 2 Comparison(CompareOp::Le), [F64: test!(f64, <=), I64: test!(i64, <=), U64: test!(u64, <=), Complex: test_complex!(<=), Timedelta: test_times!(<=)];
    GREATER "greater" 2 Comparison(CompareOp::Gt), [F64: test!(f64, >), I64: test!(i64, >), U64: test!(u64, >), Complex: test_complex!(>), Timedelta: test_times!(>)];
    GREATER_EQUAL "greater_equal" 2 Comparison(CompareOp::Ge), [F64: test!(f64, >=), I64: test!(i64, >=), U64: test!(u64, >=), Complex: test_complex!(>=), Timedelta: test_times!(>=)];
    MAXIMUM "maximum" 2 Common, [
        F64: associative!(f64, |x, y| if x > y || x.is_nan() { x } else { y }).folding(floats::extreme::<false>),
        I64: GREATER_SIGNED,
        U64: GREATER_UNSIGNED,
        Bool: EITHER,
        Complex: binary!(Complex, |x, y| if !complex::is_nan(x) && (complex::is_nan(y) || x < y) { y } else { x }),
        Timedelta: associative!(i64, |x, y| unless_nat(x, y, x.max(y))),
    ].function(objects::greater).reorderable().quiet();
    MINIMUM "minimum" 2 Common, [
        F64: associative!(f64, |x, y| if x < y || x.is_nan() { x } else { y }).folding(floats::extreme::<true>),
        I64: LESSER_SIGNED,
        U64: LESSER_UNSIGNED,
        Bool: BOTH,
        Complex: binary!(Complex, |x, y| if !complex::is_nan(x) && (complex::is_nan(y) || y < x) { y } else { x }),
        Timedelta: associative!(i64, i64::min),
    ].function(objects::lesser).reorderable().quiet();
    FMAX "fmax" 2 Common, [
        F64: associative!(f64, f64::max),
        I64 | Timedelta: GREATER_SIGNED,
        U64: GREATER_UNSIGNED,
        Bool: EITHER,
        Complex: binary!(Complex, |x, y| if !complex::is_nan(y) && complex::is_nan(x) || complex::is_less(x, y) { y } else { x }),
    ].function(objects::greater).reorderable().quiet();
    FMIN "fmin" 2 Common, [
        F64: associative!(f64, f64::min),
        I64: LESSER_SIGNED,
        U64: LESSER_UNSIGNED,
        Bool: BOTH,
        Complex: binary!(Complex, |x, y| if !complex::is_nan(y) && complex::is_nan(x) || complex::is_less(y, x) { y } else { x }),
        Timedelta: binary!(i64, |x, y| past_nat(x, y, x.min(y))),
    ].function(objects::lesser).reorderable().quiet();
    LOGICAL_AND "logical_and" 2 Logical, [Bool: BOTH].function(|vm, x, y| Ok(if vm.truth(x)? { y } else { x })).identity(1.0);
    LOGICAL_OR "logical_or" 2 Logical, [Bool: EITHER].function(|vm, x, y| Ok(if vm.truth(x)? { x } else { y })).identity(0.0);
    LOGICAL_XOR "logical_xor" 2 Logical, [Bool: JUST_ONE].identity(0.0);
    LOGICAL_NOT "logical_not" 1 Logical, [Bool: NOT].function(|vm, x, _| Ok((!vm.truth(x)?).into()));
    BITWISE_AND "bitwise_and" 2 Common, [Bool | U8: BOTH, I64 | U64: AND].operator(BinaryOp::And).identity(-1.0);
    BITWISE_OR "bitwise_or" 2 Common, [Bool | U8: EITHER, I64 | U64: OR].operator(BinaryOp::Or).identity(0.0);
    BITWISE_XOR "bitwise_xor" 2 Common, [Bool | U8: JUST_ONE, I64 | U64: XOR].operator(BinaryOp::Xor).identity(0.0);
    INVERT "invert" 1 Common, [Bool: NOT, I64 | U64: FLIPPED].function(|vm, x, _| vm.unary(UnaryOp::Invert, x));
    LEFT_SHIFT "left_shift" 2 Common, [I64 | U64: SHIFTED_LEFT].operator(BinaryOp::LShift);
    RIGHT_SHIFT "right_shift" 2 Common, [
        I64: binary!(i64, |x, y| x >> (y as u64).min(63)),
        U64: binary!(u64, |x, y| if y < 64 { x >> y } else { 0 }),
    ].operator(BinaryOp::RShift);
    BITWISE_COUNT "bitwise_count" 1 Counting, [I64: unary!(i64, |x| x.unsigned_abs().count_ones() as u8), U64: unary!(u64, |x| x.count_ones() as u8)]
        .function(|vm, x, _| vm.call_method(x, "bit_count", &[])).taking(3);
}
