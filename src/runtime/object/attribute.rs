//! Reading, writing and deleting attributes, through descriptors and hooks.

use super::{Action, IntoName};
use crate::builtins::descriptors::StaticMethod;
use crate::builtins::function::BoundMethod;
use crate::builtins::super_proxy::{self, Super};
use crate::prelude::*;
use crate::runtime::native::Kind;

pub static GET_ATTRIBUTE: Native = native!(get_attribute, "object.__getattribute__(self, name, /)");
pub static SET_ATTRIBUTE: Native = native!(set_attribute, "object.__setattr__(self, name, value, /)");

fn get_attribute(vm: &mut Vm, object: Value, name: Value) -> Res {
    let name = vm.attribute_name(name)?;
    vm.plain_get(object, name)?.ok_or_else(|| vm.no_attribute(object, name))
}

fn set_attribute(vm: &mut Vm, object: Value, name: Value, value: Value) -> Res<()> {
    let name = vm.attribute_name(name)?;
    vm.plain_set(object, name, value)
}

impl Vm {
    #[inline]
    pub fn get_attr(&mut self, object: Value, name: impl IntoName) -> Res {
        let name = name.into_name(self);
        self.get_named(object, name)
    }

    /// `None` where `get_attr` would raise AttributeError.
    pub fn find_attr(&mut self, object: Value, name: impl IntoName) -> Res<Option<Value>> {
        let name = name.into_name(self);
        match self.get_quickly(object, name) {
            Err(raise) if raise.is(self, &exceptions::AttributeError) => Ok(None),
            result => result,
        }
    }

    /// Deletes the attribute if `value` is unbound.
    #[inline]
    pub fn set_attr(&mut self, object: Value, name: impl IntoName, value: Value) -> Res<()> {
        let name = name.into_name(self);
        self.set_named(object, name, value)
    }

    fn get_named(&mut self, object: Value, name: Name) -> Res {
        self.get_quickly(object, name)?.ok_or_else(|| self.no_attribute(object, name))
    }

    /// By the cached shortcut if there is one, and else by the general rules.
    fn get_quickly(&mut self, object: Value, name: Name) -> Res<Option<Value>> {
        if !matches!(object, Value::Instance(_) | Value::Class(_)) {
            return self.get_with_hooks(object, name);
        }
        let known = match (self.read_shortcut(object, name), object) {
            (Action::Field(index), Value::Instance(id)) => self[id].values.get(index).copied(),
            (Action::Item(index), Value::Instance(id)) => {
                self.heap.sequence(self[id].payload).and_then(|items| items.get(index).copied())
            }
            (Action::Value(value), _) => Some(value),
            (Action::Method(function), _) => return self.new_method(function.into(), object).map(Some),
            (Action::Property(getter), _) => return self.call(getter.into(), &[object]).map(Some),
            _ => None,
        };
        match known.and_then(|value| value.bound()) {
            Some(value) => Ok(Some(self.rooted(value))),
            None => self.get_with_hooks(object, name),
        }
    }

    fn get_with_hooks(&mut self, object: Value, name: Name) -> Res<Option<Value>> {
        let class = self.type_of(object);
        let result = match self.lookup(class, names::GETATTRIBUTE) {
            Some(hook) if hook != Value::Native(&GET_ATTRIBUTE) => self.call_hook(hook, object, name).map(Some),
            _ => self.plain_get(object, name),
        };
        match &result {
            Ok(Some(_)) => return result,
            Err(raise) if !raise.is(self, &exceptions::AttributeError) => return result,
            _ => {}
        }
        match self.lookup(class, names::GETATTR) {
            Some(hook) => self.call_hook(hook, object, name).map(Some),
            None => result,
        }
    }

    fn call_hook(&mut self, hook: Value, object: Value, name: Name) -> Res {
        let name = self.name_str(name);
        self.call_found(hook, object, Args::new(&[name.into()]))
    }

    /// What `object.__getattribute__` does. Classes, modules, `super` and methods have their own rules.
    fn plain_get(&mut self, object: Value, name: Name) -> Res<Option<Value>> {
        if let Some(&proxy) = self.heap.object::<Super>(object)
            && let Some(found) = super_proxy::get(self, proxy, name)?
        {
            return Ok(Some(found));
        }
        let class = self.type_of(object);
        let inherited = self.lookup(class, name);
        if let Some(descriptor) = inherited
            && self.is_data_descriptor(descriptor)
            && self.has_getter(descriptor)
        {
            return self.bind(descriptor, object, class).map(Some);
        }
        let own = match object {
            Value::Class(_) | Value::Type(_) => match self.lookup(object, name) {
                Some(found) => Some(self.bind(found, Value::Unbound, object)?),
                None => None,
            },
            Value::Module(module) => self.module_attribute(module, name, false)?,
            Value::Tool(namespace) => self.tool_member(namespace, name),
            _ => self.own_attribute(object, name),
        };
        match (own, inherited, object) {
            (Some(own), ..) => Ok(Some(self.rooted(own))),
            (None, Some(found), _) => self.bind(found, object, class).map(Some),
            (None, None, Value::Instance(_)) if crate::builtins::module::is_handmade(&self.heap, object) => {
                let Some(hook) = self.own_attribute(object, names::GETATTR) else { return Ok(None) };
                let name = self.name_str(name);
                self.call(hook, &[name.into()]).map(Some)
            }
            (None, None, Value::Method(id)) => self.nested(|vm| vm.get_with_hooks(vm[id].function, name)),
            _ => Ok(None),
        }
    }

    fn has_getter(&mut self, attribute: Value) -> bool {
        matches!(attribute, Value::Native(_)) || self.special(attribute, names::GET).is_some()
    }

    /// Whether reading this attribute of a class gives just the attribute.
    pub(super) fn is_plain(&mut self, attribute: Value) -> bool {
        match attribute {
            Value::Function(_) => false,
            Value::Native(native) => native.kind == Kind::Function,
            Value::Instance(_) | Value::Object(_) | Value::Class(_) => self.special(attribute, names::GET).is_none(),
            _ => true,
        }
    }

    pub fn is_data_descriptor(&mut self, attribute: Value) -> bool {
        match attribute {
            Value::Native(native) => native.kind == Kind::Getter,
            Value::Instance(_) | Value::Object(_) | Value::Class(_) => {
                self.special(attribute, names::SET).is_some() || self.special(attribute, names::DELETE).is_some()
            }
            _ => false,
        }
    }

    pub fn new_method(&mut self, function: Value, receiver: Value) -> Res {
        Ok(self.alloc(BoundMethod { function, receiver })?.into())
    }

    /// Applies the descriptor protocol to an attribute of `class`. `object` is unbound for a read on the class.
    pub fn bind(&mut self, attribute: Value, object: Value, class: Value) -> Res {
        self.root(attribute);
        match attribute {
            Value::Instance(_) | Value::Object(_) if let Some(wrapper) = self.exactly::<StaticMethod>(attribute) => {
                Ok(self.rooted(wrapper.0))
            }
            Value::Function(_) if object.is_bound() => self.new_method(attribute, object),
            Value::Native(native) => match native.kind {
                Kind::Method if object.is_bound() => self.new_method(attribute, object),
                Kind::Getter if object.is_bound() => self.call(attribute, &[object]),
                Kind::ClassMethod => self.new_method(attribute, class),
                Kind::Constant => self.constant(native),
                _ => Ok(attribute),
            },
            Value::Instance(_) | Value::Object(_) | Value::Class(_) => match self.special(attribute, names::GET) {
                Some(get) => self.call(get, &[attribute, object.bound().unwrap_or(Value::None), class]),
                None => Ok(attribute),
            },
            _ => Ok(attribute),
        }
    }

    /// The value of a native constant, which is computed once.
    pub fn constant(&mut self, native: &'static Native) -> Res {
        if let Some(&(_, value)) = self.constants.iter().find(|(known, _)| *known == native) {
            return Ok(value);
        }
        let value = native.call(self, Args::default())?;
        self.constants.push((native, value));
        Ok(value)
    }

    fn set_named(&mut self, object: Value, name: Name, value: Value) -> Res<()> {
        let hook = if value.is_bound() { names::SETATTR } else { names::DELATTR };
        match self.special(object, hook) {
            Some(Value::Native(hook)) if hook.owner() == "object" => self.plain_set(object, name, value),
            Some(hook) => {
                let arguments = [self.name_str(name).into(), value];
                let count = if value.is_bound() { 2 } else { 1 };
                self.call_found(hook, object, Args::new(&arguments[..count])).map(drop)
            }
            None => self.plain_set(object, name, value),
        }
    }

    /// What `object.__setattr__` does, or `object.__delattr__` if `value` is unbound.
    pub fn plain_set(&mut self, object: Value, name: Name, value: Value) -> Res<()> {
        if let Value::Type(class) = object {
            let (name, class) = (self.name_text(name), class.qualified_name);
            fail!(TypeError, "cannot set '{name}' attribute of immutable type '{class}'");
        }
        let inherited = self.special(object, name);
        if let Some(descriptor) = inherited.filter(|&found| self.is_data_descriptor(found)) {
            if let Value::Class(class) = object {
                self.note_label(class, name)?;
            }
            return self.set_through(descriptor, object, value);
        }
        let is_done = match object {
            Value::Class(id) if self.in_library() => self.set_class_attribute(id, name, value)? || value.is_bound(),
            Value::Class(id) => self.patch_class(id, name, value)? || value.is_bound(),
            Value::Module(module) => self.set_module_attribute(module, name, value)?,
            _ if !self.accepts_attributes(object) => {
                let (class, name) = (self.type_name(object), self.name_text(name));
                if inherited.is_some() {
                    fail!(AttributeError, "'{class}' object attribute '{name}' is read-only");
                }
                let advice = " and no __dict__ for setting new attributes";
                fail!(AttributeError, "'{class}' object has no attribute '{name}'{advice}");
            }
            _ if value.is_bound() => self.set_own_attribute(object, name, value).map(|()| true)?,
            _ => self.remove_own_attribute(object, name)?,
        };
        if is_done { Ok(()) } else { Err(self.no_attribute(object, name)) }
    }

    /// Assigns through a data descriptor, or deletes if `value` is unbound.
    pub fn set_through(&mut self, descriptor: Value, object: Value, value: Value) -> Res<()> {
        if let Value::Native(getter) = descriptor {
            return match self.setter_of(getter, self.type_of(object)) {
                Some(setter) => self.call(Value::Native(setter), &[object, value]).map(drop),
                None => {
                    let class = self.builtin_base(self.type_of(object));
                    let owner = if class.name == getter.owner() { class.qualified_name } else { getter.owner() };
                    fail!(AttributeError, "attribute '{}' of '{owner}' objects is not writable", getter.name)
                }
            };
        }
        let (hook, arguments) =
            if value.is_bound() { (names::SET, &[object, value][..]) } else { (names::DELETE, &[object][..]) };
        match self.call_special(descriptor, hook, arguments)? {
            Some(_) => Ok(()),
            None => fail!(AttributeError, "{}", self.name_text(hook)),
        }
    }

    /// The setter of the getter's name, in the table of a built-in ancestor of `class`.
    fn setter_of(&self, getter: &Native, class: Value) -> Option<&'static Native> {
        let is_setter =
            |member: &&Native| member.kind == Kind::Setter && member.qualified_name == getter.qualified_name;
        self.mro(class).into_iter().find_map(|class| match class {
            Value::Type(class) => class.own_members().find(is_setter),
            _ => None,
        })
    }

    /// Tells an AttributeError what was looked for, so that its traceback can make a suggestion.
    #[cold]
    pub fn name_missing_attribute(&mut self, raise: Raise, object: Value, name: Name) -> Raise {
        if !raise.is(self, &exceptions::AttributeError) {
            return raise;
        }
        let name = self.name_str(name);
        self.with_fields(raise, &[("name", name.into()), ("obj", object)])
    }

    #[cold]
    pub fn no_attribute(&mut self, object: Value, name: Name) -> Raise {
        let text = self.name_text(name);
        match object {
            Value::Class(_) | Value::Type(_) => {
                error!(AttributeError, "type object '{}' has no attribute '{text}'", self.shown_name(object))
            }
            Value::Module(module) => {
                error!(AttributeError, "module '{}' has no attribute '{text}'", self.name_of_module(module))
            }
            Value::Method(id) if matches!(self[id].function, Value::Function(_)) => {
                error!(AttributeError, "'function' object has no attribute '{text}'")
            }
            _ => error!(AttributeError, "'{}' object has no attribute '{text}'", self.type_name(object)),
        }
    }
}
