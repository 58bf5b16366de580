//! The patterns of `match`, for subjects of exact built-in classes. Each gives a tuple of the parts or None, or declines.

use super::objects::new_tuple;
use crate::builtins::dict;
use crate::builtins::short_sequences::SHORT;
use crate::prelude::*;

const MAX_KEYS: usize = 4;

fn is_scalar(value: Value) -> bool {
    matches!(value, Value::Str(_) | Value::Int(_) | Value::Float(_) | Value::None | Value::True | Value::False)
}

/// A pattern without a star.
#[inline(never)]
pub fn sequence(heap: &mut Heap, operands: &[Value]) -> Option<Value> {
    let &[subject, Value::Int(length), Value::None, _] = operands else { return None };
    if is_scalar(subject) || matches!(subject, Value::Dict(_)) {
        return Some(Value::None);
    }
    match heap.sequence(subject)? {
        items if items.len() != length as usize => Some(Value::None),
        _ if matches!(subject, Value::Tuple(_)) => Some(subject),
        items if items.len() > SHORT => None,
        items => Some(heap.put(crate::runtime::heap::Tuple::from_slice(items)).into()),
    }
}

/// A pattern with a few distinct keys, and no `**rest`.
#[inline(never)]
pub fn mapping(heap: &mut Heap, operands: &[Value]) -> Option<Value> {
    let &[subject, keys, Value::False] = operands else { return None };
    let Value::Dict(subject) = subject else {
        return (is_scalar(subject) || heap.sequence(subject).is_some()).then_some(Value::None);
    };
    let keys = heap.sequence(keys).filter(|keys| keys.len() <= MAX_KEYS)?;
    let (mut parts, count) = ([Value::Unbound; MAX_KEYS], keys.len());
    for (position, &key) in keys.iter().enumerate() {
        keys[..position].iter().all(|&earlier| heap.quick_equal(earlier, key) == Some(false)).then_some(())?;
        let Some(value) = dict::quick_get(heap, subject, key)?.bound() else { return Some(Value::None) };
        parts[position] = value;
    }
    Some(new_tuple(heap, &parts[..count]))
}
