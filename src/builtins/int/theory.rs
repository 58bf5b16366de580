//! Divisors, roots and counting, for `math`.

use std::f64::consts::LN_2;

use malachite_base::num::arithmetic::traits::{
    BinomialCoefficient, DivExact, Factorial, FallingFactorial, FloorSqrt, Gcd,
};
use malachite_base::num::logic::traits::SignificantBits;
use malachite_nz::natural::Natural;

use super::{Int, absolute, cost, euclid};
use crate::prelude::*;

pub fn small_gcd(left: i64, right: i64) -> u64 {
    left.unsigned_abs().gcd(right.unsigned_abs())
}

pub fn gcd(vm: &mut Vm, left: Int, right: Int) -> Res<Int> {
    if let (Int::Small(left), Int::Small(right)) = (left, right) {
        return Int::wide(vm, small_gcd(left, right).into());
    }
    let (left_bits, right_bits) = (left.bit_length(&vm.heap), right.bit_length(&vm.heap));
    if left_bits.min(right_bits) > euclid::DIRECT_BITS {
        let [left, right] = [left, right].map(|int| int.big(&vm.heap).unsigned_abs_ref().into());
        let (divisor, _) = euclid::extended_gcd(vm, left, right)?;
        return Int::store_trimmed(vm, &divisor);
    }
    cost::admit(vm, left_bits.max(right_bits), cost::gcd(left_bits, right_bits))?;
    let divisor = left.big(&vm.heap).unsigned_abs_ref().gcd(right.big(&vm.heap).unsigned_abs_ref());
    Int::store_trimmed(vm, &divisor.into())
}

pub fn lcm(vm: &mut Vm, left: Int, right: Int) -> Res<Int> {
    if left == Int::ZERO || right == Int::ZERO {
        return Ok(Int::ZERO);
    }
    let divisor = gcd(vm, left, right)?;
    let multiple = left.apply(vm, BinaryOp::FloorDiv, divisor)?.apply(vm, BinaryOp::Mul, right)?;
    absolute(vm, multiple)
}

/// Of the magnitude, rounded down.
pub fn square_root(vm: &mut Vm, int: Int) -> Res<Int> {
    if let Int::Small(small) = int {
        return Ok(Int::Small(small.unsigned_abs().isqrt() as i64));
    }
    let bits = int.bit_length(&vm.heap);
    cost::admit(vm, bits, cost::quotient(bits, bits / 2))?;
    let root = int.big(&vm.heap).unsigned_abs_ref().floor_sqrt();
    Int::store(vm, root.into())
}

fn factorial_bits(count: f64) -> f64 {
    libm::lgamma(count + 1.0) / LN_2
}

/// The size of the product of the `count` integers down from `total`.
fn falling_bits(heap: &Heap, total: Int, count: u64) -> f64 {
    /// From here on, the difference of two logarithms of factorials would be mostly rounding error.
    const HUGE: i64 = 1 << 40;
    match total {
        Int::Small(total @ ..HUGE) => factorial_bits(total as f64) - factorial_bits(total as f64 - count as f64),
        _ => total.log2(heap) * count as f64,
    }
}

pub fn factorial(vm: &mut Vm, count: u64) -> Res<Int> {
    let bits = factorial_bits(count as f64) as u64;
    cost::admit(vm, bits, cost::tree(bits))?;
    Int::store(vm, Natural::factorial(count).into())
}

/// The ordered choices of `count` from `total`, which is no smaller.
pub fn permutations(vm: &mut Vm, total: Int, count: u64) -> Res<Int> {
    let bits = falling_bits(&vm.heap, total, count) as u64;
    cost::admit(vm, bits, cost::tree(bits).saturating_add(count as usize))?;
    let product = total.big(&vm.heap).unsigned_abs_ref().falling_factorial(count);
    Int::store(vm, product.into())
}

/// The unordered choices of `count` from `total`, which is at least twice as large.
pub fn combinations(vm: &mut Vm, total: Int, count: u64) -> Res<Int> {
    /// The library's method is quadratic for some large arguments, and cannot be interrupted.
    const DIRECT_BITS: u64 = 1 << 12;
    let bits = (falling_bits(&vm.heap, total, count) - factorial_bits(count as f64)) as u64;
    cost::admit(vm, bits, cost::tree(bits).saturating_add(count as usize))?;
    let total = total.big(&vm.heap).unsigned_abs_ref().clone();
    if bits < DIRECT_BITS {
        return Int::store_trimmed(vm, &Natural::binomial_coefficient(total, count.into()).into());
    }
    // Each turn takes in factors worth half the result, and leaves a binomial coefficient again.
    let (stride, mut done, mut choices) = ((bits / 2 / total.significant_bits()).max(1), 0, Natural::from(1u32));
    while done < count {
        vm.charge(cost::tree(bits))?;
        let factors = stride.min(count - done);
        choices *= (&total - Natural::from(done)).falling_factorial(factors);
        done += factors;
        choices = choices.div_exact(Natural::from(done).falling_factorial(factors));
    }
    Int::store_trimmed(vm, &choices.into())
}
