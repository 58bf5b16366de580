//! The forms in which checkpoints hold arrays. A buffer is stored once, so views stay views.

use super::array::buffer::{BUFFER, Buffer};
use super::array::members::NDARRAY;
use super::array::{Array, checked_size};
use super::dtype::class::{DTYPE, parse};
use super::dtype::{DType, Kind};
use super::scalar::classes::{
    BOOL, DATETIME64, FLOAT32, INT8, INT16, INT32, INT64, TIMEDELTA64, UINT8, UINT16, UINT32, UINT64,
};
use super::scalar::{Scalar, classes};
use crate::builtins::bytes;
use crate::prelude::*;
use crate::state::{Form, Part, Parts, Stage, malformed};

const fn scalar(class: &'static Type) -> Form {
    Form::new(class, save_scalar, load_scalar).fixed()
}

pub static FORMS: &[Form] = &[
    Form::new(&BUFFER, save_buffer, load_buffer),
    Form::new(&NDARRAY, save_array, load_array).stage(Stage::Holding),
    Form::new(&DTYPE, save_dtype, |vm, _, parts| Ok(Box::new(parse(&parts.text(vm)?)?))).fixed(),
    scalar(&BOOL),
    scalar(&INT8),
    scalar(&INT16),
    scalar(&INT32),
    scalar(&INT64),
    scalar(&UINT8),
    scalar(&UINT16),
    scalar(&UINT32),
    scalar(&UINT64),
    scalar(&FLOAT32),
    scalar(&DATETIME64),
    scalar(&TIMEDELTA64),
];

fn save_buffer(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let buffer = vm.heap.object::<Buffer>(value).ok_or_else(malformed)?;
    if let Buffer::Objects(items) = buffer {
        return Ok([&[Value::Unbound], &items[..]].concat());
    }
    let content: &[u8] = buffer.cells();
    let (length, used) = (content.len(), super::array::items::trimmed(content).to_vec());
    Ok(vec![length.into(), bytes::from_vec(vm, used)?])
}

fn load_buffer(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let Some(length) = parts.take::<Option<usize>>(&vm.heap)? else {
        return Ok(Box::new(Buffer::Objects(parts.rest()?.to_vec())));
    };
    vm.reserve(length)?;
    let (mut buffer, content) = (Buffer::zeroed(Kind::U8.into(), length), parts.optional()?);
    let used = bytes::as_slice(&vm.heap, content).filter(|used| used.len() <= length).ok_or_else(malformed)?;
    buffer.cells_mut()[..used.len()].copy_from_slice(used);
    Ok(Box::new(buffer))
}

fn save_array(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let array = vm.heap.object::<Array>(value).ok_or_else(malformed)?.clone();
    let (dtype, is_empty) = (vm.interned(&array.dtype.code()), array.size() == 0);
    let offset = if is_empty { 0 } else { array.offset };
    let mut parts = vec![array.buffer.save(), dtype.into(), offset.save(), array.base, array.is_writeable.save()];
    Parts::write_rows(
        &mut parts,
        array.axes().map(|(length, stride)| [length.save(), Value::Int(if is_empty { 0 } else { stride as i64 })]),
    );
    Ok(parts)
}

fn load_array(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (buffer, dtype): (Ref<Buffer>, DType) = (parts.take(&vm.heap)?, parse(&parts.text(vm)?)?);
    let (offset, base, is_writeable) = (parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    let mut array =
        Array { buffer, dtype, offset, shape: Default::default(), strides: Default::default(), base, is_writeable };
    for row in parts.rows::<2>(&vm.heap)? {
        let mut row = Parts(row);
        array.shape.push(row.take(&vm.heap)?);
        array.strides.push(row.take::<i64>(&vm.heap)? as isize);
    }
    checked_size(&array.shape, dtype)?;
    let is_sound = dtype == dtype.sized()
        && matches!(base, Value::None | Value::Object(_))
        && matches!(vm[buffer], Buffer::Objects(_)) == (dtype.kind == Kind::Object)
        && array.lies_within(vm[buffer].capacity(dtype));
    if is_sound { Ok(Box::new(array)) } else { Err(malformed()) }
}

fn save_dtype(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let code = vm.heap.object::<DType>(value).ok_or_else(malformed)?.code();
    Ok(vec![vm.interned(&code).into()])
}

fn save_scalar(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let Scalar { dtype, bits } = Scalar::of(&vm.heap, value).ok_or_else(malformed)?;
    let unit = dtype.kind.is_time().then(|| vm.interned(dtype.unit.code()).into());
    Ok([Value::Int(bits[0] as i64)].into_iter().chain(unit).collect())
}

fn load_scalar(vm: &mut Vm, class: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (kind, bits) = (classes::kind_of(class)?.ok_or_else(malformed)?, parts.take::<i64>(&vm.heap)?);
    let mut scalar = if kind == Kind::Bool { Scalar::from(bits != 0) } else { Scalar::wrapping(kind, bits.into()) };
    if kind.is_time() {
        scalar.dtype.unit = super::time::Unit::named(&parts.text(vm)?)?;
    }
    Ok(Box::new(scalar))
}
