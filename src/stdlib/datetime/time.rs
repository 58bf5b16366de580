//! `time`, which is also the second half of a datetime.

use super::arguments::{Signature, integers, packed_state, text_argument};
use super::delta::{self, Delta};
use super::{DateTime, by_value, call_subclass, copied, iso, zone};
use crate::builtins::members::comparisons;
use crate::prelude::*;
use crate::stdlib::datetime::civil::{Date, check_range};
use crate::stdlib::datetime::strftime::Subject;
use crate::stdlib::datetime::strptime;
use crate::stdlib::datetime::timestamp::MICROSECONDS_PER_SECOND;

#[derive(Clone, Copy)]
pub struct Time {
    pub hour: u8,
    pub minute: u8,
    pub second: u8,
    pub microsecond: u32,
    pub fold: bool,
    /// None or a tzinfo.
    pub zone: Value,
}

impl Object for Time {
    fn class(&self) -> &'static Type {
        &TIME
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.zone);
    }
}

by_value!(Time, TIME, copied);

pub static TIME: Type = Type::new("datetime.time")
    .inert()
    .members(&[METHODS, CLOCK_MEMBERS, COMPARISONS])
    .constructor(native!(raw new, "time(...)"))
    .subclassable();

/// The members that times and datetimes share. `$time` is the receiver's time, and `$argument` what its zone is asked.
macro_rules! clock_members {
    ($owner:literal, $object:ty, |$this:ident| $time:expr, $argument:expr) => {
        &[
            super::field!(concat!($owner, ".hour"), |$this: $object| $time.hour),
            super::field!(concat!($owner, ".minute"), |$this: $object| $time.minute),
            super::field!(concat!($owner, ".second"), |$this: $object| $time.second),
            super::field!(concat!($owner, ".microsecond"), |$this: $object| $time.microsecond),
            super::field!(concat!($owner, ".fold"), |$this: $object| $time.fold),
            getter!(|_: &mut Vm, $this: $object| Ok($time.zone), concat!($owner, ".tzinfo")),
            super::time::clock_members!(@ask $owner ".utcoffset", offset, $object, |$this| $time, $argument),
            super::time::clock_members!(@ask $owner ".dst", saving, $object, |$this| $time, $argument),
            super::time::clock_members!(@ask $owner ".tzname", zone_name, $object, |$this| $time, $argument),
        ]
    };
    (@ask $owner:literal $name:literal, $method:ident, $object:ty, |$this:ident| $time:expr, $argument:expr) => {
        native!(
            |vm: &mut Vm, This { value, inner: $this }: This<$object>| $time.$method(vm, $argument(value)),
            concat!($owner, $name, "(self)")
        )
    };
}

pub(super) use clock_members;

static CLOCK_MEMBERS: &[Native] = clock_members!("time", Time, |this| this, |_| Value::None);
static COMPARISONS: &[Native] = comparisons!("time", Time, compare);

static METHODS: &[Native] = &[
    native!(repr, "time.__repr__(self)"),
    native!(|vm: &mut Vm, this: This<Time>| vm.call_method(this.value, "isoformat", &[]), "time.__str__(self)"),
    native!(super::format, "time.__format__(self, format, /)"),
    native!(hash, "time.__hash__(self)"),
    native!(reduce, "time.__reduce__(self)"),
    native!(raw replace, "time.__replace__(self, ...)"),
    native!(raw replace, "time.replace(self, ...)"),
    native!(from_iso_format, "time.fromisoformat(cls, string, /)"),
    native!(parse, "time.strptime(cls, string, format, /)"),
    native!(iso_format, "time.isoformat(self, timespec=)"),
    native!(format_as, "time.strftime(self, format)"),
    constant!(|_: &mut Vm| Ok(Time::MIN), "time.min"),
    constant!(|_: &mut Vm| Ok(Time::MAX), "time.max"),
    constant!(|_: &mut Vm| Ok(Delta::MICROSECOND), "time.resolution"),
];

const NAMES: [&str; 6] = ["hour", "minute", "second", "microsecond", "tzinfo", "fold"];

/// Marks the fold in a byte of the packed state.
pub const FOLD_BIT: u8 = 0x80;

impl Time {
    pub const MIN: Self = Self { hour: 0, minute: 0, second: 0, microsecond: 0, fold: false, zone: Value::None };
    pub const MAX: Self = Self { hour: 23, minute: 59, second: 59, microsecond: 999_999, ..Self::MIN };

    /// `zone` is None or a tzinfo.
    pub fn new(hour: i64, minute: i64, second: i64, microsecond: i64, fold: bool, zone: Value) -> Res<Self> {
        check_range("hour", hour, 0, 23)?;
        check_range("minute", minute, 0, 59)?;
        check_range("second", second, 0, 59)?;
        check_range("microsecond", microsecond, 0, 999_999)?;
        let (hour, minute, second, microsecond) = (hour as u8, minute as u8, second as u8, microsecond as u32);
        Ok(Self { hour, minute, second, microsecond, fold, zone })
    }

    /// The time that is the part of `delta` past its whole days after midnight.
    pub(super) fn after_midnight(Delta { seconds, microseconds, .. }: Delta, zone: Value) -> Self {
        let (hour, minute, second) = ((seconds / 3600) as u8, (seconds / 60 % 60) as u8, (seconds % 60) as u8);
        Self { hour, minute, second, microsecond: microseconds, fold: false, zone }
    }

    pub(super) fn numbers(self) -> [i64; 4] {
        [self.hour.into(), self.minute.into(), self.second.into(), self.microsecond.into()]
    }

    /// Since midnight.
    pub(super) fn microseconds(self) -> i64 {
        let [hour, minute, second, microsecond] = self.numbers();
        (hour * 3600 + minute * 60 + second) * MICROSECONDS_PER_SECOND + microsecond
    }

    /// With the fields that were given in place of its own.
    pub(super) fn amended(self, vm: &mut Vm, [hour, minute, second, microsecond, zone, fold]: [Value; 6]) -> Res<Self> {
        let [hour, minute, second, microsecond] = integers(vm, [hour, minute, second, microsecond], self.numbers())?;
        let [fold] = integers(vm, [fold], [self.fold.into()])?;
        let time = Self::new(hour, minute, second, microsecond, fold == 1, self.zone)?;
        if !matches!(fold, 0 | 1) {
            fail!(ValueError, "fold must be either 0 or 1, not {fold}");
        }
        Ok(if zone.is_bound() { Self { zone: zone::checked(vm, zone)?, ..time } } else { time })
    }

    pub(super) fn pack(self) -> [u8; 6] {
        let [_, high, middle, low] = self.microsecond.to_be_bytes();
        [self.hour, self.minute, self.second, high, middle, low]
    }

    pub(super) fn unpack(vm: &Vm, [hour, minute, second, high, middle, low]: [u8; 6], zone: Value) -> Res<Self> {
        let zone = zone::checked(vm, zone).map_err(|_| error!(TypeError, "bad tzinfo state arg"))?;
        let microsecond = u32::from_be_bytes([0, high, middle, low]);
        Self::new(hour.into(), minute.into(), second.into(), microsecond.into(), false, zone)
    }

    /// The positional arguments in a repr, without trailing zeros.
    pub(super) fn shown_numbers(self) -> String {
        match self.numbers() {
            [hour, minute, 0, 0] => format!("{hour}, {minute}"),
            [hour, minute, second, 0] => format!("{hour}, {minute}, {second}"),
            [hour, minute, second, microsecond] => format!("{hour}, {minute}, {second}, {microsecond}"),
        }
    }

    pub(super) fn shown_zone(self, vm: &mut Vm) -> Res<String> {
        Ok(if self.zone.is_none() { String::new() } else { format!(", tzinfo={}", vm.repr(self.zone)?) })
    }

    pub(super) fn shown_fold(self) -> &'static str {
        if self.fold { ", fold=1" } else { "" }
    }
}

fn new(vm: &mut Vm, args: Args<'_>) -> Res {
    const SIGNATURE: Signature<6> = Signature { function: None, names: NAMES, required: 0, positional: 5 };
    match packed_state::<6>(vm, args) {
        Some((mut state, zone)) if state[0] & !FOLD_BIT < 24 => {
            let fold = state[0] & FOLD_BIT != 0;
            state[0] &= !FOLD_BIT;
            Time { fold, ..Time::unpack(vm, state, zone)? }
        }
        _ => Time::MIN.amended(vm, SIGNATURE.bind(vm, args)?)?,
    }
    .into_value(vm)
}

fn make(vm: &mut Vm, class: Value, time: Time) -> Res {
    if class == Value::Type(&TIME) { time.into_value(vm) } else { call_subclass(vm, class, None, Some(time)) }
}

fn replace(vm: &mut Vm, args: Args<'_>) -> Res {
    const SIGNATURE: Signature<6> = Signature { function: Some("replace"), names: NAMES, required: 0, positional: 5 };
    let (this, args) = args.split_first();
    let time = Time::from_arg(vm, this)?.amended(vm, SIGNATURE.bind(vm, args)?)?;
    make(vm, vm.type_of(this), time)
}

fn from_iso_format(vm: &mut Vm, class: Value, string: Value) -> Res {
    let (time, _) = iso::read(vm, string, |vm, text| iso::parse_time(vm, text.strip_prefix(b"T").unwrap_or(text)))?;
    make(vm, class, time)
}

fn parse(vm: &mut Vm, class: Value, text: Text, format: Text) -> Res {
    let time = strptime::parse(vm, &text, &format)?.time(vm)?;
    make(vm, class, time)
}

fn compare(vm: &mut Vm, op: CompareOp, this: Time, other: Value) -> Res {
    let Some(other) = copied::<Time>(&vm.heap, other) else { return Ok(Value::NotImplemented) };
    match zone::offset_between(vm, (this, Value::None), (other, Value::None))? {
        Some(offset) => Ok(op.holds((this.microseconds() - offset).cmp(&other.microseconds())).into()),
        None if op.is_equality() => Ok((op == CompareOp::Ne).into()),
        None => fail!(TypeError, "can't compare offset-naive and offset-aware times"),
    }
}

fn hash(vm: &mut Vm, this: Time) -> Res<i64> {
    match this.offset(vm, Value::None)? {
        Some(offset) => delta::hash(vm, Delta::short(this.microseconds() - offset.total() as i64)),
        None => Ok(super::scatter(this.microseconds())),
    }
}

fn repr(vm: &mut Vm, This { value, inner: time }: This<Time>) -> Res<String> {
    Ok(format!("{}({}{}{})", vm.type_name(value), time.shown_numbers(), time.shown_zone(vm)?, time.shown_fold()))
}

fn iso_format(vm: &mut Vm, this: Time, precision: Value) -> Res<String> {
    let precision = precision.bound().map(|name| text_argument(vm, "isoformat", 1, name)).transpose()?;
    let mut text = String::new();
    iso::write_time(vm, &mut text, this, Value::None, precision.as_deref())?;
    Ok(text)
}

fn format_as(vm: &mut Vm, this: Time, format: Value) -> Res<TextBuf> {
    let format = text_argument(vm, "strftime", 1, format)?;
    let fields = DateTime { date: Date { year: 1900, month: 1, day: 1 }, time: this }.fields();
    Subject { fields, time: Some((this, Value::None)) }.format(vm, &format)
}

fn reduce(vm: &mut Vm, This { value, inner: time }: This<Time>) -> Res {
    let mut state = time.pack();
    state[0] |= if time.fold { FOLD_BIT } else { 0 };
    super::reduce(vm, value, &state, time.zone)
}
