//! The descriptors that `__slots__` makes.

use crate::prelude::*;
use crate::runtime::object::{Class, Instance, Key};
use crate::state::{Form, Parts};

#[derive(Clone, Copy)]
pub struct Slot {
    pub name: Name,
    pub class: Value,
}

impl Object for Slot {
    fn class(&self) -> &'static Type {
        &MEMBER_DESCRIPTOR
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.class);
    }
}

pub static MEMBER_DESCRIPTOR: Type = Type::new("member_descriptor").inert().members(&[&[
    native!(get, "member_descriptor.__get__(self, instance, owner=, /)"),
    native!(set, "member_descriptor.__set__(self, instance, value, /)"),
    native!(set, "member_descriptor.__delete__(self, instance, /)"),
    native!(repr, "member_descriptor.__repr__(self)"),
    getter!(|vm: &mut Vm, this: Ref<Slot>| Ok(vm.name_str(vm[this].name)), "member_descriptor.__name__"),
    getter!(|vm: &mut Vm, this: Ref<Slot>| Ok(vm[this].class), "member_descriptor.__objclass__"),
]]);

fn checked_instance(vm: &Vm, slot: Slot, object: Value) -> Res<Id<Instance>> {
    match object {
        Value::Instance(id) if vm.is_subclass(vm.type_of(object), slot.class) => Ok(id),
        _ => {
            let (name, owner, class) = (vm.name_text(slot.name), vm.class_name(slot.class), vm.type_name(object));
            fail!(TypeError, "descriptor '{name}' for '{owner}' objects doesn't apply to a '{class}' object")
        }
    }
}

fn get(vm: &mut Vm, this: Ref<Slot>, instance: Option<Value>, _owner: Value) -> Res {
    let Some(instance) = instance else { return Ok(this.into()) };
    vm.field(checked_instance(vm, vm[this], instance)?, Key::Slot(vm[this].name)).ok_or_else(|| {
        let class = vm.full_name(vm.type_of(instance), &["builtins", "__main__"]);
        error!(AttributeError, "'{class}' object has no attribute '{}'", vm.name_text(vm[this].name))
    })
}

/// Deletes if `value` is unbound.
fn set(vm: &mut Vm, this: Ref<Slot>, instance: Value, value: Value) -> Res<()> {
    let (id, name) = (checked_instance(vm, vm[this], instance)?, vm[this].name);
    let is_done = if value.is_bound() {
        vm.set_field(id, Key::Slot(name), value)?
    } else {
        vm.remove_field(id, Key::Slot(name))?
    };
    if is_done { Ok(()) } else { fail!(AttributeError, "{}", vm.name_text(name)) }
}

fn repr(vm: &mut Vm, this: Ref<Slot>) -> Res<String> {
    Ok(format!("<member '{}' of '{}' objects>", vm.name_text(vm[this].name), vm.class_name(vm[this].class)))
}

pub const FORM: Form = Form::new(&MEMBER_DESCRIPTOR, save, load);

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let slot = Ref::<Slot>::from_arg(vm, value)?;
    Ok(vec![vm.name_str(vm[slot].name).into(), vm[slot].class])
}

fn load(vm: &mut Vm, _: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (name, class) = (parts.text(vm)?, parts.take::<Id<Class>>(&vm.heap)?);
    Ok(Box::new(Slot { name: vm.computed_name(&name)?, class: class.into() }))
}
