//! `timezone`: a zone with a fixed offset.

use super::arguments::{text_argument, wrong_argument};
use super::delta::{self, Delta, MICROSECONDS_PER_DAY, TIMEDELTA};
use super::moment::DATETIME;
use super::zone::{TZINFO, checked_offset, own_moment};
use super::{by_value, copied, iso};
use crate::builtins::members::comparisons;
use crate::eval::vm::Local;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct FixedZone {
    pub offset: Delta,
    /// A string, or None.
    pub name: Value,
}

impl Object for FixedZone {
    fn class(&self) -> &'static Type {
        &TIMEZONE
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.name);
    }
}

by_value!(FixedZone, TIMEZONE, copied);

pub static TIMEZONE: Type = Type::new("datetime.timezone")
    .inert()
    .pure()
    .base(&TZINFO)
    .members(&[METHODS, COMPARISONS])
    .constructor(native!(new, "timezone(offset, name=)"));

static COMPARISONS: &[Native] = comparisons!("timezone", FixedZone, compare);

/// A minute short of a day.
const WIDEST_OFFSET: i64 = MICROSECONDS_PER_DAY - 60_000_000;

static METHODS: &[Native] = &[
    native!(repr, "timezone.__repr__(self)"),
    native!(name, "timezone.__str__(self)"),
    native!(|vm: &mut Vm, this: FixedZone| delta::hash(vm, this.offset), "timezone.__hash__(self)"),
    native!(initial_arguments, "timezone.__getinitargs__(self)"),
    native!(
        |vm: &mut Vm, this: FixedZone, at| check_moment(vm, "utcoffset", at).map(|()| this.offset),
        "timezone.utcoffset(self, dt, /)"
    ),
    native!(|vm: &mut Vm, _: FixedZone, at| check_moment(vm, "dst", at), "timezone.dst(self, dt, /)"),
    native!(
        |vm: &mut Vm, this, at| check_moment(vm, "tzname", at).and_then(|()| name(vm, this)),
        "timezone.tzname(self, dt, /)"
    ),
    native!(shift_from_utc, "timezone.fromutc(self, dt, /)"),
    constant!(utc, "timezone.utc"),
    constant!(|vm: &mut Vm| fixed_zone(vm, Delta::short(-WIDEST_OFFSET), Value::None), "timezone.min"),
    constant!(|vm: &mut Vm| fixed_zone(vm, Delta::short(WIDEST_OFFSET), Value::None), "timezone.max"),
];

/// The one `timezone.utc` of an interpreter; unbound until it is needed.
#[derive(Clone, Default)]
struct Utc(Value);

impl Local for Utc {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.0);
    }

    fn moved(&mut self, from: Value, to: Value) {
        if self.0 == from {
            self.0 = to;
        }
    }
}

pub fn utc(vm: &mut Vm) -> Res {
    if !vm.local::<Utc>().0.is_bound() {
        vm.local::<Utc>().0 = FixedZone { offset: Delta::ZERO, name: Value::None }.into_value(vm)?;
    }
    Ok(vm.local::<Utc>().0)
}

/// `timezone(offset, name)`, where the name is a string or None.
pub fn fixed_zone(vm: &mut Vm, offset: Delta, name: Value) -> Res {
    if offset == Delta::ZERO && name.is_none() {
        return utc(vm);
    }
    FixedZone { offset: checked_offset(offset)?, name }.into_value(vm)
}

fn new(vm: &mut Vm, offset: Value, name: Value) -> Res {
    let Some(delta) = copied(&vm.heap, offset) else {
        return Err(wrong_argument(vm, "timezone", 1, TIMEDELTA.qualified_name, offset));
    };
    if name.is_bound() {
        text_argument(vm, "timezone", 2, name)?;
    }
    fixed_zone(vm, delta, name.bound().unwrap_or(Value::None))
}

fn check_moment(vm: &Vm, method: &str, moment: Value) -> Res<()> {
    if !moment.is_none() && !vm.is_a(moment, &DATETIME) {
        fail!(TypeError, "{method}(dt) argument must be a datetime instance or None, not {}", vm.type_name(moment));
    }
    Ok(())
}

fn shift_from_utc(vm: &mut Vm, this: This<FixedZone>, moment: Value) -> Res {
    own_moment(vm, this.value, moment)?.plus(this.inner.offset.total())?.make(vm, vm.type_of(moment))
}

fn compare(vm: &mut Vm, op: CompareOp, this: FixedZone, other: Value) -> Res {
    match copied::<FixedZone>(&vm.heap, other) {
        Some(other) if op.is_equality() => Ok(op.holds(this.offset.cmp(&other.offset)).into()),
        _ => Ok(Value::NotImplemented),
    }
}

fn name(vm: &mut Vm, this: FixedZone) -> Res {
    if !this.name.is_none() {
        return Ok(this.name);
    }
    let mut name = String::from("UTC");
    if this.offset != Delta::ZERO {
        iso::write_offset(&mut name, this.offset, ":");
    }
    vm.new_string(name)
}

fn repr(vm: &mut Vm, this: FixedZone) -> Res<String> {
    let (class, offset) = (TIMEZONE.qualified_name, this.offset.repr(TIMEDELTA.qualified_name));
    Ok(match this.name {
        Value::None if this.offset == Delta::ZERO => format!("{class}.utc"),
        Value::None => format!("{class}({offset})"),
        name => format!("{class}({offset}, {})", vm.repr(name)?),
    })
}

fn initial_arguments(vm: &mut Vm, this: FixedZone) -> Res {
    let arguments = [this.offset.into_value(vm)?, this.name];
    vm.new_tuple(&arguments[..if this.name.is_none() { 1 } else { 2 }])
}
