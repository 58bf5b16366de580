//! `property`.

use super::is_abstract;
use crate::prelude::*;
use crate::state::{Form, form};

/// A missing function or docstring is None. The name is unbound until `__set_name__` gives it.
#[derive(Clone, Copy)]
pub struct Property {
    pub getter: Value,
    pub setter: Value,
    pub deleter: Value,
    pub doc: Value,
    pub name: Value,
}

impl Object for Property {
    fn class(&self) -> &'static Type {
        &PROPERTY
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.getter, self.setter, self.deleter, self.doc, self.name]);
    }
}

/// In the order of the constructor's parameters.
#[derive(Clone, Copy)]
enum Role {
    Getter,
    Setter,
    Deleter,
}

type PropertyRef = Ref<Property>;

pub static PROPERTY: Type = Type::new("property")
    .inert()
    .members(&[MEMBERS])
    .blank(blank)
    .constructor(native!(new, "property(fget=, fset=, fdel=, doc=)"))
    .subclassable();

static MEMBERS: &[Native] = &[
    native!(init, "property.__init__(self, /, fget=, fset=, fdel=, doc=)"),
    native!(get, "property.__get__(self, instance, owner=, /)"),
    native!(set, "property.__set__(self, instance, value, /)"),
    native!(delete, "property.__delete__(self, instance, /)"),
    native!(set_name, "property.__set_name__(self, owner, name, /)"),
    native!(
        |vm: &mut Vm, this, function| copy_with(vm, this, Role::Getter, function),
        "property.getter(self, function, /)"
    ),
    native!(
        |vm: &mut Vm, this, function| copy_with(vm, this, Role::Setter, function),
        "property.setter(self, function, /)"
    ),
    native!(
        |vm: &mut Vm, this, function| copy_with(vm, this, Role::Deleter, function),
        "property.deleter(self, function, /)"
    ),
    getter!(|vm: &mut Vm, this: PropertyRef| Ok(vm[this].getter), "property.fget"),
    getter!(|vm: &mut Vm, this: PropertyRef| Ok(vm[this].setter), "property.fset"),
    getter!(|vm: &mut Vm, this: PropertyRef| Ok(vm[this].deleter), "property.fdel"),
    getter!(docstring, "property.__doc__"),
    setter!(set_doc, "property.__doc__"),
    getter!(name, "property.__name__"),
    setter!(|vm: &mut Vm, this: PropertyRef, name: Value| set_name(vm, this, Value::None, name), "property.__name__"),
    getter!(has_abstract_function, "property.__isabstractmethod__"),
];

fn blank(vm: &mut Vm) -> Res {
    let none = Value::None;
    Ok(vm.new_object(Property { getter: none, setter: none, deleter: none, doc: none, name: Value::Unbound })?.into())
}

fn new(vm: &mut Vm, getter: Value, setter: Value, deleter: Value, doc: Value) -> Res<PropertyRef> {
    let [getter, setter, deleter, doc] = [getter, setter, deleter, doc].map(|part| part.bound().unwrap_or(Value::None));
    vm.new_object(Property { getter, setter, deleter, doc, name: Value::Unbound })
}

fn init(vm: &mut Vm, this: This<PropertyRef>, getter: Value, setter: Value, deleter: Value, doc: Value) -> Res<()> {
    let filled = new(vm, getter, setter, deleter, doc)?;
    // The attribute cache may hold the old getter.
    if !vm[this.inner].getter.is_none() {
        vm.empty_cache();
    }
    vm[this.inner] = vm[filled];
    // A subclass has a docstring of its own, which would hide the property's.
    if matches!(this.value, Value::Instance(_)) {
        let doc = docstring(vm, this.inner)?.unwrap_or(Value::None);
        match vm.set_attr(this.value, names::DOC, doc) {
            Err(raise) if raise.is(vm, &exceptions::AttributeError) && doc == vm[filled].doc => {}
            result => result?,
        }
    }
    Ok(())
}

fn set_name(vm: &mut Vm, this: PropertyRef, _owner: Value, name: Value) -> Res<()> {
    vm[this].name = name;
    Ok(())
}

fn known_name(vm: &mut Vm, this: PropertyRef) -> Res<Option<Value>> {
    vm[this].name.bound().map_or_else(|| vm.find_attr(vm[this].getter, names::NAME), |name| Ok(Some(name)))
}

fn name(vm: &mut Vm, this: PropertyRef) -> Res {
    known_name(vm, this)?.ok_or_else(|| error!(AttributeError, "'property' object has no attribute '__name__'"))
}

fn docstring(vm: &mut Vm, this: PropertyRef) -> Res<Option<Value>> {
    if vm[this].doc.is_none() { vm.find_attr(vm[this].getter, names::DOC) } else { Ok(Some(vm[this].doc)) }
}

fn set_doc(vm: &mut Vm, this: PropertyRef, doc: Option<Value>) -> Res<()> {
    vm[this].doc = doc.unwrap_or(Value::None);
    Ok(())
}

/// Calls one of its functions. The instance is the first argument.
fn call(vm: &mut Vm, this: PropertyRef, role: Role, arguments: &[Value]) -> Res {
    let (function, role) = match role {
        Role::Getter => (vm[this].getter, "getter"),
        Role::Setter => (vm[this].setter, "setter"),
        Role::Deleter => (vm[this].deleter, "deleter"),
    };
    if !function.is_none() {
        return vm.call(function, arguments);
    }
    let name = known_name(vm, this)?.map(|name| vm.repr(name).map(|name| format!(" {name}"))).transpose()?;
    let class = vm.get_attr(vm.type_of(arguments[0]), names::QUALNAME)?;
    fail!(AttributeError, "property{} of {} object has no {role}", name.unwrap_or_default(), vm.repr(class)?)
}

fn get(vm: &mut Vm, this: This<PropertyRef>, instance: Option<Value>, _owner: Value) -> Res {
    instance.map_or(Ok(this.value), |instance| call(vm, this.inner, Role::Getter, &[instance]))
}

fn set(vm: &mut Vm, this: PropertyRef, instance: Value, value: Value) -> Res<()> {
    call(vm, this, Role::Setter, &[instance, value]).map(drop)
}

fn delete(vm: &mut Vm, this: PropertyRef, instance: Value) -> Res<()> {
    call(vm, this, Role::Deleter, &[instance]).map(drop)
}

/// A property of the same class, with another function in one role.
fn copy_with(vm: &mut Vm, this: This<PropertyRef>, role: Role, function: Value) -> Res {
    let Property { getter, setter, deleter, doc, name } = vm[this.inner];
    let mut arguments = [getter, setter, deleter, doc];
    if !function.is_none() {
        arguments[role as usize] = function;
    }
    vm.root(name);
    let copy = vm.call(vm.type_of(this.value), &arguments)?;
    if let Some(copy) = vm.heap.downcast::<Property>(copy) {
        vm[copy].name = name;
    }
    Ok(copy)
}

fn has_abstract_function(vm: &mut Vm, this: PropertyRef) -> Res<bool> {
    Ok(is_abstract(vm, vm[this].getter)? || is_abstract(vm, vm[this].setter)? || is_abstract(vm, vm[this].deleter)?)
}

pub const FORM: Form = form!(PROPERTY, Property [name] { getter, setter, deleter, doc });
