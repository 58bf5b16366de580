//! Euclid's algorithm for very large integers, in pieces between which a run can be stopped.
//!
//! The leading bits of a pair decide its first steps, so those are found on a smaller pair and applied as one matrix.
//! Every matrix here has determinant 1 or -1, so it keeps the divisor even if its last step was a wrong guess.

use malachite_base::num::arithmetic::traits::{DivMod, NegAssign};
use malachite_base::num::logic::traits::SignificantBits;

use super::{BigInt, cost, is_negative};
use crate::prelude::*;

/// Up to this size, the library's own algorithm takes a few milliseconds.
pub const DIRECT_BITS: u64 = 60_000;

type Pair = [BigInt; 2];
/// Its rows give the new pair from the old.
type Matrix = [Pair; 2];

/// The greatest common divisor, and a factor that makes `second` congruent to it modulo `first`. Neither is negative.
pub fn extended_gcd(vm: &mut Vm, first: BigInt, second: BigInt) -> Res<(BigInt, BigInt)> {
    /// The pair, its cofactors, the matrices at all levels, and their products.
    const COPIES: u64 = 16;
    let _scratch = vm.hold((first.significant_bits().max(second.significant_bits()) / 8 * COPIES) as usize)?;
    let (mut pair, mut factors) = ([first, second], [0.into(), 1.into()]);
    while pair[1] != 0u32 {
        let step = divide(vm, &mut pair)?;
        factors = apply(vm, &step, &factors)?;
        let steps = halve(vm, &mut pair)?;
        factors = apply(vm, &steps, &factors)?;
    }
    let ([divisor, _], [factor, _]) = (pair, factors);
    Ok((divisor, factor))
}

/// Takes steps until the smaller of a descending pair has half the bits that the larger had.
fn halve(vm: &mut Vm, pair: &mut Pair) -> Res<Matrix> {
    let size = pair[0].significant_bits();
    let target = size / 2 + 1;
    if let (Ok(larger), Ok(smaller)) = (i128::try_from(&pair[0]), i128::try_from(&pair[1])) {
        vm.charge(24)?;
        let mut rows = [[larger, 1, 0], [smaller, 0, 1]];
        while rows[1][0] >> target != 0 {
            let quotient = rows[0][0] / rows[1][0];
            rows = [rows[1], [0, 1, 2].map(|column| rows[0][column] - quotient * rows[1][column])];
        }
        *pair = rows.map(|row| row[0].into());
        return Ok(rows.map(|row| [row[1].into(), row[2].into()]));
    }
    let mut total = [[1.into(), 0.into()], [0.into(), 1.into()]];
    while pair[1].significant_bits() > target {
        let left = pair[0].significant_bits();
        let shift = left - (2 * (left - target)).min(size / 2 + 2).min(left);
        let mut steps = halve(vm, &mut [&pair[0] >> shift, &pair[1] >> shift])?;
        let mut next = apply(vm, &steps, pair)?;
        put_in_order(&mut next, &mut steps);
        if next[0] < pair[0] {
            *pair = next;
        } else {
            steps = divide(vm, pair)?;
        }
        let [[a, b], [c, d]] = total;
        let ([a, c], [b, d]) = (apply(vm, &steps, &[a, c])?, apply(vm, &steps, &[b, d])?);
        total = [[a, b], [c, d]];
    }
    Ok(total)
}

/// One ordinary step, which leaves the pair descending.
fn divide(vm: &mut Vm, pair: &mut Pair) -> Res<Matrix> {
    vm.charge(cost::quotient(pair[0].significant_bits(), pair[1].significant_bits()) + 2)?;
    let (quotient, remainder) = (&pair[0]).div_mod(&pair[1]);
    pair[0] = std::mem::replace(&mut pair[1], remainder);
    Ok([[0.into(), 1.into()], [1.into(), -quotient]])
}

/// Repairs the signs and the order that a wrong guess has left.
fn put_in_order(pair: &mut Pair, steps: &mut Matrix) {
    for (number, row) in pair.iter_mut().zip(steps.iter_mut()).filter(|(number, _)| is_negative(number)) {
        number.neg_assign();
        row.iter_mut().for_each(NegAssign::neg_assign);
    }
    if pair[0] < pair[1] {
        pair.swap(0, 1);
        steps.swap(0, 1);
    }
}

fn apply(vm: &mut Vm, matrix: &Matrix, pair: &Pair) -> Res<Pair> {
    let mut product = |left: &BigInt, right: &BigInt| {
        vm.charge(cost::product(left.significant_bits(), right.significant_bits()) * 3 / 2 + 1).map(|()| left * right)
    };
    let mut combine = |row: &Pair| Ok::<_, Raise>(product(&row[0], &pair[0])? + product(&row[1], &pair[1])?);
    Ok([combine(&matrix[0])?, combine(&matrix[1])?])
}
