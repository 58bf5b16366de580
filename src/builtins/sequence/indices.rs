//! The arguments that say where in a sequence, or how many times.

use crate::builtins::slice::Slice;
use crate::prelude::*;

/// The optional `start` or `stop` of an `index` method.
pub struct SearchBound(Option<i64>);

impl FromArg for SearchBound {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        if !value.is_bound() {
            return Ok(Self(None));
        }
        match vm.to_clamped_index(value)? {
            None => fail!(TypeError, "slice indices must be integers or have an __index__ method"),
            bound => Ok(Self(bound)),
        }
    }
}

impl SearchBound {
    pub fn position(self, length: usize, default: usize) -> usize {
        self.0.map_or(default, |bound| from_end(bound, length))
    }
}

/// Counts a negative index from the end, and stops at the start.
pub fn from_end(index: i64, length: usize) -> usize {
    if index < 0 { length.saturating_sub(index.unsigned_abs() as usize) } else { index as usize }
}

/// Where a bound of a slice with a step of one lies, if it is a small int or None.
#[inline(always)]
pub fn quick_bound(bound: Value, length: usize, default: usize) -> Option<usize> {
    match bound {
        Value::Int(index) => Some(from_end(index, length).min(length)),
        _ => bound.is_none().then_some(default),
    }
}

/// The position that an index names, if it is in range.
#[inline]
pub fn position(index: i64, length: usize) -> Option<usize> {
    let position = if index < 0 { index + length as i64 } else { index } as usize;
    (position < length).then_some(position)
}

/// The `__index__` of a value, if it has one. One that is too large raises `overflow`.
pub fn sized_index(vm: &mut Vm, value: Value, overflow: &'static Type) -> Res<Option<i64>> {
    match vm.try_index(value)?.map(Value::small_int) {
        Some(None) => {
            let class = vm.type_name(value);
            Err(Raise::new(overflow, format_args!("cannot fit '{class}' into an index-sized integer")))
        }
        index => Ok(index.flatten()),
    }
}

/// What stands between the brackets.
pub enum Subscript {
    Index(i64),
    Slice(Slice),
}

impl Subscript {
    pub fn of(vm: &mut Vm, key: Value, class: &str) -> Res<Self> {
        if let Some(&slice) = vm.heap.object::<Slice>(key) {
            return Ok(Self::Slice(slice));
        }
        match sized_index(vm, key, &exceptions::IndexError)? {
            Some(index) => Ok(Self::Index(index)),
            None => fail!(TypeError, "{class} indices must be integers or slices, not {}", vm.type_name(key)),
        }
    }
}

/// The right operand of a sequence's `*`; zero if it is negative.
pub struct Times(pub usize);

impl FromArg for Times {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        match sized_index(vm, value, &exceptions::OverflowError)? {
            Some(times) => Ok(Self(times.max(0) as usize)),
            None => fail!(TypeError, "can't multiply sequence by non-int of type '{}'", vm.type_name(value)),
        }
    }
}
