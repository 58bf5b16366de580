//! Single items, as numpy's scalars and as Python's own values.

use super::Array;
use crate::builtins::{bytes, complex, float, int};
use crate::prelude::*;
use crate::stdlib::numpy::dtype::{DType, Kind};
use crate::stdlib::numpy::scalar::{Scalar, classes};
use crate::stdlib::numpy::time::{self, Conversion, NAT, Unit};

/// Without the zeros that pad it.
pub fn trimmed<T: Default + PartialEq>(text: &[T]) -> &[T] {
    &text[..text.iter().rposition(|unit| *unit != T::default()).map_or(0, |last| last + 1)]
}

/// The item at a position in the buffer, as indexing gives it.
#[inline]
pub fn read(vm: &mut Vm, array: &Array, position: usize) -> Res {
    match array.dtype.kind {
        Kind::Object => Ok(vm.rooted(vm[array.buffer].objects()[position])),
        kind @ (Kind::Str | Kind::Bytes) => {
            let text = read_text(vm, array, position)?;
            vm.new_instance(classes::of(kind).into(), text)
        }
        _ => Scalar::at(&vm[array.buffer], array.dtype, position).into_value(vm),
    }
}

/// The same as `item()` gives it.
#[inline]
pub fn read_plain(vm: &mut Vm, array: &Array, position: usize) -> Res {
    match array.dtype.kind {
        Kind::Object => read(vm, array, position),
        Kind::Str | Kind::Bytes => read_text(vm, array, position),
        _ => Scalar::at(&vm[array.buffer], array.dtype, position).plain(vm),
    }
}

fn read_text(vm: &mut Vm, array: &Array, position: usize) -> Res {
    let size = array.dtype.item_bytes();
    vm.charge_items(size / 2)?;
    vm.reserve(2 * size)?;
    let content = vm[array.buffer].bytes(array.dtype, position, 1);
    if array.dtype.kind == Kind::Bytes {
        let content = trimmed(content).to_vec();
        return bytes::from_vec(vm, content);
    }
    let codes: &[u32] = trimmed(bytemuck::cast_slice(content));
    let ordinary =
        |&code: &u32| char::from_u32(code).filter(|&it| crate::unicode::surrogates::surrogate_of(it).is_none());
    if let Some(text) = codes.iter().map(ordinary).collect() {
        return vm.new_string(text);
    }
    let (mut text, codes) = (String::new(), codes.to_vec());
    for code in codes {
        let character = vm.character(code.into(), &text)?;
        text.push(
            character.ok_or_else(|| error!(ValueError, "character U+{code:x} is not in range [U+0000; U+10ffff]"))?,
        );
    }
    vm.new_string(text)
}

/// Stores a value at a position in the buffer, converted as an assignment converts it. It may run script code.
#[inline]
pub fn write(vm: &mut Vm, array: &Array, position: usize, value: Value) -> Res<()> {
    match array.dtype.kind {
        Kind::Object => vm[array.buffer].objects_mut()[position] = value,
        Kind::Str | Kind::Bytes => write_text(vm, array, position, value)?,
        _ => scalar_for(vm, array.dtype, value)?.store(&mut vm[array.buffer], position),
    }
    Ok(())
}

/// The str or the bytes that stand for `value` in an array of that kind.
pub fn text_for(vm: &mut Vm, kind: Kind, value: Value) -> Res {
    let (value, is_bytes) = (value, vm.is_a(value, &bytes::BYTES));
    match (kind, vm.heap.payload(value)) {
        (Kind::Str, text @ Value::Str(_)) => Ok(text),
        (Kind::Bytes, content) if is_bytes => Ok(content),
        _ => {
            let ascii = vm.new_str("ascii")?;
            if is_bytes {
                return vm.call_method(value, "decode", &[ascii]);
            }
            let text = vm.str_value(value)?;
            if kind == Kind::Str { Ok(vm.heap.payload(text)) } else { vm.call_method(text, "encode", &[ascii]) }
        }
    }
}

fn write_text(vm: &mut Vm, array: &Array, position: usize, value: Value) -> Res<()> {
    if vm.heap.sequence(value).is_some() || vm.heap.object::<Array>(value).is_some_and(|it| it.ndim() > 0) {
        return Err(not_an_item());
    }
    let (dtype, text) = (array.dtype, text_for(vm, array.dtype.kind, value)?);
    vm.charge_items(dtype.item_bytes() / 2)?;
    super::buffer::writing(&mut vm.heap, array.buffer, |heap, buffer| {
        let item = buffer.bytes_mut(dtype, position, 1);
        item.fill(0);
        if let Value::Str(text) = text {
            let codes = heap.str(text).chars().map(|character| heap.code_of(character));
            bytemuck::cast_slice_mut(item).iter_mut().zip(codes).for_each(|(place, code): (&mut u32, _)| *place = code);
        } else {
            item.iter_mut()
                .zip(bytes::as_slice(heap, text).unwrap_or_default())
                .for_each(|(place, &byte)| *place = byte);
        }
    });
    Ok(())
}

#[cold]
pub fn not_an_item() -> Raise {
    error!(ValueError, "setting an array element with a sequence.")
}

#[cold]
pub fn needs_unit() -> Raise {
    error!(ValueError, "Converting an integer to a NumPy datetime requires a specified unit")
}

/// `value` as an item of a dtype of numbers or times. It may run script code.
#[inline]
pub fn scalar_for(vm: &mut Vm, dtype: DType, value: Value) -> Res<Scalar> {
    match (dtype.kind, value) {
        (Kind::F64, Value::Float(number)) => Ok(float::without_identity(number.get()).into()),
        (Kind::F64, Value::Int(int)) => Ok((int as f64).into()),
        (Kind::I64, Value::Int(int)) => Ok(int.into()),
        _ => convert_to_scalar(vm, dtype, value),
    }
}

fn convert_to_scalar(vm: &mut Vm, dtype: DType, value: Value) -> Res<Scalar> {
    let kind = dtype.kind;
    if let Some(array) = Array::of(vm, value) {
        if array.ndim() > 0 {
            return Err(not_an_item());
        }
        let item = read(vm, &array, array.offset)?;
        return vm.nested(|vm| convert_to_scalar(vm, dtype, item));
    }
    if kind.is_time() {
        let time = time_for(vm, dtype, value)?;
        return if dtype.unit == time.dtype.unit || time.bits[0] as i64 == NAT {
            Ok(Scalar { dtype, ..time })
        } else {
            Err(needs_unit())
        };
    }
    match Scalar::of(&vm.heap, value) {
        Some(scalar) if scalar.dtype == dtype => return Ok(scalar),
        // Signed integers take any number by its value, as they take Python's.
        Some(scalar) if !kind.is_signed() || scalar.dtype.kind.is_time() => return scalar.cast(vm, kind),
        _ => {}
    }
    let wide: Scalar = match kind {
        Kind::Bool => return vm.truth(value).map(Scalar::from),
        _ if kind.is_integer() => return integer_for(vm, kind, value),
        _ if value.is_none() => Scalar::complex([f64::NAN, if kind == Kind::Complex { f64::NAN } else { 0.0 }]),
        _ if vm.heap.sequence(value).is_some() => return Err(not_an_item()),
        Kind::Complex => {
            let number = vm.call(Value::Type(&complex::COMPLEX), &[value])?;
            let (real, imaginary) = complex::parts(&vm.heap, number).unwrap_or_default();
            Scalar::complex([real, imaginary].map(float::without_identity))
        }
        _ => {
            let number = vm.call(Value::Type(&float::FLOAT), &[value])?;
            float::without_identity(float::to_f64(vm, number)?).into()
        }
    };
    let (scalar, faults) = wide.cast_quietly(kind);
    faults.report(vm, "cast").map(|()| scalar)
}

fn integer_for(vm: &mut Vm, kind: Kind, value: Value) -> Res<Scalar> {
    let whole = if let Value::Int(_) = value { value } else { vm.call(Value::Type(&int::INT), &[value])? };
    match int::Int::index(vm, whole)?.to_i128(&vm.heap) {
        Some(int) if kind.range().contains(&int) => Ok(Scalar::wrapping(kind, int)),
        Some(int) if i64::try_from(int).is_ok() => {
            fail!(OverflowError, "Python integer {int} out of bounds for {}", kind.name())
        }
        _ => fail!(OverflowError, "Python int too large to convert to C long"),
    }
}

/// `value` as a time of that dtype. If its unit is generic, the result has the value's own.
pub fn time_for(vm: &mut Vm, dtype: DType, value: Value) -> Res<Scalar> {
    let made = |unit: Unit, count: i64| Scalar { dtype: DType::time(dtype.kind, unit), bits: [count as u64, 0] };
    let wanted = |own: Unit| if dtype.unit == Unit::Generic { own } else { dtype.unit };
    if value.is_none() {
        return Ok(made(dtype.unit, NAT));
    }
    if let Some(Scalar { dtype: own, bits }) = Scalar::of(&vm.heap, value).filter(|it| it.dtype.kind == dtype.kind) {
        let unit = wanted(own.unit);
        return Ok(made(unit, Conversion::new(dtype.kind, own.unit, unit).apply(bits[0] as i64)?));
    }
    if let Some(text) = vm.as_text(value).filter(|_| dtype.kind == Kind::Datetime)
        && !["now", "today"].iter().any(|word| text.eq_ignore_ascii_case(word))
    {
        vm.charge(4 + text.len() / 16)?;
        let moment = time::parse(&text)?;
        if moment.has_zone {
            vm.warn(&exceptions::UserWarning, "no explicit representation of timezones available for np.datetime64")?;
        }
        return Ok(made(wanted(moment.unit), moment.count(wanted(moment.unit))?));
    }
    if vm.has_special(value, names::INDEX) {
        let count = vm.to_index(value)?;
        let is_meaningless = dtype.kind == Kind::Datetime && dtype.unit == Unit::Generic && count != NAT;
        return if is_meaningless { Err(needs_unit()) } else { Ok(made(dtype.unit, count)) };
    }
    let dtype_value = dtype.into_value(vm)?;
    let simpler = vm.call_library("_numpy_time_values", "simplified", &[value, dtype_value])?;
    vm.nested(|vm| time_for(vm, dtype, simpler))
}

/// What `tolist` gives for the items from `position` along the axes from `axis` on.
pub fn nested_lists(vm: &mut Vm, array: &Array, axis: usize, position: usize) -> Res {
    let Some(&length) = array.shape.get(axis) else { return read_plain(vm, array, position) };
    vm.reserve(length.saturating_mul(size_of::<Value>()))?;
    vm.charge(1 + length / 4)?;
    let list = vm.alloc(Vec::with_capacity(length))?;
    let positions =
        (0..length as isize).map(|index| position.wrapping_add_signed(index.wrapping_mul(array.strides[axis])));
    let is_last = axis + 1 == array.ndim();
    if is_last && matches!(array.dtype.kind, Kind::I64 | Kind::F64) {
        let (mut items, cells) = (std::mem::take(&mut vm[list]), vm[array.buffer].cells::<i64>());
        let is_float = array.dtype.kind == Kind::F64;
        items.extend(
            positions.map(|at| if is_float { f64::from_bits(cells[at] as u64).into() } else { Value::Int(cells[at]) }),
        );
        for item in &mut items {
            if let Value::Float(number) = *item {
                *item = float::with_identity(vm, number.get()).into();
            }
        }
        vm[list] = items;
        return Ok(list.into());
    }
    for position in positions {
        let scope = vm.scope();
        let item =
            if is_last { read_plain(vm, array, position)? } else { nested_lists(vm, array, axis + 1, position)? };
        vm[list].push(item);
        vm.release(scope);
    }
    Ok(list.into())
}

/// The order of two items of one dtype of strings.
#[inline]
pub fn order_of_texts(dtype: DType, left: &[u8], right: &[u8]) -> std::cmp::Ordering {
    match dtype.kind {
        Kind::Str => bytemuck::cast_slice::<u8, u32>(left).cmp(bytemuck::cast_slice(right)),
        _ => left.cmp(right),
    }
}
