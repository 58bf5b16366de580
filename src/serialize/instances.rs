//! Instances of classes written in Python, and of the built-in classes whose values take attributes.

use super::fields::{self, Layout};
use super::import::Unmade;
use crate::builtins::object::OBJECT;
use crate::prelude::*;
use crate::runtime::object::{Instance, Key, builtin_class_of};
use crate::state::Parts;
use crate::state::malformed;

pub fn save(vm: &mut Vm, layout: &Layout, id: Id<Instance>, parts: &mut Vec<Value>) {
    let dict = vm.field(id, Key::Dict);
    if layout.is_empty() {
        layout.write(parts, []);
    } else {
        layout.write(parts, vm.own_attributes(id.into()));
    }
    parts.extend([vm.type_of(id.into()), vm[id].payload, dict.unwrap_or_default()]);
    let (mut slots, mut attributes) = (Vec::new(), Vec::new());
    for (&key, &value) in vm.heap.shapes[vm[id].shape].keys.iter().zip(&vm[id].values) {
        match key {
            Key::Slot(name) if layout.is_by_name(name) => slots.push((name, value)),
            Key::Attribute(name) if layout.is_by_name(name) => attributes.push((name, value)),
            _ => {}
        }
    }
    Parts::write_named(vm, parts, slots);
    Parts::write_named(vm, parts, attributes);
}

/// Whether the engine could have made an instance of this class around this payload.
fn is_possible(vm: &Vm, class: Value, payload: Value) -> bool {
    let own_class = match payload {
        Value::Unbound => Some(&OBJECT),
        Value::Object(_) if let Some(unmade) = vm.heap.object::<Unmade>(payload) => unmade.0,
        Value::Int(_) | Value::BigInt(_) | Value::Float(_) | Value::Str(_) | Value::Object(_) => {
            builtin_class_of(&vm.heap, payload)
        }
        Value::Tuple(_) | Value::List(_) | Value::Dict(_) | Value::Set(_) => builtin_class_of(&vm.heap, payload),
        // Its class is not known yet, and all that reads one checks what it finds.
        Value::Iter(_) => return matches!(class, Value::Class(id) if vm[id].builtin.next.is_some()),
        _ => None,
    };
    let builtin = vm.builtin_base(class);
    let is_bare = |own: &Type| class == Value::Type(builtin) && builtin == own && !builtin.has_attributes;
    class.is_class()
        && own_class
            .is_some_and(|own| if own == &OBJECT { builtin == own } else { builtin.derives_from(own) && !is_bare(own) })
}

pub fn load(vm: &mut Vm, id: Id<Instance>, parts: &mut Parts<'_>) -> Res<()> {
    let fields = fields::read(vm, parts)?;
    let (class, payload, dict) = (parts.take(&vm.heap)?, parts.optional()?, parts.optional()?);
    // An instance of a subclass of `dict` can serve too. It may not have been loaded yet, so each use checks it.
    let is_dict = matches!(dict, Value::Unbound | Value::None | Value::Dict(_) | Value::Instance(_));
    if !is_dict || !is_possible(vm, class, payload) {
        return Err(malformed());
    }
    vm[id] = Instance::new(vm.first_shape(class), payload);
    let (slots, attributes) = (parts.named(vm)?, parts.named(vm)?);
    match dict.bound().filter(|dict| !dict.is_none()) {
        Some(dict) if attributes.is_empty() => drop(vm.set_field(id, Key::Dict, dict)?),
        Some(_) => return Err(malformed()),
        None => fields.into_iter().try_for_each(|(name, value)| fields::set_attribute(vm, id, name, value))?,
    }
    slots.into_iter().try_for_each(|(name, value)| vm.set_field(id, Key::Slot(name), value).map(drop))?;
    attributes.into_iter().try_for_each(|(name, value)| vm.set_own_attribute(id.into(), name, value))?;
    // The original may have been a copy, which has no room to spare.
    vm[id].values.shrink_to_fit();
    Ok(())
}

/// Whether an instance that has been loaded has to be [completed](complete).
pub fn is_incomplete(vm: &Vm, layout: &Layout, id: Id<Instance>) -> bool {
    layout.needs_restoring() || !layout.is_empty() && vm.field(id, Key::Dict).is_some()
}

/// Does what had to wait until the instance's `__dict__` and the values of its fields were filled.
pub fn complete(vm: &mut Vm, layout: &Layout, id: Id<Instance>, parts: &mut Parts<'_>) -> Res<()> {
    let fields = fields::read(vm, parts)?;
    parts.0 = &[];
    fields.into_iter().try_for_each(|(name, value)| fields::set_attribute(vm, id, name, value))?;
    layout.restore(vm, id.into())
}
