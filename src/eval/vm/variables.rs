//! The variables of the running code, as `globals()` and `locals()` give them.

use super::{Frame, Scope};
use crate::builtins::{dict, namespace};
use crate::eval::code::Role;
use crate::prelude::*;

impl Vm {
    /// The innermost frame that is not the library's. A script can have the library call a builtin, and must not see the
    /// library's variables by that.
    fn script_frame(&mut self) -> Res<Frame> {
        let depth = self.frames.iter().rev().position(|frame| !self.codes[frame.code].is_library);
        let depth = depth.ok_or_else(|| error!(RuntimeError, "no script is running"))?;
        self.charge_items(depth)?;
        Ok(self.frames[self.frames.len() - 1 - depth])
    }

    pub fn caller_globals(&mut self) -> Res {
        let frame = self.script_frame()?;
        self.globals_of(self.codes[frame.code].scope)
    }

    pub fn caller_locals(&mut self) -> Res {
        let frame = self.script_frame()?;
        self.locals_of(frame)
    }

    pub fn globals_of(&mut self, scope: Scope) -> Res {
        match scope {
            Scope::Module(module) => namespace::of(self, module),
            Scope::Generated(_) => dict::new(self).map(Value::Dict),
        }
    }

    /// The namespace itself of a module or a class, and a copy of the variables of a function or a comprehension.
    pub fn locals_of(&mut self, frame: Frame) -> Res {
        let code = self.codes[frame.code].code().clone();
        let (base, at) = (frame.base as usize, self.site_of(&frame).span);
        let content = |vm: &Self, value| if let Value::Cell(cell) = value { vm[cell].0 } else { value };
        let around = code.inline_variables.iter().filter(|it| it.span.start <= at.start && at.end <= it.span.end);
        let around = around.filter(|it| it.register < self.site_of(&frame).live);
        let inline = around.map(|it| (&it.name, content(self, self.stack[base + usize::from(it.register)])));
        let inline: Vec<_> = inline.filter(|(_, value)| value.is_bound()).collect();
        let mut variables = Vec::new();
        match code.role {
            Role::Module if inline.is_empty() => return self.globals_of(self.codes[frame.code].scope),
            Role::ClassBody if inline.is_empty() => return Ok(self.stack[base]),
            Role::Module | Role::ClassBody => {}
            Role::Function | Role::Thunk => {
                let far = if code.far_locals.is_empty() { &[][..] } else { &self[frame.far] };
                let own = code.locals.iter().zip(&self.stack[base..]).chain(code.far_locals.iter().zip(far));
                // As in CPython, those that closures share come after the others, unless they are parameters.
                let (shared, plain): (Vec<_>, Vec<_>) = own.enumerate().partition(|(position, (_, value))| {
                    *position >= code.parameters.total() && matches!(value, Value::Cell(_))
                });
                variables.extend(plain.into_iter().chain(shared).map(|(_, (name, &it))| (name, content(self, it))));
                let captures = code.captures.iter().zip(&self[frame.function].captures);
                variables.extend(captures.map(|(capture, &cell)| (&capture.name, self[cell].0)));
            }
        }
        self.charge(2 * (variables.len() + code.inline_variables.len()))?;
        let copy = dict::new(self)?;
        for (name, value) in variables.into_iter().chain(inline) {
            if value.is_bound() && !name.starts_with('.') {
                let key = self.interned(name);
                dict::set(self, copy, key.into(), value)?;
            }
        }
        Ok(copy.into())
    }
}
