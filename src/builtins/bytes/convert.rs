//! Conversions of other values to a byte or to bytes.

use super::view::View;
use super::{BYTES, ByteArray, Bytes, BytesLike, reserve};
use crate::builtins::codecs;
use crate::builtins::sequence::sized_index;
use crate::prelude::*;

/// An argument that is one byte.
pub struct Byte(pub u8);

impl FromArg for Byte {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        to_byte(vm, value, "byte").map(Self)
    }
}

#[inline]
pub fn byte_in_range(code: i64, noun: &str) -> Res<u8> {
    u8::try_from(code).map_err(|_| error!(ValueError, "{noun} must be in range(0, 256)"))
}

#[inline]
fn to_byte(vm: &mut Vm, value: Value, noun: &str) -> Res<u8> {
    let int = if matches!(value, Value::Int(_)) { value } else { vm.index(value)? };
    byte_in_range(int.small_int().unwrap_or(-1), noun)
}

/// What the value's `__bytes__` gives, if it has one.
pub fn by_protocol(vm: &mut Vm, value: Value) -> Res<Option<Value>> {
    match vm.call_special(value, names::BYTES, &[])? {
        Some(result) if vm.heap.object::<Bytes>(result).is_none() => {
            fail!(TypeError, "__bytes__ returned non-bytes (type {})", vm.type_name(result))
        }
        result => Ok(result),
    }
}

/// The content of a bytes-like value, even of a memoryview with gaps.
pub fn buffer_content(vm: &mut Vm, value: Value) -> Res<Option<BytesLike>> {
    match (BytesLike::of_any(vm, value)?, vm.heap.object::<View>(value)) {
        (None, Some(&view)) => Ok(Some(view.gather(vm)?.into())),
        (content, _) => Ok(content),
    }
}

/// The content of a bytes-like value or an iterable of ints; `None` for anything else.
pub fn collect(vm: &mut Vm, source: Value, noun: &str) -> Res<Option<BytesLike>> {
    if let Some(content) = buffer_content(vm, source)? {
        return Ok(Some(content));
    }
    if !vm.is_iterable(source) {
        return Ok(None);
    }
    let array = vm.new_object(ByteArray::default())?;
    vm.for_each(source, |vm, item| {
        let byte = to_byte(vm, item, noun)?;
        ByteArray::push(vm, array, byte)
    })?;
    Ok(BytesLike::of(&vm.heap, array.into()))
}

/// The content that the arguments of `bytes` or `bytearray` describe.
pub fn construct(
    vm: &mut Vm,
    class: &Type,
    source: Option<Value>,
    encoding: Option<&str>,
    errors: Option<&str>,
) -> Res<Vec<u8>> {
    let source = match (source.map(|source| vm.heap.payload(source)), encoding, errors) {
        (Some(Value::Str(string)), Some(_), _) => return codecs::encode(vm, string, encoding, errors),
        (Some(Value::Str(_)), None, _) => fail!(TypeError, "string argument without an encoding"),
        (_, Some(_), _) => fail!(TypeError, "encoding without a string argument"),
        (_, _, Some(_)) => fail!(TypeError, "errors without a string argument"),
        _ => source,
    };
    let Some(source) = source else { return Ok(Vec::new()) };
    match sized_index(vm, source, &exceptions::OverflowError) {
        Ok(Some(count)) => {
            let count = usize::try_from(count).map_err(|_| error!(ValueError, "negative count"))?;
            reserve(vm, count)?;
            return Ok(vec![0; count]);
        }
        Err(raise) if !raise.is(vm, &exceptions::TypeError) => return Err(raise),
        _ => {}
    }
    let Some(content) = collect(vm, source, if class == &BYTES { "bytes" } else { "byte" })? else {
        fail!(TypeError, "cannot convert '{}' object to {}", vm.type_name(source), class.name);
    };
    reserve(vm, content.len())?;
    Ok(content.to_vec())
}
