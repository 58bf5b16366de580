//! Shortcuts that copy, join and repeat short exact lists and tuples. Each gives unbound for anything else.

use crate::prelude::*;
use crate::runtime::heap::Tuple;

/// The most items that are copied without being paid for.
pub const SHORT: usize = 32;

/// The items of a short sequence, if there is room for a copy.
#[inline]
fn short(heap: &Heap, sequence: Value) -> Option<&[Value]> {
    heap.sequence(sequence).filter(|items| items.len() <= SHORT && heap.has_room())
}

/// `list(items)`
pub fn to_list(heap: &mut Heap, arguments: &[Value]) -> Value {
    let &[source] = arguments else { return Value::Unbound };
    short(heap, source).map(<[Value]>::to_vec).map_or(Value::Unbound, |items| heap.put(items).into())
}

/// `items.copy()`
pub fn copy_list(heap: &mut Heap, arguments: &[Value]) -> Value {
    if let [Value::List(_)] = arguments { to_list(heap, arguments) } else { Value::Unbound }
}

/// `tuple(items)`
pub fn to_tuple(heap: &mut Heap, arguments: &[Value]) -> Value {
    let &[source @ Value::List(_)] = arguments else { return Value::Unbound };
    short(heap, source).map(Tuple::from_slice).map_or(Value::Unbound, |items| heap.put(items).into())
}

/// `left + right`
#[inline(never)]
pub fn concatenate(heap: &mut Heap, left: Value, right: Value) -> Value {
    let (Some(head), Some(tail)) = (short(heap, left), short(heap, right)) else { return Value::Unbound };
    match (left, right) {
        (Value::List(_), Value::List(_)) => {
            let mut items = Vec::with_capacity(head.len() + tail.len());
            items.extend_from_slice(head);
            items.extend_from_slice(tail);
            heap.put(items).into()
        }
        (Value::Tuple(_), Value::Tuple(_)) if !head.is_empty() && !tail.is_empty() => {
            let mut items = Tuple::with_capacity(head.len() + tail.len());
            items.extend(head.iter().chain(tail).copied());
            heap.put(items).into()
        }
        _ => Value::Unbound,
    }
}

/// `[item] * count`
#[inline(never)]
pub fn repeat(heap: &mut Heap, list: Value, count: Value) -> Value {
    match (list, short(heap, list), count) {
        (Value::List(_), Some(&[item]), Value::Int(count)) if count as u64 <= SHORT as u64 => {
            heap.put(vec![item; count as usize]).into()
        }
        _ => Value::Unbound,
    }
}
