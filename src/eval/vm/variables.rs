//! The variables of the running code, as `globals()` and `locals()` give them.

use super::{Frame, Scope};
use crate::builtins::{dict, namespace};
use crate::eval::code::{Origin, Role};
use crate::prelude::*;
use crate::security::policy;

impl Vm {
    /// The innermost frame that is not the library's. A script can have the library call a builtin, and must not see the
    /// library's variables by that.
    fn script_frame(&mut self) -> Res<Frame> {
        let depth = self.frames.iter().rev().position(|frame| !self.codes[frame.code].is_library);
        let depth = depth.ok_or_else(|| error!(RuntimeError, "no script is running"))?;
        self.charge_items(depth)?;
        Ok(self.frames[self.frames.len() - 1 - depth])
    }

    /// The code on whose behalf the running code works. The library loads its own modules on nobody's behalf.
    fn client(&self) -> Option<&super::Linked> {
        let mut codes = self.frames.iter().rev().map(|frame| &self.codes[frame.code]);
        codes.find(|linked| !linked.is_library || linked.code().role == Role::Module).filter(|it| !it.is_library)
    }

    /// Whether a mounted package is running, or the library on its behalf.
    pub fn in_package(&self) -> bool {
        self.library.mounts.has_packages() && self.client().is_some_and(|it| it.code().source.origin == Origin::Package)
    }

    /// Fails as the policy does, unless the library or a package is asking for this attribute.
    pub fn guard_attribute(&self, name: &str) -> Res<()> {
        match policy::refuse_attribute(name, false) {
            Some(message) if !self.in_library() && !self.in_package() => Err(self.refusal(message)),
            _ => Ok(()),
        }
    }

    pub fn caller_scope(&self) -> Scope {
        self.client().map(|linked| linked.scope).unwrap_or_default()
    }

    /// A variable of a scope, without the builtins.
    pub fn global_in(&mut self, scope: Scope, name: &str) -> Option<Value> {
        match scope {
            Scope::Module(module) => self.globals.get(module, self.names.find(name)?),
            Scope::Generated(globals) | Scope::Mapping(globals) => dict::get_str(&self.heap, globals, name),
        }
    }

    /// The `__module__` of what is defined in a scope.
    pub fn module_name_in(&mut self, scope: Scope) -> Value {
        self.global_in(scope, "__name__").unwrap_or_else(|| match scope {
            Scope::Module(module) => self.interned(self.shown_module_name(module)).into(),
            Scope::Generated(_) => self.interned("__main__").into(),
            Scope::Mapping(_) => Value::None,
        })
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
            Scope::Mapping(globals) => Ok(globals.into()),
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
            Role::Module if inline.is_empty() => {
                let (locals, scope) = (self.codes[frame.code].mapped_locals, self.codes[frame.code].scope);
                return locals.bound().map_or_else(|| self.globals_of(scope), Ok);
            }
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
