//! `ufunc.reduce`. Items are combined in numpy's order, so that the last digits of floats agree.

use super::arithmetic::{ADD, MULTIPLY};
use super::call::in_library;
use super::loops::{Loop, sums};
use super::resolve::{Kernel, Way, no_loop, resolve};
use super::{Rule, Ufunc};
use crate::prelude::*;
use crate::stdlib::numpy::array::buffer::writing;
use crate::stdlib::numpy::array::cursor::Cursor;
use crate::stdlib::numpy::array::reader::{CHUNK, Reader, Scratch, pieces};
use crate::stdlib::numpy::array::shapes::{Order, memory_order, normalize_axes, shown};
use crate::stdlib::numpy::array::{Array, Axes, Shape, items};
use crate::stdlib::numpy::dtype::promotion::{Casting, can_cast};
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::faults::{Faults, faults_behind};
use crate::stdlib::numpy::scalar::Scalar;
use crate::stdlib::numpy::spend;

/// numpy casts so many items at a time, and sums each such piece on its own.
const CAST_PIECE: usize = 8192;

/// The dtype that the items are combined in, and the loop unless they are objects.
pub(super) fn kernel_for(
    vm: &mut Vm,
    ufunc: &'static Ufunc,
    method: &str,
    array: &Array,
    dtype: Value,
    out: Value,
) -> Res<(DType, Option<Kernel>)> {
    if ufunc.inputs != 2 || ufunc.rule == Rule::Twofold {
        fail!(ValueError, "{method} only supported for binary functions");
    }
    let (own, wanted) = (array.dtype, Option::<DType>::from_arg(vm, dtype)?);
    let start = match (wanted, vm.heap.object::<Array>(out)) {
        (Some(wanted), _) if wanted.is_open() => own,
        (Some(wanted), _) => wanted,
        (None, Some(out)) if own.kind.is_number() && ufunc.rule != Rule::Logical => {
            crate::stdlib::numpy::dtype::promotion::promote(own, out.dtype).unwrap_or(own)
        }
        _ if !ufunc.is(&ADD) && !ufunc.is(&MULTIPLY) => own,
        _ if own.kind.is_unsigned() => Kind::U64.into(),
        _ if own.kind.is_signed() || own.kind == Kind::Bool => Kind::I64.into(),
        _ => own,
    };
    let plan = resolve(vm, ufunc, &[(start, false); 2], wanted.filter(|dtype| dtype.kind.is_number()))?;
    match plan.way {
        Way::Native(kernel) if plan.result == plan.operands[0] => Ok((plan.result, Some(kernel))),
        Way::Native(_) if start.kind == Kind::Bool => Ok((start, None)),
        Way::Objects if plan.result.kind == Kind::Object => Ok((start, None)),
        Way::Objects => fail!(TypeError, "the resolved dtypes are not compatible with {}.{method}", ufunc.name),
        _ => Err(no_loop(ufunc)),
    }
}

/// The same items, cast beforehand if reading them as the loop's kind would not give those of `dtype`.
pub(super) fn readable(vm: &mut Vm, array: Array, dtype: DType) -> Res<Array> {
    let is_readable =
        array.dtype.kind.is_number() && (dtype.kind == Kind::Bool || can_cast(array.dtype, dtype, Casting::Safe));
    if is_readable { Ok(array) } else { array.into_dtype(vm, dtype) }
}

/// The dtype of the running results.
pub(super) fn working(dtype: DType, kernel: Kernel) -> DType {
    if dtype.kind.is_time() { dtype } else { kernel.reads.into() }
}

pub(super) fn deliver(vm: &mut Vm, ufunc: &Ufunc, result: Array, out: Value) -> Res {
    if matches!(out, Value::None | Value::Unbound) {
        return result.or_scalar(vm);
    }
    let out = if let Some(&[only]) = vm.heap.sequence(out) { only } else { out };
    let target = Array::of(vm, out).ok_or_else(|| error!(TypeError, "output must be an array"))?;
    if target.shape != result.shape {
        let (own, needed) = (shown(&target.shape), shown(&result.shape));
        fail!(
            ValueError,
            "output parameter for reduction operation {} has the shape {own}, and the result has {needed}",
            ufunc.name
        );
    }
    target.check_writeable("output array")?;
    target.assign(vm, result).map(|()| out)
}

/// The arguments are `array, axis, dtype, out, keepdims, initial, where`. An absent axis is all of them.
pub fn reduce(vm: &mut Vm, ufunc: &'static Ufunc, [source, axis, dtype, out, keep, initial, mask]: [Value; 7]) -> Res {
    let is_absent = |value: &Value| matches!(value, Value::Unbound | Value::None | Value::False);
    let is_own_dtype = matches!(dtype, Value::Unbound | Value::None)
        || ufunc.rule == Rule::Logical && dtype == Value::Type(&crate::builtins::int::BOOL);
    if is_own_dtype
        && matches!(axis, Value::Unbound | Value::None)
        && [out, keep].iter().all(is_absent)
        && !initial.is_bound()
        && matches!(mask, Value::Unbound | Value::True)
        && let Some((total, count)) = crate::stdlib::numpy::shortcuts::total(&vm.heap, ufunc, source)
    {
        return spend(vm, count + 50, 1 + ufunc.nanoseconds).and_then(|()| total.into_value(vm));
    }
    vm.charge(8)?;
    let array = Array::from_arg(vm, source)?;
    let is_bare = array.ndim() == 0 && matches!(axis, Value::Int(0 | -1));
    let axes = normalize_axes(vm, if is_bare { Value::None } else { axis }, array.ndim())?;
    if axes.len() > 1 && !ufunc.is_reorderable {
        fail!(
            ValueError,
            "reduction operation '{}' is not reorderable, so at most one axis may be specified",
            ufunc.name
        );
    }
    let (dtype, kernel) = kernel_for(vm, ufunc, "reduce", &array, dtype, out)?;
    let is_masked = !matches!(mask, Value::Unbound | Value::True);
    let result = match kernel.filter(|_| !is_masked) {
        Some(kernel) => reduce_natively(vm, ufunc, kernel, array, &axes, dtype, initial)?,
        None => {
            let (axes, dtype) = (
                crate::stdlib::numpy::array::shapes::tuple_of(vm, axes.iter().map(|&axis| axis as i64))?,
                dtype.into_value(vm)?,
            );
            let (array, mask) = (array.into_value(vm)?, if is_masked { mask } else { Value::True });
            let arguments = [array, axes, dtype, mask, initial.bound().unwrap_or(Value::Ellipsis)];
            let result = in_library(vm, "reduce_slowly", ufunc, &arguments, Args::default())?;
            Array::from_arg(vm, result)?
        }
    };
    if bool::from_arg(vm, keep)? {
        return deliver(vm, ufunc, result, out);
    }
    let kept = || result.axes().enumerate().filter(|(axis, _)| !axes.contains(axis)).map(|(_, kept)| kept);
    let result = Array { shape: kept().map(|it| it.0).collect(), strides: kept().map(|it| it.1).collect(), ..result };
    deliver(vm, ufunc, result, out)
}

/// The result still has the reduced axes, with a length of one.
fn reduce_natively(
    vm: &mut Vm,
    ufunc: &'static Ufunc,
    kernel: Kernel,
    array: Array,
    axes: &[usize],
    dtype: DType,
    initial: Value,
) -> Res<Array> {
    let (array, working) = (readable(vm, array, dtype)?, working(dtype, kernel));
    let start = match (initial, ufunc.identity) {
        (Value::None, _) | (Value::Unbound, None) => None,
        (Value::Unbound, Some(identity)) if working.kind.is_inexact() => Some(Scalar::from(identity)),
        (Value::Unbound, Some(identity)) => Some(Scalar::from(identity as i64)),
        _ => Some(items::scalar_for(vm, dtype, initial)?),
    };
    let start = start.map(|start| Scalar { dtype: working, ..start.cast_quietly(working.kind).0 });
    let order = memory_order(&[&array]);
    let mut walked = order.as_ref().map_or_else(|| array.clone(), |order| array.permuted(order));
    let is_reduced = |axis: usize| axes.contains(&order.as_ref().map_or(axis, |order| order[axis]));
    let shape: Shape =
        walked.shape.iter().enumerate().map(|(axis, &length)| if is_reduced(axis) { 1 } else { length }).collect();
    let totals = Array::zeroed(vm, working, &shape)?;
    if let Some(start) = start {
        totals.fill_with(vm, |_, items: &mut [u8]| {
            if !items.is_empty() {
                start.fill(items)
            }
        });
    } else if axes.iter().any(|&axis| array.shape[axis] == 0) {
        fail!(ValueError, "zero-size array to reduction operation {} which has no identity", ufunc.name);
    } else {
        totals.assign(vm, Array { shape: shape.clone(), ..walked.clone() })?;
        // Taking the first items again does no harm to the ufuncs that have no identity but may be reordered.
        match (0..walked.ndim()).filter(|&axis| is_reduced(axis)).collect::<Axes>()[..] {
            [axis] => walked = walked.narrowed(axis, 1, walked.shape[axis] - 1),
            [] => walked = Array { shape: Shape::from_slice(&[0]), ..walked },
            _ if ufunc.identity.is_some() => {
                return Err(unsupported!("numpy", "initial=None with several axes is not supported"));
            }
            _ => {}
        }
    }
    let mut faults = if walked.size() > 0 { combine(vm, ufunc, kernel, &walked, &totals)? } else { Faults::NONE };
    if !ufunc.is_quiet {
        faults |= faults_behind(vm, &totals, &[&array])?;
    }
    faults.report(vm, "reduce")?;
    let totals = if working == dtype { totals } else { totals.converted(vm, dtype, Order::C)? };
    Ok(order.map_or_else(|| totals.clone(), |order| totals.clone().restored(&order)))
}

fn fold(inner: &Loop, total: &mut Scalar, items: &[u8]) -> Faults {
    let mut faults = Faults::NONE;
    match inner.fold {
        Some(fold) => fold(total.bytes_mut(), items),
        None => {
            for item in items.chunks_exact(total.bytes().len()) {
                let before = *total;
                faults |= (inner.apply)(before.bytes(), item, total.bytes_mut());
            }
        }
    }
    faults
}

struct Folder {
    reader: Reader,
    inner: &'static Loop,
    nanoseconds: usize,
    faults: Faults,
}

impl Folder {
    fn piece(&mut self, vm: &mut Vm, total: &mut Scalar, count: usize) -> Res<()> {
        spend(vm, count + 20, self.nanoseconds + self.reader.cost(count))?;
        self.faults |= fold(self.inner, total, self.reader.next(&vm.heap, count));
        Ok(())
    }

    /// Adds the pairwise sum of the next `count` items, halving them until a piece is short enough to read.
    fn pairwise(&mut self, vm: &mut Vm, total: &mut Scalar, count: usize) -> Res<()> {
        let floats_each = if total.dtype.kind == Kind::Complex { 2 } else { 1 };
        let Some(half) = sums::split(count.saturating_mul(floats_each)).filter(|_| count > CHUNK) else {
            return self.piece(vm, total, count);
        };
        let mut sum = Scalar::complex([-0.0; 2]).cast_quietly(total.dtype.kind).0;
        self.pairwise(vm, &mut sum, half / floats_each)?;
        self.pairwise(vm, &mut sum, count - half / floats_each)?;
        self.faults |= fold(self.inner, total, sum.bytes());
        Ok(())
    }
}

/// Combines the items of `array` into `totals`, which is in C's order and has a length of one along the reduced axes.
fn combine(vm: &mut Vm, ufunc: &'static Ufunc, kernel: Kernel, array: &Array, totals: &Array) -> Res<Faults> {
    let (dtype, size) = (totals.dtype, array.size());
    let is_reduced = |axis: usize| totals.shape[axis] == 1;
    let mut long_axes = (0..array.ndim()).rev().filter(|&axis| array.shape[axis] > 1).peekable();
    let is_inner_reduced = long_axes.peek().is_none_or(|&axis| is_reduced(axis));
    let inner: usize = std::iter::from_fn(|| long_axes.next_if(|&axis| is_reduced(axis) == is_inner_reduced))
        .map(|axis| array.shape[axis])
        .product();
    let mut places = Cursor::new(
        0,
        long_axes.map(|axis| (array.shape[axis], if is_reduced(axis) { 0 } else { totals.strides[axis] })),
    );
    let nanoseconds = ufunc.nanoseconds + if is_inner_reduced && kernel.inner.fold.is_none() { 5 } else { 0 };
    let mut folder = Folder {
        reader: Reader::new(array, dtype.kind, size.min(CHUNK)),
        inner: kernel.inner,
        nanoseconds,
        faults: Faults::NONE,
    };
    if inner <= CHUNK / 4 {
        return combine_short_runs(vm, folder, totals, &mut places, size, inner, is_inner_reduced);
    }
    let (run, is_pairwise) = (array.cursor().run().min(inner), ufunc.is(&ADD) && dtype.kind.is_inexact());
    let batch = match () {
        _ if array.dtype.kind == dtype.kind && (run == inner || run > CAST_PIECE / 2) => run,
        _ if run > CAST_PIECE => CAST_PIECE,
        _ => CAST_PIECE / run * run,
    };
    let mut scratch = Scratch::new(dtype, inner.min(CHUNK));
    for _ in 0..size / inner {
        let place = places.step();
        if is_inner_reduced {
            let mut total = Scalar::at(&vm[totals.buffer], dtype, place);
            for (_, count) in pieces(inner, if is_pairwise { batch } else { CHUNK }) {
                // One false item settles `all`, and one true one `any`.
                if totals.size() == 1
                    && size == inner
                    && ufunc.rule == Rule::Logical
                    && !ufunc.is(&super::logic::LOGICAL_XOR)
                    && Some(total.float()) != ufunc.identity
                {
                    break;
                }
                if is_pairwise {
                    folder.pairwise(vm, &mut total, count)?
                } else {
                    folder.piece(vm, &mut total, count)?
                }
            }
            total.store(&mut vm[totals.buffer], place);
            continue;
        }
        for (start, count) in pieces(inner, CHUNK) {
            spend(vm, count + 20, nanoseconds + folder.reader.cost(count))?;
            writing(&mut vm.heap, totals.buffer, |heap, buffer| {
                let (totals, before) = (buffer.bytes_mut(dtype, place + start, count), scratch.bytes(count));
                before.copy_from_slice(totals);
                folder.faults |= (kernel.inner.apply)(before, folder.reader.next(heap, count), totals);
            });
        }
    }
    Ok(folder.faults)
}

/// The same where many runs of `inner` items fit one piece.
fn combine_short_runs(
    vm: &mut Vm,
    mut folder: Folder,
    totals: &Array,
    places: &mut Cursor,
    size: usize,
    inner: usize,
    is_inner_reduced: bool,
) -> Res<Faults> {
    let (dtype, width) = (totals.dtype, totals.dtype.item_bytes());
    let mut scratch = Scratch::new(dtype, inner);
    for (_, count) in pieces(size, CHUNK / inner * inner) {
        spend(vm, count + 12 * count / inner, folder.nanoseconds + folder.reader.cost(count))?;
        writing(&mut vm.heap, totals.buffer, |heap, buffer| {
            let (totals, before) = (buffer.cells_mut::<u8>(), scratch.bytes(inner));
            for run in folder.reader.next(heap, count).chunks_exact(inner * width) {
                let totals = &mut totals[places.step() * width..];
                match folder.inner.fold {
                    Some(fold) if is_inner_reduced => fold(&mut totals[..width], run),
                    _ => {
                        for items in run.chunks_exact(if is_inner_reduced { width } else { run.len() }) {
                            let (totals, before) = (&mut totals[..items.len()], &mut before[..items.len()]);
                            before.copy_from_slice(totals);
                            folder.faults |= (folder.inner.apply)(before, items, totals);
                        }
                    }
                }
            }
        });
    }
    Ok(folder.faults)
}
