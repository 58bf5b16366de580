//! What scripts have assigned to the library's modules, classes, functions and instances, so that a checkpoint can assign
//! it again.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use super::Local;
use crate::object::{Class, Key};
use crate::prelude::*;
use crate::types::function::DETAIL_NAMES;

type Attributes = Vec<(Name, Value)>;

#[derive(Clone, Default)]
pub struct Patches {
    /// For each module or class and name that has been assigned, what a class had there at first.
    assigned: IndexMap<(Value, Name), Value, FixedState>,
    /// The attributes that each function and instance had once its module had loaded. Assignments to these are found by
    /// comparison, since the hot loop makes them without asking whose instance it is.
    at_first: IndexMap<Value, Attributes, FixedState>,
    attribute_count: usize,
}

impl Local for Patches {
    fn trace(&self, tracer: &mut Tracer) {
        self.assigned.iter().for_each(|(&(owner, _), &first)| tracer.values(&[owner, first]));
        for (&owner, attributes) in &self.at_first {
            tracer.value(owner);
            attributes.iter().for_each(|&(_, value)| tracer.value(value));
        }
    }

    fn extra_bytes(&self) -> usize {
        (self.assigned.len() + self.at_first.len() + self.attribute_count) * ENTRY_BYTES
    }
}

const ENTRY_BYTES: usize = 4 * size_of::<Value>();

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
    pub fn first_attributes(&self, vm: &Vm, class: Value) -> Attributes {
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

    /// Notes the attributes of a function or an instance that a module has just defined, or of those in a class.
    pub fn keep_first_attributes(&mut self, value: Value) {
        let is_new = |vm: &mut Self, value| !vm.local::<Patches>().at_first.contains_key(&value);
        let mut owners = vec![value];
        match value {
            Value::Class(id) if is_new(self, value) => owners.extend(self[id].attributes.values()),
            Value::Function(_) | Value::Instance(_) => {}
            _ => return,
        }
        for owner in owners {
            if (owner == value || matches!(owner, Value::Function(_) | Value::Instance(_))) && is_new(self, owner) {
                let attributes = self.own_attributes(owner);
                self.heap.bytes += (1 + attributes.len()) * ENTRY_BYTES;
                let patches = self.local::<Patches>();
                patches.attribute_count += attributes.len();
                patches.at_first.insert(owner, attributes);
            }
        }
    }

    /// Each attribute of the library's functions and instances that is not as it was. One that has gone is unbound.
    pub fn changed_attributes(&mut self) -> Vec<(Value, Name, Value)> {
        let mut changes = Vec::new();
        for (owner, first) in self.local::<Patches>().at_first.clone() {
            let now = self.own_attributes(owner);
            let gone = first.iter().filter(|(name, _)| now.iter().all(|(known, _)| known != name));
            changes.extend(gone.map(|&(name, _)| (owner, name, Value::Unbound)));
            changes.extend(now.iter().filter(|pair| !first.contains(pair)).map(|&(name, value)| (owner, name, value)));
        }
        changes
    }

    /// All that a function or an instance holds by name: in slots, in its `__dict__`, or as `__defaults__` and the like.
    pub fn own_attributes(&mut self, owner: Value) -> Attributes {
        let (mut attributes, mut dict) = (Vec::new(), Value::Unbound);
        match owner {
            Value::Instance(id) => {
                for (&key, &value) in self.heap.shapes[self[id].shape].keys.iter().zip(&self[id].values) {
                    match key {
                        Key::Attribute(name) | Key::Slot(name) => attributes.push((name, value)),
                        Key::Dict => dict = value,
                    }
                }
            }
            Value::Function(id) => {
                let details = self[id].details.clone().map(|mut details| details.parts().map(|part| *part));
                let details = DETAIL_NAMES.into_iter().zip(details.into_iter().flatten());
                for (name, value) in details.chain([("__defaults__", self[id].defaults)]) {
                    match name {
                        "__dict__" => dict = value,
                        _ if value.is_bound() => attributes.push((self.name(name), value)),
                        _ => {}
                    }
                }
            }
            _ => {}
        }
        if let Value::Dict(dict) = self.heap.payload(dict) {
            for (key, value) in self[dict].iter().collect::<Vec<_>>() {
                attributes.extend(self.as_text(key).map(|key| (self.name(&key), value)));
            }
        }
        attributes
    }
}
