//! `ufunc.at`: applies a ufunc to some items of an array in place, one after the other.

use super::Rule;
use super::class::Function;
use super::resolve::Kernel;
use super::running::Runner;
use crate::prelude::*;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::array::buffer::writing;
use crate::stdlib::numpy::array::reader::{CHUNK, Reader, pieces};
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::scalar::Scalar;
use crate::stdlib::numpy::spend;

/// `positions` count in C's order. It gives up, with false, on what `_numpy_ufunc_methods.py` must do.
pub fn apply_at(vm: &mut Vm, function: Ref<Function>, target: Array, positions: Array, values: Array) -> Res<bool> {
    let (ufunc, dtype) = (vm[function].0, target.dtype);
    let Some(inner) = ufunc
        .loop_for(dtype.kind)
        .filter(|_| ufunc.inputs == 2 && matches!(ufunc.rule, Rule::Common | Rule::Quotient | Rule::Floating))
    else {
        return Ok(false);
    };
    let is_fit = dtype.kind.is_number()
        && values.dtype == dtype
        && positions.dtype.kind == Kind::I64
        && values.shape == positions.shape;
    if !is_fit
        || !target.is_c_contiguous()
        || !target.is_writeable
        || target.shares_buffer(&values)
        || target.shares_buffer(&positions)
    {
        return Ok(false);
    }
    let kernel = Kernel { inner, reads: dtype.kind, writes: dtype.kind };
    let (most, mut runner) = (values.size().min(CHUNK), Runner::new(vm, ufunc, kernel));
    let (mut places, mut operands) = (Reader::new(&positions, Kind::I64, most), Reader::new(&values, dtype.kind, most));
    for (_, count) in pieces(values.size(), CHUNK) {
        spend(vm, count, 20 + runner.nanoseconds())?;
        writing(&mut vm.heap, target.buffer, |heap, buffer| {
            let places = bytemuck::cast_slice::<u8, i64>(places.next(heap, count));
            for (&place, operand) in places.iter().zip(operands.next(heap, count).chunks_exact(dtype.item_bytes())) {
                if (place as usize) < target.size() {
                    let position = target.offset + place as usize;
                    let before = Scalar::at(buffer, dtype, position);
                    runner.run(before.bytes(), operand, buffer.bytes_mut(dtype, position, 1));
                }
            }
        });
    }
    runner.faults.report(vm, ufunc.name).map(|()| true)
}
