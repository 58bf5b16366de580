//! The class `datetime`.

use super::arguments::{Signature, packed_state, text_argument, wrong_argument};
use super::date::{self, DATE};
use super::delta::{self, Delta, MICROSECONDS_PER_DAY};
use super::time::{FOLD_BIT, clock_members};
use super::{Time, by_value, call_subclass, copied, instants, iso, zone};
use crate::builtins::members::{comparisons, operators};
use crate::prelude::*;
use crate::stdlib::datetime::civil::{Date, EPOCH_ORDINAL};
use crate::stdlib::datetime::fields::Fields;
use crate::stdlib::datetime::strptime;
use crate::stdlib::datetime::timestamp::MICROSECONDS_PER_SECOND;
use crate::stdlib::time::new_struct_time;

#[derive(Clone, Copy)]
pub struct DateTime {
    pub date: Date,
    pub time: Time,
}

impl Object for DateTime {
    fn class(&self) -> &'static Type {
        &DATETIME
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.time.trace(tracer);
    }

    fn rank(&self) -> Option<i128> {
        let day = self.date.rank().filter(|_| self.time.zone.is_none())?;
        Some(day << 64 | i128::from(self.time.microseconds()))
    }

    fn quick_hash(&self) -> Option<i64> {
        self.time.zone.is_none().then(|| super::scatter(self.microseconds()))
    }
}

by_value!(DateTime, DATETIME, copied);

pub static DATETIME: Type = Type::new("datetime.datetime")
    .inert()
    .pure()
    .base(&DATE)
    .members(&[METHODS, CLOCK_MEMBERS, instants::METHODS, OPERATORS, COMPARISONS])
    .constructor(native!(raw new, "datetime(...)"))
    .subclassable();

static CLOCK_MEMBERS: &[Native] = clock_members!("datetime", DateTime, |this| this.time, std::convert::identity);
static OPERATORS: &[Native] = operators!("datetime", DateTime, apply, "add" Add, "sub" Sub);
static COMPARISONS: &[Native] = comparisons!("datetime", This<DateTime>, compare);

static METHODS: &[Native] = &[
    native!(repr, "datetime.__repr__(self)"),
    native!(to_text, "datetime.__str__(self)"),
    native!(hash, "datetime.__hash__(self)"),
    native!(reduce, "datetime.__reduce__(self)"),
    native!(raw replace, "datetime.__replace__(self, ...)"),
    native!(raw replace, "datetime.replace(self, ...)"),
    native!(combine, "datetime.combine(cls, date, time, tzinfo=)"),
    native!(from_iso_format, "datetime.fromisoformat(cls, string, /)"),
    native!(parse, "datetime.strptime(cls, string, format, /)"),
    native!(iso_format, "datetime.isoformat(self, sep=, timespec=)"),
    native!(time_tuple, "datetime.timetuple(self)"),
    native!(|_: &mut Vm, this: DateTime| Ok(this.date), "datetime.date(self)"),
    native!(|_: &mut Vm, this: DateTime| Ok(Time { zone: Value::None, ..this.time }), "datetime.time(self)"),
    native!(|_: &mut Vm, this: DateTime| Ok(this.time), "datetime.timetz(self)"),
    constant!(|_: &mut Vm| Ok(DateTime::MIN), "datetime.min"),
    constant!(|_: &mut Vm| Ok(DateTime { date: Date::MAX, time: Time::MAX }), "datetime.max"),
    constant!(|_: &mut Vm| Ok(Delta::MICROSECOND), "datetime.resolution"),
];

const NAMES: [&str; 9] = ["year", "month", "day", "hour", "minute", "second", "microsecond", "tzinfo", "fold"];

impl DateTime {
    const MIN: Self = Self { date: Date::MIN, time: Time::MIN };

    /// Since its own clock showed 1970.
    pub(super) fn microseconds(self) -> i64 {
        (self.date.ordinal() - EPOCH_ORDINAL) * MICROSECONDS_PER_DAY + self.time.microseconds()
    }

    /// Since its own clock showed 1970.
    pub fn seconds(self) -> i64 {
        self.microseconds().div_euclid(MICROSECONDS_PER_SECOND)
    }

    /// Moves the clock, and resets the fold.
    pub fn plus(self, microseconds: i128) -> Res<Self> {
        let total = i64::try_from(microseconds + i128::from(self.time.microseconds())).unwrap_or(i64::MAX);
        let total = Delta::short(total);
        Ok(Self { date: self.date.plus_days(total.days.into())?, time: Time::after_midnight(total, self.time.zone) })
    }

    pub fn with_fold(self, fold: bool) -> Self {
        Self { time: Time { fold, ..self.time }, ..self }
    }

    pub(super) fn with_zone(self, zone: Value) -> Self {
        Self { time: Time { zone, ..self.time }, ..self }
    }

    pub(super) fn fields(self) -> Fields {
        Fields::at(self.seconds())
    }

    /// As an instance of `class`.
    pub fn make(self, vm: &mut Vm, class: Value) -> Res {
        if class == Value::Type(&DATETIME) {
            return self.into_value(vm);
        }
        call_subclass(vm, class, Some(self.date), Some(self.time))
    }

    fn amended(self, vm: &mut Vm, [year, month, day, time @ ..]: [Value; 9]) -> Res<Self> {
        Ok(Self { date: date::amended(vm, self.date, [year, month, day])?, time: self.time.amended(vm, time)? })
    }

    fn offset_with_fold(self, vm: &mut Vm, fold: bool) -> Res<Option<Delta>> {
        if self.time.zone.is_none() {
            return Ok(None);
        }
        let copy = self.with_fold(fold).into_value(vm)?;
        self.time.offset(vm, copy)
    }

    /// Whether clocks skip or repeat it. Such a time equals none in another zone, so that hashes can ignore the fold.
    fn is_ambiguous(self, vm: &mut Vm) -> Res<bool> {
        Ok(self.offset_with_fold(vm, false)? != self.offset_with_fold(vm, true)?)
    }
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    const SIGNATURE: Signature<9> = Signature { function: None, names: NAMES, required: 3, positional: 8 };
    match packed_state::<10>(vm, args) {
        Some(([high, low, month, day, time @ ..], zone)) if matches!(month & !FOLD_BIT, 1..=12) => DateTime {
            date: date::unpack([high, low, month & !FOLD_BIT, day])?,
            time: Time { fold: month & FOLD_BIT != 0, ..Time::unpack(vm, time, zone)? },
        },
        _ => DateTime::MIN.amended(vm, SIGNATURE.bind(vm, args)?)?,
    }
    .into_value(vm)
}

fn replace(vm: &mut Vm, args: Args<'_>) -> Res {
    const SIGNATURE: Signature<9> = Signature { function: Some("replace"), names: NAMES, required: 0, positional: 8 };
    let (this, args) = args.split_first();
    DateTime::from_arg(vm, this)?.amended(vm, SIGNATURE.bind(vm, args)?)?.make(vm, vm.type_of(this))
}

fn combine(vm: &mut Vm, class: Value, date: Value, time: Value, zone: Value) -> Res {
    for (position, value, class) in [(1, date, &DATE), (2, time, &super::time::TIME)] {
        if !vm.is_a(value, class) {
            return Err(wrong_argument(vm, "combine", position, class.qualified_name, value));
        }
    }
    let moment = DateTime { date: Date::from_arg(vm, date)?, time: Time::from_arg(vm, time)? };
    if zone.is_bound() { moment.with_zone(zone::checked(vm, zone)?) } else { moment }.make(vm, class)
}

fn from_iso_format(vm: &mut Vm, class: Value, string: Value) -> Res {
    iso::read(vm, string, iso::parse_moment)?.make(vm, class)
}

fn parse(vm: &mut Vm, class: Value, text: Text, format: Text) -> Res {
    let parsed = strptime::parse(vm, &text, &format)?;
    DateTime { date: parsed.date()?, time: parsed.time(vm)? }.make(vm, class)
}

/// The microseconds from `right` to `left`; `None` if only one of them is aware.
fn difference(vm: &mut Vm, left: This<DateTime>, right: This<DateTime>) -> Res<Option<i64>> {
    let offset = zone::offset_between(vm, (left.inner.time, left.value), (right.inner.time, right.value))?;
    Ok(offset.map(|offset| left.inner.microseconds() - right.inner.microseconds() - offset))
}

fn operand(heap: &Heap, value: Value) -> Option<This<DateTime>> {
    copied(heap, value).map(|inner| This { value, inner })
}

fn apply(vm: &mut Vm, op: BinaryOp, left: Value, right: Value) -> Res {
    let (this, other, sign) = match (op, operand(&vm.heap, left), operand(&vm.heap, right)) {
        (BinaryOp::Sub, Some(left), Some(right)) => match difference(vm, left, right)? {
            Some(microseconds) => return Delta::short(microseconds).into_value(vm),
            None => fail!(TypeError, "can't subtract offset-naive and offset-aware datetimes"),
        },
        (BinaryOp::Sub, Some(this), None) => (this, right, -1),
        (BinaryOp::Add, Some(this), None) => (this, right, 1),
        (BinaryOp::Add, None, Some(this)) => (this, left, 1),
        _ => return Ok(Value::NotImplemented),
    };
    let Some(delta) = copied::<Delta>(&vm.heap, other) else { return Ok(Value::NotImplemented) };
    this.inner.plus(sign * delta.total())?.make(vm, vm.type_of(this.value))
}

fn compare(vm: &mut Vm, op: CompareOp, this: This<DateTime>, other: Value) -> Res {
    let Some(other) = operand(&vm.heap, other) else { return Ok(Value::NotImplemented) };
    let (left, right) = (this.inner, other.inner);
    if left.time.zone == right.time.zone {
        let order = (left.date, left.time.microseconds()).cmp(&(right.date, right.time.microseconds()));
        return Ok(op.holds(order).into());
    }
    match difference(vm, this, other)? {
        gap if op.is_equality() => {
            let is_equal = gap == Some(0) && !left.is_ambiguous(vm)? && !right.is_ambiguous(vm)?;
            Ok((is_equal == (op == CompareOp::Eq)).into())
        }
        Some(gap) => Ok(op.holds(gap.cmp(&0)).into()),
        None => fail!(TypeError, "can't compare offset-naive and offset-aware datetimes"),
    }
}

/// An aware datetime hashes as its instant with fold 0.
fn hash(vm: &mut Vm, This { value, inner: this }: This<DateTime>) -> Res<i64> {
    match if this.time.fold { this.offset_with_fold(vm, false)? } else { this.time.offset(vm, value)? } {
        Some(offset) => {
            let since_day_zero = this.microseconds() + EPOCH_ORDINAL * MICROSECONDS_PER_DAY;
            delta::hash(vm, Delta::short(since_day_zero - offset.total() as i64))
        }
        None => Ok(super::scatter(this.microseconds())),
    }
}

fn repr(vm: &mut Vm, This { value, inner: DateTime { date, time } }: This<DateTime>) -> Res<String> {
    let (class, Date { year, month, day }) = (vm.type_name(value), date);
    Ok(format!(
        "{class}({year}, {month}, {day}, {}{}{})",
        time.shown_numbers(),
        time.shown_fold(),
        time.shown_zone(vm)?
    ))
}

fn to_text(vm: &mut Vm, this: This<DateTime>) -> Res {
    let space = vm.new_str(" ")?;
    match this.value {
        Value::Instance(_) => vm.call_method(this.value, "isoformat", &[space]),
        _ => iso_format(vm, this, space, Value::Unbound)?.into_value(vm),
    }
}

fn iso_format(vm: &mut Vm, this: This<DateTime>, separator: Value, precision: Value) -> Res<String> {
    let mut text = iso::date_text(this.inner.date);
    match vm.as_text(separator) {
        Some(separator) if separator.char_count() == 1 => text.push_str(&separator),
        Some(separator) => fail!(
            TypeError,
            "isoformat() argument 1 must be a unicode character, not a string of length {}",
            separator.char_count()
        ),
        None if separator.is_bound() => {
            return Err(wrong_argument(vm, "isoformat", 1, "a unicode character", separator));
        }
        None => text.push('T'),
    }
    let precision = precision.bound().map(|name| text_argument(vm, "isoformat", 2, name)).transpose()?;
    iso::write_time(vm, &mut text, this.inner.time, this.value, precision.as_deref())?;
    Ok(text)
}

fn time_tuple(vm: &mut Vm, this: This<DateTime>) -> Res {
    let is_dst = this.inner.time.saving(vm, this.value)?.map_or(-1, |saving| i64::from(saving != Delta::ZERO));
    new_struct_time(vm, &Fields { is_dst, ..this.inner.fields() })
}

fn reduce(vm: &mut Vm, This { value, inner: DateTime { date, time } }: This<DateTime>) -> Res {
    let mut state = [&date::pack(date)[..], &time.pack()].concat();
    state[2] |= if time.fold { FOLD_BIT } else { 0 };
    super::reduce(vm, value, &state, time.zone)
}
