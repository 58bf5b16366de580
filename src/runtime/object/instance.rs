//! Instances, and the shapes that they share.
//!
//! Instances that were given the same attributes in the same order share a shape, and hold only the values. One with
//! too many attributes, or whose `__dict__` was asked for, keeps them in a real dict instead.

use smallvec::SmallVec;

use super::Class;
use crate::builtins::descriptors::Slot;
use crate::builtins::dict;
use crate::prelude::*;
use crate::runtime::heap::{MoveBlock, Trace};

const MAX_SHAPED_ATTRIBUTES: usize = 64;
/// How many shapes may follow directly from one.
const MAX_TRANSITIONS: usize = 64;

#[derive(Clone, Default)]
pub struct Instance {
    pub shape: Id<Shape>,
    /// One for each key of the shape.
    pub values: SmallVec<[Value; 4]>,
    /// The built-in value, if the class derives from a built-in class other than `object`.
    pub payload: Value,
}

impl Instance {
    #[inline]
    pub fn new(shape: Id<Shape>, payload: Value) -> Self {
        Self { shape, values: SmallVec::new(), payload }
    }
}

impl Trace for Instance {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.shape(self.shape);
        tracer.values(&self.values);
        tracer.value(self.payload);
    }

    #[inline]
    fn extra_bytes(&self) -> usize {
        if self.values.spilled() { self.values.capacity() * size_of::<Value>() } else { 0 }
    }

    fn relocate(&mut self) {
        self.values.move_block();
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Key {
    Attribute(Name),
    /// A name of `__slots__`, which only its descriptor reaches.
    Slot(Name),
    /// The dict that holds all attributes. A shape with it has no `Attribute`.
    Dict,
}

#[derive(Clone, Default)]
pub struct Shape {
    pub class: Value,
    pub keys: Vec<Key>,
    transitions: Vec<(Key, Id<Shape>)>,
}

impl Shape {
    pub fn position(&self, key: Key) -> Option<usize> {
        self.keys.iter().position(|&known| known == key)
    }
}

impl Trace for Shape {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.class);
        self.transitions.iter().for_each(|&(_, shape)| tracer.shape(shape));
    }

    fn extra_bytes(&self) -> usize {
        size_of_val(&self.keys[..]) + size_of_val(&self.transitions[..])
    }
}

impl Heap {
    /// The first shape of a built-in class, once it has had an instance.
    #[inline]
    pub fn known_shape(&self, class: Value) -> Option<Id<Shape>> {
        self.builtin_shapes.iter().rev().copied().find(|&shape| self.shapes[shape].class == class)
    }
}

impl Vm {
    pub(super) fn new_shape(&mut self, class: Value, keys: Vec<Key>) -> Id<Shape> {
        let shape = Shape { class, keys, transitions: Vec::new() };
        self.heap.bytes += crate::runtime::heap::Arena::<Shape>::SLOT_BYTES + shape.extra_bytes();
        self.heap.shapes.insert(shape)
    }

    /// The shape of an instance that has no attributes yet.
    pub fn first_shape(&mut self, class: Value) -> Id<Shape> {
        if let Value::Class(id) = class {
            return self[id].shape;
        }
        self.heap.known_shape(class).unwrap_or_else(|| {
            let shape = self.new_shape(class, Vec::new());
            self.heap.builtin_shapes.push(shape);
            shape
        })
    }

    /// The shape that adding `key` leads to, unless instances of this shape have grown too diverse to share.
    pub(super) fn next_shape(&mut self, from: Id<Shape>, key: Key) -> Option<Id<Shape>> {
        let shape = &self.heap.shapes[from];
        if let Some(&(_, next)) = shape.transitions.iter().find(|(known, _)| *known == key) {
            return Some(next);
        }
        // Only attributes count, so that the same instances are shaped in whatever order a checkpoint brings them.
        let followers = shape.transitions.iter().filter(|(known, _)| matches!(known, Key::Attribute(_))).count();
        let is_crowded = shape.keys.len() >= MAX_SHAPED_ATTRIBUTES || followers >= MAX_TRANSITIONS;
        if is_crowded && matches!(key, Key::Attribute(_)) {
            return None;
        }
        let next = self.new_shape(shape.class, [&shape.keys[..], &[key]].concat());
        self.heap.shapes[from].transitions.push((key, next));
        Some(next)
    }

    /// An instance of `class` around a built-in value, or that value itself if `class` is its own.
    pub fn new_instance(&mut self, class: Value, payload: Value) -> Res {
        if matches!(class, Value::Type(class) if !class.has_attributes && payload.is_bound()) {
            return Ok(payload);
        }
        let shape = self.first_shape(class);
        let instance = self.alloc(Instance::new(shape, self.heap.payload(payload)))?.into();
        if matches!(class, Value::Class(_)) && self.lookup(class, names::DEL).is_some() {
            self.finalizers.watch(instance);
        }
        Ok(instance)
    }

    pub fn field(&self, instance: Id<Instance>, key: Key) -> Option<Value> {
        let instance = &self[instance];
        self.heap.shapes[instance.shape].position(key).map(|index| instance.values[index])
    }

    /// Returns false, having changed nothing, if the attribute must go into a dict.
    pub fn set_field(&mut self, id: Id<Instance>, key: Key, value: Value) -> Res<bool> {
        let shape = self[id].shape;
        self.charge_items(self[id].values.len() / 8)?;
        if let Some(index) = self.heap.shapes[shape].position(key) {
            self[id].values[index] = value;
            return Ok(true);
        }
        let Some(next) = self.next_shape(shape, key) else { return Ok(false) };
        let instance = &mut self.heap[id];
        let before = instance.extra_bytes();
        instance.shape = next;
        instance.values.push(value);
        let growth = instance.extra_bytes() - before;
        self.grow(growth)?;
        Ok(true)
    }

    fn fields(&self, instance: Id<Instance>) -> Vec<(Key, Value)> {
        let instance = &self[instance];
        self.heap.shapes[instance.shape].keys.iter().copied().zip(instance.values.iter().copied()).collect()
    }

    /// `instance.__class__ = new`
    pub fn change_class(&mut self, instance: Id<Instance>, old: Id<Class>, new: Id<Class>) -> Res<()> {
        let slots_of = |vm: &Self, class: Id<Class>| {
            let classes =
                vm[class].mro.iter().filter_map(|&it| if let Value::Class(id) = it { Some(id) } else { None });
            let attributes = classes.flat_map(|class| vm[class].attributes.values());
            attributes.filter_map(|&it| Some(vm.heap.object::<Slot>(it)?.name)).collect::<hashbrown::HashSet<_>>()
        };
        self.charge(8 * (self[old].mro.len() + self[new].mro.len()))?;
        let layout_of = |class: Id<Class>| (self[class].builtin, self[class].has_dict, slots_of(self, class));
        if layout_of(old) != layout_of(new) {
            fail!(
                TypeError,
                "__class__ assignment: '{}' object layout differs from '{}'",
                self[new].name,
                self[old].name
            );
        }
        // A checkpoint names the library's own objects, and would lose the change.
        if self.place_of_original(instance.into()).is_some() {
            return Err(unsupported!(
                "object-model",
                "the __class__ of one of the library's objects cannot be assigned"
            ));
        }
        if self.lookup(old.into(), names::DEL).is_none() && self.lookup(new.into(), names::DEL).is_some() {
            self.finalizers.watch(instance.into());
        }
        // It may be an attribute of a class, and the cache may have taken it for a plain value.
        if [names::GET, names::SET, names::DELETE].iter().any(|&name| self.lookup(new.into(), name).is_some()) {
            self.empty_cache();
        }
        self.lay_out(instance, new.into(), |_| true)
    }

    fn retain_fields(&mut self, id: Id<Instance>, keep: impl Fn(Key) -> bool) -> Res<()> {
        self.lay_out(id, self.type_of(id.into()), keep)
    }

    /// Lays an instance out anew as one of `class`, with just the fields that `keep` accepts.
    fn lay_out(&mut self, id: Id<Instance>, class: Value, keep: impl Fn(Key) -> bool) -> Res<()> {
        let fields = self.fields(id);
        fields.iter().for_each(|&(_, value)| self.root(value));
        self[id].shape = self.first_shape(class);
        self[id].values.clear();
        for (key, value) in fields.into_iter().filter(|&(key, _)| keep(key)) {
            match key {
                Key::Attribute(name) => self.set_own_attribute(id.into(), name, value)?,
                _ => drop(self.set_field(id, key, value)?),
            }
        }
        Ok(())
    }

    /// Returns whether it was there.
    pub fn remove_field(&mut self, id: Id<Instance>, key: Key) -> Res<bool> {
        let is_present = self.field(id, key).is_some();
        if is_present {
            self.retain_fields(id, |known| known != key)?;
        }
        Ok(is_present)
    }

    pub fn accepts_attributes(&self, value: Value) -> bool {
        match (value, self.type_of(value)) {
            (Value::Instance(_), Value::Class(class)) => self[class].has_dict,
            (Value::Instance(_), Value::Type(class)) => class.has_attributes,
            (Value::Function(_), _) => true,
            _ => false,
        }
    }

    fn existing_dict(&self, value: Value) -> Option<DictId> {
        let dict = match value {
            Value::Instance(id) => self.field(id, Key::Dict)?,
            Value::Function(id) => self[id].details.as_ref()?.attributes,
            _ => return None,
        };
        if let Value::Dict(dict) = self.heap.payload(dict) { Some(dict) } else { None }
    }

    /// The live `__dict__` of a value that accepts attributes.
    pub fn attribute_dict(&mut self, value: Value) -> Res<DictId> {
        if let Some(dict) = self.existing_dict(value) {
            return Ok(dict);
        }
        let dict = self.attribute_snapshot(value, false)?;
        self.replace_attribute_dict(value, dict.into())?;
        Ok(dict)
    }

    pub fn replace_attribute_dict(&mut self, value: Value, dict: Value) -> Res<()> {
        match value {
            Value::Instance(id) => {
                self.retain_fields(id, |key| matches!(key, Key::Slot(_)))?;
                self.set_field(id, Key::Dict, dict)?;
            }
            Value::Function(id) => self[id].details_mut().attributes = dict,
            _ => {}
        }
        Ok(())
    }

    /// A new dict of the value's own attributes.
    pub fn attribute_snapshot(&mut self, value: Value, with_slots: bool) -> Res<DictId> {
        let snapshot = match self.existing_dict(value) {
            Some(dict) => dict::copy(self, dict)?,
            None => dict::new(self)?,
        };
        let Value::Instance(id) = value else { return Ok(snapshot) };
        for (key, value) in self.fields(id) {
            match key {
                Key::Slot(_) if !with_slots => {}
                Key::Attribute(name) | Key::Slot(name) => {
                    let name = self.name_str(name);
                    dict::set(self, snapshot, name.into(), value)?;
                }
                Key::Dict => {}
            }
        }
        Ok(snapshot)
    }

    /// An attribute that the value itself holds. The result is not rooted.
    pub fn own_attribute(&self, value: Value, name: Name) -> Option<Value> {
        match (self.existing_dict(value), value) {
            (Some(dict), _) => dict::get_str(&self.heap, dict, self.name_text(name)),
            (None, Value::Instance(id)) => self.field(id, Key::Attribute(name)),
            _ => None,
        }
    }

    /// For a value that accepts attributes.
    pub fn set_own_attribute(&mut self, object: Value, name: Name, value: Value) -> Res<()> {
        if let (None, Value::Instance(id)) = (self.existing_dict(object), object)
            && self.set_field(id, Key::Attribute(name), value)?
        {
            return Ok(());
        }
        let dict = self.attribute_dict(object)?;
        let key = self.name_str(name);
        dict::set(self, dict, key.into(), value)
    }

    /// Returns whether it was there.
    pub fn remove_own_attribute(&mut self, object: Value, name: Name) -> Res<bool> {
        match (self.existing_dict(object), object) {
            (Some(dict), _) => {
                let key = self.name_str(name);
                Ok(dict::remove(self, dict, key.into())?.is_some())
            }
            (None, Value::Instance(id)) => self.remove_field(id, Key::Attribute(name)),
            _ => Ok(false),
        }
    }
}
