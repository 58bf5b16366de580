//! The classes, functions and objects that the library's modules have defined, as they were at first.
//!
//! A checkpoint only names them. So they take their ids from their names, and what a script sets on them is found by
//! comparison: the hot loop assigns attributes without asking whose instance it is.

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use crate::builtins::descriptors::{ClassMethod, Property, StaticMethod};
use crate::eval::vm::Local;
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::runtime::object::Key;
use crate::runtime::protocol::stable_hash;

const ENTRY_BYTES: usize = 4 * size_of::<Value>();
/// Spreads neighbouring numbers over all 64 bits.
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

type Attributes = Vec<(Name, Value)>;

#[derive(Clone)]
struct Original {
    /// Stands for where it was defined, whatever else has been loaded.
    place: u64,
    attributes: Attributes,
    /// Each list, dict or set among the attributes, and its items.
    tables: Vec<(Value, Vec<Value>)>,
}

#[derive(Clone, Default)]
struct Originals {
    all: IndexMap<Value, Original, FixedState>,
    /// The generation in which the latest was noted.
    newest: Option<u32>,
    bytes: usize,
}

impl Local for Originals {
    fn trace(&self, tracer: &mut Tracer) {
        if !tracer.looks_for(self.newest) {
            return;
        }
        for (&owner, original) in &self.all {
            tracer.value(owner);
            original.attributes.iter().for_each(|&(_, value)| tracer.value(value));
            original.tables.iter().flat_map(|(_, items)| items).for_each(|&item| tracer.value(item));
        }
    }

    fn extra_bytes(&self) -> usize {
        self.bytes
    }
}

/// The items of a list or a set, or the keys and values of a dict in turn.
fn items_of(heap: &Heap, table: Value) -> Option<Vec<Value>> {
    match table {
        Value::List(id) => Some(heap[id].clone()),
        Value::Dict(id) => Some(heap[id].iter().flat_map(<[Value; 2]>::from).collect()),
        Value::Set(id) => Some(heap[id].iter().collect()),
        _ => None,
    }
}

impl Vm {
    /// Notes a variable that a module has just defined, and what is in it if it is a class.
    pub fn note_original(&mut self, module: ModuleId, name: Name, value: Value) {
        if !is_identified(value) || self.local::<Originals>().all.contains_key(&value) {
            return;
        }
        let place = stable_hash(self.module_name(module)).rotate_left(17) ^ stable_hash(self.name_text(name));
        let mut members = Vec::new();
        if let Value::Class(id) = value {
            let attributes = self[id].attributes.iter().map(|(&name, &member)| (name, member));
            members.extend(attributes.filter(|&(_, member)| is_identified(member)));
        }
        let mut values = vec![value];
        // A class is noted, with its own members, under its own variable.
        for &(_, member) in members.iter().filter(|(_, member)| !member.is_class()) {
            values.push(member);
            values.extend(functions_inside(self, member).into_iter().map(|(_, function)| function));
        }
        for (value, position) in values.into_iter().zip(0_u64..) {
            let place = place.wrapping_add(position).wrapping_mul(GOLDEN_RATIO).rotate_left(32);
            let attributes = if value.is_class() { std::mem::take(&mut members) } else { self.own_attributes(value) };
            let tables: Vec<_> =
                attributes.iter().filter_map(|&(_, table)| Some((table, items_of(&self.heap, table)?))).collect();
            let item_bytes: usize = tables.iter().map(|(_, items)| size_of_val(&items[..])).sum();
            let bytes = (1 + attributes.len()) * ENTRY_BYTES + item_bytes;
            self.heap.bytes += bytes;
            let generation = self.heap.strs.young_generation();
            let originals = self.local::<Originals>();
            (originals.newest, originals.bytes) = (generation, originals.bytes + bytes);
            originals.all.entry(value).or_insert(Original { place, attributes, tables });
        }
    }

    /// The functions, descriptors and objects that one of the library's classes began with.
    pub fn original_attributes(&mut self, class: Value) -> &[(Name, Value)] {
        self.local::<Originals>().all.get(&class).map_or(&[], |original| &original.attributes)
    }

    /// A number for one of the library's own values, which is the same in every interpreter.
    pub fn place_of_original(&mut self, value: Value) -> Option<u64> {
        let constant = || self.constants.iter().find(|&&(_, known)| known == value);
        match matches!(value, Value::Object(_)).then(constant).flatten() {
            Some((native, _)) => Some(stable_hash(native.qualified_name)),
            None => self.local::<Originals>().all.get(&value).map(|original| original.place),
        }
    }

    /// Each attribute of the library's functions and instances that is not as it was. One that has gone is unbound.
    ///
    /// A list, dict or set also counts if its items have changed, or if something else holds it too.
    pub fn changed_attributes(&mut self, mut is_held: impl FnMut(Value) -> bool) -> Vec<(Value, Name, Value)> {
        let mut changes = Vec::new();
        let originals = self.local::<Originals>().all.clone().into_iter();
        for (owner, Original { attributes: mut first, tables, .. }) in originals.filter(|(owner, _)| !owner.is_class())
        {
            let now = self.own_attributes(owner);
            let gone = first.iter().filter(|(name, _)| now.iter().all(|(known, _)| known != name));
            changes.extend(gone.map(|&(name, _)| (owner, name, Value::Unbound)));
            for (table, items) in tables {
                if is_held(table) || items_of(&self.heap, table) != Some(items) {
                    first.retain(|&(_, value)| value != table);
                }
            }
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
                for (name, value) in self[id].named_parts() {
                    match name {
                        "__dict__" => dict = value,
                        _ => attributes.push((self.name(name), value)),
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

/// Whether it matters which object this is.
pub fn is_identified(value: Value) -> bool {
    use Value::{Class, Function, Instance, Method, Native, Object};
    matches!(value, Function(_) | Class(_) | Instance(_) | Object(_) | Native(_) | Method(_))
}

/// The functions that a descriptor wraps, each with the attribute that gives it.
pub fn functions_inside(vm: &Vm, descriptor: Value) -> Vec<(&'static str, Value)> {
    let mut inside = Vec::new();
    if let Some(property) = vm.heap.object::<Property>(descriptor) {
        inside.extend([("fget", property.getter), ("fset", property.setter), ("fdel", property.deleter)]);
    }
    inside.extend(vm.heap.object::<ClassMethod>(descriptor).map(|method| ("__func__", method.0)));
    inside.extend(vm.heap.object::<StaticMethod>(descriptor).map(|method| ("__func__", method.0)));
    inside.retain(|(_, function)| matches!(function, Value::Function(_) | Value::Native(_)));
    inside
}
