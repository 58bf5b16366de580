//! `tzinfo`, and how a time asks its zone.

use super::delta::{Delta, MICROSECONDS_PER_DAY, TIMEDELTA};
use super::timezone::FixedZone;
use super::{DateTime, Time, copied};
use crate::prelude::*;
use crate::stdlib::zoneinfo::NamedZone;

/// The payload of a zone that a script defines.
#[derive(Clone)]
pub struct AbstractZone;

impl Object for AbstractZone {
    fn class(&self) -> &'static Type {
        &TZINFO
    }
}

pub static TZINFO: Type = Type::new("datetime.tzinfo")
    .inert()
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

pub fn checked_offset(offset: Delta) -> Res<Delta> {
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
pub fn offset_between(
    vm: &mut Vm,
    (left, left_argument): (Time, Value),
    (right, right_argument): (Time, Value),
) -> Res<Option<i64>> {
    if left.zone == right.zone {
        return Ok(Some(0));
    }
    Ok(match (left.offset(vm, left_argument)?, right.offset(vm, right_argument)?) {
        (Some(left), Some(right)) => Some((left.total() - right.total()) as i64),
        (None, None) => Some(0),
        _ => None,
    })
}
