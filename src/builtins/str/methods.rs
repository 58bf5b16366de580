//! The constructor and members of `str`.

use super::common::{common_methods, edit, search, split};
use super::subject::StrSubject;
use super::{append, case, contains, get_item, quick, translate};
use crate::builtins::members::comparisons;
use crate::builtins::{bytes, codecs, format, iter, sequence};
use crate::prelude::*;

pub static STR: Type = Type::new("str")
    .inert()
    .pure()
    .matching_itself()
    .members(&[METHODS, COMMON_METHODS, COMPARISONS, case::METHODS, translate::METHODS])
    .constructor(native!(new, "str(object=, encoding=, errors=)").quick(quick::new))
    .subclassable()
    .sequence();

static COMMON_METHODS: &[Native] = common_methods!("str", StrSubject);
static COMPARISONS: &[Native] = comparisons!("str", StrSubject, search::compare);

static METHODS: &[Native] = &[
    native!(join, "str.join(self, iterable, /)").quick(quick::join),
    native!(encode, "str.encode(self, /, encoding=, errors=)").quick(quick::encode),
    native!(search::find::<StrSubject>, "str.find(self, sub, start=, end=, /)").quick(quick::find),
    native!(search::count::<StrSubject>, "str.count(self, sub, start=, end=, /)").quick(quick::count),
    native!(search::rfind::<StrSubject>, "str.rfind(self, sub, start=, end=, /)").quick(quick::rfind),
    native!(split::split::<StrSubject>, "str.split(self, /, sep=, maxsplit=)").quick(quick::split),
    native!(split::partition::<StrSubject>, "str.partition(self, sep, /)").quick(quick::partition),
    native!(split::rpartition::<StrSubject>, "str.rpartition(self, sep, /)").quick(quick::rpartition),
    native!(edit::ljust::<StrSubject>, "str.ljust(self, width, fillchar=, /)").quick(quick::ljust),
    native!(edit::rjust::<StrSubject>, "str.rjust(self, width, fillchar=, /)").quick(quick::rjust),
    native!(edit::zfill::<StrSubject>, "str.zfill(self, width, /)").quick(quick::zfill),
    native!(edit::replace::<StrSubject>, "str.replace(self, old, new, /, count=)").quick(quick::replace),
    native!(edit::strip::<StrSubject>, "str.strip(self, chars=, /)").quick(quick::strip),
    native!(edit::lstrip::<StrSubject>, "str.lstrip(self, chars=, /)").quick(quick::lstrip),
    native!(edit::rstrip::<StrSubject>, "str.rstrip(self, chars=, /)").quick(quick::rstrip),
    native!(search::startswith::<StrSubject>, "str.startswith(self, prefix, start=, end=, /)").quick(quick::startswith),
    native!(search::endswith::<StrSubject>, "str.endswith(self, suffix, start=, end=, /)").quick(quick::endswith),
    native!(raw format::fields::format, "str.format(self, ...)"),
    native!(format::fields::format_map, "str.format_map(self, mapping, /)"),
    native!(format::format_str, "str.__format__(self, format_spec, /)"),
    native!(format::percent::format_text, "str.__mod__(self, values, /)"),
    native!(reflected_percent, "str.__rmod__(self, template, /)"),
    native!(add, "str.__add__(self, other, /)"),
    native!(get_item, "str.__getitem__(self, key, /)"),
    native!(contains, "str.__contains__(self, part, /)"),
    native!(|vm: &mut Vm, this: StrId| Ok(vm[this].char_count()), "str.__len__(self, /)"),
    native!(|vm: &mut Vm, this: StrId| vm.hash(this.into()), "str.__hash__(self, /)"),
    native!(|vm: &mut Vm, this: StrId| iter::over(vm, this.into()), "str.__iter__(self, /)"),
    native!(|vm: &mut Vm, this: StrId| vm.repr_value(this.into()), "str.__repr__(self, /)"),
    native!(|_: &mut Vm, this: StrId| Ok(this), "str.__str__(self, /)"),
    native!(|vm: &mut Vm, this: StrId| vm.new_tuple(&[this.into()]), "str.__getnewargs__(self, /)"),
];

fn new(vm: &mut Vm, Opt(object): Opt, Opt(encoding): Opt<Text>, Opt(errors): Opt<Text>) -> Res {
    let Some(object) = object else { return vm.new_str("") };
    if encoding.is_none() && errors.is_none() {
        return vm.str_value(object);
    }
    if vm.as_text(object).is_some() {
        fail!(TypeError, "decoding str is not supported");
    }
    let Some(content) = bytes::BytesLike::of_any(vm, object)? else {
        fail!(TypeError, "decoding to str: need a bytes-like object, {} found", vm.type_name(object));
    };
    codecs::decode(vm, &content, encoding.as_deref(), errors.as_deref())
}

fn encode(vm: &mut Vm, this: StrId, Opt(encoding): Opt<Text>, Opt(errors): Opt<Text>) -> Res {
    let encoded = codecs::encode(vm, this, encoding.as_deref(), errors.as_deref())?;
    bytes::from_vec(vm, encoded)
}

fn add(vm: &mut Vm, this: StrId, other: Value) -> Res {
    match vm.heap.payload(other) {
        Value::Str(other) => vm.concat(this, other),
        _ => fail!(TypeError, "can only concatenate str (not \"{}\") to str", vm.type_name(other)),
    }
}

fn reflected_percent(vm: &mut Vm, this: This<StrId>, template: Value) -> Res {
    match vm.as_text(template) {
        Some(template) => format::percent::format_text(vm, template, this.value),
        None => Ok(Value::NotImplemented),
    }
}

/// The argument of `join` as an exact list or tuple.
pub fn joined_items(vm: &mut Vm, iterable: Value) -> Res {
    if vm.heap.sequence(iterable).is_some() {
        return Ok(iterable);
    }
    if !vm.is_iterable(iterable) {
        fail!(TypeError, "can only join an iterable");
    }
    Ok(vm.collect(iterable)?.into())
}

fn join(vm: &mut Vm, separator: Text, iterable: Value) -> Res {
    let parts = joined_items(vm, iterable)?;
    let items = sequence::items(vm, parts);
    let (count, mut length) = (items.len(), separator.len().saturating_mul(items.len().saturating_sub(1)));
    for (position, &item) in items.iter().enumerate() {
        match vm.heap.payload(item) {
            Value::Str(only) if count == 1 => return Ok(only.into()),
            Value::Str(id) => length = length.saturating_add(vm.str(id).len()),
            _ => {
                vm.charge_items(position)?;
                fail!(TypeError, "sequence item {position}: expected str instance, {} found", vm.type_name(item))
            }
        }
    }
    vm.charge_items(2 * count)?;
    vm.reserve_text(length)?;
    let mut text = vm.heap.strings.take_spare();
    text.reserve_exact(length);
    for (position, &item) in sequence::items(vm, parts).iter().enumerate() {
        if position > 0 {
            append(&mut text, &separator);
        }
        if let Value::Str(id) = vm.heap.payload(item) {
            append(&mut text, vm.str(id));
        }
    }
    vm.new_string(text)
}
