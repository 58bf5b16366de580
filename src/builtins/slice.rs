//! `slice`.

use std::ops::Range;

use super::sequence;
use crate::builtins::members::{comparisons, reduced};
use crate::prelude::*;
use crate::state::{Form, form};

pub static SLICE: Type = Type::new("slice")
    .inert()
    .pure()
    .members(&[METHODS, comparisons!("slice", Ref<Slice>, compare)])
    .constructor(native!(construct, "slice(start, stop=, step=, /)"));

static METHODS: &[Native] = &[
    getter!(|vm: &mut Vm, this: Ref<Slice>| Ok(vm[this].start), "slice.start"),
    getter!(|vm: &mut Vm, this: Ref<Slice>| Ok(vm[this].stop), "slice.stop"),
    getter!(|vm: &mut Vm, this: Ref<Slice>| Ok(vm[this].step), "slice.step"),
    native!(indices, "slice.indices(self, length, /)"),
    native!(repr, "slice.__repr__(self)"),
    native!(hash, "slice.__hash__(self)"),
    native!(reduce, "slice.__reduce__(self)"),
];

/// Absent bounds are None.
#[derive(Clone, Copy)]
pub struct Slice {
    pub start: Value,
    pub stop: Value,
    pub step: Value,
}

/// The positions that a slice selects: `count` of them, from `start`, `step` apart.
///
/// `start` is never past the length, even when `count` is zero.
#[derive(Clone, Copy)]
pub struct Selection {
    pub start: usize,
    pub step: i64,
    pub count: usize,
}

/// A slice's bounds as integers, clamped to `i64`.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub start: i64,
    pub stop: i64,
    pub step: i64,
}

impl Object for Slice {
    fn class(&self) -> &'static Type {
        &SLICE
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&self.parts());
    }
}

#[cold]
fn not_an_index() -> Raise {
    error!(TypeError, "slice indices must be integers or None or have an __index__ method")
}

#[inline]
fn clamped(vm: &mut Vm, bound: Value, default: i64) -> Res<i64> {
    match bound {
        Value::None => Ok(default),
        Value::Int(bound) => Ok(bound),
        _ => vm.to_clamped_index(bound)?.ok_or_else(not_an_index),
    }
}

impl Slice {
    fn parts(self) -> [Value; 3] {
        [self.start, self.stop, self.step]
    }

    /// May run script code, so read the sequence's length afterwards.
    #[inline]
    pub fn bounds(self, vm: &mut Vm) -> Res<Bounds> {
        let step = clamped(vm, self.step, 1)?.max(-i64::MAX);
        if step == 0 {
            fail!(ValueError, "slice step cannot be zero");
        }
        let (first, last) = if step < 0 { (i64::MAX, i64::MIN) } else { (0, i64::MAX) };
        Ok(Bounds { start: clamped(vm, self.start, first)?, stop: clamped(vm, self.stop, last)?, step })
    }

    /// The start, stop and step within a length, as ints of any size.
    pub fn indices(self, vm: &mut Vm, length: Value) -> Res<[Value; 3]> {
        let exact = |vm: &mut Vm, bound| vm.try_index(bound)?.ok_or_else(not_an_index);
        let is_negative = |vm: &mut Vm, int| vm.compare_bool(CompareOp::Lt, int, Value::Int(0));
        let step = if self.step.is_none() { Value::Int(1) } else { exact(vm, self.step)? };
        if step == Value::Int(0) {
            fail!(ValueError, "slice step cannot be zero");
        }
        let is_backward = is_negative(vm, step)?;
        let lowest = Value::Int(-i64::from(is_backward));
        let highest = vm.binary(BinaryOp::Add, length, lowest)?;
        let resolve = |vm: &mut Vm, bound: Value, default: Value| -> Res {
            if bound.is_none() {
                return Ok(default);
            }
            let bound = exact(vm, bound)?;
            if is_negative(vm, bound)? {
                let bound = vm.binary(BinaryOp::Add, bound, length)?;
                return Ok(if is_negative(vm, bound)? { lowest } else { bound });
            }
            Ok(if vm.compare_bool(CompareOp::Gt, bound, highest)? { highest } else { bound })
        };
        let (first, last) = if is_backward { (highest, lowest) } else { (lowest, highest) };
        Ok([resolve(vm, self.start, first)?, resolve(vm, self.stop, last)?, step])
    }
}

impl Bounds {
    #[inline]
    pub fn select(self, length: usize) -> Selection {
        let (length, lowest) = (length as i64, -i64::from(self.step < 0));
        let resolve = |bound: i64| if bound < 0 { (bound + length).max(lowest) } else { bound.min(length + lowest) };
        let (start, stop) = (resolve(self.start), resolve(self.stop));
        let span = (if self.step < 0 { start - stop } else { stop - start }).max(0) as u64;
        let count = if self.step == 1 { span } else { span.div_ceil(self.step.unsigned_abs()) };
        Selection { start: start.max(0) as usize, step: self.step, count: count as usize }
    }
}

impl Selection {
    pub fn positions(self) -> impl Iterator<Item = usize> {
        (0..self.count).map(move |n| self.position(n))
    }

    /// The `n`th position.
    #[inline]
    pub fn position(self, n: usize) -> usize {
        (self.start as i64 + n as i64 * self.step) as usize
    }

    /// From the lowest position to just past the highest.
    pub fn span(self) -> Range<usize> {
        let Some(last) = self.count.checked_sub(1).map(|n| self.position(n)) else { return self.start..self.start };
        self.start.min(last)..self.start.max(last) + 1
    }

    /// Moves the items between its positions together. Removing the range that it returns then deletes the selection.
    pub fn close_gaps<T: Copy>(self, items: &mut [T]) -> Range<usize> {
        let (span, stride) = (self.span(), self.step.unsigned_abs() as usize);
        if stride > 1 {
            for gap in 0..self.count.saturating_sub(1) {
                let deleted = span.start + gap * stride;
                items.copy_within(deleted + 1..deleted + stride, deleted - gap);
            }
        }
        span.end - self.count..span.end
    }
}

fn construct(vm: &mut Vm, first: Value, second: Value, step: Value) -> Res<Ref<Slice>> {
    let (start, stop) = if second.is_bound() { (first, second) } else { (Value::None, first) };
    vm.new_object(Slice { start, stop, step: step.bound().unwrap_or(Value::None) })
}

fn as_tuple(vm: &mut Vm, slice: Ref<Slice>) -> Res {
    vm.new_tuple(&vm[slice].parts())
}

fn indices(vm: &mut Vm, this: Ref<Slice>, length: Value) -> Res {
    let length = vm.index(length)?;
    if vm.compare_bool(CompareOp::Lt, length, Value::Int(0))? {
        fail!(ValueError, "length should not be negative");
    }
    let indices = vm[this].indices(vm, length)?;
    vm.new_tuple(&indices)
}

fn repr(vm: &mut Vm, this: Ref<Slice>) -> Res<TextBuf> {
    let parts = as_tuple(vm, this)?;
    TextBuf::written(|out| {
        out.push_str(vm, "slice")?;
        vm.write_repr(out, parts)
    })
}

fn hash(vm: &mut Vm, this: Ref<Slice>) -> Res<i64> {
    let mut hasher = super::tuple::Hasher::new();
    for part in vm[this].parts() {
        hasher.add(vm.hash(part)?);
    }
    Ok(hasher.finish())
}

fn compare(vm: &mut Vm, op: CompareOp, this: Ref<Slice>, other: Value) -> Res {
    let Some(other) = vm.heap.downcast::<Slice>(other) else { return Ok(Value::NotImplemented) };
    let (left, right) = (as_tuple(vm, this)?, as_tuple(vm, other)?);
    sequence::compare(vm, op, left, right)
}

fn reduce(vm: &mut Vm, this: Ref<Slice>) -> Res {
    reduced(vm, Value::Type(&SLICE), &vm[this].parts())
}

pub static FORMS: &[Form] = &[form!(SLICE, Slice [] { start, stop, step }).fixed()];
