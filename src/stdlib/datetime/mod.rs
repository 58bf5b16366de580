//! `datetime`.

mod arguments;
pub mod civil;
mod date;
mod delta;
pub mod fields;
mod instants;
mod iso;
mod iso_calendar;
mod moment;
pub mod record;
pub mod rules;
mod stored;
pub mod strftime;
pub mod strptime;
mod time;
pub mod timestamp;
mod timezone;
mod zone;

pub use delta::Delta;
pub use iso::{OFFSET_BYTES, microseconds_of, write_offset};
pub use moment::DateTime;
pub use rules::is_zone_name;
pub use stored::FORMS;
pub use time::Time;
pub use timezone::fixed_zone;
pub use zone::{TZINFO, own_moment};

use crate::builtins::members::reduced;
use crate::prelude::*;
use crate::stdlib::datetime::civil::{Date, MAX_YEAR, MIN_YEAR};

pub static MODULES: &[Module] = &[
    Module::new("datetime").schema(include_str!("schema.txt")).natives(&[CONSTANTS]).types(TYPES).forms(&[FORMS]),
    Module::new("_datetime").types(HIDDEN_TYPES),
];

pub static TYPES: &[&Type] =
    &[&date::DATE, &moment::DATETIME, &time::TIME, &delta::TIMEDELTA, &timezone::TIMEZONE, &TZINFO];

/// Not members of the module, but checkpoints find a type by the module that lists it.
pub static HIDDEN_TYPES: &[&Type] = &[&iso_calendar::ISO_CALENDAR_DATE];

pub static CONSTANTS: &[Native] = &[
    constant!(|_: &mut Vm| Ok(MIN_YEAR), "datetime.MINYEAR"),
    constant!(|_: &mut Vm| Ok(MAX_YEAR), "datetime.MAXYEAR"),
    constant!(timezone::utc, "datetime.UTC"),
];

/// Passes a small immutable object to and from natives by value. `$read` finds one in a value.
macro_rules! by_value {
    ($object:ty, $class:ident, $read:expr) => {
        impl $object {
            #[inline]
            pub(super) fn read(heap: &Heap, value: Value) -> Option<Self> {
                $read(heap, value)
            }
        }

        impl FromArg for $object {
            #[inline]
            fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
                Self::read(&vm.heap, value).ok_or_else(|| mismatch($class.qualified_name, value))
            }
        }

        impl IntoValue for $object {
            #[inline]
            fn into_value(self, vm: &mut Vm) -> Res {
                vm.new_object(self).map(Value::from)
            }
        }
    };
}

/// Declares an integer attribute of an object that is passed by value, or with `native`, a method that gives one.
macro_rules! field {
    ($name:expr, |$this:ident: $object:ty| $value:expr) => {
        $crate::stdlib::datetime::field!(getter $name, |$this: $object| $value)
    };
    ($declare:ident $name:expr, |$this:ident: $object:ty| $value:expr) => {
        $declare!(|_: &mut Vm, $this: $object| Ok(i64::from($value)), $name).quick(|heap, arguments| {
            let &[this] = arguments else { return Value::Unbound };
            <$object>::read(heap, this).map_or(Value::Unbound, |$this| Value::Int(i64::from($value)))
        })
    };
}

use {by_value, field};

fn copied<T: Object + Copy>(heap: &Heap, value: Value) -> Option<T> {
    heap.object(value).copied()
}

/// Spreads a count of days or microseconds over all the bits of a hash.
fn scatter(count: i64) -> i64 {
    let product = (count as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((product ^ product >> 32) >> 1) as i64
}

/// Calls a subclass with the fields of a date or time, as CPython does to make a result of the receiver's class.
fn call_subclass(vm: &mut Vm, class: Value, date: Option<Date>, time: Option<Time>) -> Res {
    let date_fields = date.into_iter().flat_map(date::numbers).map(Value::Int);
    let time_fields = time.into_iter().flat_map(|time| time.numbers().map(Value::Int).into_iter().chain([time.zone]));
    let positional: Vec<Value> = date_fields.chain(time_fields).collect();
    let fold = [(vm.new_str_id("fold")?, Value::Int(1))];
    let keywords = if time.is_some_and(|time| time.fold) { &fold[..] } else { &[] };
    vm.call_with(class, Args { positional: &positional, keywords })
}

/// `__format__` of a date or a time.
fn format(vm: &mut Vm, this: Value, spec: Value) -> Res {
    match vm.as_text(spec) {
        Some(text) if text.is_empty() => vm.str_value(this),
        Some(_) => vm.call_method(this, "strftime", &[spec]),
        None => fail!(TypeError, "__format__() argument 1 must be str, not {}", vm.type_name(spec)),
    }
}

/// `__reduce__` with CPython's packed state, which the constructors accept.
fn reduce(vm: &mut Vm, this: Value, state: &[u8], zone: Value) -> Res {
    let state = [crate::builtins::bytes::new(vm, state)?, zone];
    reduced(vm, vm.type_of(this), &state[..if zone.is_none() { 1 } else { 2 }])
}
