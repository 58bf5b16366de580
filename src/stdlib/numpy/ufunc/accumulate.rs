//! `ufunc.accumulate`: the running results along an axis.

use super::Ufunc;
use super::call::in_library;
use super::reduce::{deliver, kernel_for, readable, working};
use super::resolve::Kernel;
use crate::prelude::*;
use crate::stdlib::numpy::array::buffer::writing;
use crate::stdlib::numpy::array::reader::{CHUNK, Reader, pieces};
use crate::stdlib::numpy::array::shapes::{Order, memory_order, normalize_axis};
use crate::stdlib::numpy::array::{Array, Axes};
use crate::stdlib::numpy::dtype::DType;
use crate::stdlib::numpy::faults::{Faults, faults_behind};
use crate::stdlib::numpy::scalar::Scalar;
use crate::stdlib::numpy::spend;

pub fn accumulate(vm: &mut Vm, ufunc: &'static Ufunc, array: Array, axis: i64, dtype: Value, out: Value) -> Res {
    vm.charge(3)?;
    if array.ndim() == 0 {
        fail!(TypeError, "cannot accumulate on a scalar");
    }
    let axis = normalize_axis(vm, axis, array.ndim())?;
    let (dtype, kernel) = kernel_for(vm, ufunc, "accumulate", &array, dtype, out)?;
    let order: Axes = (0..array.ndim()).filter(|&other| other != axis).chain([axis]).collect();
    let lanes = match kernel {
        Some(kernel) => {
            let lanes = readable(vm, array.clone(), dtype)?.permuted(&order);
            scan_lanes(vm, ufunc, kernel, &lanes, working(dtype, kernel))?
        }
        None => {
            let lanes = array.clone().into_dtype(vm, dtype)?.permuted(&order).into_value(vm)?;
            let lanes = in_library(vm, "accumulate_slowly", ufunc, &[lanes], Args::default())?;
            Array::from_arg(vm, lanes)?
        }
    };
    let (result, layout) = (lanes.restored(&order), memory_order(&[&array]));
    let result = match layout {
        None if result.dtype == dtype => result.contiguous(vm)?,
        None => result.converted(vm, dtype, Order::C)?,
        Some(layout) => result.permuted(&layout).converted(vm, dtype, Order::C)?.restored(&layout),
    };
    deliver(vm, ufunc, result, out)
}

/// The running results along the last axis.
fn scan_lanes(vm: &mut Vm, ufunc: &Ufunc, kernel: Kernel, lanes: &Array, dtype: DType) -> Res<Array> {
    let (result, length, width) =
        (Array::zeroed(vm, dtype, &lanes.shape)?, lanes.shape[lanes.ndim() - 1], dtype.item_bytes());
    let (mut reader, mut total, mut faults) =
        (Reader::new(lanes, dtype.kind, lanes.size().min(CHUNK)), Scalar::zero(dtype), Faults::NONE);
    for (start, count) in pieces(lanes.size(), CHUNK) {
        spend(vm, count, 3 + ufunc.nanoseconds + reader.cost(count) + 20 / length)?;
        writing(&mut vm.heap, result.buffer, |heap, buffer| {
            let (items, out, mut done) = (reader.next(heap, count), buffer.bytes_mut(dtype, start, count), 0);
            while done < count {
                let along = (start + done) % length;
                let step =
                    if along == 0 || kernel.inner.scan.is_none() { 1 } else { (length - along).min(count - done) };
                let (items, out) = (&items[done * width..][..step * width], &mut out[done * width..][..step * width]);
                match kernel.inner.scan {
                    Some(scan) if along > 0 => scan(total.bytes_mut(), items, out),
                    _ => {
                        if along == 0 {
                            out.copy_from_slice(items)
                        } else {
                            faults |= (kernel.inner.apply)(total.bytes(), items, out)
                        }
                        total.bytes_mut().copy_from_slice(out);
                    }
                }
                done += step;
            }
        });
    }
    if !ufunc.is_quiet {
        faults |= faults_behind(vm, &result, &[lanes])?;
    }
    faults.report(vm, "accumulate").map(|()| result)
}
