//! `int` and `bool`.

use crate::heap::Trace;
use crate::prelude::*;

pub type BigInt = malachite_nz::integer::Integer;

impl Trace for BigInt {
    fn trace(&self, _: &mut Tracer) {}
    fn extra_bytes(&self) -> usize { todo!() }
}

pub static INT: Type = Type::new("int");
pub static BOOL: Type = Type::new("bool").base(&INT);

/// Makes a small int where it fits, and enforces `max_int_bits`.
pub fn from_big(_vm: &mut Vm, _int: BigInt) -> Res { todo!() }
/// The value of an int, a bool, or an instance of a subclass.
pub fn to_big(_heap: &Heap, _value: Value) -> Option<BigInt> { todo!() }
/// For an integer literal.
pub fn from_digits(_vm: &mut Vm, _digits: &str, _radix: u8) -> Res { todo!() }
/// For a bool, an int or a big int.
pub fn write_decimal(_vm: &mut Vm, _out: &mut TextBuf, _int: Value) -> Res<()> { todo!() }
pub fn is_negative(_int: &BigInt) -> bool { todo!() }
#[inline]
pub fn hash_small(_int: i64) -> i64 { todo!() }
pub fn hash_big(_int: &BigInt) -> i64 { todo!() }
