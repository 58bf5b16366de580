//! The names under which a class is shown.

use super::Class;
use crate::prelude::*;

impl Vm {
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
}
