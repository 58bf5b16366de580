//! What work on big integers costs, in operations, from the sizes of the operands in bits.

use crate::prelude::*;
use crate::security::Limit;

const NANOSECONDS_PER_OPERATION: u64 = 48;

fn limbs(bits: u64) -> u64 {
    bits.div_ceil(64)
}

fn operations(nanoseconds: u64) -> usize {
    usize::try_from(nanoseconds / NANOSECONDS_PER_OPERATION).unwrap_or(usize::MAX)
}

/// One pass, as in addition.
pub fn scan(bits: u64) -> usize {
    operations(limbs(bits) * 2)
}

/// Quadratic for short operands, then about n**1.5. Once the library turns to transforms it is nearly linear, but with
/// a far larger factor.
pub fn product(left_bits: u64, right_bits: u64) -> usize {
    const TRANSFORM_LIMBS: u64 = 1000;
    let (short, long) = (limbs(left_bits.min(right_bits)), limbs(left_bits.max(right_bits)));
    let per_limb = if short < TRANSFORM_LIMBS { short.min(4 * short.isqrt()) + 1 } else { 1024 };
    operations(long.saturating_mul(per_limb))
}

pub fn quotient(dividend_bits: u64, divisor_bits: u64) -> usize {
    let quotient_bits = dividend_bits.saturating_sub(divisor_bits) + 1;
    product(quotient_bits, divisor_bits).saturating_mul(3).saturating_add(scan(dividend_bits))
}

pub fn gcd(left_bits: u64, right_bits: u64) -> usize {
    let (short, long) = (left_bits.min(right_bits), left_bits.max(right_bits));
    let steps = product(short, short).saturating_mul(28).saturating_add(operations(limbs(short) * 400));
    steps.saturating_add(quotient(long, short))
}

/// Building a number of this size from a tree of products, or taking it apart into digits.
pub fn tree(bits: u64) -> usize {
    product(bits, bits).saturating_mul(2).saturating_add(operations(limbs(bits).saturating_mul(40)))
}

/// Refuses a result that will have at least `bits` bits, or that will not fit in memory; else charges for it.
#[inline]
pub fn admit(vm: &mut Vm, bits: u64, operations: usize) -> Res<()> {
    /// The result, and the scratch space of the fast algorithms.
    const COPIES: u64 = 4;
    /// A smaller result is counted only once it exists.
    const RESERVED_BITS: u64 = 1 << 13;
    if bits > vm.config.max_int_bits.max(64) {
        return Err(vm.limit_exceeded(Limit::INT_BITS));
    }
    if bits > RESERVED_BITS {
        vm.reserve(usize::try_from(bits / 8 * COPIES).unwrap_or(usize::MAX))?;
    }
    vm.charge(operations.saturating_add(1))
}
