//! Comparing items, and whole lists and tuples.

use super::items;
use crate::builtins::cost;
use crate::prelude::*;

/// `left is right or left == right`, for values that need not be rooted.
#[inline]
pub fn items_equal(vm: &mut Vm, left: Value, right: Value) -> Res<bool> {
    match vm.heap.quick_equal(left, right) {
        Some(is_equal) => Ok(is_equal),
        None => vm.compare_bool(CompareOp::Eq, left, right),
    }
}

/// `Heap::quick_order` as `<`, with tuples that begin with different numbers in line: most priorities are such.
#[inline(always)]
pub fn quick_is_less(heap: &Heap, left: Value, right: Value) -> Option<bool> {
    if let (Value::Tuple(left), Value::Tuple(right)) = (left, right) {
        match (heap[left].first(), heap[right].first()) {
            (Some(Value::Int(left)), Some(Value::Int(right))) if left != right => return Some(left < right),
            // The second test compares bits: a NaN is equal to itself as an item.
            (Some(Value::Float(left)), Some(Value::Float(right))) if left.get() != right.get() && left != right => {
                return Some(left.get() < right.get());
            }
            _ => {}
        }
    }
    heap.quick_order(left, right).map(std::cmp::Ordering::is_lt)
}

/// `left < right`, for values that need not be rooted.
#[inline]
pub fn item_is_less(vm: &mut Vm, left: Value, right: Value) -> Res<bool> {
    match quick_is_less(&vm.heap, left, right) {
        Some(is_less) => Ok(is_less),
        None => vm.compare_bool(CompareOp::Lt, left, right),
    }
}

/// How many items at the start of two slices are the same objects.
fn identical_prefix(left: &[Value], right: &[Value]) -> usize {
    // Ints are matched apart, which is quicker than the general comparison of values.
    let is_same = |(left, right): &(&Value, &Value)| match (left, right) {
        (Value::Int(left), Value::Int(right)) => left == right,
        _ => left == right,
    };
    left.iter().zip(right).take_while(is_same).count()
}

/// Compares two exact lists or two exact tuples.
pub fn compare(vm: &mut Vm, op: CompareOp, left: Value, right: Value) -> Res {
    let lengths = |vm: &Vm| items(vm, left).len().cmp(&items(vm, right).len());
    if op.is_equality() && matches!(left, Value::List(_)) && lengths(vm).is_ne() {
        return Ok((op == CompareOp::Ne).into());
    }
    let pair_at = |vm: &Vm, at: usize| Some((*items(vm, left).get(at)?, *items(vm, right).get(at)?));
    let mut position = identical_prefix(items(vm, left), items(vm, right));
    vm.charge(cost::copying(position))?;
    while let Some((first, second)) = pair_at(vm, position) {
        if position.is_multiple_of(4) {
            vm.charge(1)?;
        }
        if !items_equal(vm, first, second)? {
            break;
        }
        position += 1;
    }
    match pair_at(vm, position) {
        None => Ok(op.holds(lengths(vm)).into()),
        Some(_) if op.is_equality() => Ok((op == CompareOp::Ne).into()),
        Some((first, second)) => vm.compare(op, first, second),
    }
}
