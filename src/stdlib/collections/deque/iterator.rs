//! The iterators of a deque.

use super::Deque;
use super::ends::End;
use crate::prelude::*;
use crate::state::{Form, Parts, Stage, malformed};

#[derive(Clone, Copy)]
pub struct Walk {
    deque: Ref<Deque>,
    version: u64,
    remaining: usize,
    is_backward: bool,
}

macro_rules! class {
    ($name:literal) => {
        Type::new(concat!("collections.", $name)).inert().iterator(next).members(&[&[
            native!(|vm: &mut Vm, this: Ref<Walk>| Ok(vm[this].remaining), concat!($name, ".__length_hint__(self)")),
            native!(|vm: &mut Vm, this: Ref<Walk>| vm.new_object(vm[this]), concat!($name, ".__copy__(self)")),
        ]])
    };
}

static FORWARD: Type = class!("_deque_iterator");
static BACKWARD: Type = class!("_deque_reverse_iterator");

impl Object for Walk {
    fn class(&self) -> &'static Type {
        if self.is_backward { &BACKWARD } else { &FORWARD }
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.deque);
    }
}

pub fn new(vm: &mut Vm, deque: Ref<Deque>, from: End) -> Res<Ref<Walk>> {
    let is_backward = matches!(from, End::Right);
    vm.new_object(Walk { deque, version: vm[deque].version, remaining: vm[deque].items.len(), is_backward })
}

fn next(vm: &mut Vm, this: Value) -> Res<Option<Value>> {
    let this = Ref::<Walk>::from_arg(vm, this)?;
    let Walk { deque, version, remaining, is_backward } = vm[this];
    let deque = &vm[deque];
    let item = match remaining {
        0 if is_backward => Ok(None),
        _ => deque.check_unchanged(version).map(|()| {
            deque.items.get(if is_backward { remaining - 1 } else { deque.items.len() - remaining }).copied()
        }),
    };
    vm[this].remaining = if matches!(item, Ok(Some(_))) { remaining - 1 } else { 0 };
    item
}

pub static FORMS: &[Form] =
    &[Form::new(&FORWARD, save, load).stage(Stage::Holding), Form::new(&BACKWARD, save, load).stage(Stage::Holding)];

fn save(vm: &mut Vm, value: Value) -> Res<Vec<Value>> {
    let &Walk { deque, version, remaining, .. } = vm.heap.object(value).ok_or_else(malformed)?;
    Ok(vec![deque.into(), remaining.into(), (version != vm[deque].version).into()])
}

fn load(vm: &mut Vm, class: &'static Type, parts: &mut Parts<'_>) -> Res<Box<dyn Object>> {
    let (deque, remaining, has_changed): (Ref<Deque>, _, bool) =
        (parts.take(&vm.heap)?, parts.take(&vm.heap)?, parts.take(&vm.heap)?);
    if !has_changed && remaining > vm[deque].items.len() {
        return Err(malformed());
    }
    let version = vm[deque].version.wrapping_sub(has_changed.into());
    Ok(Box::new(Walk { deque, version, remaining, is_backward: class == &BACKWARD }))
}
