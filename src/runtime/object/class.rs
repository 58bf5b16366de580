//! Classes written in Python, and the search of any class for an attribute.

use compact_str::CompactString;

use super::builtin_class::{builtin_attribute, builtin_class_of, builtin_mro};
use super::{Action, IntoName, Layout, Shape};
use crate::builtins::class::TYPE;
use crate::builtins::object::OBJECT;
use crate::prelude::*;
use crate::runtime::heap::Trace;

/// What one entry of [`Attributes`] counts as.
pub(super) const ATTRIBUTE_BYTES: usize = 3 * size_of::<Value>();

pub type Attributes = indexmap::IndexMap<Name, Value, foldhash::fast::FixedState>;

#[derive(Clone)]
pub struct Class {
    pub name: CompactString,
    pub qualified_name: CompactString,
    pub metaclass: Value,
    pub bases: Vec<Value>,
    /// The classes that are searched for attributes, this one first.
    pub mro: Vec<Value>,
    /// Change these through `Vm::set_class_attribute`, which keeps the cache true.
    pub attributes: Attributes,
    /// The most derived built-in class among the bases. It decides the payload of instances.
    pub builtin: &'static Type,
    /// The shape of a new instance.
    pub shape: Id<Shape>,
    /// Whether instances accept attributes besides their `__slots__`.
    pub has_dict: bool,
    pub is_library: bool,
    /// The evaluated annotations, once they have been asked for.
    pub annotations: Value,
    /// It holds while the heap's `special_changes` is this number.
    pub likeness: (u64, super::Likeness),
    /// The hash of the class itself, likewise.
    pub hash: (u64, i64),
    /// While `special_changes` is this number, its metaclass is known to leave `isinstance` to `type`.
    pub checks_plainly: u64,
    /// Whether the cache has ever had an entry that rests on it for a subclass or an instance.
    pub is_relied_on: std::cell::Cell<bool>,
}

impl Default for Class {
    fn default() -> Self {
        Self {
            name: CompactString::default(),
            qualified_name: CompactString::default(),
            metaclass: Value::Type(&TYPE),
            bases: Vec::new(),
            mro: Vec::new(),
            attributes: Attributes::default(),
            builtin: &OBJECT,
            shape: Id::DANGLING,
            has_dict: true,
            is_library: false,
            annotations: Value::Unbound,
            likeness: (u64::MAX, super::Likeness::None),
            hash: (u64::MAX, 0),
            checks_plainly: u64::MAX,
            is_relied_on: false.into(),
        }
    }
}

impl Trace for Class {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(&[self.metaclass, self.annotations]);
        tracer.values(&self.mro);
        self.attributes.values().for_each(|&value| tracer.value(value));
        tracer.shape(self.shape);
    }

    fn extra_bytes(&self) -> usize {
        let names = self.name.len() + self.qualified_name.len();
        names + (self.bases.len() + self.mro.len()) * size_of::<Value>() + self.attributes.capacity() * ATTRIBUTE_BYTES
    }
}

impl Heap {
    #[inline]
    pub fn type_of(&self, value: Value) -> Value {
        match value {
            Value::Instance(id) => self.shapes[self[id].shape].class,
            Value::Class(id) => self[id].metaclass,
            _ => builtin_class_of(self, value).unwrap_or(&OBJECT).into(),
        }
    }

    /// By the bases alone: no `__subclasscheck__` is asked.
    #[inline]
    pub fn is_subclass(&self, class: Value, ancestor: Value) -> bool {
        match (class, ancestor) {
            (Value::Class(id), _) => self[id].mro.contains(&ancestor),
            (Value::Type(class), Value::Type(ancestor)) => class.derives_from(ancestor),
            _ => false,
        }
    }
}

impl Vm {
    #[inline]
    pub fn type_of(&self, value: Value) -> Value {
        self.heap.type_of(value)
    }

    #[inline]
    pub fn is_subclass(&self, class: Value, ancestor: Value) -> bool {
        self.heap.is_subclass(class, ancestor)
    }

    #[inline]
    pub fn is_a(&self, value: Value, class: &'static Type) -> bool {
        self.is_subclass(self.type_of(value), class.into())
    }

    pub fn mro(&self, class: Value) -> Vec<Value> {
        let mut mro = Vec::new();
        match class {
            Value::Class(id) => mro.clone_from(&self[id].mro),
            Value::Type(class) => builtin_mro(class, &mut mro),
            _ => {}
        }
        mro
    }

    pub fn bases(&self, class: Value) -> Vec<Value> {
        match class {
            Value::Class(id) => self[id].bases.clone(),
            Value::Type(class) if class != &OBJECT => {
                [class.base.or(Some(&OBJECT)), class.second_base].into_iter().flatten().map(Value::Type).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The most derived built-in class that `class` is or derives from.
    pub fn builtin_base(&self, class: Value) -> &'static Type {
        match class {
            Value::Class(id) => self[id].builtin,
            Value::Type(class) => class,
            _ => &OBJECT,
        }
    }

    /// The attribute that the class itself defines, unbound and ignoring its bases.
    pub fn own_class_attribute(&self, class: Value, name: Name) -> Option<Value> {
        match class {
            Value::Class(id) => self[id].attributes.get(&name).copied(),
            Value::Type(class) => builtin_attribute(class, self.name_text(name)),
            _ => None,
        }
    }

    /// Searches a class and its bases. The result is not bound, nor rooted.
    #[inline]
    pub fn lookup(&mut self, class: Value, name: Name) -> Option<Value> {
        let layout = match class {
            Value::Class(id) => Layout::class(id),
            Value::Type(class) => Layout::builtin(class),
            _ => return None,
        };
        match self.cache.get(layout, name) {
            Some(Action::Value(found)) => found.bound(),
            _ => self.search(class, layout, name),
        }
    }

    #[inline(never)]
    fn search(&mut self, class: Value, layout: Layout, name: Name) -> Option<Value> {
        let found = if let Value::Class(id) = class {
            self.owe_items(self[id].mro.len());
            self.rely_on(self[id].mro.get(1..).unwrap_or_default());
            // Nearly every search that fails ends in `object`, whose answer is in the cache.
            let (nearer, has_object) = match &self[id].mro[..] {
                [nearer @ .., Value::Type(last)] if *last == &OBJECT => (nearer, true),
                all => (all, false),
            };
            let found = nearer.iter().find_map(|&class| self.own_class_attribute(class, name));
            found.or_else(|| has_object.then(|| self.lookup((&OBJECT).into(), name)).flatten())
        } else {
            self.mro(class).into_iter().find_map(|class| self.own_class_attribute(class, name))
        };
        self.cache.insert(layout, name, Action::Value(found.unwrap_or_default()));
        found
    }

    /// Notes that an entry of the cache will rest on these classes without naming them.
    pub(super) fn rely_on(&self, classes: &[Value]) {
        for class in classes {
            if let &Value::Class(id) = class {
                self[id].is_relied_on.set(true);
            }
        }
    }

    /// Searches the class of `value`, as for a special method.
    #[inline]
    pub fn special(&mut self, value: Value, name: Name) -> Option<Value> {
        self.lookup(self.type_of(value), name)
    }

    /// A special method that is None counts as absent.
    pub fn has_special(&mut self, value: Value, name: impl IntoName) -> bool {
        let name = name.into_name(self);
        self.special(value, name).is_some_and(|found| !found.is_none())
    }

    /// Whether a class written in Python provides this attribute of `value`.
    pub fn overrides(&mut self, value: Value, name: impl IntoName) -> bool {
        let (name, class) = (name.into_name(self), self.type_of(value));
        matches!(class, Value::Class(_))
            && self.lookup(class, name) != self.lookup(self.builtin_base(class).into(), name)
    }

    /// Sets an attribute of a class, or removes it if `value` is unbound. Returns whether it was there.
    pub fn set_class_attribute(&mut self, class: Id<Class>, name: Name, value: Value) -> Res<bool> {
        self.charge(2)?;
        // A counter on a class is rewritten often, and has no bearing on anything but its own value.
        let is_number = |value| matches!(value, Value::Int(_) | Value::Float(_));
        if is_number(value) && !name.is_special() && self[class].attributes.get(&name).copied().is_some_and(is_number) {
            if !self.cache.is_counter(name) {
                self.pay_to_search_cache();
                self.cache.stop_keeping_numbers(name);
            }
            return Ok(self[class].attributes.insert(name, value).is_some());
        }
        self.grow(ATTRIBUTE_BYTES)?;
        // Whether its instances are descriptors bears on any class that holds one.
        if self[class].is_relied_on.get() || matches!(name, names::GET | names::SET | names::DELETE) {
            self.pay_to_search_cache();
            self.cache.forget(name);
        } else {
            self.cache.forget_of(class, name);
        }
        self.heap.special_changes += u64::from(name.is_special());
        self.heap.has_proxies |= name == names::CLASS;
        let attributes = &mut self[class].attributes;
        let count = attributes.len();
        let old = if value.is_bound() { attributes.insert(name, value) } else { attributes.shift_remove(&name) };
        if !value.is_bound() {
            self.charge_items(count)?;
        }
        Ok(old.is_some())
    }
}
