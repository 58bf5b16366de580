//! What scripts have assigned to the library's modules and classes, so that a checkpoint can assign it again.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use super::Local;
use crate::object::Class;
use crate::prelude::*;

const ENTRY_BYTES: usize = 3 * size_of::<Value>();

/// Each module or class, and name, that has been assigned or deleted.
#[derive(Clone, Default)]
pub struct Patches(pub IndexSet<(Value, Name), FixedState>);

impl Local for Patches {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.iter().for_each(|&(owner, _)| tracer.value(owner));
    }

    fn extra_bytes(&self) -> usize {
        self.0.len() * ENTRY_BYTES
    }
}

impl Vm {
    /// As [`set_class_attribute`](Self::set_class_attribute), on behalf of a script.
    pub fn patch_class(&mut self, class: Id<Class>, name: Name, value: Value) -> Res<bool> {
        if self[class].is_library {
            self.local::<Patches>().0.insert((class.into(), name));
            self.grow(ENTRY_BYTES)?;
        }
        self.set_class_attribute(class, name, value)
    }
}
