//! `time.struct_time`: a tuple of nine fields, with two more that are only attributes.

use crate::builtins::dict;
use crate::builtins::members::reduced;
use crate::builtins::tuple::TUPLE;
use crate::prelude::*;
use crate::runtime::object::Key;
use crate::stdlib::datetime::fields::Fields;
use crate::stdlib::datetime::record;
use crate::stdlib::datetime::timestamp::to_c_int;

const NAMES: [&str; 9] =
    ["tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday", "tm_isdst"];
/// These are kept in slots of the instance.
const EXTRA_NAMES: [&str; 2] = ["tm_zone", "tm_gmtoff"];

pub static STRUCT_TIME: Type = Type::new("time.struct_time")
    .inert()
    .base(&TUPLE)
    .members(&[METHODS])
    .constructor(native!(new, "struct_time(sequence, dict=)"));

static METHODS: &[Native] = &[
    native!(
        |vm: &mut Vm, _: Value, items, extras| new(vm, items, extras),
        "struct_time.__new__(class, sequence, dict=)"
    ),
    native!(
        |vm: &mut Vm, this| record::repr(vm, STRUCT_TIME.qualified_name, &NAMES, this),
        "struct_time.__repr__(self)"
    ),
    native!(reduce, "struct_time.__reduce__(self)"),
    native!(raw replace, "struct_time.__replace__(self, ...)"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 0), "struct_time.tm_year"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 1), "struct_time.tm_mon"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 2), "struct_time.tm_mday"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 3), "struct_time.tm_hour"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 4), "struct_time.tm_min"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 5), "struct_time.tm_sec"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 6), "struct_time.tm_wday"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 7), "struct_time.tm_yday"),
    getter!(|vm: &mut Vm, this| record::item(vm, this, 8), "struct_time.tm_isdst"),
    getter!(|vm: &mut Vm, this| extra(vm, this, "tm_zone"), "struct_time.tm_zone"),
    getter!(|vm: &mut Vm, this| extra(vm, this, "tm_gmtoff"), "struct_time.tm_gmtoff"),
    constant!(field_names, "struct_time.__match_args__"),
    constant!(|_: &mut Vm| Ok(NAMES.len() + EXTRA_NAMES.len()), "struct_time.n_fields"),
    constant!(|_: &mut Vm| Ok(NAMES.len()), "struct_time.n_sequence_fields"),
    constant!(|_: &mut Vm| Ok(0i64), "struct_time.n_unnamed_fields"),
];

fn assemble(vm: &mut Vm, items: &[Value], extras: [Value; 2]) -> Res {
    let this = record::new(vm, &STRUCT_TIME, items)?;
    for (name, value) in EXTRA_NAMES.into_iter().zip(extras) {
        let slot = Key::Slot(vm.name(name));
        vm.set_field(this, slot, value)?;
    }
    Ok(this.into())
}

fn extra(vm: &mut Vm, this: Value, name: &str) -> Res {
    let slot = Key::Slot(vm.name(name));
    match this {
        Value::Instance(id) => Ok(vm.field(id, slot).unwrap_or(Value::None)),
        _ => Err(mismatch(STRUCT_TIME.qualified_name, this)),
    }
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
    let mut extras = [Value::None; 2];
    extras[..given.len()].copy_from_slice(given);
    let mut unused = named.map_or(0, |named| vm[named].len());
    for (extra, name) in extras.iter_mut().zip(EXTRA_NAMES).skip(given.len()) {
        if let Some(value) = named.and_then(|named| dict::get_str(&vm.heap, named, name)) {
            *extra = value;
            unused -= 1;
        }
    }
    if unused > 0 {
        fail!(TypeError, "time.struct_time() got duplicate or unexpected field name(s)");
    }
    assemble(vm, items, extras)
}

fn replace(vm: &mut Vm, args: Args<'_>) -> Res {
    let (this, args) = args.split_first();
    if !args.positional.is_empty() {
        fail!(TypeError, "__replace__() takes no positional arguments");
    }
    let tuple = TupleId::from_arg(vm, this)?;
    let mut items = (0..NAMES.len()).map(|position| record::item(vm, tuple, position)).collect::<Res<Vec<_>>>()?;
    let mut extras = [extra(vm, this, "tm_zone")?, extra(vm, this, "tm_gmtoff")?];
    let unexpected = vm.empty_list()?;
    for &(keyword, value) in args.keywords {
        let mut fields = NAMES.iter().zip(&mut items).chain(EXTRA_NAMES.iter().zip(&mut extras));
        match fields.find(|(name, _)| **name == vm.str(keyword)) {
            Some((_, field)) => *field = value,
            None => vm.push(unexpected, keyword.into())?,
        }
    }
    if !vm[unexpected].is_empty() {
        fail!(TypeError, "Got unexpected field name(s): {}", vm.repr(unexpected.into())?);
    }
    assemble(vm, &items, extras)
}

fn field_names(vm: &mut Vm) -> Res {
    let names = NAMES.iter().map(|name| vm.new_str(name)).collect::<Res<Vec<_>>>()?;
    vm.new_tuple(&names)
}

fn reduce(vm: &mut Vm, this: This<TupleId>) -> Res {
    let extras = dict::new(vm)?;
    for name in EXTRA_NAMES {
        let (key, value) = (vm.new_str(name)?, extra(vm, this.value, name)?);
        dict::set(vm, extras, key, value)?;
    }
    reduced(vm, Value::Type(&STRUCT_TIME), &[this.inner.into(), extras.into()])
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
        let [name, seconds] = EXTRA_NAMES.map(|name| extra(vm, value, name));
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
