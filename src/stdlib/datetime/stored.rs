//! Dates, times and zones in a checkpoint: each is its public fields.

use super::date::{self, DATE};
use super::delta::{Delta, MICROSECONDS_PER_DAY, TIMEDELTA};
use super::moment::DATETIME;
use super::time::TIME;
use super::timezone::TIMEZONE;
use super::zone::{self, AbstractZone, TZINFO};
use super::{DateTime, Time};
use crate::prelude::*;
use crate::state::{Form, Parts, Stage};
use crate::stdlib::datetime::civil::Date;
use crate::stdlib::datetime::timestamp::MICROSECONDS_PER_SECOND;

pub static FORMS: &[Form] = &[
    Form::new(&DATE, save_date, |vm, _, parts| Ok(Box::new(load_date(vm, parts)?))),
    Form::new(&TIMEDELTA, save_delta, |vm, _, parts| Ok(Box::new(load_delta(vm, parts)?))),
    Form::new(&TZINFO, |_, _| Ok(Vec::new()), |_, _, _| Ok(Box::new(AbstractZone))),
    // Its constructor is called, so that there is still just one `timezone.utc`.
    Form::reduced(&TIMEZONE, None).stage(Stage::Derived),
    Form::new(&TIME, save_time, |vm, _, parts| Ok(Box::new(load_time(vm, parts)?))).stage(Stage::Composite),
    Form::new(&DATETIME, save_moment, |vm, _, parts| Ok(Box::new(load_moment(vm, parts)?))).stage(Stage::Composite),
];

fn save_date(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    Ok(date::numbers(Date::from_arg(vm, value)?).map(Value::Int).into())
}

fn load_date(vm: &Vm, parts: &mut Parts<'_>) -> Res<Date> {
    Date::new(parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.take(&vm.heap)?)
}

fn save_delta(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    Ok(Delta::from_arg(vm, value)?.numbers().map(Value::Int).into())
}

fn load_delta(vm: &Vm, parts: &mut Parts<'_>) -> Res<Delta> {
    let mut take = |unit: i64| parts.take::<i64>(&vm.heap).map(|count| i128::from(count) * i128::from(unit));
    Delta::from_microseconds(take(MICROSECONDS_PER_DAY)? + take(MICROSECONDS_PER_SECOND)? + take(1)?)
}

fn time_parts(time: Time) -> Vec<Value> {
    time.numbers().map(Value::Int).into_iter().chain([time.fold.into(), time.zone]).collect()
}

fn save_time(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    Time::from_arg(vm, value).map(time_parts)
}

fn load_time(vm: &Vm, parts: &mut Parts<'_>) -> Res<Time> {
    let mut number = || parts.take::<i64>(&vm.heap);
    let (hour, minute, second, microsecond) = (number()?, number()?, number()?, number()?);
    let (fold, zone) = (parts.take(&vm.heap)?, zone::checked(vm, parts.take(&vm.heap)?)?);
    Time::new(hour, minute, second, microsecond, fold, zone)
}

fn save_moment(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    Ok([save_date(vm, value)?, time_parts(DateTime::from_arg(vm, value)?.time)].concat())
}

fn load_moment(vm: &Vm, parts: &mut Parts<'_>) -> Res<DateTime> {
    Ok(DateTime { date: load_date(vm, parts)?, time: load_time(vm, parts)? })
}
