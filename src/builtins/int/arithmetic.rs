//! The operators of `int`.

use malachite_base::num::arithmetic::traits::{DivMod, DivRound, Mod};
use malachite_base::rounding_modes::RoundingMode;

use super::{Int, cost, floating, power};
use crate::builtins::number::division_by_zero;
use crate::prelude::*;

/// `None` for an operator that ints lack.
pub fn binary(vm: &mut Vm, op: BinaryOp, left: Int, right: Int) -> Res<Option<Value>> {
    Ok(Some(match op {
        BinaryOp::MatMul => return Ok(None),
        BinaryOp::Div => floating::divide(vm, left, right)?.into(),
        BinaryOp::Pow => power::power(vm, left, right)?,
        BinaryOp::LShift => left.shift_left(vm, right)?.into(),
        BinaryOp::RShift => left.shift_right(vm, right)?.into(),
        _ => left.apply(vm, op, right)?.into(),
    }))
}

/// Floor division of machine integers. The divisor is not zero, and the quotient fits.
macro_rules! floored {
    ($dividend:expr, $divisor:expr) => {{
        let (quotient, remainder) = ($dividend / $divisor, $dividend % $divisor);
        if remainder != 0 && (remainder < 0) != ($divisor < 0) {
            (quotient - 1, remainder + $divisor)
        } else {
            (quotient, remainder)
        }
    }};
}

/// Neither operand is `i128::MIN`.
#[inline]
fn apply_wide(op: BinaryOp, left: i128, right: i128) -> Option<i128> {
    match op {
        BinaryOp::Add => left.checked_add(right),
        BinaryOp::Sub => left.checked_sub(right),
        BinaryOp::Mul => left.checked_mul(right),
        BinaryOp::FloorDiv if right != 0 => Some(floored!(left, right).0),
        BinaryOp::Mod if right != 0 => Some(floored!(left, right).1),
        BinaryOp::And => Some(left & right),
        BinaryOp::Or => Some(left | right),
        BinaryOp::Xor => Some(left ^ right),
        _ => None,
    }
}

impl Int {
    /// One of `+ - * // % & | ^`.
    pub fn apply(self, vm: &mut Vm, op: BinaryOp, other: Self) -> Res<Self> {
        if let (Some(left), Some(right)) = (self.to_i128(&vm.heap), other.to_i128(&vm.heap))
            && let Some(result) = apply_wide(op, left, right)
        {
            return Self::wide(vm, result);
        }
        let (left_bits, right_bits) = (self.bit_length(&vm.heap), other.bit_length(&vm.heap));
        let longest = left_bits.max(right_bits);
        match op {
            BinaryOp::Mul => {
                cost::admit(vm, (left_bits + right_bits).saturating_sub(1), cost::product(left_bits, right_bits))?;
            }
            BinaryOp::FloorDiv | BinaryOp::Mod if other == Self::ZERO => return Err(division_by_zero()),
            BinaryOp::FloorDiv | BinaryOp::Mod => cost::admit(vm, longest, cost::quotient(left_bits, right_bits))?,
            _ => cost::admit(vm, longest, cost::scan(longest))?,
        }
        let (left, right) = (&*self.big(&vm.heap), &*other.big(&vm.heap));
        let result = match op {
            BinaryOp::Add => left + right,
            BinaryOp::Sub => left - right,
            BinaryOp::Mul => left * right,
            BinaryOp::FloorDiv => left.div_round(right, RoundingMode::Floor).0,
            BinaryOp::Mod => left.mod_op(right),
            BinaryOp::And => left & right,
            BinaryOp::Or => left | right,
            _ => left ^ right,
        };
        // The library may have kept the buffer of an operand.
        let has_shrunk = result.unsigned_abs_ref().limb_count() + 2 < longest / 64;
        if has_shrunk { Self::store_trimmed(vm, &result) } else { Self::store(vm, result) }
    }

    fn shift_count(self, heap: &Heap) -> Res<u64> {
        u64::try_from(self.clamped(heap)).map_err(|_| error!(ValueError, "negative shift count"))
    }

    pub fn shift_left(self, vm: &mut Vm, count: Self) -> Res<Self> {
        match (self, count.shift_count(&vm.heap)?) {
            (Self::ZERO, _) => Ok(self),
            (Self::Small(small), count @ ..64) => Self::wide(vm, i128::from(small) << count),
            // CPython cannot even describe such a result. A smaller one meets `max_int_bits`.
            _ if count.bit_length(&vm.heap) > 66 => fail!(OverflowError, "too many digits in integer"),
            (_, count) => {
                let bits = self.bit_length(&vm.heap).saturating_add(count);
                cost::admit(vm, bits, cost::scan(bits))?;
                let result = &*self.big(&vm.heap) << count;
                Self::store(vm, result)
            }
        }
    }

    fn shift_right(self, vm: &mut Vm, count: Self) -> Res<Self> {
        let count = count.shift_count(&vm.heap)?;
        if let Some(wide) = self.to_i128(&vm.heap) {
            return Self::wide(vm, wide >> count.min(127));
        }
        self.charge_scan(vm)?;
        let result = &*self.big(&vm.heap) >> count.min(self.bit_length(&vm.heap));
        Self::store(vm, result)
    }
}

pub fn div_mod(vm: &mut Vm, dividend: Int, divisor: Int) -> Res<(Int, Int)> {
    let (quotient, remainder) = match (dividend, divisor) {
        (_, Int::ZERO) => return Err(division_by_zero()),
        (Int::Small(dividend), Int::Small(divisor)) if divisor != -1 => {
            let (quotient, remainder) = floored!(dividend, divisor);
            return Ok((Int::Small(quotient), Int::Small(remainder)));
        }
        _ => {
            let bits = dividend.bit_length(&vm.heap);
            cost::admit(vm, bits, cost::quotient(bits, divisor.bit_length(&vm.heap)))?;
            (&*dividend.big(&vm.heap)).div_mod(&*divisor.big(&vm.heap))
        }
    };
    Ok((Int::store(vm, quotient)?, Int::store_trimmed(vm, &remainder)?))
}

/// The nearest integer to the quotient, the even one on a tie.
pub fn divide_to_even(vm: &mut Vm, dividend: Int, divisor: Int) -> Res<Int> {
    if divisor == Int::ZERO {
        return Err(division_by_zero());
    }
    let bits = dividend.bit_length(&vm.heap);
    cost::admit(vm, bits, cost::quotient(bits, divisor.bit_length(&vm.heap)))?;
    let (quotient, _) = (&*dividend.big(&vm.heap)).div_round(&*divisor.big(&vm.heap), RoundingMode::Nearest);
    Int::store(vm, quotient)
}

pub fn negate(vm: &mut Vm, int: Int) -> Res<Int> {
    Int::ZERO.apply(vm, BinaryOp::Sub, int)
}

pub fn absolute(vm: &mut Vm, int: Int) -> Res<Int> {
    if int.is_negative(&vm.heap) { negate(vm, int) } else { Ok(int) }
}

pub fn invert(vm: &mut Vm, int: Int) -> Res<Int> {
    Int::Small(-1).apply(vm, BinaryOp::Sub, int)
}
