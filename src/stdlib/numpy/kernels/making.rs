//! New arrays: blank ones, ranges, those made of bytes, and those joined from others.

use crate::builtins::bytes::BytesLike;
use crate::prelude::*;
use crate::stdlib::numpy::array::buffer::Buffer;
use crate::stdlib::numpy::array::reader::{CHUNK, pieces};
use crate::stdlib::numpy::array::shapes::{Lengths, Order, memory_order, normalize_axis};
use crate::stdlib::numpy::array::{Array, Shape, reserve};
use crate::stdlib::numpy::dtype::promotion::{Casting, check_cast};
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::scalar::Scalar;
use crate::stdlib::numpy::ufunc::operand::{Operand, result_type};
use crate::stdlib::numpy::{call_in_part, only_on_this_device, spend};

pub static FUNCTIONS: &[Native] = &[
    native!(empty, "numpy.empty(shape, dtype=, order=, *, device=)"),
    native!(zeros, "numpy.zeros(shape, dtype=, order=, *, device=)"),
    native!(
        |vm: &mut Vm, shape, dtype, order, device| filled(vm, 1, shape, dtype, order, device),
        "numpy.ones(shape, dtype=, order=, *, device=)"
    ),
    native!(raw arange, "numpy.arange(...)"),
    native!(concatenate, "numpy.concatenate(arrays, /, axis=, out=, *, dtype=, casting=)"),
];

pub static HELPERS: &[Native] = &[
    native!(progression, "_numpy.progression(first, step, count, /)"),
    native!(from_bytes, "_numpy.from_bytes(content, dtype, /)"),
    native!(blank_like, "_numpy.blank_like(a, dtype, order, shape, /)"),
];

/// Its items are zero, so that nothing shows of what the memory held before.
pub fn empty(
    vm: &mut Vm,
    Lengths(mut shape): Lengths,
    dtype: DType,
    order: Option<Order>,
    device: Value,
) -> Res<Array> {
    only_on_this_device(vm, device)?;
    match order.unwrap_or(Order::C) {
        Order::C => Array::zeroed(vm, dtype.sized(), &shape),
        Order::Fortran => {
            shape.reverse();
            Ok(Array::zeroed(vm, dtype.sized(), &shape)?.transposed())
        }
        _ => fail!(ValueError, "only 'C' or 'F' order is permitted"),
    }
}

fn filled(vm: &mut Vm, value: i64, shape: Lengths, dtype: DType, order: Option<Order>, device: Value) -> Res<Array> {
    let (array, value) = (empty(vm, shape, dtype, order, device)?, Scalar::from(value).to_array(vm)?);
    array.assign(vm, value).map(|()| array)
}

fn zeros(vm: &mut Vm, shape: Lengths, dtype: DType, order: Option<Order>, device: Value) -> Res<Array> {
    if dtype.kind == Kind::Object {
        filled(vm, 0, shape, dtype, order, device)
    } else {
        empty(vm, shape, dtype, order, device)
    }
}

fn blank_like(vm: &mut Vm, model: Array, dtype: Option<DType>, order: Order, shape: Option<Lengths>) -> Res<Array> {
    let (dtype, shape) =
        (dtype.unwrap_or(model.dtype).sized(), shape.map_or_else(|| model.shape.clone(), |shape| shape.0));
    let axes = match order {
        Order::Fortran => Some((0..shape.len()).rev().collect()),
        _ => order.axes(&model).filter(|_| shape.len() == model.ndim()),
    };
    let Some(axes) = axes else { return Array::zeroed(vm, dtype, &shape) };
    Ok(Array::zeroed(vm, dtype, &axes.iter().map(|&axis| shape[axis]).collect::<Shape>())?.restored(&axes))
}

fn arange(vm: &mut Vm, args: Args<'_>) -> Res {
    let (start, stop, step) = match *args.positional {
        [Value::Int(stop)] => (0, stop, 1),
        [Value::Int(start), Value::Int(stop)] => (start, stop, 1),
        [Value::Int(start), Value::Int(stop), Value::Int(step)] => (start, stop, step),
        _ => (0, 0, 0),
    };
    if step <= 0 || !args.keywords.is_empty() {
        return call_in_part(vm, "_numpy_filling", "any_range", args);
    }
    let count = stop.max(start).abs_diff(start).div_ceil(step as u64);
    progression(vm, start.into(), step.into(), count.try_into().unwrap_or(i64::MAX))?.into_value(vm)
}

/// `first + index * step` for each index, as `int64`, `float32` or `float64`.
fn progression(vm: &mut Vm, first: Scalar, step: Scalar, count: i64) -> Res<Array> {
    let dtype =
        DType::from(if matches!(first.dtype.kind, Kind::F32 | Kind::F64) { first.dtype.kind } else { Kind::I64 });
    let size = reserve(vm, &[count.max(0) as usize], dtype)?;
    let (mut buffer, from, by) = (Buffer::with_room(dtype, size), first.float(), step.float());
    for (start, count) in pieces(size, CHUNK) {
        spend(vm, count, 1)?;
        buffer.open(dtype, start + count);
        let indices = start as i64..(start + count) as i64;
        match dtype.kind {
            Kind::F64 => buffer.cells_mut()[start..]
                .iter_mut()
                .zip(indices)
                .for_each(|(item, index)| *item = from + index as f64 * by),
            Kind::F32 => buffer.cells_mut()[start..]
                .iter_mut()
                .zip(indices)
                .for_each(|(item, index)| *item = from as f32 + index as f32 * by as f32),
            _ => {
                let (from, by) = (first.bits[0] as i64, step.bits[0] as i64);
                buffer.cells_mut()[start..]
                    .iter_mut()
                    .zip(indices)
                    .for_each(|(item, index)| *item = from.wrapping_add(index.wrapping_mul(by)));
            }
        }
    }
    Array::owning(vm, buffer, dtype, &[size])
}

fn from_bytes(vm: &mut Vm, content: BytesLike, dtype: DType) -> Res<Array> {
    if dtype.kind == Kind::Object {
        fail!(ValueError, "cannot create an OBJECT array from memory buffer");
    }
    if dtype.item_bytes() == 0 || !content.len().is_multiple_of(dtype.item_bytes()) {
        fail!(ValueError, "buffer size must be a multiple of element size");
    }
    let array = Array::zeroed(vm, dtype, &[content.len() / dtype.item_bytes()])?;
    array.fill_with(vm, |_, bytes| bytes.copy_from_slice(&content));
    Ok(array)
}

fn check_joinable(arrays: &[Array], axis: usize) -> Res<()> {
    let first = &arrays[0];
    for (index, array) in arrays.iter().enumerate() {
        let (expected, found) = (first.ndim(), array.ndim());
        if expected != found {
            fail!(
                ValueError,
                "all the input arrays must have same number of dimensions, but the array at index 0 has {expected} dimension(s) and the array at index {index} has {found} dimension(s)"
            );
        }
        if let Some(along) = (0..found).find(|&along| along != axis && first.shape[along] != array.shape[along]) {
            let (expected, found) = (first.shape[along], array.shape[along]);
            fail!(
                ValueError,
                "all the input array dimensions except for the concatenation axis must match exactly, but along dimension {along}, the array at index 0 has size {expected} and the array at index {index} has size {found}"
            );
        }
    }
    Ok(())
}

fn concatenate(
    vm: &mut Vm,
    sequence: Value,
    axis: Value,
    out: Option<This<Array>>,
    dtype: Option<DType>,
    casting: Option<Casting>,
) -> Res {
    if !vm.has_special(sequence, names::GETITEM) || matches!(sequence, Value::Dict(_)) {
        fail!(TypeError, "The first input argument needs to be a sequence");
    }
    let values = vm.items(sequence)?;
    let _hold = vm.hold(values.len() * 2 * size_of::<Array>())?;
    vm.charge(4 * values.len())?;
    let (mut arrays, mut sorts) = (Vec::with_capacity(values.len()), Vec::with_capacity(values.len()));
    for value in values {
        let array = Array::from_arg(vm, value)?;
        sorts.push(Operand::known(vm, value).map_or((array.dtype, false), |operand| operand.sort()));
        arrays.push(if axis.is_none() { array.raveled(vm)? } else { array });
    }
    let ndim = match arrays.first().map(Array::ndim) {
        None => fail!(ValueError, "need at least one array to concatenate"),
        Some(0) => fail!(ValueError, "zero-dimensional arrays cannot be concatenated"),
        Some(ndim) => ndim,
    };
    let axis = Option::<i64>::from_arg(vm, axis)?.map_or(Ok(0), |axis| normalize_axis(vm, axis, ndim))?;
    check_joinable(&arrays, axis)?;
    let dtype = match (dtype, &out) {
        (Some(_), Some(_)) => {
            fail!(TypeError, "concatenate() only takes `out` or `dtype` as an argument, but both were provided.")
        }
        (_, Some(out)) => out.inner.dtype,
        (Some(dtype), _) => {
            let settled: Vec<_> =
                arrays.iter().map(|array| Ok((array.settled(vm, dtype)?, false))).collect::<Res<_>>()?;
            result_type(vm, &settled)?
        }
        _ => result_type(vm, &sorts)?,
    };
    let mut shape = arrays[0].shape.clone();
    shape[axis] = arrays.iter().fold(0, |total: usize, array| total.saturating_add(array.shape[axis]));
    for (array, _) in arrays.iter().zip(&sorts).filter(|(_, sort)| !sort.1) {
        check_cast(array.dtype, dtype, casting.unwrap_or(Casting::SameKind))?;
    }
    let whole = match memory_order(&arrays.iter().collect::<Vec<_>>()) {
        Some(order) => {
            Array::zeroed(vm, dtype, &order.iter().map(|&axis| shape[axis]).collect::<Shape>())?.restored(&order)
        }
        None => Array::zeroed(vm, dtype, &shape)?,
    };
    let mut start = 0;
    for array in arrays {
        let (scope, length) = (vm.scope(), array.shape[axis]);
        whole.narrowed(axis, start, length).assign(vm, array)?;
        vm.release(scope);
        start += length;
    }
    let Some(out) = out else { return whole.into_value(vm) };
    if out.inner.shape != shape {
        fail!(ValueError, "Output array is the wrong shape");
    }
    out.inner.check_writeable("output array")?;
    out.inner.assign(vm, whole).map(|()| out.value)
}
