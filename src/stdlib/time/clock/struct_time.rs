//! `time.struct_time`: a tuple of nine fields, with two more that are only attributes.

use crate::prelude::*;
use crate::stdlib::time::civil::Fields;
use crate::stdlib::time::timestamp::to_c_int;
use crate::types::dict;
use crate::types::tuple::TUPLE;

const NAMES: [&str; 9] =
    ["tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst"];
const EXTRA_NAMES: [&str; 2] = ["tm_zone", "tm_gmtoff"];

pub static STRUCT_TIME: Type = Type::new("time.struct_time")
    .base(&TUPLE)
    .members(&[METHODS])
    .constructor(native!(new, "struct_time(sequence, dict=)"))
    .with_attributes();

static METHODS: &[Native] = &[
    native!(
        |vm: &mut Vm, _: Value, items, extras| new(vm, items, extras),
        "struct_time.__new__(class, sequence, dict=)"
    ),
    native!(|vm: &mut Vm, this| tuple_repr(vm, STRUCT_TIME.qualified_name, &NAMES, this), "struct_time.__repr__(self)"),
    native!(reduce, "struct_time.__reduce__(self)"),
    getter!(|vm: &mut Vm, this| tuple_item(vm, this, 0), "struct_time.tm_year"),
    getter!(|vm: &mut Vm, this| tuple_item(vm, this, 1), "struct_time.tm_mon"),
    getter!(|vm: &mut Vm, this| tuple_item(vm, this, 2), "struct_time.tm_mday"),
    getter!(|vm: &mut Vm, this| tuple_item(vm, this, 3), "struct_time.tm_hour"),
    getter!(|vm: &mut Vm, this| tuple_item(vm, this, 4), "struct_time.tm_min"),
    getter!(|vm: &mut Vm, this| tuple_item(vm, this, 5), "struct_time.tm_sec"),
    getter!(|vm: &mut Vm, this| tuple_item(vm, this, 6), "struct_time.tm_wday"),
    getter!(|vm: &mut Vm, this| tuple_item(vm, this, 7), "struct_time.tm_yday"),
    getter!(|vm: &mut Vm, this| tuple_item(vm, this, 8), "struct_time.tm_isdst"),
    constant!(field_names, "struct_time.__match_args__"),
    constant!(|_: &mut Vm| Ok(NAMES.len() + EXTRA_NAMES.len()), "struct_time.n_fields"),
    constant!(|_: &mut Vm| Ok(NAMES.len()), "struct_time.n_sequence_fields"),
    constant!(|_: &mut Vm| Ok(0i64), "struct_time.n_unnamed_fields"),
];

/// A field of a tuple with named fields.
pub fn tuple_item(vm: &mut Vm, tuple: TupleId, position: usize) -> Res {
    vm[tuple].get(position).copied().ok_or_else(|| error!(IndexError, "tuple index out of range"))
}

/// The repr of a tuple with named fields.
pub fn tuple_repr(vm: &mut Vm, class: &str, names: &[&str], tuple: TupleId) -> Res<TextBuf> {
    let mut out = TextBuf::new();
    out.push_str(vm, class)?;
    for (position, name) in names.iter().enumerate() {
        out.push_str(vm, &format!("{}{name}=", if position == 0 { "(" } else { ", " }))?;
        let item = tuple_item(vm, tuple, position)?;
        vm.write_repr(&mut out, item)?;
    }
    out.push(vm, ')')?;
    Ok(out)
}

fn assemble(vm: &mut Vm, items: &[Value], extras: [Value; 2]) -> Res {
    let items = vm.new_tuple(items)?;
    let this = vm.new_instance(Value::Type(&STRUCT_TIME), items)?;
    EXTRA_NAMES.into_iter().zip(extras).try_for_each(|(name, value)| vm.set_attr(this, name, value))?;
    Ok(this)
}

pub fn new_struct_time(vm: &mut Vm, fields: &Fields) -> Res {
    let Fields { year, month, day, hour, minute, second, weekday, day_of_year, is_dst, .. } = *fields;
    let extras = [fields.zone_name.clone().into_value(vm)?, fields.offset.into_value(vm)?];
    assemble(vm, &[year, month, day, hour, minute, second, weekday, day_of_year, is_dst].map(Value::Int), extras)
}

fn new(vm: &mut Vm, sequence: Value, named: Option<DictId>) -> Res {
    if !vm.is_iterable(sequence) {
        fail!(TypeError, "constructor requires a sequence");
    }
    let items = vm.items(sequence)?;
    let (items, given) = match items.len() {
        9..=11 => items.split_at(NAMES.len()),
        count @ ..9 => fail!(TypeError, "time.struct_time() takes an at least 9-sequence ({count}-sequence given)"),
        count => fail!(TypeError, "time.struct_time() takes an at most 11-sequence ({count}-sequence given)"),
    };
    let extras = [0, 1].map(|at| {
        let by_name = || dict::get_str(&vm.heap, named?, EXTRA_NAMES[at]);
        given.get(at).copied().or_else(by_name).unwrap_or(Value::None)
    });
    assemble(vm, items, extras)
}

fn field_names(vm: &mut Vm) -> Res {
    let names = NAMES.iter().map(|name| vm.new_str(name)).collect::<Res<Vec<_>>>()?;
    vm.new_tuple(&names)
}

fn reduce(vm: &mut Vm, this: This<TupleId>) -> Res {
    let extras = dict::new(vm)?;
    for name in EXTRA_NAMES {
        let (key, value) = (vm.new_str(name)?, vm.get_attr(this.value, name)?);
        dict::set(vm, extras, key, value)?;
    }
    let arguments = vm.new_tuple(&[this.inner.into(), extras.into()])?;
    vm.new_tuple(&[Value::Type(&STRUCT_TIME), arguments])
}

/// The fields of a struct_time or a plain tuple, not yet known to be in range.
pub fn read_fields(vm: &mut Vm, function: &str, value: Value) -> Res<Fields> {
    let Value::Tuple(tuple) = vm.heap.payload(value) else {
        fail!(TypeError, "Tuple or struct_time argument required")
    };
    let Ok(items) = <[Value; 9]>::try_from(&vm[tuple][..]) else {
        fail!(TypeError, "{function}(): illegal time tuple argument")
    };
    let mut numbers = [0; 9];
    for (number, item) in numbers.iter_mut().zip(items) {
        *number = to_c_int(vm, item)?;
    }
    let [year, month, day, hour, minute, second, weekday, day_of_year, is_dst] = numbers;
    if i32::try_from(year - 1900).is_err() {
        fail!(OverflowError, "year out of range");
    }
    let (mut zone_name, mut offset) = (None, None);
    if vm.is_a(value, &STRUCT_TIME) {
        let [name, seconds] = EXTRA_NAMES.map(|name| vm.get_attr(value, name));
        (zone_name, offset) = (vm.as_text(name?), Option::<i64>::from_arg(vm, seconds?)?);
    }
    Ok(Fields { year, month, day, hour, minute, second, weekday, day_of_year, is_dst, zone_name, offset })
}

/// Checks the ranges for formatting. A month or a day of 0 stands for the first.
pub fn checked_fields(fields: Fields) -> Res<Fields> {
    let Fields { month, day, hour, minute, second, weekday, day_of_year, .. } = fields;
    let ranges = [
        ("month", month, 12),
        ("day of month", day, 31),
        ("hour", hour, 23),
        ("minute", minute, 59),
        ("seconds", second, 61),
        ("day of week", (weekday + 1) % 7, 6),
        ("day of year", day_of_year, 366),
    ];
    if let Some((name, ..)) = ranges.into_iter().find(|&(_, value, most)| value < 0 || value > most) {
        fail!(ValueError, "{name} out of range");
    }
    let (month, day, day_of_year) = (month.max(1), day.max(1), day_of_year.max(1));
    Ok(Fields { month, day, day_of_year, weekday: weekday.rem_euclid(7), ..fields })
}
