//! Powers of integers.

use malachite_base::num::arithmetic::traits::{Mod, ModInverse, ModPow, Pow, Square, UnsignedAbs};
use malachite_base::num::logic::traits::{BitAccess, SignificantBits};
use malachite_nz::natural::Natural;

use super::{BigInt, Int, cost, euclid};
use crate::builtins::float;
use crate::prelude::*;

/// The most work that is done without looking at the clock: some ten milliseconds.
const UNBROKEN_OPERATIONS: usize = 200_000;

/// `base ** exponent`: a float if the exponent is negative.
pub fn power(vm: &mut Vm, base: Int, exponent: Int) -> Res {
    if exponent.is_negative(&vm.heap) {
        let (base, exponent) = (base.to_f64(&vm.heap)?, exponent.to_f64(&vm.heap)?);
        return float::binary(vm, BinaryOp::Pow, base, exponent);
    }
    Ok(match base {
        _ if exponent == Int::ZERO => Int::ONE,
        Int::Small(-1) if !exponent.is_odd(&vm.heap) => Int::ONE,
        Int::Small(-1..=1) => base,
        _ => base.pow(vm, exponent.clamped(&vm.heap).unsigned_abs())?,
    }
    .into())
}

impl Int {
    pub fn pow(self, vm: &mut Vm, exponent: u64) -> Res<Self> {
        if let (Self::Small(base), Ok(exponent)) = (self, u32::try_from(exponent))
            && let Some(result) = i128::from(base).checked_pow(exponent)
        {
            return Self::wide(vm, result);
        }
        let bits = (self.log2(&vm.heap) * exponent as f64) as u64;
        cost::admit(vm, bits, cost::product(bits / 2, bits / 2).saturating_mul(2).saturating_add(4))?;
        let result = (&*self.big(&vm.heap)).pow(exponent);
        Self::store(vm, result)
    }
}

/// `pow(base, exponent, modulus)`
pub fn modular_power(vm: &mut Vm, base: Int, exponent: Int, modulus: Int) -> Res<Int> {
    match modulus {
        Int::ZERO => fail!(ValueError, "pow() 3rd argument cannot be 0"),
        Int::Small(-1 | 1) => return Ok(Int::ZERO),
        _ => {}
    }
    if let (Int::Small(base), Int::Small(exponent @ 0..), Int::Small(modulus @ 2..)) = (base, exponent, modulus) {
        vm.charge(Int::Small(exponent).bit_length(&vm.heap) as usize / 4)?;
        let residue = base.rem_euclid(modulus).unsigned_abs();
        return Ok(Int::Small(residue.mod_pow(exponent.unsigned_abs(), modulus.unsigned_abs()) as i64));
    }
    let bits = modulus.bit_length(&vm.heap);
    cost::admit(vm, bits, cost::quotient(base.bit_length(&vm.heap), bits))?;
    let size = (&*modulus.big(&vm.heap)).unsigned_abs();
    let mut residue = (&*base.big(&vm.heap)).mod_op(BigInt::from(&size)).unsigned_abs();
    if exponent.is_negative(&vm.heap) {
        let inverse = inverse(vm, residue, &size)?;
        residue = inverse.ok_or_else(|| error!(ValueError, "base is not invertible for the given modulus"))?;
    }
    let steps = (&*exponent.big(&vm.heap)).unsigned_abs();
    let result = BigInt::from(natural_power(vm, residue, &steps, &size)?);
    let is_below_zero = modulus.is_negative(&vm.heap) && result != 0u32;
    Int::store_trimmed(vm, &if is_below_zero { result - BigInt::from(size) } else { result })
}

/// `residue` is less than `modulus`.
fn inverse(vm: &mut Vm, residue: Natural, modulus: &Natural) -> Res<Option<Natural>> {
    let bits = modulus.significant_bits();
    if bits > euclid::DIRECT_BITS {
        let (divisor, factor) = euclid::extended_gcd(vm, modulus.into(), residue.into())?;
        return Ok((divisor == 1u32).then(|| factor.mod_op(BigInt::from(modulus)).unsigned_abs()));
    }
    vm.charge(cost::gcd(bits, bits).saturating_mul(2))?;
    Ok(if residue == 0u32 { None } else { residue.mod_inverse(modulus) })
}

/// `base` is less than `modulus`.
fn natural_power(vm: &mut Vm, base: Natural, exponent: &Natural, modulus: &Natural) -> Res<Natural> {
    let bits = modulus.significant_bits();
    let step = cost::product(bits, bits).saturating_mul(4).saturating_add(1);
    let total = step.saturating_mul(exponent.significant_bits() as usize);
    if total <= UNBROKEN_OPERATIONS {
        vm.charge(total)?;
        return Ok(base.mod_pow(exponent, modulus));
    }
    let mut result = Natural::from(1u32);
    for position in (0..exponent.significant_bits()).rev() {
        vm.charge(step.saturating_add(2))?;
        result = result.square() % modulus;
        if exponent.get_bit(position) {
            vm.charge(cost::product(bits, base.significant_bits()).saturating_mul(3))?;
            result = result * &base % modulus;
        }
    }
    Ok(result)
}
