//! `tzinfo` and `timezone`, and how a time asks its zone.

use super::arguments::{text_argument, wrong_argument};
use super::delta::{self, Delta, MICROSECONDS_PER_DAY, TIMEDELTA};
use super::moment::DATETIME;
use super::{DateTime, Time, by_value, copied, iso};
use crate::eval::vm::Local;
use crate::prelude::*;
use crate::stdlib::time::zoneinfo::NamedZone;
use crate::types::number::comparisons;

/// The payload of a zone that a script defines.
#[derive(Clone)]
struct AbstractZone;

impl Object for AbstractZone {
    fn class(&self) -> &'static Type {
        &TZINFO
    }
}

pub static TZINFO: Type = Type::new("datetime.tzinfo")
    .members(&[TZINFO_METHODS])
    .constructor(native!(raw | vm, _ | vm.new_object(AbstractZone).map(Value::from), "tzinfo(...)"))
    .subclassable();

static TZINFO_METHODS: &[Native] = &[
    native!(|_: &mut Vm, _: Value, _: Value| undefined("utcoffset"), "tzinfo.utcoffset(self, dt, /)"),
    native!(|_: &mut Vm, _: Value, _: Value| undefined("dst"), "tzinfo.dst(self, dt, /)"),
    native!(|_: &mut Vm, _: Value, _: Value| undefined("tzname"), "tzinfo.tzname(self, dt, /)"),
    native!(from_utc, "tzinfo.fromutc(self, dt, /)"),
    native!(reduce, "tzinfo.__reduce__(self)"),
];

fn undefined(method: &str) -> Res {
    fail!(NotImplementedError, "a tzinfo subclass must implement {method}()")
}

/// The argument of `fromutc`, which must be in that zone.
pub fn own_moment(vm: &Vm, zone: Value, moment: Value) -> Res<DateTime> {
    match copied::<DateTime>(&vm.heap, moment) {
        None => fail!(TypeError, "fromutc: argument must be a datetime"),
        Some(moment) if moment.time.zone != zone => fail!(ValueError, "fromutc: dt.tzinfo is not self"),
        Some(moment) => Ok(moment),
    }
}

/// Right for any zone whose standard offset never changes.
fn from_utc(vm: &mut Vm, this: Value, argument: Value) -> Res {
    let (moment, class) = (own_moment(vm, this, argument)?, vm.type_of(argument));
    let required = |method: &str| error!(ValueError, "fromutc: non-None {method}() result required");
    let offset = moment.time.offset(vm, argument)?.ok_or_else(|| required("utcoffset"))?;
    let saving = moment.time.saving(vm, argument)?.ok_or_else(|| required("dst"))?;
    let standard = moment.plus(offset.total() - saving.total())?;
    let result = standard.make(vm, class)?;
    match moment.time.saving(vm, result)? {
        None => fail!(ValueError, "fromutc: tz.dst() gave inconsistent results; cannot convert"),
        Some(Delta::ZERO) => Ok(result),
        Some(saving) => standard.plus(saving.total())?.make(vm, class),
    }
}

fn reduce(vm: &mut Vm, this: Value) -> Res {
    let mut ask = |method: &str| vm.find_attr(this, method)?.map(|method| vm.call(method, &[])).transpose();
    let (arguments, state) = (ask("__getinitargs__")?, ask("__getstate__")?);
    let arguments = arguments.map_or_else(|| vm.new_tuple(&[]), Ok)?;
    vm.new_tuple(&[vm.type_of(this), arguments, state.unwrap_or(Value::None)])
}

/// A `tzinfo` argument.
pub fn checked(vm: &Vm, zone: Value) -> Res {
    if !zone.is_none() && !vm.is_a(zone, &TZINFO) {
        fail!(TypeError, "tzinfo argument must be None or of a tzinfo subclass, not type '{}'", vm.type_name(zone));
    }
    Ok(zone)
}

fn checked_offset(offset: Delta) -> Res<Delta> {
    if offset.total().abs() >= i128::from(MICROSECONDS_PER_DAY) {
        fail!(
            ValueError,
            "offset must be a timedelta strictly between -timedelta(hours=24) and timedelta(hours=24), not {}",
            offset.repr(TIMEDELTA.qualified_name)
        );
    }
    Ok(offset)
}

/// `argument` is the datetime that the time is part of, or None.
impl Time {
    /// `utcoffset()`
    pub fn offset(self, vm: &mut Vm, argument: Value) -> Res<Option<Delta>> {
        // Only an exact built-in zone is an `Object`, so no method is overridden.
        if let Value::Object(zone) = self.zone {
            if let Some(zone) = vm.heap[zone].downcast::<FixedZone>() {
                return Ok(Some(zone.offset));
            }
            if let (Some(zone), Some(moment)) = (vm.heap[zone].downcast::<NamedZone>(), copied(&vm.heap, argument)) {
                return Ok(Some(zone.offset(moment)));
            }
        }
        self.ask(vm, "utcoffset", argument)
    }

    /// `dst()`
    pub(super) fn saving(self, vm: &mut Vm, argument: Value) -> Res<Option<Delta>> {
        self.ask(vm, "dst", argument)
    }

    fn ask(self, vm: &mut Vm, method: &str, argument: Value) -> Res<Option<Delta>> {
        let answer = if self.zone.is_none() { Value::None } else { vm.call_method(self.zone, method, &[argument])? };
        match copied(&vm.heap, answer) {
            Some(offset) => checked_offset(offset).map(Some),
            None if answer.is_none() => Ok(None),
            None => fail!(TypeError, "tzinfo.{method}() must return None or timedelta, not '{}'", vm.type_name(answer)),
        }
    }

    /// `tzname()`: a string or None.
    pub fn zone_name(self, vm: &mut Vm, argument: Value) -> Res {
        let name = if self.zone.is_none() { Value::None } else { vm.call_method(self.zone, "tzname", &[argument])? };
        if !name.is_none() && vm.as_text(name).is_none() {
            fail!(TypeError, "tzinfo.tzname() must return None or a string, not '{}'", vm.type_name(name));
        }
        Ok(name)
    }
}

/// How many microseconds the clocks of `left` are ahead of those of `right`; `None` if only one is aware.
///
/// Times that share a zone object are taken as they read, whatever their offsets.
pub fn offset_between(vm: &mut Vm, left: (Time, Value), right: (Time, Value)) -> Res<Option<i64>> {
    if left.0.zone == right.0.zone {
        return Ok(Some(0));
    }
    Ok(match (left.0.offset(vm, left.1)?, right.0.offset(vm, right.1)?) {
        (Some(left), Some(right)) => Some((left.total() - right.total()) as i64),
        (None, None) => Some(0),
        _ => None,
    })
}

/// A `timezone`.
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
    .base(&TZINFO)
    .members(&[TIMEZONE_METHODS, COMPARISONS])
    .constructor(native!(new, "timezone(offset, name=)"));

static COMPARISONS: &[Native] = comparisons!(TIMEZONE "timezone", compare);

/// A minute short of a day.
const WIDEST_OFFSET: i64 = MICROSECONDS_PER_DAY - 60_000_000;

static TIMEZONE_METHODS: &[Native] = &[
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

fn compare(vm: &mut Vm, op: CompareOp, this: Value, other: Value) -> Res {
    match copied::<FixedZone>(&vm.heap, this).zip(copied::<FixedZone>(&vm.heap, other)) {
        Some((this, other)) if op.is_equality() => Ok(op.holds(this.offset.cmp(&other.offset)).into()),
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
