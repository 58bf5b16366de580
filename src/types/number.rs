//! Arithmetic and order among exact bools, ints and floats, and the operator tables that number types share.

use std::cmp::Ordering;

use super::float;
use super::int::{self, Int};
use crate::prelude::*;

/// `None` unless both are exact bools, ints (of any size) or floats, and their types have the operator.
pub fn binary(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res<Option<Value>> {
    match (Int::exact(left), Int::exact(right)) {
        (Some(a), Some(b)) => {
            let result = int::binary(vm, op, a, b)?;
            let is_logical =
                matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor) && is_bool(left) && is_bool(right);
            Ok(if is_logical { Some((result != Some(Value::Int(0))).into()) } else { result })
        }
        _ if is_real(left) && is_real(right) && float::has_operator(op) => {
            let (left, right) = (float::to_f64(vm, left)?, float::to_f64(vm, right)?);
            float::binary(vm, op, left, right).map(Some)
        }
        _ => Ok(None),
    }
}

/// The outer `None` unless both are exact bools, ints or floats; the inner for NaN. Exact at any size.
pub fn compare(heap: &Heap, left: Value, right: Value) -> Option<Option<Ordering>> {
    Some(match (left, right) {
        (Value::Float(a), Value::Float(b)) => a.get().partial_cmp(&b.get()),
        (Value::Float(a), _) => Int::exact(right)?.compare_float(heap, a.get()).map(Ordering::reverse),
        (_, Value::Float(b)) => Int::exact(left)?.compare_float(heap, b.get()),
        _ => Some(Int::exact(left)?.compare(heap, Int::exact(right)?)),
    })
}

pub fn is_bool(value: Value) -> bool {
    matches!(value, Value::False | Value::True)
}

/// Whether it is an exact bool, int or float.
pub fn is_real(value: Value) -> bool {
    matches!(value, Value::Int(_) | Value::Float(_) | Value::BigInt(_) | Value::False | Value::True)
}

#[cold]
pub fn division_by_zero() -> Raise {
    error!(ZeroDivisionError, "division by zero")
}

/// Warns that `method` returned `result`, an instance of a subclass of `class`.
pub fn warn_of_subclass(vm: &mut Vm, method: &str, class: &str, result: Value) -> Res<()> {
    let message = format!(
        "{method} returned non-{class} (type {}).  The ability to return an instance of a strict subclass of {class} \
         is deprecated, and may be removed in a future version of Python.",
        vm.type_name(result)
    );
    vm.warn(&exceptions::DeprecationWarning, &message)
}

/// The two arguments of an operator's method, once the first is known to be of `class`.
#[inline]
pub fn operands(vm: &Vm, class: &'static Type, args: Args<'_>) -> Res<(Value, Value)> {
    match *args.positional {
        [this, other] if vm.is_a(this, class) => Ok((this, other)),
        _ => Err(mismatch(class.name, args.split_first().0)),
    }
}

/// A table of operators and their reflections, which call `apply(vm, op, left, right)`.
macro_rules! operators {
    ($class:ident $owner:literal, $apply:path, $($name:literal $op:ident),+) => {
        &[$(
            native!(
                raw |vm, args| {
                    let (left, right) = $crate::types::number::operands(vm, &$class, args)?;
                    $apply(vm, BinaryOp::$op, left, right)
                },
                concat!($owner, ".__", $name, "__(self, value, /)")
            ),
            native!(
                raw |vm, args| {
                    let (right, left) = $crate::types::number::operands(vm, &$class, args)?;
                    $apply(vm, BinaryOp::$op, left, right)
                },
                concat!($owner, ".__r", $name, "__(self, value, /)")
            ),
        )+]
    };
}

/// A table of the six comparisons, which call `compare(vm, op, this, other)`.
macro_rules! comparisons {
    ($class:ident $owner:literal, $compare:path) => {
        $crate::types::number::comparisons!($class $owner, $compare, "lt" Lt, "le" Le, "eq" Eq, "ne" Ne, "gt" Gt, "ge" Ge)
    };
    ($class:ident $owner:literal, $compare:path, $($name:literal $op:ident),+) => {
        &[$(native!(
            raw |vm, args| {
                let (this, other) = $crate::types::number::operands(vm, &$class, args)?;
                $compare(vm, CompareOp::$op, this, other)
            },
            concat!($owner, ".__", $name, "__(self, value, /)")
        ),)+]
    };
}

pub(crate) use {comparisons, operators};

/// The text of a number, with Unicode digits made ASCII and the space around it removed.
///
/// Any other character outside ASCII becomes `?`, which no number contains.
pub fn ascii_numeral(text: &str) -> std::borrow::Cow<'_, str> {
    use crate::types::str::unicode::{decimal_value, is_space};
    if text.is_ascii() {
        return trim_space(text).into();
    }
    let to_ascii = |character: char| match character {
        '\0'..='\x7f' => character,
        _ if is_space(character) => ' ',
        _ => decimal_value(character).map_or('?', |digit| char::from(b'0' + digit)),
    };
    trim_space(&text.chars().map(to_ascii).collect::<String>()).to_owned().into()
}

pub fn trim_space(text: &str) -> &str {
    text.trim_matches(|character| matches!(character, ' ' | '\t'..='\r'))
}

/// Removes a leading sign, and tells whether it was a minus.
pub fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix('-') {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// The text of a str or a bytes-like value that is to be parsed as a number, with the work of parsing charged.
pub fn numeral_source(vm: &mut Vm, value: Value) -> Res<Option<Text>> {
    let length = match vm.heap.payload(value) {
        Value::Str(string) => vm.str(string).len(),
        _ => match super::bytes::as_slice(&vm.heap, value) {
            Some(bytes) => bytes.len(),
            None => return Ok(None),
        },
    };
    if length > 32 {
        vm.charge_items(length)?;
        vm.reserve(length.saturating_mul(2))?;
    }
    Ok(vm.as_text(value).or_else(|| {
        let bytes = super::bytes::as_slice(&vm.heap, value)?;
        Some(std::str::from_utf8(bytes).ok().filter(|text| text.is_ascii()).unwrap_or("?").into())
    }))
}
