//! Shortcuts for single bytes of exact bytes and bytearrays, which the VM takes without leaving its loop.

use super::{ByteArray, as_slice};
use crate::builtins::sequence::position;
use crate::prelude::*;

/// `container[index]`; unbound unless it is bytes-like and has that item.
#[inline]
pub fn get_item(heap: &Heap, container: Value, index: i64) -> Value {
    let content = if matches!(container, Value::Object(_)) { as_slice(heap, container) } else { None };
    let byte = content.and_then(|content| Some(content[position(index, content.len())?]));
    byte.map_or(Value::Unbound, |byte| Value::Int(byte.into()))
}

/// The buffer of a bytearray that may be written at once, where its content starts, and the byte to write.
#[inline]
fn writable(heap: &mut Heap, container: Value, item: Value) -> Option<(&mut Vec<u8>, usize, u8)> {
    let Value::Object(id) = container else { return None };
    let byte = u8::try_from(item.small_int()?).ok()?;
    let (buffer, start) = heap[id].downcast_mut::<ByteArray>()?.unshared()?;
    Some((buffer, start, byte))
}

/// `container[index] = item`; false, having changed nothing, if it takes the general rules.
#[inline]
pub fn set_item(heap: &mut Heap, container: Value, index: i64, item: Value) -> bool {
    let Some((buffer, start, byte)) = writable(heap, container, item) else { return false };
    position(index, buffer.len() - start).map(|at| buffer[start + at] = byte).is_some()
}

pub fn append(heap: &mut Heap, arguments: &[Value]) -> Value {
    let [this, item] = *arguments else { return Value::Unbound };
    match writable(heap, this, item) {
        Some((buffer, _, byte)) if buffer.len() < buffer.capacity() => {
            buffer.push(byte);
            Value::None
        }
        _ => Value::Unbound,
    }
}
