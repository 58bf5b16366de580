//! The attributes of library modules: which of them a script may see, and reading and assigning them.

use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::runtime::native::Kind;
use crate::runtime::object::{Action, Layout};

fn native_member(definition: &Module, name: &str) -> Option<Value> {
    let native = definition.natives.iter().copied().flatten().find(|native| native.name == name);
    native
        .map(Value::Native)
        .or_else(|| definition.types.iter().find(|class| class.name == name).map(|&class| class.into()))
}

impl Vm {
    pub(super) fn module_native(&mut self, module: ModuleId, name: Name) -> Res<Option<Value>> {
        let definition = self.globals.modules[module.0].definition;
        match definition.and_then(|definition| native_member(definition, self.name_text(name))) {
            Some(Value::Native(native)) if native.kind == Kind::Constant => self.constant(native).map(Some),
            found => Ok(found),
        }
    }

    /// `None` for the script's own module.
    pub fn definition_of(&self, module: ModuleId) -> Option<&'static Module> {
        self.globals.modules[module.0].definition
    }

    pub fn module_name(&self, module: ModuleId) -> &'static str {
        self.definition_of(module).map_or("__main__", |definition| definition.name)
    }

    /// What the module's own code reads as `__name__`.
    pub fn shown_module_name(&self, module: ModuleId) -> &'static str {
        self.definition_of(module).map_or("__main__", |definition| definition.shown_name)
    }

    pub fn is_private_module(&self, module: ModuleId) -> bool {
        self.definition_of(module).is_none_or(Module::is_private)
    }

    /// The names that scripts can read on a module.
    pub fn public_names(&self, module: ModuleId) -> Vec<String> {
        if let Some(all) = self.globals.get(module, names::ALL).and_then(|all| self.heap.sequence(all)) {
            return all.iter().filter_map(|&name| self.as_text(name)).map(|name| name.to_string()).collect();
        }
        let Some(definition) = self.globals.modules[module.0].definition else { return Vec::new() };
        let natives = definition.natives.iter().copied().flatten().map(|native| native.name);
        let names = natives.chain(definition.types.iter().map(|class| class.name));
        names.filter(|name| !name.starts_with('_')).map(str::to_owned).collect()
    }

    /// A variable or a native of a module, without asking its `__getattr__`.
    pub fn own_member(&mut self, module: ModuleId, name: Name) -> Res<Option<Value>> {
        self.globals.get(module, name).map_or_else(|| self.module_native(module, name), |value| Ok(Some(value)))
    }

    pub fn is_public(&self, module: ModuleId, name: Name) -> bool {
        let text = self.name_text(name);
        match self.globals.get(module, names::ALL).and_then(|all| self.heap.sequence(all)) {
            Some(all) => all.iter().any(|&known| matches!(known, Value::Str(known) if self.str(known) == text)),
            None => {
                !text.starts_with('_')
                    && self.globals.modules[module.0].definition.is_some_and(|it| native_member(it, text).is_some())
            }
        }
    }

    /// Whether library code that writes `value.name` may see it. A script can pass any module that it holds as `value`,
    /// so the library takes the private names of those with `from module import name`.
    pub(super) fn is_open_to_library(&self, module: ModuleId, name: Name) -> bool {
        self.is_private_module(module) || self.is_public(module, name)
    }

    /// `module.name`. Only library code is `privileged` to see what a module does not export.
    pub fn module_attribute(&mut self, module: ModuleId, name: Name, privileged: bool) -> Res<Option<Value>> {
        let layout = Layout::read_module(module, privileged);
        if let Some(&Action::Global(slot)) = self.cache.get(layout, name)
            && let Some(value) = self.globals.slots[slot].value.bound()
        {
            return Ok(Some(value));
        }
        self.charge(6)?;
        match name {
            names::NAME => return Ok(Some(self.interned(self.module_name(module)).into())),
            names::ALL => {
                let names: Vec<Value> =
                    self.public_names(module).iter().map(|name| self.interned(name).into()).collect();
                return self.new_list(names).map(Some);
            }
            _ => {}
        }
        if !privileged && !self.is_public(module, name) {
            return Ok(self.loaded_submodule(module, name));
        }
        let found = match self.globals.get(module, name) {
            Some(value) => Some(value),
            None => self.module_native(module, name)?.or_else(|| self.loaded_submodule(module, name)),
        };
        if let Some(value) = found {
            let slot = self.globals.slot(module, name);
            self.globals.slots[slot].value = value;
            if self.is_open_to_library(module, name) || !privileged {
                self.cache.insert(layout, name, Action::Global(slot));
            }
            return Ok(found);
        }
        let Some(hook) = self.globals.get(module, names::GETATTR) else { return Ok(None) };
        let name = self.name_str(name);
        self.call(hook, &[name.into()]).map(Some)
    }

    /// Assigns an exported name, or deletes it if `value` is unbound. Returns false for any other name.
    pub fn set_module_attribute(&mut self, module: ModuleId, name: Name, value: Value) -> Res<bool> {
        if !self.is_public(module, name) {
            let (module, name) = (self.module_name(module), self.name_text(name));
            fail!(AttributeError, "cannot set '{name}' on module '{module}' (see CONFORMANCE.md#modules)");
        }
        if !value.is_bound() && self.module_native(module, name)?.is_some() {
            let (module, name) = (self.module_name(module), self.name_text(name));
            fail!(AttributeError, "cannot delete '{name}' from module '{module}' (see CONFORMANCE.md#modules)");
        }
        let assigner = self.definition_of(module).and_then(|definition| definition.assigner);
        if let Some(assigner) = assigner.filter(|it| value.is_bound() && it.names.contains(&self.name_text(name))) {
            let name = self.name_str(name);
            self.call_library(self.module_name(module), assigner.function, &[name.into(), value])?;
            return Ok(true);
        }
        self.local::<crate::state::Patches>().0.insert((Value::Module(module), name));
        self.globals.set(module, name, value);
        Ok(true)
    }
}
