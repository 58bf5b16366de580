//! `range`.

use super::iter::Iter;
use super::sequence::{self, item_is_less};
use super::slice::Slice;
use crate::builtins::members::{comparisons, reduced};
use crate::prelude::*;
use crate::runtime::heap::Boxed;
use crate::state::{Form, Parts, Stage, malformed};

const ZERO: Value = Value::Int(0);
const ONE: Value = Value::Int(1);

/// Each field is an exact int of any size.
#[derive(Clone, Copy)]
pub struct Range {
    pub start: Value,
    pub stop: Value,
    pub step: Value,
    pub length: Value,
}

impl Object for Range {
    fn class(&self) -> &'static Type {
        &RANGE
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.start, self.stop, self.step, self.length]);
    }
}

pub static RANGE: Type = Type::new("range")
    .inert()
    .pure()
    .match_kind(MatchKind::Sequence)
    .members(&[METHODS, comparisons!("range", Ref<Range>, compare)])
    .constructor(native!(construct, "range(start, stop=, step=, /)").quick(quick_construct));

static METHODS: &[Native] = &[
    getter!(|vm: &mut Vm, this: Ref<Range>| Ok(vm[this].start), "range.start"),
    getter!(|vm: &mut Vm, this: Ref<Range>| Ok(vm[this].stop), "range.stop"),
    getter!(|vm: &mut Vm, this: Ref<Range>| Ok(vm[this].step), "range.step"),
    native!(|vm: &mut Vm, this: Ref<Range>| vm.to_index(vm[this].length), "range.__len__(self)"),
    native!(|vm: &mut Vm, this: Ref<Range>| Ok(vm[this].length != ZERO), "range.__bool__(self)"),
    native!(get_item, "range.__getitem__(self, key, /)"),
    native!(contains, "range.__contains__(self, key, /)"),
    native!(iter, "range.__iter__(self)"),
    native!(reversed, "range.__reversed__(self)"),
    native!(repr, "range.__repr__(self)"),
    native!(hash, "range.__hash__(self)"),
    native!(reduce, "range.__reduce__(self)"),
    native!(index, "range.index(self, object, /)"),
    native!(count, "range.count(self, object, /)"),
];

impl Range {
    /// `None` if the step is zero or the length does not fit.
    #[inline]
    fn small(start: i64, stop: i64, step: i64) -> Option<Self> {
        let span = if (step > 0) == (start < stop) { start.abs_diff(stop) } else { 0 };
        let length = match step {
            0 => return None,
            1 => span,
            _ => span.div_ceil(step.unsigned_abs()),
        };
        let length = i64::try_from(length).ok()?.into();
        Some(Self { start: start.into(), stop: stop.into(), step: step.into(), length })
    }

    /// The step is not zero.
    fn new(vm: &mut Vm, start: Value, stop: Value, step: Value) -> Res<Self> {
        if let (Value::Int(start), Value::Int(stop), Value::Int(step)) = (start, stop, step)
            && let Some(range) = Self::small(start, stop, step)
        {
            return Ok(range);
        }
        // Flooring the negated quotient rounds the quotient up.
        let span = vm.binary(BinaryOp::Sub, start, stop)?;
        let negated = vm.binary(BinaryOp::FloorDiv, span, step)?;
        let length = if item_is_less(vm, negated, ZERO)? { vm.unary(UnaryOp::Neg, negated)? } else { ZERO };
        Ok(Self { start, stop, step, length })
    }

    /// The item that a position would have if the range went on both ways.
    fn extrapolate(self, vm: &mut Vm, position: Value) -> Res {
        let offset = vm.binary(BinaryOp::Mul, position, self.step)?;
        vm.binary(BinaryOp::Add, self.start, offset)
    }

    fn has_position(self, vm: &mut Vm, position: Value) -> Res<bool> {
        Ok(!item_is_less(vm, position, ZERO)? && item_is_less(vm, position, self.length)?)
    }

    /// Where an exact int is.
    fn position_of(self, vm: &mut Vm, int: Value) -> Res<Option<Value>> {
        let offset = vm.binary(BinaryOp::Sub, int, self.start)?;
        let position = vm.binary(BinaryOp::FloorDiv, offset, self.step)?;
        let is_item = self.has_position(vm, position)? && vm.binary(BinaryOp::Mod, offset, self.step)? == ZERO;
        Ok(is_item.then_some(position))
    }

    /// What equal ranges have in common.
    fn essence(self) -> [Value; 3] {
        match self.length {
            ZERO => [ZERO, Value::None, Value::None],
            ONE => [ONE, self.start, Value::None],
            length => [length, self.start, self.step],
        }
    }
}

/// The start, number of items and step of a range, if no item, nor the one past the last, overflows.
#[inline]
pub fn small_parts(heap: &Heap, value: Value) -> Option<(i64, i64, i64)> {
    let &Range { start: Value::Int(start), step: Value::Int(step), length: Value::Int(length), .. } =
        heap.object(value)?
    else {
        return None;
    };
    i64::try_from(i128::from(start) + i128::from(length) * i128::from(step)).ok().map(|_| (start, length, step))
}

/// The item at a position that is an exact int, not counted from the end.
pub fn item_at(vm: &mut Vm, range: Ref<Range>, position: Value) -> Res<Option<Value>> {
    let range = vm[range];
    range.has_position(vm, position)?.then(|| range.extrapolate(vm, position)).transpose()
}

fn construct(vm: &mut Vm, first: Value, second: Value, step: Value) -> Res<Ref<Range>> {
    let first = vm.index(first)?;
    let (start, stop) = if second.is_bound() { (first, vm.index(second)?) } else { (ZERO, first) };
    let step = if step.is_bound() { vm.index(step)? } else { ONE };
    if step == ZERO {
        fail!(ValueError, "range() arg 3 must not be zero");
    }
    let range = Range::new(vm, start, stop, step)?;
    vm.new_object(range)
}

fn quick_construct(heap: &mut Heap, arguments: &[Value]) -> Value {
    let range = match *arguments {
        [Value::Int(stop)] => Range::small(0, stop, 1),
        [Value::Int(start), Value::Int(stop)] => Range::small(start, stop, 1),
        [Value::Int(start), Value::Int(stop), Value::Int(step)] => Range::small(start, stop, step),
        _ => None,
    };
    range.filter(|_| heap.has_room()).map_or(Value::Unbound, |range| heap.put(Boxed::new(Box::new(range))).into())
}

fn get_item(vm: &mut Vm, this: Ref<Range>, key: Value) -> Res {
    if let Some(&slice) = vm.heap.object::<Slice>(key) {
        return get_slice(vm, this, slice).map(Value::from);
    }
    let Some(index) = vm.try_index(key)? else {
        fail!(TypeError, "range indices must be integers or slices, not {}", vm.type_name(key));
    };
    let position =
        if item_is_less(vm, index, ZERO)? { vm.binary(BinaryOp::Add, index, vm[this].length)? } else { index };
    item_at(vm, this, position)?.ok_or_else(|| error!(IndexError, "range object index out of range"))
}

pub fn get_slice(vm: &mut Vm, this: Ref<Range>, slice: Slice) -> Res<Ref<Range>> {
    let range = vm[this];
    let [start, stop, step] = slice.indices(vm, range.length)?;
    let (start, stop) = (range.extrapolate(vm, start)?, range.extrapolate(vm, stop)?);
    let step = vm.binary(BinaryOp::Mul, range.step, step)?;
    let part = Range::new(vm, start, stop, step)?;
    vm.new_object(part)
}

fn iter(vm: &mut Vm, range: Ref<Range>) -> Res<Id<Iter>> {
    vm.alloc(Iter::over(&vm.heap, range.into()).unwrap_or(Iter::LongRange { range, position: ZERO }))
}

fn reversed(vm: &mut Vm, this: Ref<Range>) -> Res<Id<Iter>> {
    if let Some((start, remaining, step)) = small_parts(&vm.heap, this.into()) {
        let next = start.wrapping_add((remaining - 1).wrapping_mul(step));
        return vm.alloc(Iter::Range { next, remaining, step: step.wrapping_neg() });
    }
    let backward = get_slice(vm, this, Slice { start: Value::None, stop: Value::None, step: Value::Int(-1) })?;
    iter(vm, backward)
}

/// An exact int or a bool, as an int. Only these are found by arithmetic: another value may have its own `__eq__`.
fn exact_int(value: Value) -> Option<Value> {
    if matches!(value, Value::BigInt(_)) { Some(value) } else { value.small_int().map(Value::Int) }
}

fn contains(vm: &mut Vm, this: Ref<Range>, item: Value) -> Res<bool> {
    Ok(find(vm, this, item)?.is_some())
}

fn find(vm: &mut Vm, this: Ref<Range>, item: Value) -> Res<Option<Value>> {
    if let (Some((start, length, 1)), Value::Int(int)) = (small_parts(&vm.heap, this.into()), item) {
        return Ok((start..start + length).contains(&int).then(|| Value::Int(int - start)));
    }
    if let Some(int) = exact_int(item) {
        return vm[this].position_of(vm, int);
    }
    let mut passed = 0_usize;
    let is_absent = vm.try_each(this.into(), |vm, own| {
        passed += 1;
        Ok(!vm.equal(own, item)?)
    })?;
    Ok((!is_absent).then(|| (passed - 1).into()))
}

fn index(vm: &mut Vm, this: Ref<Range>, item: Value) -> Res {
    let class = if exact_int(item).is_some() { "range" } else { "sequence" };
    find(vm, this, item)?.ok_or_else(|| error!(ValueError, "{class}.index(x): x not in {class}"))
}

fn count(vm: &mut Vm, this: Ref<Range>, item: Value) -> Res<usize> {
    if exact_int(item).is_some() {
        return contains(vm, this, item).map(usize::from);
    }
    let mut count = 0;
    vm.for_each(this.into(), |vm, own| vm.equal(own, item).map(|is_equal| count += usize::from(is_equal)))?;
    Ok(count)
}

fn repr(vm: &mut Vm, this: Ref<Range>) -> Res<TextBuf> {
    let Range { start, stop, step, .. } = vm[this];
    let arguments = vm.new_tuple(&[start, stop, step][..if step == ONE { 2 } else { 3 }])?;
    TextBuf::written(|out| {
        out.push_str(vm, "range")?;
        vm.write_repr(out, arguments)
    })
}

fn hash(vm: &mut Vm, this: Ref<Range>) -> Res<i64> {
    let essence = vm.new_tuple(&vm[this].essence())?;
    vm.hash(essence)
}

fn compare(vm: &mut Vm, op: CompareOp, this: Ref<Range>, other: Value) -> Res {
    let Some(&other) = vm.heap.object::<Range>(other).filter(|_| op.is_equality()) else {
        return Ok(Value::NotImplemented);
    };
    let (left, right) = (vm.new_tuple(&vm[this].essence())?, vm.new_tuple(&other.essence())?);
    sequence::compare(vm, op, left, right)
}

fn reduce(vm: &mut Vm, this: Ref<Range>) -> Res {
    let Range { start, stop, step, .. } = vm[this];
    reduced(vm, Value::Type(&RANGE), &[start, stop, step])
}

pub const FORM: Form = Form::new(&RANGE, save, load).stage(Stage::Holding);

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let &Range { start, stop, step, .. } = vm.heap.object(value).ok_or_else(malformed)?;
    Ok(vec![start, stop, step])
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let mut int = || exact_int(parts.optional()?).ok_or_else(malformed);
    match (int()?, int()?, int()?) {
        (_, _, ZERO) => Err(malformed()),
        (start, stop, step) => Ok(Box::new(Range::new(vm, start, stop, step)?)),
    }
}
