//! The classes that are written in Rust: which one a value has, and their attributes and ancestors.

use super::{BUILTIN_NEW, GET_ATTRIBUTE, OBJECT_INIT, OBJECT_NEW, SET_ATTRIBUTE, TYPE_CALL};
use crate::builtins::class::TYPE;
use crate::builtins::object::{CLASS_GETITEM, ITERATOR_ITER, ITERATOR_NEXT, OBJECT};
use crate::builtins::{self as types, singletons};
use crate::prelude::*;

/// The class of a value that is neither an instance nor a class written in Python.
#[inline]
pub fn builtin_class_of(heap: &Heap, value: Value) -> Option<&'static Type> {
    Some(match value {
        Value::Instance(_) | Value::Class(_) => return None,
        Value::Int(_) | Value::BigInt(_) => &types::int::INT,
        Value::Float(_) => &types::float::FLOAT,
        Value::None | Value::Unbound => &singletons::NONE_TYPE,
        Value::False | Value::True => &types::int::BOOL,
        Value::NotImplemented => &singletons::NOT_IMPLEMENTED_TYPE,
        Value::Ellipsis => &singletons::ELLIPSIS_TYPE,
        Value::Native(native) => types::native_function::class_of(native),
        Value::Type(_) => &TYPE,
        Value::Module(_) => &types::module::MODULE,
        Value::Tool(_) => &types::tool::TOOL,
        Value::Str(_) => &types::str::STR,
        Value::Tuple(_) => &types::tuple::TUPLE,
        Value::List(_) => &types::list::LIST,
        Value::Dict(_) => &types::dict::DICT,
        Value::Set(id) if heap[id].is_frozen => &types::set::FROZENSET,
        Value::Set(_) => &types::set::SET,
        Value::Iter(id) => heap[id].class(),
        Value::Function(_) => &types::function::FUNCTION,
        Value::Method(id) => heap[id].class(),
        Value::Generator(id) => heap[id].class(),
        Value::Cell(_) => &singletons::CELL,
        Value::Object(id) => heap[id].object().class(),
    })
}

/// A built-in class's own attribute, with those that its flags stand for.
pub fn builtin_attribute(class: &'static Type, name: &str) -> Option<Value> {
    if let Some(member) = class.own_member(name) {
        return Some(Value::Native(member));
    }
    match name {
        "__hash__" if class.is_unhashable => Some(Value::None),
        "__iter__" if class.next.is_some() => Some(Value::Native(&ITERATOR_ITER)),
        "__next__" if class.next.is_some() => Some(Value::Native(&ITERATOR_NEXT)),
        "__class_getitem__" if class.is_generic => Some(Value::Native(&CLASS_GETITEM)),
        "__new__" if class.constructor.is_some() || class.blank.is_some() => Some(Value::Native(&BUILTIN_NEW)),
        "__new__" if class == &OBJECT => Some(Value::Native(&OBJECT_NEW)),
        "__init__" if class == &OBJECT => Some(Value::Native(&OBJECT_INIT)),
        "__getattribute__" if class == &OBJECT => Some(Value::Native(&GET_ATTRIBUTE)),
        "__setattr__" if class == &OBJECT => Some(Value::Native(&SET_ATTRIBUTE)),
        "__call__" if class == &TYPE => Some(Value::Native(&TYPE_CALL)),
        "__doc__" => Some(Value::None),
        _ => None,
    }
}

/// The names that [`builtin_attribute`] may know besides the members.
pub const IMPLIED_NAMES: [&str; 10] = [
    "__hash__",
    "__iter__",
    "__next__",
    "__class_getitem__",
    "__new__",
    "__init__",
    "__getattribute__",
    "__setattr__",
    "__call__",
    "__doc__",
];

/// Adds the class and its ancestors to `mro`.
pub(super) fn builtin_mro(class: &'static Type, mro: &mut Vec<Value>) {
    // A shared ancestor belongs after all of its descendants.
    mro.retain(|&known| known != Value::Type(class));
    mro.push(class.into());
    if class != &OBJECT {
        builtin_mro(class.base.unwrap_or(&OBJECT), mro);
    }
    if let Some(base) = class.second_base {
        builtin_mro(base, mro);
    }
}
