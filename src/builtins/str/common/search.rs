//! Searching and comparing.

use std::ops::Range;

use super::{Subject, scan};
use crate::builtins::sequence::from_end;
use crate::prelude::*;

/// A `start` or `end` argument.
#[derive(Clone, Copy)]
pub struct Bound(Option<i64>);

impl FromArg for Bound {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        match value {
            Value::Unbound | Value::None => Ok(Self(None)),
            Value::Int(int) => Ok(Self(Some(int))),
            _ => match vm.to_clamped_index(value)? {
                None => fail!(TypeError, "slice indices must be integers or None or have an __index__ method"),
                index => Ok(Self(index)),
            },
        }
    }
}

/// The first argument of `find` and its like.
pub struct Needle<S>(S);

impl<S: Subject> FromArg for Needle<S> {
    #[inline]
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        S::needle(vm, value).map(Self)
    }
}

/// The bytes between two bounds. There are none, not even an empty run, if the start is past the end.
#[inline]
fn window<S: Subject>(vm: &Vm, this: &S, start: Bound, end: Bound) -> Option<Range<usize>> {
    if start.0.is_none() && end.0.is_none() {
        return Some(0..this.bytes().len());
    }
    let length = this.unit_count();
    let start = start.0.map_or(0, |start| from_end(start, length));
    let end = end.0.map_or(length, |end| from_end(end, length).min(length));
    (start <= end).then(|| this.offset(vm, start)..this.offset(vm, end))
}

type Search = fn(&mut Vm, &[u8], &[u8]) -> Res<Option<usize>>;

fn locate<S: Subject>(vm: &mut Vm, this: &S, part: &S, start: Bound, end: Bound, search: Search) -> Res<i64> {
    let Some(window) = window(vm, this, start, end) else { return Ok(-1) };
    let found = search(vm, &this.bytes()[window.clone()], part.bytes())?;
    Ok(found.map_or(-1, |at| this.index(vm, window.start + at) as i64))
}

pub fn find<S: Subject>(vm: &mut Vm, this: S, part: Needle<S>, start: Bound, end: Bound) -> Res<i64> {
    locate(vm, &this, &part.0, start, end, scan::find)
}

pub fn rfind<S: Subject>(vm: &mut Vm, this: S, part: Needle<S>, start: Bound, end: Bound) -> Res<i64> {
    locate(vm, &this, &part.0, start, end, scan::rfind)
}

fn required<S: Subject>(index: i64) -> Res<i64> {
    if index < 0 {
        fail!(ValueError, "{} not found", if S::IS_TEXT { "substring" } else { "subsection" });
    }
    Ok(index)
}

pub fn index<S: Subject>(vm: &mut Vm, this: S, part: Needle<S>, start: Bound, end: Bound) -> Res<i64> {
    required::<S>(find(vm, this, part, start, end)?)
}

pub fn rindex<S: Subject>(vm: &mut Vm, this: S, part: Needle<S>, start: Bound, end: Bound) -> Res<i64> {
    required::<S>(rfind(vm, this, part, start, end)?)
}

pub fn count<S: Subject>(vm: &mut Vm, this: S, Needle(part): Needle<S>, start: Bound, end: Bound) -> Res<usize> {
    match window(vm, &this, start, end) {
        None => Ok(0),
        Some(window) if part.bytes().is_empty() => Ok(this.index(vm, window.end) - this.index(vm, window.start) + 1),
        Some(window) => scan::count(vm, &this.bytes()[window], part.bytes(), usize::MAX),
    }
}

pub fn startswith<S: Subject>(vm: &mut Vm, this: S, affixes: Value, start: Bound, end: Bound) -> Res<bool> {
    let content = window(vm, &this, start, end).map(|window| &this.bytes()[window]);
    has_affix::<S>(vm, content, affixes, "startswith", <[u8]>::starts_with)
}

pub fn endswith<S: Subject>(vm: &mut Vm, this: S, affixes: Value, start: Bound, end: Bound) -> Res<bool> {
    let content = window(vm, &this, start, end).map(|window| &this.bytes()[window]);
    has_affix::<S>(vm, content, affixes, "endswith", <[u8]>::ends_with)
}

fn has_affix<S: Subject>(
    vm: &mut Vm,
    content: Option<&[u8]>,
    affixes: Value,
    method: &str,
    has: fn(&[u8], &[u8]) -> bool,
) -> Res<bool> {
    let test = |vm: &mut Vm, affix: Value| -> Res<bool> {
        let affix = S::from_arg(vm, affix)?;
        vm.charge(1)?;
        vm.charge_bytes(affix.bytes().len())?;
        Ok(content.is_some_and(|content| has(content, affix.bytes())))
    };
    let Value::Tuple(tuple) = vm.heap.payload(affixes) else {
        if !S::accepts(&vm.heap, affixes) {
            let (wanted, found) = (if S::IS_TEXT { "str" } else { "bytes" }, vm.type_name(affixes));
            fail!(TypeError, "{method} first arg must be {wanted} or a tuple of {wanted}, not {found}");
        }
        return test(vm, affixes);
    };
    for at in 0..vm[tuple].len() {
        let affix = vm[tuple][at];
        if S::IS_TEXT && !S::accepts(&vm.heap, affix) {
            fail!(TypeError, "tuple for {method} must only contain str, not {}", vm.type_name(affix));
        }
        if test(vm, affix)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// UTF-8 sorts as its code points do.
pub fn compare<S: Subject>(vm: &mut Vm, op: CompareOp, this: S, other: Value) -> Res {
    if !S::accepts(&vm.heap, other) {
        return Ok(Value::NotImplemented);
    }
    let is_text = vm.as_text(other).is_some();
    let other = S::from_arg(vm, other)?;
    let (left, right) = (this.bytes(), other.bytes());
    if is_text && vm.heap.has_surrogates {
        vm.charge_bytes(left.len() + right.len())?;
        let [left, right] = [left, right].map(|bytes| str::from_utf8(bytes).unwrap_or_default());
        return Ok(op.holds(vm.heap.order_of_texts(left, right)).into());
    }
    compare_bytes(vm, op, left, right)
}

#[inline]
pub fn compare_bytes(vm: &mut Vm, op: CompareOp, left: &[u8], right: &[u8]) -> Res {
    /// Only the blocks up to the first difference are paid for.
    const BLOCK_BYTES: usize = 4096;
    if op.is_equality() && left.len() != right.len() {
        return Ok((op == CompareOp::Ne).into());
    }
    let mut order = std::cmp::Ordering::Equal;
    for (left, right) in left.chunks(BLOCK_BYTES).zip(right.chunks(BLOCK_BYTES)) {
        vm.charge_bytes(left.len().min(right.len()))?;
        order = left.cmp(right);
        if order.is_ne() {
            break;
        }
    }
    Ok(op.holds(order.then(left.len().cmp(&right.len()))).into())
}
