//! Clipping and rounding floats in one pass, where ufuncs would take two or three.

use crate::prelude::*;
use crate::stdlib::numpy::array::Array;
use crate::stdlib::numpy::array::buffer::Buffer;
use crate::stdlib::numpy::array::reader::{CHUNK, Reader, pieces};
use crate::stdlib::numpy::dtype::Kind;
use crate::stdlib::numpy::spend;
use crate::stdlib::numpy::ufunc::loops::{each, floats};

pub static HELPERS: &[Native] =
    &[native!(clipped, "_numpy.clipped(a, low, high, /)"), native!(rounded, "_numpy.rounded(a, scale, /)")];

/// `None` unless the array has axes, holds `float64` and is in C's order.
fn map(vm: &mut Vm, array: &Array, work: &dyn Fn(&[u8], &mut [u8])) -> Res<Option<Array>> {
    let (dtype, size) = (array.dtype, array.size());
    if dtype.kind != Kind::F64 || array.ndim() == 0 || !array.is_c_contiguous() {
        return Ok(None);
    }
    let (mut buffer, mut reader) = (Buffer::to_overwrite(vm, dtype, size)?, Reader::new(array, Kind::F64, 1));
    for (start, count) in pieces(size, CHUNK) {
        spend(vm, count + 50, 2)?;
        buffer.open(dtype, start + count);
        work(reader.next(&vm.heap, count), buffer.bytes_mut(dtype, start, count));
    }
    Array::owning(vm, buffer, dtype, &array.shape).map(Some)
}

/// Neither bound is NaN.
fn clipped(vm: &mut Vm, array: Array, low: f64, high: f64) -> Res<Option<Array>> {
    map(vm, &array, &|items, out| {
        each(items, out, |item: f64| {
            let item = if item < low { low } else { item };
            if item > high { high } else { item }
        });
    })
}

fn rounded(vm: &mut Vm, array: Array, scale: f64) -> Res<Option<Array>> {
    map(vm, &array, &|items, out| {
        each(items, out, |item: f64| floats::nearest_even(item * scale) / scale);
    })
}
