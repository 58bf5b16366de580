//! Subscripts, membership, comparison and unpacking in the hot loop. Each function changes nothing when it declines.

use super::lookups::special_of;
use super::shorthand::aside;
use crate::prelude::*;
use crate::runtime::native::Kind;
use crate::runtime::object::Cache;
use crate::security::Effort;

/// The result of a special method of `operands[0]`, if that is a native with a shortcut that accepts them; else unbound.
#[inline(never)]
pub fn special(heap: &mut Heap, cache: &Cache, name: Name, operands: &[Value]) -> Value {
    match special_of(heap, cache, operands[0], name) {
        Some(Value::Native(Native { kind: Kind::Method, quick: Some(quick), .. })) => quick(heap, operands),
        _ => Value::Unbound,
    }
}

#[inline(always)]
pub fn get_item(heap: &mut Heap, cache: &Cache, effort: &mut Effort, container: Value, key: Value) -> Value {
    match container {
        Value::List(_) | Value::Tuple(_) => heap.quick_get_item(container, key),
        Value::Dict(_) | Value::Str(_) => aside!(effort, SEARCH, heap.quick_get_item(container, key)),
        _ => aside!(effort, SEARCH, heap.quick_get_item(container, key))
            .bound()
            .unwrap_or_else(|| special(heap, cache, names::GETITEM, &[container, key])),
    }
}

#[inline(always)]
pub fn set_item(
    heap: &mut Heap,
    cache: &Cache,
    effort: &mut Effort,
    container: Value,
    key: Value,
    item: Value,
) -> bool {
    match container {
        Value::List(_) => heap.quick_set_item(container, key, item),
        _ => {
            aside!(effort, SEARCH, heap.quick_set_item(container, key, item))
                || special(heap, cache, names::SETITEM, &[container, key, item]).is_bound()
        }
    }
}

#[inline(always)]
pub fn contains(heap: &mut Heap, cache: &Cache, effort: &mut Effort, container: Value, item: Value) -> Option<bool> {
    aside!(
        effort,
        SEARCH,
        match container {
            Value::Instance(_) | Value::Object(_) => {
                let answer = special(heap, cache, names::CONTAINS, &[container, item]);
                heap.quick_truth(answer)
            }
            _ => heap.quick_contains(container, item),
        }
    )
}

#[inline(always)]
pub fn compare(
    heap: &Heap,
    cache: &Cache,
    effort: &mut Effort,
    op: CompareOp,
    left: Value,
    right: Value,
) -> Option<bool> {
    match (left, right) {
        (Value::Int(left), Value::Int(right)) => Some(op.holds(left.cmp(&right))),
        (Value::Instance(_), _) => aside!(
            effort,
            SEARCH,
            compare_identities(heap, cache, op, left, right).or_else(|| heap.quick_compare(op, left, right))
        ),
        _ => aside!(effort, SEARCH, heap.quick_compare(op, left, right)),
    }
}

/// Whether the value's class is known to have this native under this name.
#[inline]
fn inherits(heap: &Heap, cache: &Cache, value: Value, name: Name, native: Known) -> bool {
    matches!(special_of(heap, cache, value, name), Some(Value::Native(found)) if found.known == Some(native))
}

/// For two instances of a class that leaves equality to `object`, as an enumeration does.
#[inline(never)]
fn compare_identities(heap: &Heap, cache: &Cache, op: CompareOp, left: Value, right: Value) -> Option<bool> {
    let is_inherited = |name, native| inherits(heap, cache, left, name, native);
    let is_by_identity = match op {
        CompareOp::Eq => is_inherited(names::EQ, Known::ObjectEq),
        CompareOp::Ne => is_inherited(names::EQ, Known::ObjectEq) && is_inherited(names::NE, Known::ObjectNe),
        _ => false,
    };
    (is_by_identity && heap.type_of(left) == heap.type_of(right)).then_some((left == right) == (op == CompareOp::Eq))
}

/// The items of a list, a tuple or a named tuple.
#[inline(always)]
pub fn unpacked<'a>(heap: &'a Heap, cache: &Cache, value: Value) -> Option<&'a [Value]> {
    heap.sequence(value).or_else(|| {
        let items = aside!(heap.sequence(heap.payload(value)))?;
        inherits(heap, cache, value, names::ITER, Known::TupleIter).then_some(items)
    })
}

/// `len` of an object whose `__len__` is a native with a shortcut; else unbound.
#[inline(never)]
pub fn length(heap: &mut Heap, cache: &Cache, value: Value) -> Value {
    special(heap, cache, names::LEN, &[value])
}

#[inline(always)]
pub fn truth(heap: &mut Heap, cache: &Cache, effort: &mut Effort, value: Value) -> Option<bool> {
    match value {
        Value::Instance(_) | Value::Object(_) => aside!(effort, SEARCH, truth_by_class(heap, cache, value)),
        _ => heap.quick_truth(value),
    }
}

/// For an object that has no `__bool__`.
#[inline(never)]
fn truth_by_class(heap: &mut Heap, cache: &Cache, value: Value) -> Option<bool> {
    if heap.placeholder(value).is_some() || special_of(heap, cache, value, names::BOOL)?.is_bound() {
        return None;
    }
    if !special_of(heap, cache, value, names::LEN)?.is_bound() {
        return Some(true);
    }
    length(heap, cache, value).small_int().map(|length| length != 0)
}
