//! `date`.

use super::arguments::{Signature, integers, packed_state, text_argument};
use super::delta::Delta;
use super::iso_calendar::iso_calendar;
use super::{DateTime, Time, by_value, call_subclass, copied, field, iso};
use crate::builtins::members::{comparisons, operators};
use crate::prelude::*;
use crate::stdlib::datetime::civil::{Date, EPOCH_ORDINAL, SECONDS_PER_DAY};
use crate::stdlib::datetime::fields::Fields;
use crate::stdlib::datetime::rules::Rules;
use crate::stdlib::datetime::strftime::{self, Subject};
use crate::stdlib::datetime::strptime;
use crate::stdlib::datetime::timestamp::{self, Timestamp};
use crate::stdlib::time::new_struct_time;

impl Object for Date {
    fn class(&self) -> &'static Type {
        &DATE
    }

    fn rank(&self) -> Option<i128> {
        Some((i128::from(self.year) * 16 + i128::from(self.month)) * 32 + i128::from(self.day))
    }

    fn quick_hash(&self) -> Option<i64> {
        Some(super::scatter(self.ordinal()))
    }
}

by_value!(Date, DATE, date_part);

/// The date of a date or a datetime.
fn date_part(heap: &Heap, value: Value) -> Option<Date> {
    copied(heap, value).or_else(|| heap.object::<DateTime>(value).map(|moment| moment.date))
}

pub static DATE: Type = Type::new("datetime.date")
    .inert()
    .pure()
    .members(&[METHODS, OPERATORS, COMPARISONS])
    .constructor(native!(raw new, "date(...)"))
    .subclassable();

static OPERATORS: &[Native] = operators!("date", Date, apply, "add" Add, "sub" Sub);
static COMPARISONS: &[Native] = comparisons!("date", Date, compare);

static METHODS: &[Native] = &[
    native!(repr, "date.__repr__(self)"),
    native!(to_text, "date.__str__(self)"),
    native!(super::format, "date.__format__(self, format, /)"),
    native!(|_: &mut Vm, this: Date| Ok(super::scatter(this.ordinal())), "date.__hash__(self)"),
    native!(reduce, "date.__reduce__(self)"),
    native!(raw replace, "date.__replace__(self, ...)"),
    native!(raw replace, "date.replace(self, ...)"),
    native!(today, "date.today(cls)").with_effects(),
    native!(from_timestamp, "date.fromtimestamp(cls, timestamp, /)"),
    native!(from_ordinal, "date.fromordinal(cls, ordinal, /)"),
    native!(from_iso_format, "date.fromisoformat(cls, string, /)"),
    native!(from_iso_calendar, "date.fromisocalendar(cls, year, week, day)"),
    native!(parse, "date.strptime(cls, string, format, /)"),
    native!(|_: &mut Vm, this: Date| Ok(iso::date_text(this)), "date.isoformat(self)"),
    native!(format_as, "date.strftime(self, format)"),
    native!(ctime, "date.ctime(self)"),
    native!(|vm: &mut Vm, this: Date| new_struct_time(vm, &midnight(this)), "date.timetuple(self)"),
    field!(native "date.toordinal(self)", |this: Date| this.ordinal()),
    field!(native "date.weekday(self)", |this: Date| this.weekday()),
    field!(native "date.isoweekday(self)", |this: Date| this.weekday() + 1),
    native!(iso_calendar, "date.isocalendar(self)"),
    field!("date.year", |this: Date| this.year),
    field!("date.month", |this: Date| this.month),
    field!("date.day", |this: Date| this.day),
    constant!(|_: &mut Vm| Ok(Date::MIN), "date.min"),
    constant!(|_: &mut Vm| Ok(Date::MAX), "date.max"),
    constant!(|_: &mut Vm| Ok(Delta { days: 1, ..Delta::ZERO }), "date.resolution"),
];

const NAMES: [&str; 3] = ["year", "month", "day"];

pub fn numbers(date: Date) -> [i64; 3] {
    [date.year.into(), date.month.into(), date.day.into()]
}

/// `date` with the fields that were given in place of its own.
pub fn amended(vm: &mut Vm, date: Date, fields: [Value; 3]) -> Res<Date> {
    let [year, month, day] = integers(vm, fields, numbers(date))?;
    Date::new(year, month, day)
}

pub fn pack(date: Date) -> [u8; 4] {
    [(date.year >> 8) as u8, date.year as u8, date.month, date.day]
}

pub fn unpack([high, low, month, day]: [u8; 4]) -> Res<Date> {
    Date::new(u16::from_be_bytes([high, low]).into(), month.into(), day.into())
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    const SIGNATURE: Signature<3> = Signature { function: None, names: NAMES, required: 3, positional: 3 };
    match packed_state(vm, args) {
        Some((state @ [_, _, 1..=12, _], Value::None)) => unpack(state)?,
        _ => amended(vm, Date::MIN, SIGNATURE.bind(vm, args)?)?,
    }
    .into_value(vm)
}

/// An instance of `class`, which may also be `datetime` or a subclass of it.
fn make(vm: &mut Vm, class: Value, date: Date) -> Res {
    if class == Value::Type(&DATE) { date.into_value(vm) } else { call_subclass(vm, class, Some(date), None) }
}

fn replace(vm: &mut Vm, args: Args<'_>) -> Res {
    const SIGNATURE: Signature<3> = Signature { function: Some("replace"), names: NAMES, required: 0, positional: 3 };
    let (this, args) = args.split_first();
    let date = Date::from_arg(vm, this)?;
    let date = amended(vm, date, SIGNATURE.bind(vm, args)?)?;
    make(vm, vm.type_of(this), date)
}

fn today(vm: &mut Vm, class: Value) -> Res {
    let Timestamp { seconds, microseconds } = timestamp::now(vm)?;
    if class == Value::Type(&DATE) {
        return from_timestamp(vm, class, Value::Int(seconds));
    }
    vm.call_method(class, "fromtimestamp", &[(seconds as f64 + microseconds as f64 / 1e6).into()])
}

fn from_timestamp(vm: &mut Vm, class: Value, timestamp: Value) -> Res {
    let instant = timestamp::whole_seconds(vm, timestamp)?;
    let wall = instant + Rules::local(vm)?.offset(instant);
    make(vm, class, Date::from_ordinal(wall.div_euclid(SECONDS_PER_DAY) + EPOCH_ORDINAL)?)
}

fn from_ordinal(vm: &mut Vm, class: Value, ordinal: Value) -> Res {
    let ordinal @ 1.. = timestamp::to_c_int(vm, ordinal)? else { fail!(ValueError, "ordinal must be >= 1") };
    make(vm, class, Date::from_ordinal(ordinal)?)
}

fn from_iso_format(vm: &mut Vm, class: Value, string: Value) -> Res {
    let date = iso::read(vm, string, |_, text| iso::parse_date(text))?;
    make(vm, class, date)
}

fn from_iso_calendar(vm: &mut Vm, class: Value, year: Value, week: Value, day: Value) -> Res {
    let [year, week, day] = integers(vm, [year, week, day], [0; 3]).map_err(|raise| {
        let overflows = raise.is(vm, &exceptions::OverflowError);
        if overflows { error!(ValueError, "ISO calendar component out of range") } else { raise }
    })?;
    make(vm, class, Date::from_iso_week(year, week, day)?)
}

fn parse(vm: &mut Vm, class: Value, text: Text, format: Text) -> Res {
    let date = strptime::parse(vm, &text, &format)?.date()?;
    make(vm, class, date)
}

fn apply(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res {
    let (this, other) =
        if op == BinaryOp::Add && copied::<Date>(&vm.heap, left).is_none() { (right, left) } else { (left, right) };
    let Some(date) = copied::<Date>(&vm.heap, this) else { return Ok(Value::NotImplemented) };
    if let Some(Delta { days, .. }) = copied(&vm.heap, other) {
        let days = i64::from(days);
        return make(vm, vm.type_of(this), date.plus_days(if op == BinaryOp::Add { days } else { -days })?);
    }
    match copied::<Date>(&vm.heap, other) {
        Some(other) if op == BinaryOp::Sub => {
            Delta { days: (date.ordinal() - other.ordinal()) as i32, ..Delta::ZERO }.into_value(vm)
        }
        _ => Ok(Value::NotImplemented),
    }
}

/// The other is never a datetime, though that is a date too.
fn compare(vm: &mut Vm, op: CompareOp, this: Date, other: Value) -> Res {
    Ok(copied(&vm.heap, other).map_or(Value::NotImplemented, |other| op.holds(this.cmp(&other)).into()))
}

fn repr(vm: &mut Vm, this: This<Date>) -> Res<String> {
    let Date { year, month, day } = this.inner;
    Ok(format!("{}({year}, {month}, {day})", vm.type_name(this.value)))
}

fn to_text(vm: &mut Vm, this: This<Date>) -> Res {
    match this.value {
        Value::Instance(_) => vm.call_method(this.value, "isoformat", &[]),
        _ => vm.new_string(iso::date_text(this.inner)),
    }
}

fn midnight(date: Date) -> Fields {
    DateTime { date, time: Time::MIN }.fields()
}

/// Also for a datetime.
fn format_as(vm: &mut Vm, this: This<Date>, format: Value) -> Res<TextBuf> {
    let format = text_argument(vm, "strftime", 1, format)?;
    let moment = copied(&vm.heap, this.value).unwrap_or(DateTime { date: this.inner, time: Time::MIN });
    Subject { fields: moment.fields(), time: Some((moment.time, this.value)) }.format(vm, &format)
}

/// Also for a datetime.
fn ctime(vm: &mut Vm, this: This<Date>) -> Res<String> {
    let fields = copied(&vm.heap, this.value).map_or_else(|| midnight(this.inner), DateTime::fields);
    let text = strftime::classic(vm, fields)?;
    // Unlike `time.ctime`, it pads the year.
    let (start, year) = text.rsplit_once(' ').unwrap_or_default();
    Ok(format!("{start} {year:0>4}"))
}

fn reduce(vm: &mut Vm, this: This<Date>) -> Res {
    super::reduce(vm, this.value, &pack(this.inner), Value::None)
}
