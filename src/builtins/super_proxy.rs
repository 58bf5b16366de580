//! `super`.

use crate::prelude::*;
use crate::state::{Form, form};

#[derive(Clone, Copy)]
pub struct Super {
    /// The search starts after this class.
    pub start: Value,
    /// None for an unbound `super`.
    pub receiver: Value,
    /// The class whose order is searched.
    pub class: Value,
}

impl Object for Super {
    fn class(&self) -> &'static Type {
        &SUPER
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.start, self.receiver, self.class]);
    }
}

pub static SUPER: Type =
    Type::new("super").inert().constructor(native!(new, "super(type=, object=, /)")).subclassable().members(&[&[
        native!(repr, "super.__repr__(self)"),
        native!(rebind, "super.__get__(self, instance, owner=, /)"),
        getter!(|vm: &mut Vm, this: Ref<Super>| Ok(vm[this].start), "super.__thisclass__"),
        getter!(|vm: &mut Vm, this: Ref<Super>| Ok(vm[this].receiver), "super.__self__"),
        getter!(|vm: &mut Vm, this: Ref<Super>| Ok(vm[this].class), "super.__self_class__"),
    ]]);

fn new(vm: &mut Vm, start: Value, receiver: Option<Value>) -> Res {
    if !start.is_bound() {
        fail!(RuntimeError, "super(): no arguments");
    }
    if !start.is_class() {
        fail!(TypeError, "super() argument 1 must be a type, not {}", vm.type_name(start));
    }
    let class = match receiver {
        None => Value::None,
        Some(class) if vm.is_subclass(class, start) => class,
        Some(object) if vm.is_subclass(vm.type_of(object), start) => vm.type_of(object),
        Some(other) => {
            let what = if other.is_class() { "type" } else { "instance of" };
            let (name, start) = (vm.class_name(other), vm.shown_name(start));
            fail!(TypeError, "super(type, obj): obj ({what} {name}) is not an instance or subtype of type ({start}).");
        }
    };
    Ok(vm.new_object(Super { start, receiver: receiver.unwrap_or(Value::None), class })?.into())
}

fn rebind(vm: &mut Vm, this: This<Ref<Super>>, instance: Option<Value>, _owner: Value) -> Res {
    let Super { start, receiver, .. } = vm[this.inner];
    if instance.is_none() || !receiver.is_none() { Ok(this.value) } else { new(vm, start, instance) }
}

fn repr(vm: &mut Vm, this: Ref<Super>) -> Res<String> {
    let Super { start, class, .. } = vm[this];
    let receiver = if class.is_none() { "NULL".to_owned() } else { format!("<{} object>", vm.shown_name(class)) };
    Ok(format!("<super: <class '{}'>, {receiver}>", vm.shown_name(start)))
}

/// Searches the classes that follow `start` in the order of `class`. The result is not bound.
pub fn search_after(vm: &mut Vm, start: Value, class: Value, name: Name) -> Option<Value> {
    let mro = vm.mro(class);
    // This cannot fail, so it only runs up a debt for the next charge.
    vm.meter.fuel = vm.meter.fuel.saturating_sub(mro.len() as i64 / 4);
    mro.into_iter().skip_while(|&known| known != start).skip(1).find_map(|class| vm.own_class_attribute(class, name))
}

pub fn get(vm: &mut Vm, proxy: Super, name: Name) -> Res<Option<Value>> {
    let Some(found) = search_after(vm, proxy.start, proxy.class, name).filter(|_| name != names::CLASS) else {
        return Ok(None);
    };
    let receiver = if proxy.receiver == proxy.class { Value::Unbound } else { proxy.receiver };
    vm.bind(found, receiver, proxy.class).map(Some)
}

pub static FORMS: &[Form] = &[form!(SUPER, Super [] { start, receiver, class }
    if |vm, it| it.start.is_class() && (it.class.is_none() || vm.is_subclass(it.class, it.start)))
.fixed()];
