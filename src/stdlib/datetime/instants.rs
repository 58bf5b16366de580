//! The members of `datetime` that convert to and from instants, and between zones.

use super::delta::Delta;
use super::{DateTime, Time, fixed_zone, zone};
use crate::builtins::int::{self, Int};
use crate::prelude::*;
use crate::stdlib::datetime::civil::{Date, EPOCH_ORDINAL, SECONDS_PER_DAY};
use crate::stdlib::datetime::fields::Fields;
use crate::stdlib::datetime::rules::Rules;
use crate::stdlib::datetime::timestamp::{self, MICROSECONDS_PER_SECOND, Timestamp};
use crate::stdlib::time::new_struct_time;

pub static METHODS: &[Native] = &[
    native!(now, "datetime.now(cls, tz=)").with_effects(),
    native!(utc_now, "datetime.utcnow(cls)").with_effects(),
    native!(from_timestamp, "datetime.fromtimestamp(cls, timestamp, tz=)"),
    native!(utc_from_timestamp, "datetime.utcfromtimestamp(cls, timestamp, /)"),
    native!(to_timestamp, "datetime.timestamp(self)"),
    native!(as_timezone, "datetime.astimezone(self, tz=)"),
    native!(utc_time_tuple, "datetime.utctimetuple(self)"),
];

/// What a clock shows so long after it showed 1970.
fn reading(Timestamp { seconds, microseconds }: Timestamp, zone: Value) -> Res<DateTime> {
    let date = Date::from_ordinal(seconds.div_euclid(SECONDS_PER_DAY) + EPOCH_ORDINAL)?;
    let clock =
        Delta { days: 0, seconds: seconds.rem_euclid(SECONDS_PER_DAY) as u32, microseconds: microseconds as u32 };
    Ok(DateTime { date, time: Time::after_midnight(clock, zone) })
}

/// CPython looks a day to one side of a local time for a change of the clocks, and so refuses the calendar's ends.
fn check_neighbour(moment: DateTime, days_away: i64) -> Res<()> {
    Date::from_ordinal(moment.date.ordinal() + days_away).map(drop)
}

fn at_instant(vm: &mut Vm, class: Value, instant: Timestamp, zone: Value) -> Res {
    if zone.is_none() {
        let (offset, fold) = Rules::local(vm)?.offset_and_fold(instant.seconds);
        let moment = reading(Timestamp { seconds: instant.seconds + offset, ..instant }, zone)?.with_fold(fold);
        check_neighbour(moment, -1)?;
        return moment.make(vm, class);
    }
    let in_utc = reading(instant, zone)?.make(vm, class)?;
    vm.call_method(zone, "fromutc", &[in_utc])
}

fn now(vm: &mut Vm, class: Value, zone: Option<Value>) -> Res {
    let zone = zone::checked(vm, zone.unwrap_or(Value::None))?;
    let instant = timestamp::now(vm)?;
    at_instant(vm, class, instant, zone)
}

fn from_timestamp(vm: &mut Vm, class: Value, timestamp: Value, zone: Option<Value>) -> Res {
    let zone = zone::checked(vm, zone.unwrap_or(Value::None))?;
    let instant = timestamp::precise(vm, timestamp)?;
    at_instant(vm, class, instant, zone)
}

fn deprecate(vm: &mut Vm, method: &str, replacement: &str) -> Res<()> {
    let message = format!(
        "datetime.datetime.{method}() is deprecated and scheduled for removal in a future version. Use timezone-aware \
         objects to represent datetimes in UTC: datetime.datetime.{replacement}."
    );
    vm.warn(&exceptions::DeprecationWarning, &message)
}

fn utc_now(vm: &mut Vm, class: Value) -> Res {
    deprecate(vm, "utcnow", "now(datetime.UTC)")?;
    reading(timestamp::now(vm)?, Value::None)?.make(vm, class)
}

fn utc_from_timestamp(vm: &mut Vm, class: Value, timestamp: Value) -> Res {
    deprecate(vm, "utcfromtimestamp", "fromtimestamp(timestamp, datetime.UTC)")?;
    reading(timestamp::precise(vm, timestamp)?, Value::None)?.make(vm, class)
}

fn to_timestamp(vm: &mut Vm, This { value, inner: this }: This<DateTime>) -> Res {
    if this.time.zone.is_none() {
        check_neighbour(this, if this.time.fold { 1 } else { -1 })?;
        let seconds = Rules::local(vm)?.instant(this.seconds(), this.time.fold);
        return Ok((seconds as f64 + f64::from(this.time.microsecond) / 1e6).into());
    }
    let Some(offset) = this.time.offset(vm, value)? else {
        fail!(TypeError, "can't subtract offset-naive and offset-aware datetimes")
    };
    let microseconds = Int::Small(this.microseconds() - offset.total() as i64);
    Ok(int::binary(vm, BinaryOp::Div, microseconds, Int::Small(MICROSECONDS_PER_SECOND))?.unwrap_or(Value::None))
}

fn as_timezone(vm: &mut Vm, This { value, inner: this }: This<DateTime>, zone: Option<Value>) -> Res {
    let zone = zone::checked(vm, zone.unwrap_or(Value::None))?;
    if !zone.is_none() && zone == this.time.zone {
        return Ok(value);
    }
    let offset = match this.time.offset(vm, value)? {
        Some(offset) => offset.total(),
        None => {
            check_neighbour(this, -1).and(check_neighbour(this, 1))?;
            (Rules::local(vm)?.offsets(this.seconds())[usize::from(this.time.fold)] * MICROSECONDS_PER_SECOND).into()
        }
    };
    let in_utc = this.plus(-offset)?;
    let zone = if zone.is_none() { local_zone(vm, in_utc.seconds())? } else { zone };
    let in_utc = in_utc.with_zone(zone).make(vm, vm.type_of(value))?;
    vm.call_method(zone, "fromutc", &[in_utc])
}

/// A `timezone` with the local offset and name at an instant.
fn local_zone(vm: &mut Vm, instant: i64) -> Res {
    let period = Rules::local(vm)?.period(instant);
    let name = vm.new_text(period.name)?;
    fixed_zone(vm, Delta::short(period.offset * MICROSECONDS_PER_SECOND), name)
}

fn utc_time_tuple(vm: &mut Vm, This { value, inner: this }: This<DateTime>) -> Res {
    let offset = this.time.offset(vm, value)?.map_or(0, Delta::total);
    new_struct_time(vm, &Fields { is_dst: 0, ..this.plus(-offset)?.fields() })
}
