//! The instructions that read attributes and load methods, and `super()`.

use crate::builtins::super_proxy::SUPER;
use crate::eval::code::Reg;
use crate::prelude::*;
use crate::runtime::object::Action;

impl Vm {
    pub(super) fn get_attribute(&mut self, dst: Reg, object: Value, name: Name) -> Res<()> {
        let value = match self.read_shortcut(object, name) {
            Action::Property(getter) => return self.call_in_frame(dst, getter, &[object]),
            _ => self.written_attribute(object, name)?,
        };
        self.set_register(dst, value);
        Ok(())
    }

    pub(super) fn load_method_into(&mut self, base: Reg, object: Value, name: Name) -> Res<()> {
        let (callable, receiver) = match self.read_shortcut(object, name).method() {
            Some(method) => (method, object),
            None => (self.written_attribute(object, name)?, Value::Unbound),
        };
        self.set_register(base, callable);
        self.set_register(base + 1, receiver);
        Ok(())
    }

    pub(super) fn load_super_method(&mut self, base: Reg, name: Name) -> Res<()> {
        let (callee, class, receiver) = (self.register(base), self.register(base + 1), self.register(base + 2));
        if callee == Value::Type(&SUPER)
            && let (Value::Class(start), Value::Instance(instance)) = (class, receiver)
            && let Some(method) = self.super_shortcut(start, instance, name).method()
        {
            self.set_register(base, method);
            self.set_register(base + 1, receiver);
            return Ok(());
        }
        let proxy = self.call_super(callee, class, receiver)?;
        self.load_method_into(base, proxy, name)
    }

    /// A call of `super()` without arguments.
    pub(super) fn call_super(&mut self, callee: Value, class: Value, receiver: Value) -> Res {
        if !self.is_subclass(callee, (&SUPER).into()) {
            return self.call(callee, &[]);
        }
        match (class, receiver) {
            (_, Value::Unbound) => fail!(RuntimeError, "super(): arg[0] deleted"),
            (Value::Unbound, _) => fail!(RuntimeError, "super(): empty __class__ cell"),
            _ => self.call(callee, &[class, receiver]),
        }
    }

    /// An attribute that is written out in the source.
    fn written_attribute(&mut self, object: Value, name: Name) -> Res {
        if let Value::Module(module) = object
            && self.in_library()
            && self.is_open_to_library(module, name)
            && let Some(value) = self.module_attribute(module, name, true)?
        {
            return Ok(value);
        }
        self.get_attr(object, name)
            .map_err(|raise| if self.in_library() { raise } else { self.name_missing_attribute(raise, object, name) })
    }
}
