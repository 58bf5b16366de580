//! `type(name, bases, namespace)`, which makes every class.

use super::Class;
use super::class::ATTRIBUTE_BYTES;
use super::hierarchy::check_ancestors;
use crate::builtins::class::TYPE;
use crate::builtins::descriptors::{CLASSMETHOD, STATICMETHOD, Slot};
use crate::builtins::object::OBJECT;
use crate::prelude::*;

/// Error messages repeat a class's name, so it must stay small.
const MAX_NAME_BYTES: usize = 1000;
impl Vm {
    pub fn check_class_name(&self, name: &str) -> Res<()> {
        if name.len() > MAX_NAME_BYTES {
            return Err(unsupported!("limits", "a class name may have at most {MAX_NAME_BYTES} bytes"));
        }
        if name.contains('\0') {
            fail!(ValueError, "type name must not contain null characters");
        }
        Ok(())
    }

    /// What `type.__new__` does.
    pub fn new_class(
        &mut self,
        metaclass: Value,
        name: &str,
        bases: TupleId,
        namespace: DictId,
        keywords: &[(StrId, Value)],
    ) -> Res {
        self.check_class_name(name)?;
        check_ancestors(self[bases].len())?;
        let written = self[bases].to_vec();
        for &base in written.iter().filter(|base| !base.is_class()) {
            if self.find_attr(base, names::MRO_ENTRIES)?.is_some() {
                fail!(TypeError, "type() doesn't support MRO entry resolution; use types.new_class()");
            }
        }
        let winner = self.most_derived_metaclass(metaclass, &written)?;
        if winner != metaclass && self.lookup(winner, names::NEW) != self.lookup((&TYPE).into(), names::NEW) {
            let (name, new) = (self.new_str(name)?, self.get_attr(winner, names::NEW)?);
            return self.call_with(new, Args { positional: &[winner, name, bases.into(), namespace.into()], keywords });
        }
        let bases = if written.is_empty() { vec![(&OBJECT).into()] } else { written };
        let id = self.alloc(Class {
            name: name.into(),
            qualified_name: name.into(),
            metaclass: winner,
            ..Class::default()
        })?;
        self.set_bases(id, bases)?;
        self.grow(self[namespace].len() * ATTRIBUTE_BYTES)?;
        self.fill_class(id, namespace)?;
        self.add_slots(id)?;
        self.check_order(id)?;
        self.run_creation_hooks(id, keywords)?;
        Ok(id.into())
    }

    fn fill_class(&mut self, id: Id<Class>, namespace: DictId) -> Res<()> {
        let entries: Vec<(Value, Value)> = self[namespace].iter().collect();
        self.charge(entries.len())?;
        self[id].attributes.reserve(entries.len() + 1);
        for (key, mut value) in entries {
            let Some(key) = self.as_text(key) else { continue };
            let name = self.computed_name(&key)?;
            match (name, value) {
                (names::QUALNAME, _) => {
                    let Some(text) = self.as_text(value) else {
                        fail!(TypeError, "type __qualname__ must be a str, not {}", self.type_name(value));
                    };
                    self.check_class_name(&text)?;
                    self[id].qualified_name = (*text).into();
                    continue;
                }
                (names::CLASSCELL, Value::Cell(cell)) => {
                    self[cell].0 = id.into();
                    continue;
                }
                (names::NEW, Value::Function(_)) => value = self.call(Value::Type(&STATICMETHOD), &[value])?,
                (names::INIT_SUBCLASS | names::CLASS_GETITEM, Value::Function(_)) => {
                    value = self.call(Value::Type(&CLASSMETHOD), &[value])?;
                }
                _ => {}
            }
            self.heap.has_proxies |= name == names::CLASS;
            self[id].attributes.insert(name, value);
        }
        let module = self.module_name_in(self.caller_scope());
        let attributes = &mut self[id].attributes;
        attributes.entry(names::MODULE).or_insert(module);
        attributes.entry(names::DOC).or_insert(Value::None);
        if attributes.contains_key(&names::EQ) {
            attributes.entry(names::HASH).or_insert(Value::None);
        }
        Ok(())
    }

    /// A metaclass may have an `mro` method of its own, as long as that gives the usual order.
    fn check_order(&mut self, id: Id<Class>) -> Res<()> {
        if self[id].metaclass != Value::Type(&TYPE) && self.overrides(id.into(), "mro") {
            let order = self.call_special(id.into(), "mro", &[])?.unwrap_or(Value::None);
            if self.items(order)? != self[id].mro {
                return Err(unsupported!("metaclasses", "a metaclass cannot change the order of a class's bases"));
            }
        }
        Ok(())
    }

    fn add_slots(&mut self, id: Id<Class>) -> Res<()> {
        let Some(&slots) = self[id].attributes.get(&names::SLOTS) else { return Ok(()) };
        self[id].has_dict = self[id].bases.iter().any(|&base| match base {
            Value::Class(base) => self[base].has_dict,
            _ => self.builtin_base(base).has_attributes,
        });
        let slots = if self.as_text(slots).is_some() { vec![slots] } else { self.items(slots)? };
        if !slots.is_empty() && matches!(self[id].builtin.name, "int" | "tuple" | "bytes" | "type") {
            fail!(TypeError, "nonempty __slots__ not supported for subtype of '{}'", self[id].builtin.name);
        }
        for slot in slots {
            let Some(text) = self.as_text(slot) else {
                fail!(TypeError, "__slots__ items must be strings, not '{}'", self.type_name(slot));
            };
            if !crate::builtins::str::is_identifier(&text) {
                fail!(TypeError, "__slots__ must be identifiers");
            }
            if matches!(&*text, "__dict__" | "__weakref__") {
                self[id].has_dict |= &*text == "__dict__";
                if &*text == "__weakref__" {
                    // Code that walks `__slots__` expects each name on the class.
                    let name = self.name(&text);
                    self.set_class_attribute(id, name, Value::None)?;
                }
                continue;
            }
            let prefix = self[id].name.trim_start_matches('_');
            let is_private = text.starts_with("__") && !text.ends_with("__") && !prefix.is_empty();
            let text = if is_private { format!("_{prefix}{text}") } else { text.to_string() };
            let name = self.computed_name(&text)?;
            let taken = self[id].attributes.get(&name).filter(|_| name != names::DOC);
            if taken.is_some_and(|&taken| self.heap.object::<Slot>(taken).is_none()) {
                fail!(ValueError, "'{text}' in __slots__ conflicts with class variable");
            }
            let descriptor = self.new_object(Slot { name, class: id.into() })?;
            self.set_class_attribute(id, name, descriptor.into())?;
        }
        Ok(())
    }

    /// Calls `__set_name__` on the attributes, then the bases' `__init_subclass__`.
    fn run_creation_hooks(&mut self, id: Id<Class>, keywords: &[(StrId, Value)]) -> Res<()> {
        let has_class = |value: &Value| matches!(value, Value::Instance(_) | Value::Object(_) | Value::Class(_));
        let entries = self[id].attributes.iter().filter(|(_, value)| has_class(value));
        let entries: Vec<(Name, Value)> = entries.map(|(&name, &value)| (name, value)).collect();
        entries.iter().for_each(|&(_, value)| self.root(value));
        for (name, value) in entries {
            let key = self.name_str(name);
            if let Err(raise) = self.call_special(value, names::SET_NAME, &[id.into(), key.into()]) {
                let (class, name, owner) = (self.type_name(value), self.name_text(name), &self[id].name);
                let note = format!("Error calling __set_name__ on '{class}' instance '{name}' in '{owner}'");
                return Err(self.add_note(raise, &note));
            }
        }
        let hook = crate::builtins::super_proxy::search_after(self, id.into(), id.into(), names::INIT_SUBCLASS);
        if let Some(hook) = hook {
            let hook = self.bind(hook, Value::Unbound, id.into())?;
            self.call_with(hook, Args { positional: &[], keywords })?;
        }
        Ok(())
    }
}
