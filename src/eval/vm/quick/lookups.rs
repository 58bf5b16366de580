//! The attributes and methods that the hot loop finds in the cache. Each function changes nothing when it declines.

use super::shorthand::aside;
use crate::builtins::function::Function;
use crate::builtins::super_proxy::SUPER;
use crate::eval::code::Op;
use crate::eval::vm::Globals;
use crate::prelude::*;
use crate::runtime::native::Kind;
use crate::runtime::object::{Action, Cache, Layout, builtin_class_of};

/// A cached attribute of a module or a class; else unbound.
#[inline(always)]
pub fn static_attribute(cache: &Cache, globals: &Globals, object: Value, name: Name, is_library: bool) -> Value {
    let layout = match object {
        Value::Module(module) => Layout::read_module(module, is_library),
        Value::Class(class) => Layout::read_class(class),
        Value::Type(class) => Layout::read_builtin(class),
        _ => return Value::Unbound,
    };
    match cache.get(layout, name) {
        Some(&Action::Global(slot)) => globals.slots[slot].value,
        Some(&Action::Value(value)) => value,
        _ => Value::Unbound,
    }
}

/// The place of a counter on a class.
#[inline(never)]
pub fn counter<'heap>(heap: &'heap mut Heap, cache: &Cache, object: Value, name: Name) -> Option<&'heap mut Value> {
    let Value::Class(class) = object else { return None };
    let Action::Counter = cache.get(Layout::read_class(class), name)? else { return None };
    heap[class].attributes.get_mut(&name)
}

/// An attribute whose getter has a shortcut; else unbound.
#[inline(never)]
pub fn native_attribute(heap: &mut Heap, cache: &Cache, object: Value, name: Name) -> Value {
    match builtin_class_of(heap, object).and_then(|class| cache.get(Layout::builtin(class), name)) {
        Some(Action::Value(Value::Native(Native { kind: Kind::Getter, quick: Some(quick), .. }))) => {
            quick(heap, &[object])
        }
        _ => Value::Unbound,
    }
}

/// What `LoadMethod` loads: a callable, and its first argument or unbound.
#[inline(always)]
pub fn method(
    heap: &Heap,
    (cache, site): (&Cache, &Op),
    globals: &Globals,
    object: Value,
    name: Name,
    is_library: bool,
) -> Option<(Value, Value)> {
    let class = match object {
        Value::Instance(id) => {
            let instance = &heap[id];
            let action = cache.get_at(site, Layout::read_instance(instance.shape), name)?;
            if let Action::Method(function) = action {
                return Some((function.into(), object));
            }
            return match aside!(action) {
                Action::NativeMethod(native) => Some((Value::Native(native), object)),
                Action::Field(index) => Some((*instance.values.get(index)?, Value::Unbound)),
                Action::Value(value) => Some((value, Value::Unbound)),
                _ => None,
            };
        }
        Value::Class(id) => {
            return match *cache.get(Layout::read_class(id), name)? {
                Action::Method(function) => Some((function.into(), object)),
                Action::Value(value) => Some((value, Value::Unbound)),
                _ => None,
            };
        }
        Value::Module(_) => {
            return Some((static_attribute(cache, globals, object, name, is_library).bound()?, Value::Unbound));
        }
        Value::List(_) => &crate::builtins::list::LIST,
        Value::Str(_) => &crate::builtins::str::STR,
        Value::Dict(_) => &crate::builtins::dict::DICT,
        Value::Type(class) => {
            return match *cache.get(Layout::read_builtin(class), name)? {
                Action::NativeMethod(native) => Some((Value::Native(native), object)),
                Action::Value(value) => Some((value, Value::Unbound)),
                _ => None,
            };
        }
        // These have attributes of their own, which may hide those of their class.
        Value::Tool(_) | Value::Function(_) => return None,
        _ => aside!(builtin_class_of(heap, object)).filter(|&class| class != &SUPER)?,
    };
    match *cache.get(Layout::builtin(class), name)? {
        Action::Value(method @ Value::Native(Native { kind: Kind::Method, .. })) => Some((method, object)),
        _ => None,
    }
}

/// The method that `LoadSuperMethod` loads.
#[inline(always)]
pub fn super_method(heap: &Heap, cache: &Cache, operands: &[Value], name: Name) -> Option<Value> {
    let &[Value::Type(callee), Value::Class(start), Value::Instance(receiver)] = operands else { return None };
    cache.get(Layout::read_super(start, heap[receiver].shape), name).filter(|_| callee == &SUPER)?.method()
}

/// What the value's class is known to have under this name, which is unbound if it has nothing.
#[inline(always)]
pub fn special_of(heap: &Heap, cache: &Cache, value: Value, name: Name) -> Option<Value> {
    let layout = match heap.type_of(value) {
        Value::Class(class) => Layout::class(class),
        Value::Type(class) => Layout::builtin(class),
        _ => return None,
    };
    let &Action::Value(found) = cache.get(layout, name)? else { return None };
    Some(found)
}

/// A special method of an instance, if it is known to be written in Python.
#[inline(never)]
pub fn special_function(heap: &Heap, cache: &Cache, object: Value, name: Name) -> Option<Id<Function>> {
    let Value::Instance(_) = object else { return None };
    let Value::Function(function) = special_of(heap, cache, object, name)? else { return None };
    Some(function)
}
