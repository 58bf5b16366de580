//! `isinstance` and `issubclass`, with their hooks.

use crate::builtins::class::TYPE;
use crate::builtins::namespace::Namespace;
use crate::prelude::*;

impl Heap {
    /// Whether it is a class whose metaclass is known to have no `__instancecheck__` of its own.
    #[inline]
    pub fn checks_plainly(&self, class: Value) -> bool {
        match class {
            Value::Class(id) => {
                self[id].metaclass == Value::Type(&TYPE) || self[id].checks_plainly == self.special_changes
            }
            _ => matches!(class, Value::Type(_)),
        }
    }

    /// Whether its `__class__` could name another class than its own.
    #[inline]
    pub fn may_be_proxy(&self, value: Value) -> bool {
        match value {
            Value::Instance(_) => self.has_proxies,
            Value::Object(_) => self.has_proxies || self.object::<Namespace>(value).is_some(),
            _ => false,
        }
    }
}

impl Vm {
    fn learn_to_check_plainly(&mut self, class: Value) -> bool {
        let (Value::Class(id), false) = (class, self.forgoes_shortcuts) else { return false };
        let check = self.special(class, names::INSTANCECHECK);
        let is_plain = matches!(check, Some(Value::Native(native)) if native.known == Some(Known::TypeInstanceCheck));
        if is_plain {
            self[id].checks_plainly = self.heap.special_changes;
        }
        is_plain
    }

    /// `isinstance(value, classes)`
    pub fn isinstance(&mut self, value: Value, classes: Value) -> Res<bool> {
        let class = self.type_of(value);
        if class == classes || self.heap.checks_plainly(classes) || self.learn_to_check_plainly(classes) {
            return self.is_or_stands_for(value, classes);
        }
        self.check_each(value, classes, names::INSTANCECHECK, Self::isinstance)?
            .ok_or_else(|| error!(TypeError, "isinstance() arg 2 must be a type, a tuple of types, or a union"))
    }

    /// Whether it is of this class, or is a proxy whose `__class__` says so.
    pub fn is_or_stands_for(&mut self, value: Value, class: Value) -> Res<bool> {
        if self.is_subclass(self.type_of(value), class) {
            return Ok(true);
        }
        if !self.heap.may_be_proxy(value) || self.follows_first_revision() {
            return Ok(false);
        }
        let claimed = self.find_attr(value, names::CLASS)?;
        Ok(claimed.is_some_and(|claimed| claimed.is_class() && self.is_subclass(claimed, class)))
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

    /// Asks the `hook` of `classes`, or applies `check` to each of a tuple of them. `None` if there is no hook.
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
