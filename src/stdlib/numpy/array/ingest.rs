//! Makes an array of any value: finds the shape of nested sequences, and the dtype that holds their items.

use super::buffer::Buffer;
use super::shapes::{Order, shown_as_tuple};
use super::{Array, MAX_DIMENSIONS, Shape, index, items, reserve};
use crate::builtins::{bytes, complex, dict, float, int, list};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::promotion::promote;
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::scalar::Scalar;
use crate::stdlib::numpy::{given, only_on_this_device, spend};

pub static FUNCTIONS: &[Native] = &[
    native!(raw array, "numpy.array(object, dtype=, *, copy=, order=, subok=, ndmin=, ndmax=)"),
    native!(raw asarray, "numpy.asarray(a, dtype=, order=, *, device=, copy=)"),
    native!(raw asarray, "numpy.asanyarray(a, dtype=, order=, *, device=, copy=)"),
];

fn array(vm: &mut Vm, args: Args<'_>) -> Res {
    let [source, dtype, copy, order, _, least, most] = given(args);
    if most.is_bound() {
        return Err(unsupported!("numpy", "array() with ndmax is not supported"));
    }
    let made = as_array(vm, source, dtype, order, copy.bound().unwrap_or(Value::True))?;
    let Some(least) = Option::<i64>::from_arg(vm, least)? else { return Ok(made) };
    let mut view = Array::from_arg(vm, made)?;
    if least > MAX_DIMENSIONS as i64 {
        fail!(ValueError, "ndmin must be <= ndmax ({MAX_DIMENSIONS})");
    }
    if least <= view.ndim() as i64 {
        return Ok(made);
    }
    while (view.ndim() as i64) < least {
        view.strides.insert(0, view.size() as isize);
        view.shape.insert(0, 1);
    }
    view.into_value(vm)
}

fn asarray(vm: &mut Vm, args: Args<'_>) -> Res {
    if let &[source] = args.positional
        && vm.heap.object::<Array>(source).is_some()
    {
        return Ok(source);
    }
    let [source, dtype, order, device, copy] = given(args);
    only_on_this_device(vm, device)?;
    as_array(vm, source, dtype, order, copy)
}

pub fn as_array(vm: &mut Vm, source: Value, dtype: Value, order: Value, copy: Value) -> Res {
    let (dtype, copy) = (Option::<DType>::from_arg(vm, dtype)?, Option::<bool>::from_arg(vm, copy)?);
    let order = Option::<Order>::from_arg(vm, order)?.unwrap_or(Order::Keep);
    let must_not_copy = || error!(ValueError, "Unable to avoid copy while creating an array as requested.");
    let source = unwrapped(vm, source, dtype)?;
    let Some(array) = Array::of(vm, source) else {
        if copy == Some(false) {
            return Err(must_not_copy());
        }
        let made = from_items(vm, source, dtype)?;
        return if order.suits(&made) { made } else { made.converted(vm, made.dtype, order)? }.into_value(vm);
    };
    let dtype = dtype.map_or(Ok(array.dtype), |dtype| array.settled(vm, dtype))?;
    match (dtype == array.dtype && order.suits(&array), copy) {
        (true, None | Some(false)) => Ok(source),
        (false, Some(false)) => Err(must_not_copy()),
        _ => array.converted(vm, dtype, order)?.into_value(vm),
    }
}

/// What `asarray` gives. It may run script code.
pub fn ingest(vm: &mut Vm, value: Value, dtype: Option<DType>) -> Res<Array> {
    let value = unwrapped(vm, value, dtype)?;
    match (Array::of(vm, value), dtype) {
        (Some(array), Some(dtype)) => array.into_dtype(vm, dtype),
        (Some(array), None) => Ok(array),
        (None, _) => from_items(vm, value, dtype),
    }
}

/// Refuses a value whose class has a hook that numpy would call and we do not.
pub fn refuse_hook(vm: &mut Vm, value: Value, hook: &'static str) -> Res<()> {
    if matches!(vm.type_of(value), Value::Class(_)) && vm.has_special(value, hook) {
        return Err(unsupported!("numpy", "a class with {hook} is not supported"));
    }
    Ok(())
}

/// The array that a whole argument offers, or else the argument.
#[inline]
fn unwrapped(vm: &mut Vm, value: Value, dtype: Option<DType>) -> Res {
    if !matches!(value, Value::Instance(_) | Value::Object(_)) {
        return Ok(value);
    }
    refuse_hook(vm, value, "__array_function__")?;
    match offered_array(vm, value, dtype)? {
        Some(array) => Ok(array),
        None => refuse_hook(vm, value, "__array_interface__").map(|()| value),
    }
}

/// The array that an object's `__array__` gives, or that of its bytes.
fn offered_array(vm: &mut Vm, value: Value, dtype: Option<DType>) -> Res<Option<Value>> {
    if !matches!(value, Value::Instance(_) | Value::Object(_)) || vm.heap.object::<Array>(value).is_some() {
        return Ok(None);
    }
    let is_written_in_python = matches!(vm.type_of(value), Value::Class(_));
    if !is_written_in_python || !vm.has_special(value, "__array__") {
        let is_buffer = vm.is_a(value, &bytes::BYTEARRAY)
            || vm.is_a(value, &bytes::MEMORYVIEW)
            || is_written_in_python && vm.has_special(value, "__buffer__");
        return is_buffer.then(|| vm.call_library("_numpy_filling", "buffer_items", &[value])).transpose();
    }
    let dtype = dtype.filter(|dtype| !dtype.is_open()).map(|dtype| dtype.into_value(vm)).transpose()?;
    match vm.call_special(value, "__array__", dtype.as_slice())? {
        Some(array) if vm.heap.object::<Array>(array).is_some() => Ok(Some(array)),
        _ => fail!(ValueError, "object __array__ method not producing an array"),
    }
}

/// A list, a tuple or an array with the items of `value`, or `None` if it is itself an item.
fn as_sequence(vm: &mut Vm, value: Value, dtype: Option<DType>) -> Res<Option<Value>> {
    match value {
        Value::List(_) | Value::Tuple(_) => return Ok(Some(value)),
        Value::Instance(_) | Value::Object(_) => {}
        _ => return Ok(None),
    }
    let value = offered_array(vm, value, dtype)?.unwrap_or(value);
    if let Some(array) = vm.heap.object::<Array>(value) {
        return Ok((array.ndim() > 0).then_some(value));
    }
    let is_item = matches!(vm.heap.payload(value), Value::Str(_) | Value::Dict(_) | Value::Float(_))
        || vm.heap.object::<Scalar>(value).is_some()
        || vm.is_a(value, &bytes::BYTES)
        || vm.is_a(value, &dict::MAPPING_PROXY)
        || !(vm.has_special(value, names::GETITEM) && vm.has_special(value, names::LEN));
    Ok(if is_item { None } else { Some(vm.collect(value)?.into()) })
}

fn length_of(heap: &Heap, sequence: Value) -> usize {
    heap.sequence(sequence).map_or_else(|| heap.object::<Array>(sequence).map_or(0, |array| array.shape[0]), <[_]>::len)
}

/// Goes down one level at a time, for as long as all its members are sequences of one length.
fn from_items(vm: &mut Vm, root: Value, dtype: Option<DType>) -> Res<Array> {
    if let Some(array) = from_plain_numbers(vm, root, dtype)? {
        return Ok(array);
    }
    let (mut level, mut shape) = (vm.alloc(vec![root])?, Shape::new());
    // That of the arrays that have been taken apart. It counts even if they are empty.
    let mut seen = None;
    while !vm[level].is_empty() {
        let Some(sequences) = sequences_of(vm, level, &shape, dtype)? else { break };
        if let Some(array) = stacked(vm, sequences, &shape, dtype)? {
            return Ok(array);
        }
        if shape.len() == MAX_DIMENSIONS {
            fail!(
                ValueError,
                "setting an array element with a sequence. The requested array would exceed the maximum number of dimension of {MAX_DIMENSIONS}."
            );
        }
        let length = length_of(&vm.heap, vm[sequences][0]);
        shape.push(length);
        level = vm.empty_list()?;
        let total = length.saturating_mul(vm[sequences].len());
        vm.reserve(total.saturating_mul(size_of::<Value>()))?;
        list::make_room(vm, level, total)?;
        for at in 0..vm[sequences].len() {
            let (sequence, scope) = (vm[sequences][at], vm.scope());
            if length_of(&vm.heap, sequence) != length {
                fail!(
                    RuntimeError,
                    "Inconsistent object during array creation? Content of sequences changed (length inconsistent)."
                );
            }
            match Array::of(vm, sequence) {
                Some(array) => {
                    seen = Some(seen.map_or(array.dtype, |seen| either(seen, array.dtype)));
                    spread(vm, &array, level, dtype)?;
                }
                None => list::extend(vm, level, sequence)?,
            }
            vm.release(scope);
        }
    }
    let dtype = match dtype {
        Some(dtype) if !dtype.is_open() => dtype,
        Some(open) => (0..vm[level].len()).try_fold(open, |dtype, at| widened_for(vm, dtype, vm[level][at]))?,
        None => match dtype_of_items(vm, level, seen)? {
            // Arrays were taken apart into numpy's scalars, and an array of objects wants Python's own values.
            found if found.kind == Kind::Object && seen.is_some() => return from_items(vm, root, Some(found)),
            found => found,
        },
    };
    let array = Array::zeroed(vm, dtype.sized(), &shape)?;
    for position in 0..array.size() {
        let (mut item, scope) = (vm[level][position], vm.scope());
        if let Some(inner) = Array::of(vm, item).filter(|inner| inner.ndim() == 0 && dtype.kind != Kind::Object) {
            item = items::read(vm, &inner, inner.offset)?;
        }
        items::write(vm, &array, position, item)?;
        vm.release(scope);
        vm.charge(position % 2)?;
    }
    Ok(array)
}

fn spread(vm: &mut Vm, array: &Array, level: ListId, dtype: Option<DType>) -> Res<()> {
    let is_plain = array.ndim() == 1 && dtype.is_some_and(|dtype| dtype.kind == Kind::Object);
    for at in 0..array.shape[0] {
        let scope = vm.scope();
        let item = match is_plain {
            true => items::read_plain(vm, array, array.narrowed(0, at, 1).offset)?,
            false => index::row(vm, array, at)?,
        };
        vm.push(level, item)?;
        vm.release(scope);
        vm.charge(2)?;
    }
    Ok(())
}

/// The members of a level as sequences, or `None` if they are the items.
fn sequences_of(vm: &mut Vm, level: ListId, shape: &[usize], dtype: Option<DType>) -> Res<Option<ListId>> {
    let (sequences, mut lengths, mut has_items) = (vm.empty_list()?, None, false);
    vm.charge_items(vm[level].len())?;
    for at in 0..vm[level].len() {
        let scope = vm.scope();
        match as_sequence(vm, vm[level][at], dtype)? {
            Some(sequence) => {
                let length = length_of(&vm.heap, sequence);
                has_items |= *lengths.get_or_insert(length) != length;
                vm.push(sequences, sequence)?;
                vm.charge(1)?;
            }
            None => has_items = true,
        }
        vm.release(scope);
        if has_items && lengths.is_some() {
            if dtype.is_some_and(|dtype| dtype.kind == Kind::Object) {
                return Ok(None);
            }
            let (depth, shape) = (shape.len(), shown_as_tuple(shape));
            fail!(
                ValueError,
                "setting an array element with a sequence. The requested array has an inhomogeneous shape after {depth} dimensions. The detected shape was {shape} + inhomogeneous part."
            );
        }
    }
    Ok(lengths.map(|_| sequences))
}

fn either(left: DType, right: DType) -> DType {
    promote(left, right).unwrap_or(Kind::Object.into())
}

/// The array whose innermost blocks are these, if all are arrays of one shape.
fn stacked(vm: &mut Vm, blocks: ListId, outer: &[usize], wanted: Option<DType>) -> Res<Option<Array>> {
    let Some(first) = Array::of(vm, vm[blocks][0]) else { return Ok(None) };
    let mut found: Option<DType> = None;
    for at in 0..vm[blocks].len() {
        let Some(block) = Array::of(vm, vm[blocks][at]).filter(|block| block.shape == first.shape) else {
            return Ok(None);
        };
        let own = wanted.map_or(Ok(block.dtype), |wanted| block.settled(vm, wanted))?;
        found = Some(found.map_or(own, |found| either(found, own)));
    }
    let whole = Array::zeroed(vm, found.unwrap_or(first.dtype), &[outer, &first.shape].concat())?;
    for at in 0..vm[blocks].len() {
        let scope = vm.scope();
        let place = Array {
            offset: at * first.size(),
            shape: first.shape.clone(),
            strides: whole.strides[outer.len()..].into(),
            ..whole
        };
        let block = Array::from_arg(vm, vm[blocks][at])?;
        place.assign(vm, block)?;
        vm.release(scope);
        vm.charge(3)?;
    }
    Ok(Some(whole))
}

/// The usual case: a list of Python's ints and floats, or a list of such lists.
fn from_plain_numbers(vm: &mut Vm, root: Value, wanted: Option<DType>) -> Res<Option<Array>> {
    let Some(outer) = vm.heap.sequence(root).filter(|outer| !outer.is_empty()) else { return Ok(None) };
    let width = vm.heap.sequence(outer[0]).map(<[_]>::len);
    let shape: Shape = [outer.len()].into_iter().chain(width).collect();
    if !matches!(wanted.map(|dtype| dtype.kind), None | Some(Kind::I64 | Kind::F64)) || width == Some(0) {
        return Ok(None);
    }
    let size = reserve(vm, &shape, Kind::F64.into())?;
    spend(vm, size, 3)?;
    let (heap, alone) = (&vm.heap, [root]);
    let rows = if width.is_some() { heap.sequence(root).unwrap_or_default() } else { &alone };
    let rows = || rows.iter().map(|&row| heap.sequence(row).unwrap_or_default());
    let mut has_floats = false;
    let mut is_plain = |item: &Value| {
        has_floats |= matches!(item, Value::Float(_));
        matches!(item, Value::Int(_) | Value::Float(_))
    };
    if !rows().all(|row| Some(&row.len()) == shape.last() && row.iter().all(&mut is_plain)) {
        return Ok(None);
    }
    let dtype = match wanted {
        Some(dtype) if has_floats && dtype.kind == Kind::I64 => return Ok(None),
        _ => wanted.unwrap_or(if has_floats { Kind::F64 } else { Kind::I64 }.into()),
    };
    let mut buffer = Buffer::zeroed(dtype, size);
    for (places, row) in buffer.cells_mut::<u64>().chunks_mut(shape[shape.len() - 1]).zip(rows()) {
        for (place, &item) in places.iter_mut().zip(row) {
            *place = match item {
                Value::Int(int) if dtype.kind == Kind::I64 => int as u64,
                _ => float::without_identity(float::quick_f64(item).unwrap_or_default()).to_bits(),
            };
        }
    }
    Array::owning(vm, buffer, dtype, &shape).map(Some)
}

/// The dtype that a value has as an array's only item.
pub fn dtype_of_item(vm: &Vm, value: Value) -> Res<DType> {
    if let Some(scalar) = Scalar::of(&vm.heap, value) {
        return Ok(scalar.dtype);
    }
    Ok(match vm.heap.payload(value) {
        Value::False | Value::True => Kind::Bool.into(),
        Value::Int(_) => Kind::I64.into(),
        Value::Float(_) => Kind::F64.into(),
        Value::BigInt(id) if int::Int::Big(id).to_i128(&vm.heap).is_some_and(|it| Kind::U64.range().contains(&it)) => {
            Kind::U64.into()
        }
        Value::Str(id) => DType::text(Kind::Str, vm[id].char_count())?,
        _ if complex::parts(&vm.heap, value).is_some() => Kind::Complex.into(),
        _ if vm.is_a(value, &bytes::BYTES) => {
            DType::text(Kind::Bytes, bytes::as_slice(&vm.heap, value).map_or(0, <[u8]>::len))?
        }
        _ => vm.heap.object::<Array>(value).map_or(Kind::Object.into(), |array| array.dtype),
    })
}

fn dtype_of_items(vm: &Vm, items: ListId, mut found: Option<DType>) -> Res<DType> {
    for &item in &vm[items] {
        let own = dtype_of_item(vm, item)?;
        found = Some(found.map_or(own, |found| either(found, own)));
    }
    Ok(found.unwrap_or(Kind::F64.into()))
}

/// A dtype of strings or times, made long or fine enough for one more item.
pub fn widened_for(vm: &mut Vm, dtype: DType, item: Value) -> Res<DType> {
    let scope = vm.scope();
    let widened = if dtype.kind.is_time() {
        DType { unit: dtype.unit.finer(items::time_for(vm, dtype.kind.into(), item)?.dtype.unit), ..dtype }
    } else {
        let text = items::text_for(vm, dtype.kind, item)?;
        DType::text(dtype.kind, vm.len(text)?.max(dtype.chars as usize))?
    };
    vm.release(scope);
    Ok(widened)
}
