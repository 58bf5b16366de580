//! The builtins that ask about objects and their attributes.

use crate::builtins::{generator, list};
use crate::prelude::*;
use crate::runtime::protocol::IDENTITY_BYTES;

pub static FUNCTIONS: &[Native] = &[
    native!(Vm::isinstance, "isinstance(obj, class_or_tuple, /)").pure().quick(quick_isinstance),
    native!(Vm::issubclass, "issubclass(class, class_or_tuple, /)").pure(),
    native!(|vm: &mut Vm, value: Value| Ok(vm.is_callable(value)), "callable(obj, /)").pure(),
    native!(Vm::hash, "hash(obj, /)").pure(),
    native!(id, "id(obj, /)").pure(),
    native!(hasattr, "hasattr(obj, name, /)").pure(),
    native!(getattr, "getattr(object, name, default=, /)").pure(),
    native!(setattr, "setattr(obj, name, value, /)"),
    native!(setattr, "delattr(obj, name, /)"),
    native!(vars, "vars(object=, /)").pure(),
    native!(dir, "dir(object=, /)").pure(),
    native!(Vm::caller_globals, "globals()"),
    native!(Vm::caller_locals, "locals()"),
    native!(aiter, "aiter(async_iterable, /)").pure(),
    native!(generator::anext, "anext(async_iterator, default=, /)").pure(),
    native!(exit, "exit(code=)").pure(),
    native!(exit, "quit(code=)").pure(),
];

fn quick_isinstance(heap: &mut Heap, arguments: &[Value]) -> Value {
    const MAX_CLASSES: usize = 8;
    const MAX_ANCESTORS: usize = 32;
    let [value, classes] = arguments else { return Value::Unbound };
    let classes = if let Value::Tuple(id) = *classes { &heap[id][..] } else { std::slice::from_ref(classes) };
    let class = heap.type_of(*value);
    if classes.len() > MAX_CLASSES || matches!(class, Value::Class(id) if heap[id].mro.len() > MAX_ANCESTORS) {
        return Value::Unbound;
    }
    for &candidate in classes {
        // Another metaclass may have an `__instancecheck__`.
        if candidate != class && !heap.checks_plainly(candidate) {
            return Value::Unbound;
        }
        if heap.is_subclass(class, candidate) {
            return Value::True;
        }
    }
    if heap.may_be_proxy(*value) { Value::Unbound } else { Value::False }
}

fn id(vm: &mut Vm, value: Value) -> Res<i64> {
    // A number takes no memory, but its id does.
    vm.reserve(IDENTITY_BYTES)?;
    Ok(vm.identity(value))
}

fn hasattr(vm: &mut Vm, object: Value, name: Value) -> Res<bool> {
    let name = vm.attribute_name(name)?;
    Ok(vm.find_attr(object, name)?.is_some())
}

fn getattr(vm: &mut Vm, object: Value, name: Value, default: Value) -> Res {
    let checked = vm.attribute_name(name)?;
    if default.is_bound() {
        return Ok(vm.find_attr(object, checked)?.unwrap_or(default));
    }
    vm.get_attr(object, checked).map_err(|raise| vm.name_missing_attribute(raise, object, checked))
}

/// Without a value it deletes.
fn setattr(vm: &mut Vm, object: Value, name: Value, value: Value) -> Res<()> {
    let name = vm.attribute_name(name)?;
    vm.set_attr(object, name, value)
}

fn vars(vm: &mut Vm, object: Value) -> Res {
    if !object.is_bound() {
        return vm.settle().and_then(|()| vm.caller_locals());
    }
    vm.find_attr(object, names::DICT)?.ok_or_else(|| error!(TypeError, "vars() argument must have __dict__ attribute"))
}

fn dir(vm: &mut Vm, object: Value) -> Res<ListId> {
    let found = match object {
        Value::Unbound => vars(vm, object)?,
        _ => vm.call_special(object, names::DIR, &[])?.unwrap_or(Value::None),
    };
    let found = vm.collect(found)?;
    list::sort(vm, found, Value::None, false).map(|()| found)
}

fn aiter(vm: &mut Vm, iterable: Value) -> Res {
    match vm.call_special(iterable, names::AITER, &[])? {
        Some(iterator) if vm.has_special(iterator, names::ANEXT) => Ok(iterator),
        Some(other) => fail!(TypeError, "aiter() returned not an async iterator of type '{}'", vm.type_name(other)),
        None => fail!(TypeError, "'{}' object is not an async iterable", vm.type_name(iterable)),
    }
}

fn exit(vm: &mut Vm, code: Option<Value>) -> Res {
    Err(vm.raise(&exceptions::SystemExit, &[code.unwrap_or(Value::None)]))
}
