//! The members of `dict`.

use super::views::{Part, View};
use super::{Dict, Place, key_error, lookup, quick};
use crate::builtins::iter::Iter;
use crate::builtins::members::comparisons;
use crate::prelude::*;
use crate::runtime::heap::Boxed;

pub static DICT: Type = Type::new("dict")
    .inert()
    .match_kind(MatchKind::Mapping)
    .matching_itself()
    .members(&[METHODS, comparisons!("dict", DictId, compare)])
    .constructor(native!(raw construct, "dict(...)"))
    .blank(|vm| super::new(vm).map(Value::from))
    .subclassable()
    .unhashable()
    .generic();

macro_rules! view {
    ($part:ident, $signature:literal) => {
        native!(|vm: &mut Vm, dict: DictId| vm.new_object(View { dict, part: Part::$part }), $signature)
            .quick(|heap, arguments| quick_view(heap, arguments, Part::$part))
    };
}

static METHODS: &[Native] = &[
    native!(raw init, "dict.__init__(self, ...)"),
    native!(len, "dict.__len__(self)").quick(quick_len),
    native!(subscript, "dict.__getitem__(self, key, /)").quick(quick_get_item),
    native!(lookup::set, "dict.__setitem__(self, key, value, /)").quick(quick_set_item),
    native!(delete_item, "dict.__delitem__(self, key, /)").quick(quick_delete_item),
    native!(contains, "dict.__contains__(self, key, /)").quick(quick_contains),
    native!(iter, "dict.__iter__(self)"),
    native!(reversed, "dict.__reversed__(self)"),
    native!(repr, "dict.__repr__(self)"),
    native!(or, "dict.__or__(self, value, /)"),
    native!(reflected_or, "dict.__ror__(self, value, /)"),
    native!(in_place_or, "dict.__ior__(self, value, /)"),
    native!(get, "dict.get(self, key, default=, /)").known_as(Known::DictGet).pure().quick(quick_get),
    native!(set_default, "dict.setdefault(self, key, default=, /)").quick(quick_set_default),
    native!(pop, "dict.pop(self, key, default=, /)").quick(quick_pop),
    native!(pop_item, "dict.popitem(self)"),
    native!(raw update, "dict.update(self, ...)"),
    native!(from_keys, "dict.fromkeys(cls, iterable, value=, /)"),
    native!(clear, "dict.clear(self)"),
    native!(copy, "dict.copy(self)").pure(),
    view!(Keys, "dict.keys(self)").pure(),
    view!(Values, "dict.values(self)").pure(),
    view!(Items, "dict.items(self)").pure(),
];

fn construct(vm: &mut Vm, args: Args) -> Res {
    let dict = super::new(vm)?;
    fill(vm, dict, args, "dict")?;
    Ok(dict.into())
}

fn init(vm: &mut Vm, args: Args) -> Res {
    let (this, args) = args.split_first();
    let dict = DictId::from_arg(vm, this)?;
    fill(vm, dict, args, "dict")
}

fn update(vm: &mut Vm, args: Args) -> Res {
    let (this, args) = args.split_first();
    let dict = DictId::from_arg(vm, this)?;
    fill(vm, dict, args, "update")
}

/// Adds what the arguments of `dict(...)` give. `function` is the name for errors.
pub fn fill(vm: &mut Vm, dict: DictId, args: Args, function: &str) -> Res {
    if args.positional.len() > 1 {
        fail!(TypeError, "{function} expected at most 1 argument, got {}", args.positional.len());
    }
    super::update(vm, dict, args.split_first().0, args.keywords)?;
    Ok(Value::None)
}

fn len(vm: &mut Vm, dict: DictId) -> Res<usize> {
    Ok(vm[dict].len())
}

fn subscript(vm: &mut Vm, this: This<DictId>, key: Value) -> Res {
    get_item(vm, this.value, this.inner, key)
}

/// `this[key]`, where `this` is `dict` itself, or an instance of a subclass around it that may have `__missing__`.
pub fn get_item(vm: &mut Vm, this: Value, dict: DictId, key: Value) -> Res {
    if let Some(value) = lookup::get(vm, dict, key)? {
        return Ok(value);
    }
    if this != dict.into()
        && let Some(value) = vm.call_special(this, names::MISSING, &[key])?
    {
        return Ok(value);
    }
    Err(key_error(vm, key))
}

/// The dict in an exact dict or an instance of a subclass.
#[inline(always)]
fn receiver(heap: &Heap, this: Value) -> Option<DictId> {
    match heap.payload(this) {
        Value::Dict(dict) => Some(dict),
        _ => None,
    }
}

/// The arguments of a method that takes a key and perhaps one more value.
#[inline(always)]
fn keyed(heap: &Heap, arguments: &[Value], absent: Value) -> Option<(DictId, Value, Value)> {
    match *arguments {
        [this, key] => Some((receiver(heap, this)?, key, absent)),
        [this, key, value] => Some((receiver(heap, this)?, key, value)),
        _ => None,
    }
}

fn quick_view(heap: &mut Heap, arguments: &[Value], part: Part) -> Value {
    let &[this] = arguments else { return Value::Unbound };
    let Some(dict) = receiver(heap, this).filter(|_| heap.has_room()) else { return Value::Unbound };
    heap.put(Boxed::new(Box::new(View { dict, part }))).into()
}

fn quick_len(heap: &mut Heap, arguments: &[Value]) -> Value {
    let &[this] = arguments else { return Value::Unbound };
    receiver(heap, this).map_or(Value::Unbound, |dict| heap[dict].len().into())
}

/// `quick::quick_get` on the arguments of a method that takes just a key.
#[inline(always)]
fn quick_lookup(heap: &Heap, arguments: &[Value]) -> Option<Value> {
    let &[this, key] = arguments else { return None };
    quick::quick_get(heap, receiver(heap, this)?, key)
}

fn quick_get_item(heap: &mut Heap, arguments: &[Value]) -> Value {
    quick_lookup(heap, arguments).unwrap_or_default()
}

fn quick_contains(heap: &mut Heap, arguments: &[Value]) -> Value {
    quick_lookup(heap, arguments).map_or(Value::Unbound, |value| value.is_bound().into())
}

fn quick_set_item(heap: &mut Heap, arguments: &[Value]) -> Value {
    match keyed(heap, arguments, Value::Unbound) {
        Some((dict, key, value)) if value.is_bound() && quick::quick_set(heap, dict, key, value) => Value::None,
        _ => Value::Unbound,
    }
}

fn delete_item(vm: &mut Vm, dict: DictId, key: Value) -> Res<()> {
    lookup::remove(vm, dict, key)?.map(drop).ok_or_else(|| key_error(vm, key))
}

fn quick_delete_item(heap: &mut Heap, arguments: &[Value]) -> Value {
    if arguments.len() == 2 && quick_pop(heap, arguments).is_bound() { Value::None } else { Value::Unbound }
}

fn contains(vm: &mut Vm, dict: DictId, key: Value) -> Res<bool> {
    Ok(lookup::get(vm, dict, key)?.is_some())
}

fn iter(vm: &mut Vm, dict: DictId) -> Res<Id<Iter>> {
    vm.alloc(Iter::over_dict(&vm.heap, dict, Part::Keys))
}

fn reversed(vm: &mut Vm, dict: DictId) -> Res<Id<Iter>> {
    vm.alloc(Iter::over_reversed_dict(&vm.heap, dict, Part::Keys))
}

fn repr(vm: &mut Vm, dict: DictId) -> Res<TextBuf> {
    TextBuf::written(|out| super::write_repr(vm, out, dict))
}

fn compare(vm: &mut Vm, op: CompareOp, dict: DictId, other: Value) -> Res {
    match receiver(&vm.heap, other) {
        Some(other) if op.is_equality() => Ok((super::equal(vm, dict, other)? == (op == CompareOp::Eq)).into()),
        _ => Ok(Value::NotImplemented),
    }
}

fn union(vm: &mut Vm, left: Value, right: Value) -> Res {
    if receiver(&vm.heap, left).is_none() || receiver(&vm.heap, right).is_none() {
        return Ok(Value::NotImplemented);
    }
    let result = super::new(vm)?;
    super::merge(vm, result, left)?;
    super::merge(vm, result, right)?;
    Ok(result.into())
}

fn or(vm: &mut Vm, this: This<DictId>, other: Value) -> Res {
    union(vm, this.value, other)
}

fn reflected_or(vm: &mut Vm, this: This<DictId>, other: Value) -> Res {
    union(vm, other, this.value)
}

fn in_place_or(vm: &mut Vm, this: This<DictId>, other: Value) -> Res {
    super::update(vm, this.inner, other, &[])?;
    Ok(this.value)
}

fn get(vm: &mut Vm, dict: DictId, key: Value, default: Value) -> Res<Option<Value>> {
    Ok(lookup::get(vm, dict, key)?.or(default.bound()))
}

fn quick_get(heap: &mut Heap, arguments: &[Value]) -> Value {
    let Some((dict, key, default)) = keyed(heap, arguments, Value::None) else { return Value::Unbound };
    quick::quick_get(heap, dict, key).map_or(Value::Unbound, |value| value.bound().unwrap_or(default))
}

pub fn set_default(vm: &mut Vm, dict: DictId, key: Value, default: Option<Value>) -> Res {
    let entry = lookup::hashed(vm, key)?;
    if let Some(value) = lookup::get_hashed(vm, dict, entry)? {
        return Ok(value);
    }
    let default = default.unwrap_or(Value::None);
    lookup::push(vm, dict, entry, default)?;
    Ok(default)
}

fn quick_set_default(heap: &mut Heap, arguments: &[Value]) -> Value {
    let Some((dict, key, default)) = keyed(heap, arguments, Value::None) else { return Value::Unbound };
    match quick::quick_place(heap, dict, key) {
        Some(Place::Taken(position)) => heap[dict].values[position],
        Some(Place::Vacant(entry)) if quick::quick_push(heap, dict, entry, default) => default,
        _ => Value::Unbound,
    }
}

fn pop(vm: &mut Vm, dict: DictId, key: Value, default: Value) -> Res {
    // An empty dict does not hash the key.
    let value = if vm[dict].is_empty() { None } else { lookup::remove(vm, dict, key)? };
    value.or(default.bound()).ok_or_else(|| key_error(vm, key))
}

fn quick_pop(heap: &mut Heap, arguments: &[Value]) -> Value {
    let Some((dict, key, default)) = keyed(heap, arguments, Value::Unbound) else { return Value::Unbound };
    quick::quick_remove(heap, dict, key).map_or(Value::Unbound, |value| value.bound().unwrap_or(default))
}

fn pop_item(vm: &mut Vm, dict: DictId) -> Res {
    let Some((key, value, position)) = vm[dict].entry_before(usize::MAX) else {
        fail!(KeyError, "popitem(): dictionary is empty");
    };
    let item = vm.new_tuple(&[key, value])?;
    lookup::remove_at(vm, dict, position)?;
    vm[dict].trim();
    Ok(item)
}

fn from_keys(vm: &mut Vm, class: Value, keys: Value, value: Option<Value>) -> Res {
    let (result, value) = (vm.call(class, &[])?, value.unwrap_or(Value::None));
    match (result, keys) {
        (Value::Dict(dict), Value::Dict(source)) => {
            super::try_each_entry(vm, source, &mut |vm, key, _| {
                lookup::set_hashed(vm, dict, key, value).map(|()| true)
            })?;
        }
        (Value::Dict(dict), Value::Set(source)) => {
            let mut add = |vm: &mut Vm, key| lookup::set_hashed(vm, dict, key, value).map(|()| true);
            crate::builtins::set::try_each_entry(vm, source, &mut add)?;
        }
        (Value::Dict(dict), _) => vm.for_each(keys, |vm, key| lookup::set(vm, dict, key, value))?,
        _ => vm.for_each(keys, |vm, key| vm.set_item(result, key, value))?,
    }
    Ok(result)
}

/// A subclass that has its own `__iter__` is read through its methods.
fn copy(vm: &mut Vm, this: This<DictId>) -> Res<DictId> {
    if vm[this.inner].is_empty() || super::update::readable(vm, this.value).is_some() {
        return super::copy(vm, this.inner);
    }
    let copy = super::new(vm)?;
    super::merge(vm, copy, this.value)?;
    Ok(copy)
}

fn clear(vm: &mut Vm, dict: DictId) -> Res<()> {
    vm[dict] = Dict::default();
    Ok(())
}
