//! The names that every script can use without importing them.

mod arithmetic;
pub mod evaluation;
mod extremes;
mod iteration;
mod objects;
mod print;
mod sum;
mod text;

use std::sync::LazyLock;

use crate::builtins::*;
use crate::prelude::*;

static CLASSES: &[&Type] = &[
    &object::OBJECT,
    &class::TYPE,
    &int::INT,
    &int::BOOL,
    &float::FLOAT,
    &complex::COMPLEX,
    &str::STR,
    &bytes::BYTES,
    &bytes::BYTEARRAY,
    &bytes::MEMORYVIEW,
    &list::LIST,
    &tuple::TUPLE,
    &dict::DICT,
    &set::SET,
    &set::FROZENSET,
    &range::RANGE,
    &slice::SLICE,
    &descriptors::PROPERTY,
    &descriptors::CLASSMETHOD,
    &descriptors::STATICMETHOD,
    &super_proxy::SUPER,
];

static BUILTINS: LazyLock<indexmap::IndexMap<&'static str, Value, foldhash::fast::FixedState>> = LazyLock::new(|| {
    let functions = [
        arithmetic::FUNCTIONS,
        iteration::FUNCTIONS,
        evaluation::FUNCTIONS,
        extremes::FUNCTIONS,
        sum::FUNCTIONS,
        objects::FUNCTIONS,
        print::FUNCTIONS,
        text::FUNCTIONS,
    ];
    let functions = functions.into_iter().flatten().map(|native| (native.name, Value::Native(native)));
    let classes =
        [CLASSES, iteration::TYPES, exceptions::ALL].into_iter().flatten().map(|&class| (class.name, class.into()));
    let others = [
        ("NotImplemented", Value::NotImplemented),
        ("Ellipsis", Value::Ellipsis),
        ("__debug__", Value::True),
        ("__doc__", Value::None),
        ("IOError", (&exceptions::OSError).into()),
        ("EnvironmentError", (&exceptions::OSError).into()),
    ];
    functions.chain(classes).chain(others).collect()
});

/// The policy is not applied here.
pub fn find(name: &str) -> Option<Value> {
    BUILTINS.get(name).copied()
}

/// The built-in classes that have members of their own to declare, with or without a name in `builtins`.
pub fn classes() -> impl Iterator<Item = &'static Type> {
    CLASSES.iter().copied().chain([&dict::MAPPING_PROXY])
}

pub fn names() -> impl Iterator<Item = &'static str> {
    BUILTINS.keys().copied()
}
