//! Classes written in Python, and the questions that are asked of any class.

use compact_str::CompactString;

use super::{Action, BUILTIN_NEW, IntoName, Layout, Shape};
use crate::heap::Trace;
use crate::prelude::*;
use crate::types::object::OBJECT;
use crate::types::{self, class::TYPE, singletons};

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
        names + (self.bases.len() + self.mro.len() + 3 * self.attributes.capacity()) * size_of::<Value>()
    }
}

/// The class of a value that is neither an instance nor a class written in Python.
#[inline]
pub fn builtin_class_of(heap: &Heap, value: Value) -> Option<&'static Type> {
    Some(match value {
        Value::Instance(_) | Value::Class(_) => return None,
        Value::Int(_) | Value::BigInt(_) => &types::int::INT,
        Value::Float(_) => &types::float::FLOAT,
        Value::None | Value::Unbound => &singletons::NONE_TYPE,
        Value::False | Value::True => &types::int::BOOL,
        Value::NotImplemented => &singletons::NOT_IMPLEMENTED_TYPE,
        Value::Ellipsis => &singletons::ELLIPSIS_TYPE,
        Value::Native(native) => types::native_function::class_of(native),
        Value::Type(_) => &TYPE,
        Value::Module(_) => &types::module::MODULE,
        Value::Tool(_) => &types::tool::TOOL,
        Value::Str(_) => &types::str::STR,
        Value::Tuple(_) => &types::tuple::TUPLE,
        Value::List(_) => &types::list::LIST,
        Value::Dict(_) => &types::dict::DICT,
        Value::Set(id) if heap[id].is_frozen => &types::set::FROZENSET,
        Value::Set(_) => &types::set::SET,
        Value::Iter(id) => heap[id].class(),
        Value::Function(_) => &types::function::FUNCTION,
        Value::Method(id) => heap[id].class(),
        Value::Generator(id) => heap[id].class(),
        Value::Cell(_) => &singletons::CELL,
        Value::Object(id) => heap[id].object().class(),
    })
}

/// A built-in class's own attribute, with those that its flags stand for.
pub fn builtin_attribute(class: &'static Type, name: &str) -> Option<Value> {
    use types::object::{CLASS_GETITEM, ITERATOR_ITER, ITERATOR_NEXT};
    if let Some(member) = class.own_member(name) {
        return Some(Value::Native(member));
    }
    match name {
        "__hash__" if class.is_unhashable => Some(Value::None),
        "__iter__" if class.is_uniterable => Some(Value::None),
        "__iter__" if class.next.is_some() => Some(Value::Native(&ITERATOR_ITER)),
        "__next__" if class.next.is_some() => Some(Value::Native(&ITERATOR_NEXT)),
        "__class_getitem__" if class.is_generic => Some(Value::Native(&CLASS_GETITEM)),
        "__new__" if class.constructor.is_some() || class.blank.is_some() => Some(Value::Native(&BUILTIN_NEW)),
        "__new__" if class == &OBJECT => Some(Value::Native(&super::OBJECT_NEW)),
        "__init__" if class == &OBJECT => Some(Value::Native(&super::OBJECT_INIT)),
        "__getattribute__" if class == &OBJECT => Some(Value::Native(&super::GET_ATTRIBUTE)),
        "__setattr__" if class == &OBJECT => Some(Value::Native(&super::SET_ATTRIBUTE)),
        "__call__" if class == &TYPE => Some(Value::Native(&super::TYPE_CALL)),
        "__doc__" => Some(Value::None),
        _ => None,
    }
}

/// The names that [`builtin_attribute`] may know besides the members.
pub const IMPLIED_NAMES: [&str; 10] = [
    "__hash__",
    "__iter__",
    "__next__",
    "__class_getitem__",
    "__new__",
    "__init__",
    "__getattribute__",
    "__setattr__",
    "__call__",
    "__doc__",
];

fn builtin_mro(class: &'static Type, mro: &mut Vec<Value>) {
    // A shared ancestor belongs after all of its descendants.
    mro.retain(|&known| known != Value::Type(class));
    mro.push(class.into());
    if class != &OBJECT {
        builtin_mro(class.base.unwrap_or(&OBJECT), mro);
    }
    if let Some(base) = class.second_base {
        builtin_mro(base, mro);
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

    /// `class.__name__`
    pub fn class_name(&self, class: Value) -> String {
        match class {
            Value::Class(id) => self[id].name.to_string(),
            Value::Type(class) => class.name.to_owned(),
            _ => self.type_name(class),
        }
    }

    /// The name of a value's class, as error messages show it.
    pub fn type_name(&self, value: Value) -> String {
        self.shown_name(self.type_of(value))
    }

    /// The name of a class, as error messages show it.
    pub fn shown_name(&self, class: Value) -> String {
        match class {
            Value::Type(class) => class.qualified_name.to_owned(),
            Value::Class(id) if self.stands_for_builtin(id) => self.full_name(class, &["builtins"]),
            class => self.class_name(class),
        }
    }

    /// Whether a library class says, by its own `__is_builtin__`, that CPython has it built in.
    fn stands_for_builtin(&self, id: Id<Class>) -> bool {
        self[id].is_library
            && self.names.find("__is_builtin__").is_some_and(|name| self[id].attributes.contains_key(&name))
    }

    /// `module.Outer.Inner`, without the module if it is one of `hidden`.
    pub fn full_name(&self, class: Value, hidden: &[&str]) -> String {
        let Value::Class(id) = class else { return self.shown_name(class) };
        let module = self[id].attributes.get(&names::MODULE).and_then(|&module| self.as_text(module));
        match module.filter(|module| !hidden.contains(&&**module)) {
            Some(module) => format!("{module}.{}", self[id].qualified_name),
            None => self[id].qualified_name.to_string(),
        }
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
        let mro = self.mro(class);
        self.owe_items(mro.len());
        let found = mro.iter().find_map(|&class| self.own_class_attribute(class, name));
        self.cache.insert(layout, name, Action::Value(found.unwrap_or_default()));
        found
    }

    /// Searches the class of `value`, as for a special method.
    #[inline]
    pub fn special(&mut self, value: Value, name: Name) -> Option<Value> {
        self.lookup(self.type_of(value), name)
    }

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
        self.grow(3 * size_of::<Value>())?;
        self.charge(2)?;
        self.cache.forget(name);
        let attributes = &mut self[class].attributes;
        let count = attributes.len();
        let old = if value.is_bound() { attributes.insert(name, value) } else { attributes.shift_remove(&name) };
        if !value.is_bound() {
            self.charge_items(count)?;
        }
        Ok(old.is_some())
    }

    /// `isinstance(value, classes)`
    pub fn isinstance(&mut self, value: Value, classes: Value) -> Res<bool> {
        let class = self.type_of(value);
        if class == classes || self.type_of(classes) == Value::Type(&TYPE) {
            return Ok(self.is_subclass(class, classes));
        }
        self.check_each(value, classes, names::INSTANCECHECK, Self::isinstance)?
            .ok_or_else(|| error!(TypeError, "isinstance() arg 2 must be a type, a tuple of types, or a union"))
    }

    /// `issubclass(class, classes)`
    pub fn issubclass(&mut self, class: Value, classes: Value) -> Res<bool> {
        self.check_each(class, classes, names::SUBCLASSCHECK, Self::issubclass)?.ok_or_else(|| {
            if class.is_class() {
                error!(TypeError, "issubclass() arg 2 must be a class, a tuple of classes, or a union")
            } else {
                error!(TypeError, "issubclass() arg 1 must be a class")
            }
        })
    }

    fn check_each(
        &mut self,
        subject: Value,
        classes: Value,
        hook: Name,
        check: fn(&mut Self, Value, Value) -> Res<bool>,
    ) -> Res<Option<bool>> {
        let Value::Tuple(tuple) = self.heap.payload(classes) else {
            return self.call_special(classes, hook, &[subject])?.map(|answer| self.truth(answer)).transpose();
        };
        self.nested(|vm| {
            for index in 0..vm[tuple].len() {
                vm.charge(1)?;
                if check(vm, subject, vm[tuple][index])? {
                    return Ok(Some(true));
                }
            }
            Ok(Some(false))
        })
    }
}
