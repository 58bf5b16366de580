//! `int` and `bool`. No other module touches the big-integer library.

mod arithmetic;
mod boolean;
mod bytes;
mod cost;
mod euclid;
mod floating;
mod methods;
mod power;
mod text;
pub mod theory;

use std::borrow::Cow;
use std::cmp::Ordering;

use malachite_base::num::arithmetic::traits::Sign;
use malachite_base::num::logic::traits::SignificantBits;

pub use arithmetic::{absolute, binary, div_mod, divide_to_even};
pub use boolean::BOOL;
pub use bytes::{from_signed_bytes, to_signed_bytes};
pub use floating::{from_f64, ratio_of};
pub use methods::round;
pub use power::modular_power;
pub use text::{DigitCap, from_digits, to_radix_string, write_decimal};

use crate::prelude::*;
use crate::runtime::heap::{Trace, shares_a_page};
use crate::security::Limit;

pub type BigInt = malachite_nz::integer::Integer;

impl Trace for BigInt {
    fn trace(&self, _: &mut Tracer) {}

    fn extra_bytes(&self) -> usize {
        size_of_val(self.unsigned_abs_ref().as_limbs_asc()) + size_of::<u64>()
    }

    fn relocate(&mut self) {
        if shares_a_page(self.extra_bytes()) {
            *self = self.clone();
        }
    }
}

pub static INT: Type = Type::new("int")
    .inert()
    .pure()
    .matching_itself()
    .members(&[methods::METHODS, methods::OPERATORS, methods::COMPARISONS])
    .constructor(native!(methods::new, "int(x=, /, base=)").quick(methods::quick_new))
    .subclassable();

/// Hashes of numbers are their values modulo this prime, so that equal numbers of any type hash alike.
pub const HASH_MODULUS: u64 = (1 << 61) - 1;

/// An integer, without its class. As an argument it is an int, a bool or an instance of a subclass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Int {
    Small(i64),
    /// Never in the range of `Small`.
    Big(Id<BigInt>),
}

impl Int {
    pub const ZERO: Self = Self::Small(0);
    pub const ONE: Self = Self::Small(1);

    /// An exact int or a bool.
    #[inline]
    pub fn exact(value: Value) -> Option<Self> {
        match value {
            Value::BigInt(id) => Some(Self::Big(id)),
            _ => value.small_int().map(Self::Small),
        }
    }

    /// An int, a bool or an instance of a subclass.
    #[inline]
    pub fn of(heap: &Heap, value: Value) -> Option<Self> {
        Self::exact(heap.payload(value))
    }

    /// Anything with `__index__`.
    #[inline]
    pub fn index(vm: &mut Vm, value: Value) -> Res<Self> {
        if let Some(int) = Self::of(&vm.heap, value) {
            return Ok(int);
        }
        let index = vm.index(value)?;
        Self::from_arg(vm, index)
    }

    #[inline]
    pub fn wide(vm: &mut Vm, int: i128) -> Res<Self> {
        match i64::try_from(int) {
            Ok(small) => Ok(Self::Small(small)),
            Err(_) => Self::store(vm, int.into()),
        }
    }

    fn store(vm: &mut Vm, int: BigInt) -> Res<Self> {
        if let Ok(small) = i64::try_from(&int) {
            return Ok(Self::Small(small));
        }
        if int.significant_bits() > vm.config.max_int_bits {
            return Err(vm.limit_exceeded(Limit::INT_BITS));
        }
        vm.alloc(int).map(Self::Big)
    }

    /// Stores a result that may have kept the far larger buffer of an operand, which the heap would not count.
    fn store_trimmed(vm: &mut Vm, int: &BigInt) -> Res<Self> {
        Self::store(vm, int.clone())
    }

    fn big(self, heap: &Heap) -> Cow<'_, BigInt> {
        match self {
            Self::Small(small) => Cow::Owned(small.into()),
            Self::Big(id) => Cow::Borrowed(&heap[id]),
        }
    }

    #[inline]
    pub fn small(self) -> Option<i64> {
        match self {
            Self::Small(small) => Some(small),
            Self::Big(_) => None,
        }
    }

    #[inline]
    pub fn to_i128(self, heap: &Heap) -> Option<i128> {
        match self {
            Self::Small(small) => Some(small.into()),
            Self::Big(id) => match *heap[id].unsigned_abs_ref().as_limbs_asc() {
                [low] => Some(i128::from(low)),
                [low, high] if high >> 63 == 0 => Some(i128::from(high) << 64 | i128::from(low)),
                _ => None,
            }
            .map(|magnitude| if is_negative(&heap[id]) { -magnitude } else { magnitude }),
        }
    }

    /// The nearest `i64`.
    pub fn clamped(self, heap: &Heap) -> i64 {
        self.small().unwrap_or_else(|| if self.is_negative(heap) { i64::MIN } else { i64::MAX })
    }

    #[inline]
    pub fn is_negative(self, heap: &Heap) -> bool {
        match self {
            Self::Small(small) => small < 0,
            Self::Big(id) => is_negative(&heap[id]),
        }
    }

    pub fn is_odd(self, heap: &Heap) -> bool {
        self.big(heap).unsigned_abs_ref().as_limbs_asc().first().is_some_and(|low| low & 1 == 1)
    }

    pub fn bit_length(self, heap: &Heap) -> u64 {
        match self {
            Self::Small(small) => u64::from(u64::BITS - small.unsigned_abs().leading_zeros()),
            Self::Big(id) => heap[id].significant_bits(),
        }
    }

    pub fn compare(self, heap: &Heap, other: Self) -> Ordering {
        match (self, other) {
            (Self::Small(a), Self::Small(b)) => a.cmp(&b),
            _ => self.big(heap).cmp(&other.big(heap)),
        }
    }

    /// Charges for one pass over its digits.
    pub fn charge_scan(self, vm: &mut Vm) -> Res<()> {
        vm.charge(cost::scan(self.bit_length(&vm.heap)))
    }
}

impl From<Int> for Value {
    #[inline]
    fn from(int: Int) -> Self {
        match int {
            Int::Small(small) => Self::Int(small),
            Int::Big(id) => Self::BigInt(id),
        }
    }
}

impl FromArg for Int {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        Self::of(&vm.heap, value).ok_or_else(|| mismatch("int", value))
    }
}

impl IntoValue for Int {
    #[inline]
    fn into_value(self, _: &mut Vm) -> Res {
        Ok(self.into())
    }
}

/// Makes a small int where it fits, and enforces `max_int_bits`.
pub fn from_big(vm: &mut Vm, int: BigInt) -> Res {
    Int::store(vm, int).map(Value::from)
}

pub fn from_i128(vm: &mut Vm, int: i128) -> Res {
    Int::wide(vm, int).map(Value::from)
}

/// The value of an int, a bool, or an instance of a subclass.
pub fn to_big(heap: &Heap, value: Value) -> Option<BigInt> {
    Int::of(heap, value).map(|int| int.big(heap).into_owned())
}

pub fn is_negative(int: &BigInt) -> bool {
    int.sign() == Ordering::Less
}

/// The hash of a number whose magnitude is `residue` modulo [`HASH_MODULUS`].
#[inline]
pub fn signed_hash(residue: u64, is_negative: bool) -> i64 {
    match (residue as i64, is_negative) {
        (1, true) => -2,
        (hash, true) => -hash,
        (hash, false) => hash,
    }
}

#[inline]
pub fn hash_small(int: i64) -> i64 {
    if (int as u64) < HASH_MODULUS { int } else { signed_hash(int.unsigned_abs() % HASH_MODULUS, int < 0) }
}

pub fn hash_big(int: &BigInt) -> i64 {
    let fold = |word: u64| (word & HASH_MODULUS) + (word >> 61);
    // 2**64 is 8 modulo the prime.
    let limbs = int.unsigned_abs_ref().as_limbs_asc().iter().rev();
    let residue = limbs.fold(0, |residue, &limb| fold(fold(residue << 3) + fold(limb)) % HASH_MODULUS);
    signed_hash(residue, is_negative(int))
}
