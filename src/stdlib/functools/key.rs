//! `cmp_to_key`.

use crate::builtins::members::comparisons;
use crate::prelude::*;
use crate::state::{Form, form};

/// Without an object it is the key function; calling that gives one with an object.
#[derive(Clone, Copy)]
pub struct KeyWrapper {
    comparison: Value,
    object: Value,
}

impl Object for KeyWrapper {
    fn class(&self) -> &'static Type {
        &KEY_WRAPPER
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.comparison, self.object]);
    }
}

pub static KEY_WRAPPER: Type = Type::new("functools.KeyWrapper").inert().unhashable().members(&[
    comparisons!("KeyWrapper", Ref<KeyWrapper>, compare),
    &[
        native!(wrap, "KeyWrapper.__call__(self, obj)"),
        getter!(|vm: &mut Vm, this: Ref<KeyWrapper>| Ok(vm[this].object.bound()), "KeyWrapper.obj"),
    ],
]);

pub fn cmp_to_key(vm: &mut Vm, comparison: Value) -> Res<Ref<KeyWrapper>> {
    vm.new_object(KeyWrapper { comparison, object: Value::Unbound })
}

fn wrap(vm: &mut Vm, this: Ref<KeyWrapper>, object: Value) -> Res<Ref<KeyWrapper>> {
    vm.new_object(KeyWrapper { object, ..vm[this] })
}

fn compare(vm: &mut Vm, op: CompareOp, this: Ref<KeyWrapper>, other: Value) -> Res {
    let Some(other) = vm.heap.object::<KeyWrapper>(other).map(|other| other.object) else {
        fail!(TypeError, "other argument must be K instance");
    };
    let KeyWrapper { comparison, object } = vm[this];
    if !object.is_bound() || !other.is_bound() {
        fail!(AttributeError, "object");
    }
    match vm.call(comparison, &[object, other])? {
        Value::Int(sign) => Ok(op.holds(sign.cmp(&0)).into()),
        sign => vm.compare(op, sign, Value::Int(0)),
    }
}

pub static FORMS: &[Form] = &[form!(KEY_WRAPPER, KeyWrapper [object] { comparison })];
