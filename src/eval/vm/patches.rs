//! What scripts have assigned to the library's modules and classes, so that a checkpoint can assign it again.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::Local;
use crate::object::Class;
use crate::prelude::*;

const ENTRY_BYTES: usize = 4 * size_of::<Value>();

#[derive(Clone, Default)]
pub struct Patches {
    /// For each module or class and name that has been assigned, what a class had there at first.
    assigned: IndexMap<(Value, Name), Value, FixedState>,
}

impl Local for Patches {
    fn trace(&self, tracer: &mut Tracer) {
        self.assigned.iter().for_each(|(&(owner, _), &first)| tracer.values(&[owner, first]));
    }

    fn extra_bytes(&self) -> usize {
        self.assigned.len() * ENTRY_BYTES
    }
}

impl Patches {
    pub(super) fn note(&mut self, owner: Value, name: Name, first: Value) {
        self.assigned.entry((owner, name)).or_insert(first);
    }

    pub fn places(&self) -> impl Iterator<Item = (Value, Name)> {
        self.assigned.keys().copied()
    }

    pub fn is_patched(&self, owner: Value, name: Name) -> bool {
        self.assigned.contains_key(&(owner, name))
    }

    /// What a class had under a name that has been assigned since.
    pub fn first_value(&self, class: Value, name: Name) -> Option<Value> {
        self.assigned.get(&(class, name))?.bound()
    }

    /// The attributes that a class had before any script assigned to it.
    pub fn first_attributes(&self, vm: &Vm, class: Value) -> Vec<(Name, Value)> {
        let Value::Class(id) = class else { return Vec::new() };
        let untouched = vm[id].attributes.iter().filter(|&(&name, _)| !self.is_patched(class, name));
        let replaced = self.assigned.iter().filter(|((owner, _), first)| *owner == class && first.is_bound());
        untouched.chain(replaced.map(|((_, name), first)| (name, first))).map(|(&name, &value)| (name, value)).collect()
    }
}

impl Vm {
    /// As [`set_class_attribute`](Self::set_class_attribute), on behalf of a script.
    pub fn patch_class(&mut self, class: Id<Class>, name: Name, value: Value) -> Res<bool> {
        if self[class].is_library {
            let first = self[class].attributes.get(&name).copied().unwrap_or_default();
            self.local::<Patches>().note(class.into(), name, first);
            self.grow(ENTRY_BYTES)?;
        }
        self.set_class_attribute(class, name, value)
    }
}
