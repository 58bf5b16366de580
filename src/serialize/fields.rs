//! The private attributes that the library gives instances and classes, stored as the fields of the schema.

use std::rc::Rc;

use hashbrown::HashMap;

use super::library_lookup::{Listed, not_available};
use super::schema::{Entry, SCHEMA};
use crate::builtins::descriptors::Slot;
use crate::prelude::*;
use crate::runtime::object::Key;
use crate::state::Parts;

/// How an attribute is stored.
#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    /// Under its own name, since that is public or a script's.
    ByName,
    /// Under the key of a field.
    Field(Value),
    /// Not at all.
    Derived,
}

/// What the schema says of a class and its bases.
#[derive(Default)]
pub struct Layout {
    private: HashMap<Name, Storage>,
    /// The bases that have to work something out after loading, outermost first.
    restorers: Vec<(Value, &'static Entry)>,
}

impl Layout {
    pub fn storage_of(&self, attribute: Name) -> Storage {
        self.private.get(&attribute).copied().unwrap_or(Storage::ByName)
    }

    pub fn is_by_name(&self, attribute: Name) -> bool {
        self.storage_of(attribute) == Storage::ByName
    }

    pub fn is_empty(&self) -> bool {
        self.private.is_empty()
    }

    /// Writes the rows of the fields among these attributes.
    pub fn write(&self, parts: &mut Vec<Value>, attributes: impl IntoIterator<Item = (Name, Value)>) {
        let row = |(name, value)| match self.storage_of(name) {
            Storage::Field(key) => Some([key, value]),
            Storage::ByName | Storage::Derived => None,
        };
        Parts::write_rows(parts, attributes.into_iter().filter_map(row));
    }

    pub fn needs_restoring(&self) -> bool {
        !self.restorers.is_empty()
    }

    /// Gives an instance, or a class of this metaclass, its derived attributes.
    pub fn restore(&self, vm: &mut Vm, owner: Value) -> Res<()> {
        for &(class, entry) in &self.restorers {
            let method = entry.restore.map(|method| vm.name(method)).and_then(|method| vm.lookup(class, method));
            let method = method.ok_or_else(|| error!(SystemError, "{} cannot restore itself", entry.name))?;
            // One that was never initialised, or that a script has tampered with, stays as broken as it was.
            if let Err(raise) = vm.call(method, &[owner])
                && raise.is_stop()
            {
                return Err(raise);
            }
        }
        Ok(())
    }
}

/// The layout of each class that has been met.
#[derive(Default)]
pub struct Layouts(HashMap<(Value, Option<Value>), Rc<Layout>>);

impl Layouts {
    /// That of an instance's class. A class has its metaclass's, and whatever its bases give their subclasses.
    pub fn of(&mut self, vm: &mut Vm, listed: &Listed, owner: Value) -> Rc<Layout> {
        let (class, own) = (vm.type_of(owner), Some(owner).filter(|owner| owner.is_class()));
        let layout = self.0.entry((class, own)).or_insert_with(|| {
            let mut layout = Layout::default();
            let lineage = own.into_iter().chain([class]).flat_map(|class| vm.mro(class).into_iter().rev());
            for (base, entry) in lineage.filter_map(|base| Some((base, listed.entry(base)?))).collect::<Vec<_>>() {
                for field in &entry.fields {
                    layout.private.insert(vm.name(field.variable), Storage::Field(vm.interned(&field.key).into()));
                }
                layout.private.extend(entry.derived.iter().map(|attribute| (vm.name(attribute), Storage::Derived)));
                if entry.restore.is_some() && vm.is_subclass(class, base) {
                    layout.restorers.push((base, entry));
                }
            }
            Rc::new(layout)
        });
        layout.clone()
    }
}

/// The attribute in which this release keeps the field with this key.
pub fn attribute_of(vm: &mut Vm, key: Value) -> Res<Name> {
    let key = Parts(&[key]).text(vm)?;
    SCHEMA.class_field(&key).map(|field| vm.name(field.variable)).ok_or_else(|| not_available(&key))
}

/// Reads what [`Layout::write`] wrote, as attributes.
pub fn read(vm: &mut Vm, parts: &mut Parts<'_>) -> Res<Vec<(Name, Value)>> {
    let rows = parts.rows(&vm.heap)?.iter();
    rows.map(|&[key, value]| Ok((attribute_of(vm, key)?, Parts(&[value]).take(&vm.heap)?))).collect()
}

/// Puts a value in the instance's slot of this name if it has one, without running any code. An unbound one removes it.
pub fn set_attribute(vm: &mut Vm, instance: Id<crate::runtime::object::Instance>, name: Name, value: Value) -> Res<()> {
    let owner = Value::from(instance);
    let lineage = vm.mro(vm.type_of(owner));
    vm.charge_items(lineage.len())?;
    let is_slot =
        |base| vm.own_class_attribute(base, name).is_some_and(|found| vm.heap.object::<Slot>(found).is_some());
    match (lineage.into_iter().any(is_slot), value.is_bound()) {
        (true, true) => vm.set_field(instance, Key::Slot(name), value).map(drop),
        (true, false) => vm.remove_field(instance, Key::Slot(name)).map(drop),
        (false, true) if vm.accepts_attributes(owner) => vm.set_own_attribute(owner, name, value),
        (false, true) => Err(crate::state::malformed()),
        (false, false) => vm.remove_own_attribute(owner, name).map(drop),
    }
}
