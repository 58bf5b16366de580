//! Classes whose instances hash and compare in a way that needs no call: named tuples and enumerations.

use super::Key;
use crate::builtins::tuple::TUPLE;
use crate::prelude::*;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Likeness {
    /// It takes the general rules.
    #[default]
    None,
    /// Its hash, equality and order are those of the tuple inside.
    Tuple,
    /// It is equal only to itself, and hashes as this attribute does.
    Member(Name),
}

impl Heap {
    /// What is known of the class of an instance. It is forgotten when any class's special methods change.
    #[inline]
    pub fn likeness(&self, instance: Id<super::Instance>) -> Likeness {
        match self.shapes[self[instance].shape].class {
            Value::Class(class) if self[class].likeness.0 == self.special_changes => self[class].likeness.1,
            _ => Likeness::None,
        }
    }

    /// The tuple that an instance of a named tuple stands for in a comparison; any other value itself.
    #[inline]
    pub fn compared_as(&self, value: Value) -> Value {
        match value {
            Value::Instance(id) if self.likeness(id) == Likeness::Tuple => self[id].payload,
            _ => value,
        }
    }

    /// What an instance has the hash of, if that is known.
    pub fn hashed_as(&self, instance: Id<super::Instance>) -> Option<Value> {
        match self.likeness(instance) {
            Likeness::None => None,
            Likeness::Tuple => Some(self[instance].payload),
            Likeness::Member(name) => {
                let position = self.shapes[self[instance].shape].position(Key::Attribute(name))?;
                self[instance].values.get(position).copied().filter(|name| matches!(name, Value::Str(_)))
            }
        }
    }
}

impl Vm {
    /// Works out the likeness of a class, unless it is known.
    #[inline]
    pub fn learn_likeness(&mut self, class: Value) {
        if let Value::Class(id) = class
            && self[id].likeness.0 != self.heap.special_changes
            && !self.forgoes_shortcuts
        {
            self[id].likeness = (self.heap.special_changes, self.likeness_of(class));
        }
    }

    #[inline(never)]
    fn likeness_of(&mut self, class: Value) -> Likeness {
        let methods = [names::HASH, names::EQ, names::NE, names::LT, names::LE, names::GT, names::GE];
        let is_tuple = self.builtin_base(class) == &TUPLE;
        if is_tuple && methods.iter().all(|&name| self.lookup(class, name) == self.lookup((&TUPLE).into(), name)) {
            return Likeness::Tuple;
        }
        let mut is =
            |name, known| matches!(self.lookup(class, name), Some(Value::Native(it)) if it.known == Some(known));
        let is_member =
            is(names::HASH, Known::MemberHash) && is(names::EQ, Known::ObjectEq) && is(names::NE, Known::ObjectNe);
        if is_member { Likeness::Member(self.name("_name_")) } else { Likeness::None }
    }
}
