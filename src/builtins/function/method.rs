//! Bound methods.

use super::call;
use crate::builtins::native_function::{BUILTIN_FUNCTION, METHOD_WRAPPER};
use crate::builtins::object;
use crate::prelude::*;
use crate::runtime::heap::Trace;

/// A callable with its first argument.
#[derive(Clone, Copy, Default)]
pub struct BoundMethod {
    pub function: Value,
    pub receiver: Value,
}

impl BoundMethod {
    pub fn class(&self) -> &'static Type {
        match self.function {
            Value::Native(native) if native.name.starts_with("__") => &METHOD_WRAPPER,
            Value::Native(_) => &BUILTIN_FUNCTION,
            _ => &METHOD,
        }
    }
}

impl Trace for BoundMethod {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.function, self.receiver]);
    }

    fn extra_bytes(&self) -> usize {
        0
    }
}

pub static METHOD: Type = Type::new("method")
    .inert()
    .members(&[MEMBERS, BOUND_MEMBERS])
    .constructor(native!(new, "method(function, instance, /)"));

static MEMBERS: &[Native] = &[
    native!(repr, "method.__repr__(self)"),
    getter!(|vm: &mut Vm, this: Id<BoundMethod>| Ok(vm[this].function), "method.__func__"),
    getter!(|vm: &mut Vm, this: Id<BoundMethod>| vm.get_attr(vm[this].function, names::DOC), "method.__doc__"),
];

/// Shared with natives, whether bound or not.
pub static BOUND_MEMBERS: &[Native] = &[
    native!(raw call, "method.__call__(self, ...)"),
    native!(equal, "method.__eq__(self, value, /)"),
    native!(hash, "method.__hash__(self)"),
    getter!(|vm: &mut Vm, this: Value| Ok(parts(vm, this).receiver.bound()), "method.__self__"),
];

/// The function and the receiver of a method. Any other callable is its own function, with an unbound receiver.
pub fn parts(vm: &Vm, callable: Value) -> BoundMethod {
    if let Value::Method(id) = callable { vm[id] } else { BoundMethod { function: callable, receiver: Value::Unbound } }
}

fn new(vm: &mut Vm, function: Value, receiver: Value) -> Res {
    if !vm.is_callable(function) {
        fail!(TypeError, "first argument must be callable");
    }
    if receiver.is_none() {
        fail!(TypeError, "instance must not be None");
    }
    vm.new_method(function, receiver)
}

fn repr(vm: &mut Vm, this: Id<BoundMethod>) -> Res<String> {
    let function = vm[this].function;
    let name = vm
        .find_attr(function, names::QUALNAME)?
        .map_or_else(|| vm.find_attr(function, names::NAME), |name| Ok(Some(name)))?;
    let name = name.and_then(|name| vm.as_text(name));
    Ok(format!("<bound method {} of {}>", name.unwrap_or_else(|| "?".into()), vm.repr(vm[this].receiver)?))
}

fn equal(vm: &mut Vm, this: Value, other: Value) -> Res {
    let (Value::Method(this), Value::Method(other)) = (this, other) else { return Ok(Value::NotImplemented) };
    Ok((vm[this].receiver == vm[other].receiver && vm.equal(vm[this].function, vm[other].function)?).into())
}

fn hash(vm: &mut Vm, this: Value) -> Res<i64> {
    let Value::Method(id) = this else { return object::hash(vm, this) };
    Ok(vm.hash(vm[id].function)? ^ object::hash(vm, vm[id].receiver)?)
}
