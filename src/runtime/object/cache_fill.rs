//! Works out what the VM's loop may do for an attribute without the general rules, and puts it in the cache.

use super::{Action, Class, GET_ATTRIBUTE, Instance, Key, Layout, OBJECT_NEW, SET_ATTRIBUTE, TYPE_CALL};
use crate::builtins::class::TYPE;
use crate::builtins::descriptors::{ClassMethod, Property, Slot, StaticMethod};
use crate::builtins::object::OBJECT;
use crate::builtins::{super_proxy, tuple};
use crate::prelude::*;
use crate::runtime::native::Kind;

fn method(attribute: Value) -> Action {
    match attribute {
        Value::Function(function) => Action::Method(function),
        Value::Native(native) if native.kind == Kind::Method => Action::NativeMethod(native),
        _ => Action::General,
    }
}

impl Vm {
    fn remember(&mut self, layout: Layout, name: Name, work_out: impl FnOnce(&mut Self) -> Action) -> Action {
        if let Some(&action) = self.cache.get(layout, name) {
            return action;
        }
        if self.forgoes_shortcuts {
            return Action::General;
        }
        let action = work_out(self);
        self.cache.insert(layout, name, action);
        action
    }

    /// The `T` that `value` is, unless it is an instance of a subclass.
    pub(super) fn exactly<T: Object>(&self, value: Value) -> Option<&T> {
        self.heap.object(value).filter(|_| matches!(self.type_of(value), Value::Type(_)))
    }

    /// The field that the descriptor stands for, if it is a slot of this class and not one borrowed from another.
    fn slot_key(&self, descriptor: Value, class: Value) -> Option<Key> {
        let slot = self.exactly::<Slot>(descriptor)?;
        self.is_subclass(class, slot.class).then_some(Key::Slot(slot.name))
    }

    /// How to read `object.name`.
    pub fn read_shortcut(&mut self, object: Value, name: Name) -> Action {
        match object {
            Value::Instance(id) => {
                self.remember(Layout::read_instance(self[id].shape), name, |vm| vm.instance_read(id, name))
            }
            Value::Class(id) => self.remember(Layout::read_class(id), name, |vm| vm.class_read(id, name)),
            Value::Type(class) => self.remember(Layout::read_builtin(class), name, |vm| vm.builtin_read(class, name)),
            Value::Module(_) | Value::Tool(_) | Value::Function(_) => Action::General,
            _ if self.heap.object::<super_proxy::Super>(object).is_some() => Action::General,
            _ => self.special(object, name).map_or(Action::General, method),
        }
    }

    fn instance_read(&mut self, id: Id<Instance>, name: Name) -> Action {
        let (class, shape) = (self.type_of(id.into()), self[id].shape);
        self.rely_on(&[class]);
        let is_proxy = self.builtin_base(class) == &super_proxy::SUPER;
        if is_proxy || self.lookup(class, names::GETATTRIBUTE) != Some(Value::Native(&GET_ATTRIBUTE)) {
            return Action::General;
        }
        let field = |vm: &Self, key| vm.heap.shapes[shape].position(key).map(Action::Field);
        let inherited = self.lookup(class, name);
        // A descriptor without `__get__` has no say in reading.
        if let Some(descriptor) = inherited.filter(|&found| self.is_data_descriptor(found) && !self.is_plain(found)) {
            if let Some(key) = self.slot_key(descriptor, class) {
                return field(self, key).unwrap_or(Action::General);
            }
            if matches!(descriptor, Value::Native(native) if native.known == Some(Known::ObjectClass)) {
                return Action::Value(class);
            }
            if let Some(field) = self.exactly::<tuple::Field>(descriptor)
                && self.is_subclass(class, (&tuple::TUPLE).into())
            {
                return Action::Item(field.index);
            }
            // An AttributeError from a getter goes to `__getattr__`, which takes the general rules.
            return match self.exactly::<Property>(descriptor).map(|property| property.getter) {
                Some(Value::Function(getter)) if self.lookup(class, names::GETATTR).is_none() => {
                    Action::Property(getter)
                }
                _ => Action::General,
            };
        }
        if field(self, Key::Dict).is_some() {
            return Action::General;
        }
        match (field(self, Key::Attribute(name)), inherited) {
            (Some(field), _) => field,
            (None, Some(attribute)) => self.unbound_value(attribute).unwrap_or(method(attribute)),
            (None, None) => Action::General,
        }
    }

    /// The shortcut for an attribute of a class that reads the same on any receiver.
    fn unbound_value(&mut self, attribute: Value) -> Option<Action> {
        let function = self.exactly::<StaticMethod>(attribute).map(|wrapper| wrapper.0);
        function.or_else(|| self.is_plain(attribute).then_some(attribute)).map(Action::Value)
    }

    fn class_read(&mut self, id: Id<Class>, name: Name) -> Action {
        let metaclass = self[id].metaclass;
        self.rely_on(&[metaclass]);
        if self.lookup(metaclass, names::GETATTRIBUTE) != Some(Value::Native(&GET_ATTRIBUTE))
            || self.lookup(metaclass, name).is_some_and(|found| self.is_data_descriptor(found))
        {
            return Action::General;
        }
        // Another metaclass could see the writes, and those to the library's classes are noted for checkpoints.
        if self.cache.is_counter(name)
            && metaclass == Value::Type(&TYPE)
            && !self[id].is_library
            && matches!(self[id].attributes.get(&name), Some(Value::Int(_) | Value::Float(_)))
        {
            return Action::Counter;
        }
        match self.lookup(id.into(), name) {
            Some(function @ Value::Function(_)) => Action::Value(function),
            Some(attribute) => match self.exactly::<ClassMethod>(attribute) {
                Some(wrapper) => method(wrapper.0),
                None => self.unbound_value(attribute).unwrap_or(Action::General),
            },
            None => Action::General,
        }
    }

    fn builtin_read(&mut self, class: &'static Type, name: Name) -> Action {
        if self.special(class.into(), name).is_some_and(|found| self.is_data_descriptor(found)) {
            return Action::General;
        }
        match self.lookup(class.into(), name) {
            Some(Value::Native(native)) if native.kind == Kind::ClassMethod => Action::NativeMethod(native),
            Some(found @ Value::Native(Native { kind: Kind::Method | Kind::Function, .. })) => Action::Value(found),
            _ => Action::General,
        }
    }

    /// Prepares the loop for the next write of this attribute on an instance of this shape.
    pub fn learn_write(&mut self, id: Id<Instance>, name: Name) {
        self.remember(Layout::write_instance(self[id].shape), name, |vm| vm.instance_write(id, name));
    }

    fn instance_write(&mut self, id: Id<Instance>, name: Name) -> Action {
        let (class, shape) = (self.type_of(id.into()), self[id].shape);
        self.rely_on(&[class]);
        if self.lookup(class, names::SETATTR) != Some(Value::Native(&SET_ATTRIBUTE)) {
            return Action::General;
        }
        let key = match self.lookup(class, name).filter(|&found| self.is_data_descriptor(found)) {
            Some(descriptor) => self.slot_key(descriptor, class),
            None => (self.accepts_attributes(id.into()) && self.field(id, Key::Dict).is_none())
                .then_some(Key::Attribute(name)),
        };
        let Some(key) = key else { return Action::General };
        match self.heap.shapes[shape].position(key) {
            Some(index) => Action::Field(index),
            None => self.next_shape(shape, key).map_or(Action::General, Action::Append),
        }
    }

    /// The `__init__` of a class for which a call is just a blank instance and that function.
    pub fn call_shortcut(&mut self, id: Id<Class>) -> Action {
        self.remember(Layout::call_class(id), names::INIT, |vm| {
            vm.rely_on(&[vm[id].metaclass]);
            let is_ordinary = vm[id].builtin == &OBJECT
                && vm.special(id.into(), names::CALL) == Some(Value::Native(&TYPE_CALL))
                && vm.lookup(id.into(), names::NEW) == Some(Value::Native(&OBJECT_NEW))
                && vm.lookup(id.into(), names::DEL).is_none()
                && vm.abstract_methods(id).is_none();
            vm.lookup(id.into(), names::INIT).filter(|_| is_ordinary).map_or(Action::General, method)
        })
    }

    /// The method that `super().name` gives in `start`, on an instance.
    pub fn super_shortcut(&mut self, start: Id<Class>, receiver: Id<Instance>, name: Name) -> Action {
        self.remember(Layout::read_super(start, self[receiver].shape), name, |vm| {
            let class = vm.type_of(receiver.into());
            vm.rely_on(&vm.mro(class));
            super_proxy::search_after(vm, start.into(), class, name).map_or(Action::General, method)
        })
    }
}
