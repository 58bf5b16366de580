//! Quick ways for single items and short arrays, where setting up the general machinery would take most of the time.
//!
//! Each gives the general result, or gives up having changed nothing.

use bytemuck::cast_slice_mut;

use super::array::buffer::Buffer;
use super::array::index::quick_position;
use super::array::reader::CHUNK;
use super::array::{Array, Shape, Strides};
use super::dtype::{DType, Kind};
use super::scalar::Scalar;
use super::scalar::classes::FLOAT64;
use super::spend;
use super::ufunc::resolve::Kernel;
use super::ufunc::running::Runner;
use super::ufunc::{Rule, Ufunc};
use crate::builtins::slice::Slice;
use crate::prelude::*;
use crate::runtime::heap::Boxed;
use crate::runtime::object::Instance;

/// The most items that count as few.
const FEW: usize = 128;

fn put(heap: &mut Heap, object: impl Object) -> Value {
    Value::Object(heap.put(Boxed::new(Box::new(object))))
}

/// `array[index]`, for a whole number of indices or a plain slice of the first axis.
pub fn get_item(heap: &mut Heap, arguments: &[Value]) -> Value {
    find_item(heap, arguments).unwrap_or_default()
}

#[inline]
fn find_item(heap: &mut Heap, arguments: &[Value]) -> Option<Value> {
    let &[this, key] = arguments else { return None };
    let array = heap.object::<Array>(this).filter(|_| heap.has_room())?;
    let Some(position) = quick_position(heap, array, key) else {
        let view = view_along_first_axis(heap, array, key)?;
        return Some(put(heap, Array { base: if view.base.is_none() { this } else { view.base }, ..view }));
    };
    let kind = array.dtype.kind;
    let scalar =
        (kind == Kind::F64 || kind.is_integer()).then(|| Scalar::at(&heap[array.buffer], array.dtype, position))?;
    if kind != Kind::F64 {
        return Some(put(heap, scalar));
    }
    let number = Some(f64::from_bits(scalar.bits[0])).filter(|number| !number.is_nan())?;
    let shape = heap.known_shape(Value::Type(&FLOAT64))?;
    Some(heap.put_made(|| Instance::new(shape, number.into())).into())
}

#[inline]
fn view_along_first_axis(heap: &Heap, array: &Array, key: Value) -> Option<Array> {
    let (length, stride) = array.axes().next().filter(|_| array.ndim() <= 3 && array.size() > 0)?;
    let view = |start: i64, skipped: usize| Array {
        offset: array.offset.wrapping_add_signed(start as isize * stride),
        shape: Shape::from_slice(&array.shape[skipped..]),
        strides: Strides::from_slice(&array.strides[skipped..]),
        ..*array
    };
    let length = length as i64;
    if let Value::Int(index) = key {
        return (array.ndim() > 1 && (0..length).contains(&index)).then(|| view(index, 1));
    }
    let bound = |bound: Value, default: i64| match bound {
        Value::None => Some(default),
        Value::Int(index) => Some(if index < 0 { index + length } else { index }.clamp(0, length)),
        _ => None,
    };
    let slice = heap.object::<Slice>(key).filter(|slice| slice.step.is_none())?;
    let (start, stop) = (bound(slice.start, 0)?, bound(slice.stop, length)?);
    let mut view = (start < stop).then(|| view(start, 0))?;
    view.shape[0] = (stop - start) as usize;
    Some(view)
}

/// `array[index] = number`
pub fn set_item(heap: &mut Heap, arguments: &[Value]) -> Value {
    if let &[this, key, value] = arguments
        && let Some(array) = heap.object::<Array>(this).filter(|array| array.is_writeable)
        && let Some(scalar) = Scalar::exactly(heap, value, array.dtype)
        && let Some(position) = quick_position(heap, array, key)
    {
        let buffer = array.buffer;
        scalar.store(&mut heap[buffer], position);
        return Value::None;
    }
    Value::Unbound
}

fn read(heap: &Heap, arguments: &[Value], fact: impl Fn(&Array) -> Option<usize>) -> Value {
    let &[this] = arguments else { return Value::Unbound };
    heap.object(this).and_then(fact).map(Value::from).unwrap_or_default()
}

pub fn length(heap: &mut Heap, arguments: &[Value]) -> Value {
    read(heap, arguments, |array| array.shape.first().copied())
}

pub fn ndim(heap: &mut Heap, arguments: &[Value]) -> Value {
    read(heap, arguments, |array| Some(array.ndim()))
}

pub fn size(heap: &mut Heap, arguments: &[Value]) -> Value {
    read(heap, arguments, |array| Some(array.size()))
}

pub fn shape(heap: &mut Heap, arguments: &[Value]) -> Value {
    let array = arguments.first().and_then(|&this| heap.object::<Array>(this));
    let Some(array) = array.filter(|array| array.ndim() <= 3 && heap.has_room()) else { return Value::Unbound };
    let mut lengths = crate::runtime::heap::Tuple::new();
    array.shape.iter().for_each(|&length| lengths.push(length.into()));
    heap.put(lengths).into()
}

/// The items of an array, if it has from one to `most` and they lie side by side.
#[inline]
fn dense<'heap>(heap: &'heap Heap, array: &Array, most: usize) -> Option<&'heap [u8]> {
    let size = array.size();
    ((1..=most).contains(&size) && array.is_c_contiguous())
        .then(|| heap[array.buffer].bytes(array.dtype, array.offset, size))
}

/// `array[indices]` or `array[mask]`, along the one axis of an array of 64-bit items.
pub fn pick(vm: &mut Vm, this: Value, key: Value) -> Res<Option<Value>> {
    let Some((buffer, dtype, count)) = picked(&vm.heap, this, key) else { return Ok(None) };
    spend(vm, count + 50, 2)?;
    Array::owning(vm, buffer, dtype, &[count])?.into_value(vm).map(Some)
}

#[inline]
fn picked(heap: &Heap, this: Value, key: Value) -> Option<(Buffer, DType, usize)> {
    let (array, key) = (heap.object::<Array>(this)?, heap.object::<Array>(key)?);
    let is_fit = array.ndim() == 1 && key.ndim() == 1 && matches!(array.dtype.kind, Kind::I64 | Kind::F64);
    let keys = (is_fit && matches!(key.dtype.kind, Kind::I64 | Kind::Bool)).then(|| dense(heap, key, FEW))??;
    let (cells, length) = (heap[array.buffer].cells::<u64>(), array.shape[0]);
    let item = |index: usize| cells[array.offset.wrapping_add_signed(index as isize * array.strides[0])];
    let count = match key.dtype.kind {
        Kind::Bool => (keys.len() == length).then(|| keys.iter().filter(|&&flag| flag != 0).count())?,
        _ => key.shape[0],
    };
    let mut buffer = Buffer::zeroed(array.dtype, count);
    let places = buffer.cells_mut().iter_mut();
    if key.dtype.kind == Kind::Bool {
        places.zip((0..length).filter(|&index| keys[index] != 0)).for_each(|(place, index)| *place = item(index));
    } else {
        for (place, &index) in places.zip(bytemuck::cast_slice::<u8, u64>(keys)) {
            *place = (index < length as u64).then(|| item(index as usize))?;
        }
    }
    Some((buffer, array.dtype, count))
}

/// `array[indices] = values` or `array[mask] = number`, along the one axis of an array of 64-bit items.
pub fn place(vm: &mut Vm, this: Value, key: Value, value: Value) -> Res<bool> {
    let Some((buffer, writes)) = placements(&vm.heap, this, key, value) else { return Ok(false) };
    spend(vm, FEW, 1)?;
    let cells = vm[buffer].cells_mut::<u64>();
    writes.into_iter().for_each(|(position, bits)| cells[position] = bits);
    Ok(true)
}

type Writes = smallvec::SmallVec<[(usize, u64); 16]>;

#[inline]
fn placements(heap: &Heap, this: Value, key: Value, value: Value) -> Option<(Ref<Buffer>, Writes)> {
    let (array, key) = (heap.object::<Array>(this)?, heap.object::<Array>(key)?);
    let is_fit =
        array.is_writeable && array.ndim() == 1 && key.ndim() == 1 && matches!(array.dtype.kind, Kind::I64 | Kind::F64);
    let keys = (is_fit && matches!(key.dtype.kind, Kind::I64 | Kind::Bool)).then(|| dense(heap, key, FEW))??;
    let (length, number) = (array.shape[0], Scalar::exactly(heap, value, array.dtype).map(|number| number.bits[0]));
    let position = |index: usize| array.offset.wrapping_add_signed(index as isize * array.strides[0]);
    let mut writes = Writes::new();
    if key.dtype.kind == Kind::Bool {
        let bits = number.filter(|_| keys.len() == length)?;
        (0..length).filter(|&index| keys[index] != 0).for_each(|index| writes.push((position(index), bits)));
        return Some((array.buffer, writes));
    }
    let values = heap.object::<Array>(value).filter(|values| values.dtype == array.dtype && values.shape == key.shape);
    let values: &[u64] = if number.is_some() { &[] } else { bytemuck::cast_slice(dense(heap, values?, FEW)?) };
    for (at, &index) in bytemuck::cast_slice::<u8, u64>(keys).iter().enumerate() {
        writes.push(((index < length as u64).then(|| position(index as usize))?, number.unwrap_or_else(|| values[at])));
    }
    Some((array.buffer, writes))
}

/// The loop that takes this kind as it is.
#[inline]
fn own_kernel(ufunc: &Ufunc, kind: Kind) -> Option<Kernel> {
    let writes = match (ufunc.rule, kind) {
        (_, Kind::Complex) => return None,
        (Rule::Common | Rule::Magnitude, _) | (Rule::Quotient | Rule::Floating, Kind::F32 | Kind::F64) => kind,
        (Rule::Comparison(_), _) | (Rule::Test, Kind::F64) | (Rule::Logical, Kind::Bool) => Kind::Bool,
        _ => return None,
    };
    Some(Kernel { inner: ufunc.loop_for(kind).filter(|_| kind.is_number())?, reads: kind, writes })
}

/// A ufunc on short arrays of one shape and dtype, and numbers that have that dtype.
pub fn elementwise(vm: &mut Vm, ufunc: &'static Ufunc, inputs: &[Value]) -> Res<Option<Value>> {
    let Some(model) = inputs.iter().find_map(|&input| vm.heap.object::<Array>(input)) else { return Ok(None) };
    let (dtype, size) = (model.dtype, model.size());
    let Some(kernel) = own_kernel(ufunc, dtype.kind).filter(|_| size <= FEW && model.ndim() > 0) else {
        return Ok(None);
    };
    let shape = Shape::from_slice(&model.shape);
    let (mut runner, mut repeated) = (Runner::new(vm, ufunc, kernel), None);
    let mut runs: [Option<&[u8]>; 2] = [None, Some(&[])];
    for (run, &input) in runs.iter_mut().zip(inputs) {
        *run = match vm.heap.object::<Array>(input) {
            Some(array)
                if array.dtype == dtype
                    && array.shape.iter().eq(&shape)
                    && let Some(items) = dense(&vm.heap, array, FEW) =>
            {
                Some(items)
            }
            None if let Some(scalar) = Scalar::exactly(&vm.heap, input, dtype) => {
                scalar.fill(cast_slice_mut(repeated.insert(Buffer::zeroed(dtype, size)).bytes_mut(dtype, 0, size)));
                None
            }
            _ => return Ok(None),
        };
    }
    let [left, right] =
        runs.map(|run| run.or_else(|| Some(repeated.as_ref()?.bytes(dtype, 0, size))).unwrap_or_default());
    let result = DType::from(kernel.writes);
    let mut buffer = Buffer::zeroed(result, size);
    runner.run(left, right, buffer.bytes_mut(result, 0, size));
    spend(vm, size, runner.nanoseconds())?;
    let array = Array::owning(vm, buffer, result, &shape)?.into_value(vm)?;
    runner.faults.report(vm, ufunc.name).map(|()| Some(array))
}

/// The reduction of all the items of a short array of `float64`, `int64` or, by truth, bools.
#[inline]
pub fn total(heap: &Heap, ufunc: &Ufunc, source: Value) -> Option<(Scalar, usize)> {
    let array = heap.object::<Array>(source)?;
    let (kind, is_logical) = (array.dtype.kind, ufunc.rule == Rule::Logical);
    let is_fit = if is_logical { kind == Kind::Bool } else { matches!(kind, Kind::F64 | Kind::I64) };
    let (fold, items) = (ufunc.loop_for(kind).filter(|_| is_fit)?.fold?, dense(heap, array, CHUNK)?);
    let mut total = match ufunc.identity {
        Some(identity) => Scalar::from(identity).cast_quietly(kind).0,
        None => Scalar::at(&heap[array.buffer], array.dtype, array.offset),
    };
    fold(total.bytes_mut(), items);
    (kind != Kind::F64 || total.float().is_finite()).then_some((total, items.len() / kind.bytes()))
}
