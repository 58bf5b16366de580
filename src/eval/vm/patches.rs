//! What scripts have assigned to the library's modules and classes, so that a checkpoint can assign it again.

use indexmap::IndexMap;

use super::Local;
use crate::object::Class;
use crate::prelude::*;

/// For each module or class and name, what a class had there at first.
#[derive(Clone, Default)]
pub struct Patches(pub IndexMap<(Value, Name), Value, foldhash::fast::FixedState>);

impl Local for Patches {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.iter().for_each(|(&(owner, _), &original)| tracer.values(&[owner, original]));
    }

    fn extra_bytes(&self) -> usize {
        self.0.len() * 4 * size_of::<Value>()
    }
}

impl Vm {
    /// As [`set_class_attribute`](Self::set_class_attribute), on behalf of a script.
    pub fn patch_class(&mut self, class: Id<Class>, name: Name, value: Value) -> Res<bool> {
        if self[class].is_library {
            let original = self[class].attributes.get(&name).copied().unwrap_or_default();
            self.local::<Patches>().0.entry((class.into(), name)).or_insert(original);
            self.grow(4 * size_of::<Value>())?;
        }
        self.set_class_attribute(class, name, value)
    }
}
