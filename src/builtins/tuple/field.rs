//! The descriptor of a named tuple's field.

use crate::builtins::members::reduced;
use crate::prelude::*;
use crate::state::{Form, form};

/// Reads one item of a tuple. The attribute cache does so without calling it.
#[derive(Clone, Copy)]
pub struct Field {
    pub index: usize,
    doc: Value,
}

impl Object for Field {
    fn class(&self) -> &'static Type {
        &FIELD
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.doc);
    }
}

pub static FIELD: Type = Type::new("collections._tuplegetter")
    .inert()
    .members(&[METHODS])
    .constructor(native!(new_field, "_tuplegetter(index, doc, /)"));

static METHODS: &[Native] = &[
    native!(get, "_tuplegetter.__get__(self, instance, owner=, /)"),
    native!(refuse_assignment, "_tuplegetter.__set__(self, instance, value, /)"),
    native!(refuse_deletion, "_tuplegetter.__delete__(self, instance, /)"),
    native!(repr, "_tuplegetter.__repr__(self)"),
    native!(reduce, "_tuplegetter.__reduce__(self)"),
    getter!(|vm: &mut Vm, this: Ref<Field>| Ok(vm[this].doc), "_tuplegetter.__doc__"),
    setter!(set_doc, "_tuplegetter.__doc__"),
];

pub fn new_field(vm: &mut Vm, index: i64, doc: Value) -> Res<Ref<Field>> {
    vm.new_object(Field { index: index as usize, doc })
}

fn get(vm: &mut Vm, this: Ref<Field>, instance: Value) -> Res {
    let index = vm[this].index;
    match vm.heap.payload(instance) {
        Value::None => Ok(this.into()),
        Value::Tuple(tuple) => {
            vm[tuple].get(index).copied().ok_or_else(|| error!(IndexError, "tuple index out of range"))
        }
        _ => fail!(
            TypeError,
            "descriptor for index '{index}' for tuple subclasses doesn't apply to '{}' object",
            vm.type_name(instance)
        ),
    }
}

fn refuse_assignment(_: &mut Vm, _: Ref<Field>) -> Res {
    fail!(AttributeError, "can't set attribute")
}

fn refuse_deletion(_: &mut Vm, _: Ref<Field>) -> Res {
    fail!(AttributeError, "can't delete attribute")
}

fn set_doc(vm: &mut Vm, this: Ref<Field>, doc: Option<Value>) -> Res<()> {
    vm[this].doc = doc.unwrap_or(Value::None);
    Ok(())
}

fn reduce(vm: &mut Vm, this: Ref<Field>) -> Res {
    reduced(vm, Value::Type(&FIELD), &[vm[this].index.into(), vm[this].doc])
}

fn repr(vm: &mut Vm, this: Ref<Field>) -> Res<TextBuf> {
    let arguments = vm.new_tuple(&[vm[this].index.into(), vm[this].doc])?;
    TextBuf::written(|out| {
        out.push_str(vm, FIELD.name)?;
        vm.write_repr(out, arguments)
    })
}

pub const FORM: Form = form!(FIELD, Field [] { index, doc });
