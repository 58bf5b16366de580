//! What scripts have assigned to the library's modules and classes, so that a checkpoint can assign it again.

use foldhash::fast::FixedState;
use indexmap::IndexSet;

use crate::eval::vm::Local;
use crate::prelude::*;
use crate::runtime::object::Class;

const ENTRY_BYTES: usize = 3 * size_of::<Value>();

/// What `type` has setters for. They need not be among a class's attributes.
const CLASS_LABELS: [&str; 5] = ["__name__", "__qualname__", "__module__", "__type_params__", "__annotations__"];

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
        self.note_patch(class, name)?;
        self.set_class_attribute(class, name, value)
    }

    pub fn is_class_label(&self, name: Name) -> bool {
        CLASS_LABELS.contains(&self.name_text(name))
    }

    /// Notes an assignment to a class that goes through a descriptor.
    #[cold]
    pub fn note_label(&mut self, class: Id<Class>, name: Name) -> Res<()> {
        if self.is_class_label(name) && !self.in_library() { self.note_patch(class, name) } else { Ok(()) }
    }

    fn note_patch(&mut self, class: Id<Class>, name: Name) -> Res<()> {
        if self[class].is_library && self.local::<Patches>().0.insert((class.into(), name)) {
            self.grow(ENTRY_BYTES)?;
        }
        Ok(())
    }
}
