//! The classes that scripts see on natives.

use super::function::{BOUND_MEMBERS, parts};
use super::object::address;
use crate::prelude::*;
use crate::runtime::native::Kind;

pub static BUILTIN_FUNCTION: Type = Type::new("builtin_function_or_method").inert().members(&[MEMBERS, BOUND_MEMBERS]);
pub static METHOD_WRAPPER: Type = Type::new("method-wrapper").inert().members(&[MEMBERS, BOUND_MEMBERS]);
pub static METHOD_DESCRIPTOR: Type = Type::new("method_descriptor").inert().members(&[MEMBERS, DESCRIPTOR, CALL]);
pub static WRAPPER_DESCRIPTOR: Type = Type::new("wrapper_descriptor").inert().members(&[MEMBERS, DESCRIPTOR, CALL]);
pub static CLASSMETHOD_DESCRIPTOR: Type =
    Type::new("classmethod_descriptor").inert().members(&[MEMBERS, DESCRIPTOR, CALL]);
pub static GETSET_DESCRIPTOR: Type = Type::new("getset_descriptor").inert().members(&[MEMBERS, DESCRIPTOR, ASSIGNMENT]);

static MEMBERS: &[Native] = &[
    native!(repr, "builtin_function_or_method.__repr__(self)"),
    getter!(|_: &mut Vm, this: AnyNative| Ok(this.0.name), "builtin_function_or_method.__name__"),
    getter!(qualified_name, "builtin_function_or_method.__qualname__"),
    getter!(module, "builtin_function_or_method.__module__"),
];
static DESCRIPTOR: &[Native] = &[native!(get, "method_descriptor.__get__(self, instance, owner=, /)")];
static CALL: &[Native] = &[native!(raw super::function::call, "method_descriptor.__call__(self, ...)")];
static ASSIGNMENT: &[Native] = &[
    native!(set, "getset_descriptor.__set__(self, instance, value, /)"),
    native!(set, "getset_descriptor.__delete__(self, instance, /)"),
];

pub fn class_of(native: &Native) -> &'static Type {
    match native.kind {
        Kind::Function => &BUILTIN_FUNCTION,
        Kind::Method if native.name.starts_with("__") => &WRAPPER_DESCRIPTOR,
        Kind::Method => &METHOD_DESCRIPTOR,
        Kind::ClassMethod => &CLASSMETHOD_DESCRIPTOR,
        Kind::Getter | Kind::Setter | Kind::Constant => &GETSET_DESCRIPTOR,
    }
}

/// A native, and its receiver if it is bound.
struct AnyNative(&'static Native, Value);

impl FromArg for AnyNative {
    fn from_arg(vm: &mut Vm, value: Value) -> Res<Self> {
        let method = parts(vm, value);
        if let Value::Native(native) = method.function {
            Ok(Self(native, method.receiver))
        } else {
            Err(mismatch("builtin", value))
        }
    }
}

fn repr(vm: &mut Vm, AnyNative(native, receiver): AnyNative) -> Res<String> {
    let (name, owner) = (native.name, native.owner());
    let is_special = name.starts_with("__");
    if receiver.is_bound() {
        let what = if is_special { format!("method-wrapper '{name}'") } else { format!("built-in method {name}") };
        return Ok(format!("<{what} of {} object{}>", vm.type_name(receiver), address(vm, receiver)));
    }
    Ok(match native.kind {
        Kind::Function => format!("<built-in function {name}>"),
        Kind::Method if is_special => format!("<slot wrapper '{name}' of '{owner}' objects>"),
        Kind::Method | Kind::ClassMethod => format!("<method '{name}' of '{owner}' objects>"),
        _ => format!("<attribute '{name}' of '{owner}' objects>"),
    })
}

fn is_in_module(vm: &Vm, native: &Native) -> bool {
    native.kind == Kind::Function && (native.owner().is_empty() || vm.library.find(native.owner()).is_some())
}

fn qualified_name(vm: &mut Vm, AnyNative(native, _): AnyNative) -> Res<&'static str> {
    Ok(if is_in_module(vm, native) { native.name } else { native.qualified_name })
}

fn module(vm: &mut Vm, AnyNative(native, _): AnyNative) -> Res<Option<&'static str>> {
    Ok(is_in_module(vm, native).then(|| if native.owner().is_empty() { "builtins" } else { native.owner() }))
}

fn get(vm: &mut Vm, AnyNative(native, _): AnyNative, instance: Option<Value>, owner: Option<Value>) -> Res {
    let Some(class) = owner.or(instance.map(|instance| vm.type_of(instance))) else {
        fail!(TypeError, "__get__(None, None) is invalid");
    };
    vm.bind(Value::Native(native), instance.unwrap_or_default(), class)
}

fn set(vm: &mut Vm, AnyNative(native, _): AnyNative, instance: Value, value: Value) -> Res<()> {
    vm.set_through(Value::Native(native), instance, value)
}
