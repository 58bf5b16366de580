//! Feeds a ufunc's loop, piece by piece, and finds out what went wrong in it.

use super::Ufunc;
use super::arithmetic::{ABSOLUTE, ADD, FLOOR_DIVIDE, MULTIPLY, NEGATIVE, SUBTRACT};
use super::loops::complex;
use super::operand::Operand;
use super::resolve::Kernel;
use crate::prelude::*;
use crate::stdlib::numpy::array::buffer::{Buffer, writing};
use crate::stdlib::numpy::array::cast::caster;
use crate::stdlib::numpy::array::cursor::{Cursor, transfer};
use crate::stdlib::numpy::array::reader::{CHUNK, Reader, Scratch, pieces};
use crate::stdlib::numpy::array::shapes::memory_order;
use crate::stdlib::numpy::array::{Array, checked_size};
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::faults::{Faults, has_non_finite, parts_at};
use crate::stdlib::numpy::scalar::Scalar;
use crate::stdlib::numpy::{State, spend};

/// A loop, with the checks of its results.
pub struct Runner {
    ufunc: &'static Ufunc,
    kernel: Kernel,
    is_checked: bool,
    minds_underflow: bool,
    pub faults: Faults,
}

impl Runner {
    #[inline]
    pub fn new(vm: &mut Vm, ufunc: &'static Ufunc, kernel: Kernel) -> Self {
        let is_checked = kernel.reads.is_inexact() && !ufunc.is_quiet;
        let minds_underflow = is_checked && ufunc.may_vanish && vm.local::<State>().minds_underflow;
        Self { ufunc, kernel, is_checked, minds_underflow, faults: Faults::NONE }
    }

    pub fn nanoseconds(&self) -> usize {
        let factor = if self.kernel.reads == Kind::Complex { 6 } else { 1 };
        // Looking into each item is slow, and happens for as long as some are not finite.
        self.ufunc.nanoseconds * factor + usize::from(self.minds_underflow) * 4
    }

    /// Returns whether it took a close look at each item.
    #[inline]
    pub fn run(&mut self, left: &[u8], right: &[u8], out: &mut [u8]) -> bool {
        self.faults |= (self.kernel.inner.apply)(left, right, out);
        let needs_a_look = self.is_checked && (self.minds_underflow || has_non_finite(self.kernel.writes, out));
        if needs_a_look {
            self.look_into(left, if right.is_empty() { left } else { right }, out);
        }
        needs_a_look
    }

    fn look_into(&mut self, left: &[u8], right: &[u8], out: &[u8]) {
        let kind = self.kernel.reads;
        let tiny = if kind == Kind::F32 { f32::MIN_POSITIVE.into() } else { f64::MIN_POSITIVE };
        for index in 0..out.len() / kind.bytes() {
            let result = parts_at(kind, out, index);
            let is_tiny = self.minds_underflow && result.iter().all(|part| part.abs() < tiny);
            if !is_tiny && result.iter().all(|part| part.is_finite()) {
                continue;
            }
            let (left, right) = (parts_at(kind, left, index), parts_at(kind, right, index));
            if complex::is_nan(left) || complex::is_nan(right) {
                continue;
            }
            self.faults |= Faults::INVALID.only_if(complex::is_nan(result));
            if left.iter().chain(&right).all(|part| part.is_finite()) {
                let is_pole = (self.ufunc.is_pole)(complex::modulus(left), complex::modulus(right));
                let fault = if is_pole { Faults::DIVIDE } else { Faults::OVERFLOW };
                self.faults |= fault.only_if(result.iter().any(|part| part.is_infinite()));
                self.faults |= Faults::UNDERFLOW.only_if(is_tiny && left != [0.0; 2] && right != [0.0; 2]);
            }
        }
    }
}

/// Whether the exact result of an operator on integers is not `result`.
fn has_wrapped(ufunc: &Ufunc, left: Scalar, right: Scalar, result: Scalar) -> Option<bool> {
    let (left, right) = (left.integer()?, right.integer()?);
    let exact = match () {
        _ if result.dtype.kind == Kind::Bool => return None,
        _ if ufunc.is(&ADD) => left + right,
        _ if ufunc.is(&SUBTRACT) => left - right,
        _ if ufunc.is(&MULTIPLY) => left.saturating_mul(right),
        _ if ufunc.is(&NEGATIVE) || ufunc.is(&FLOOR_DIVIDE) && right == -1 => -left,
        _ => ufunc.is(&ABSOLUTE).then_some(left.abs())?,
    };
    Some(result.integer()? != exact)
}

/// The operands are scalars of the kind that the loop reads.
pub fn on_scalars(
    vm: &mut Vm,
    ufunc: &'static Ufunc,
    kernel: Kernel,
    operands: &[Operand],
    dtype: DType,
    is_operator: bool,
) -> Res<Scalar> {
    let (&Operand::Scalar(left), &Operand::Scalar(right)) = (&operands[0], &operands[operands.len() - 1]) else {
        fail!(SystemError, "an operand of '{}' is not a scalar", ufunc.name);
    };
    let (mut runner, mut raw) = (Runner::new(vm, ufunc, kernel), Scalar::zero(kernel.writes.into()));
    runner.run(left.bytes(), right.bytes(), raw.bytes_mut());
    if is_operator && kernel.reads == Kind::Complex && ufunc.is(&MULTIPLY) {
        raw = Scalar::complex(complex::multiply(left.bits.map(f64::from_bits), right.bits.map(f64::from_bits)));
    }
    let (result, mut faults) = raw.cast_quietly(dtype.kind);
    faults |= runner.faults;
    faults |= Faults::OVERFLOW.only_if(is_operator && has_wrapped(ufunc, left, right, result) == Some(true));
    if faults != Faults::NONE {
        faults.report(vm, &format!("{}{}", if is_operator { "scalar " } else { "" }, ufunc.name))?;
    }
    Ok(Scalar { dtype, ..result })
}

/// Scalars among the operands are of the kind that the loop reads. `target` has `dtype` and `shape`.
pub fn on_arrays(
    vm: &mut Vm,
    ufunc: &'static Ufunc,
    kernel: Kernel,
    operands: &mut [Operand],
    dtype: DType,
    shape: &[usize],
    target: Option<&Array>,
) -> Res<Array> {
    let mut runner = Runner::new(vm, ufunc, kernel);
    let result = in_pieces(vm, &mut runner, operands, dtype, shape, target)?;
    runner.faults.report(vm, ufunc.name).map(|()| result)
}

fn in_pieces(
    vm: &mut Vm,
    runner: &mut Runner,
    operands: &mut [Operand],
    dtype: DType,
    shape: &[usize],
    target: Option<&Array>,
) -> Res<Array> {
    for operand in operands.iter_mut() {
        if let Operand::Array(array) = operand {
            // A piece of the result must not overwrite what a later piece reads.
            if target.is_some_and(|target| target.shares_buffer(array) && !target.is_same_view(array)) {
                *array = array.copied(vm)?;
            }
            if *array.shape != *shape
                && let Some(view) = array.broadcast(shape)
            {
                *array = view;
            }
        }
    }
    let arrays =
        operands.iter().filter_map(|operand| if let Operand::Array(array) = operand { Some(array) } else { None });
    let order = memory_order(&arrays.chain(target).collect::<smallvec::SmallVec<[_; 3]>>());
    let walked = |array: &Array| order.as_ref().map_or_else(|| array.clone(), |order| array.permuted(order));
    let size = checked_size(shape, dtype)?;
    let mut fresh = Buffer::to_overwrite(vm, dtype, if target.is_some() { 0 } else { size })?;
    let (most, Kernel { reads, writes, .. }) = (size.min(CHUNK), runner.kernel);
    let reader = |operand: &Operand| match operand {
        Operand::Scalar(scalar) => Some(Reader::constant(*scalar, most)),
        Operand::Array(array) => Some(Reader::new(&walked(array), reads, most)),
        Operand::Weak(..) => None,
    };
    let (mut left, mut right) = (reader(&operands[0]), operands.get(1).and_then(reader));
    let narrow = (writes != dtype.kind).then(|| caster(writes, dtype.kind));
    let (mut wide, mut staged) = (Scratch::new(writes.into(), most), Scratch::new(dtype, most));
    let mut places = target.map(|target| walked(target).cell_cursor());
    for (start, count) in pieces(size, CHUNK) {
        let reading: usize = left.iter().chain(&right).map(|reader| reader.cost(count)).sum();
        spend(vm, count, runner.nanoseconds() + reading + usize::from(narrow.is_some()))?;
        let out = if target.is_some() {
            staged.bytes(count)
        } else {
            fresh.open(dtype, start + count);
            fresh.bytes_mut(dtype, start, count)
        };
        let [first, second] = [&mut left, &mut right]
            .map(|reader| reader.as_mut().map_or(&[][..], |reader| reader.next(&vm.heap, count)));
        let took_a_look = match narrow {
            Some(narrow) => {
                let took_a_look = runner.run(first, second, wide.bytes(count));
                runner.faults |= narrow(wide.bytes(count), out);
                took_a_look
            }
            None => runner.run(first, second, out),
        };
        if let (Some(target), Some(places)) = (target, &mut places) {
            writing(&mut vm.heap, target.buffer, |_, buffer| {
                transfer(dtype, staged.buffer(), &mut Cursor::linear(0), buffer, places, count)
            });
        }
        spend(vm, count, if took_a_look { 4 } else { 0 })?;
    }
    Ok(match (target, &order) {
        (Some(target), _) => target.clone(),
        (None, None) => Array::owning(vm, fresh, dtype, shape)?,
        (None, Some(order)) => {
            Array::owning(vm, fresh, dtype, &order.iter().map(|&axis| shape[axis]).collect::<Vec<_>>())?.restored(order)
        }
    })
}
