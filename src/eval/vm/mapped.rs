//! Variables that are the items of a mapping: those of a class body, and of what `exec` and `eval` run.

use std::sync::Arc;

use super::Scope;
use crate::builtins::dict;
use crate::builtins::function::Function;
use crate::eval::code::Code;
use crate::prelude::*;

impl Vm {
    /// Unbound if there is none.
    pub(super) fn load_name(&mut self, namespace: Value, name: Name) -> Res {
        if let Value::Dict(dict) = namespace {
            return Ok(dict::get_str(&self.heap, dict, self.name_text(name)).unwrap_or_default());
        }
        let key = self.name_str(name);
        match self.get_item(namespace, key.into()) {
            Err(raise) if raise.is(self, &exceptions::KeyError) => Ok(Value::Unbound),
            result => result,
        }
    }

    pub(super) fn delete_name(&mut self, namespace: Value, name: Name) -> Res<()> {
        let key = self.name_str(name);
        let result = self.delete_item(namespace, key.into());
        result.map_err(|raise| if raise.is(self, &exceptions::KeyError) { self.undefined_name(name) } else { raise })
    }

    pub(super) fn load_mapped(&mut self, name: Name, is_local: bool) -> Res {
        if is_local && let Some(value) = self.load_name(self.linked().mapped_locals, name)?.bound() {
            return Ok(value);
        }
        let globals = match self.linked().scope {
            Scope::Module(module) => {
                let slot = self.globals.slot(module, name);
                return self.load_global(slot);
            }
            Scope::Generated(globals) | Scope::Mapping(globals) => globals,
        };
        if let Some(value) = dict::get_str(&self.heap, globals, self.name_text(name)) {
            return Ok(value);
        }
        match dict::get_str(&self.heap, globals, "__builtins__") {
            None | Some(Value::Module(_)) => self.builtin_for_package(name),
            Some(builtins) => self.load_name(builtins, name)?.bound().ok_or_else(|| self.undefined_name(name)),
        }
        .or_else(|failure| self.added_builtin(name, failure))
    }

    /// Where the running code keeps a variable of its top level.
    fn home_of_variable(&mut self, is_local: bool) -> Res {
        match self.linked().mapped_locals.bound().filter(|_| is_local) {
            Some(locals) => Ok(locals),
            None => self.globals_of(self.linked().scope),
        }
    }

    pub(super) fn store_mapped(&mut self, name: Name, is_local: bool, value: Value) -> Res<()> {
        let (home, key) = (self.home_of_variable(is_local)?, self.name_str(name));
        self.set_item(home, key.into(), value)
    }

    pub(super) fn delete_mapped(&mut self, name: Name, is_local: bool) -> Res<()> {
        let home = self.home_of_variable(is_local)?;
        self.delete_name(home, name)
    }

    /// Runs top-level code. `locals` is a mapping, or unbound if its variables are the globals.
    pub fn run_mapped(&mut self, code: Arc<Code>, scope: Scope, locals: Value) -> Res {
        let code = self.adopt_code(code, scope);
        self.codes[code].mapped_locals = locals;
        // Not through `alloc`: a run must be able to start, and free memory, when the heap is full.
        let function = self.heap.put(Function::new(code));
        self.call(function.into(), &[])
    }
}
