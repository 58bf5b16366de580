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

    /// `None` for the script's own module and for a mounted one.
    pub fn definition_of(&self, module: ModuleId) -> Option<&'static Module> {
        self.globals.modules[module.0].definition
    }

    pub fn module_name(&self, module: ModuleId) -> &'static str {
        self.definition_of(module).map_or("__main__", |definition| definition.name)
    }

    /// The name of any module, as messages show it.
    pub fn name_of_module(&self, module: ModuleId) -> &str {
        let name = &self.globals.modules[module.0].name;
        if name.is_empty() { self.module_name(module) } else { name }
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
        let Some(definition) = self.globals.modules[module.0].definition else {
            return self.globals.variables(module).map(|(name, _)| self.name_text(name).to_owned()).collect();
        };
        let all = self.globals.get(module, names::ALL).and_then(|all| self.heap.sequence(all));
        let listed = all.into_iter().flatten().filter_map(|&name| self.as_text(name)).map(|name| name.to_string());
        let gathered = self.library.gathered(definition);
        if all.is_some() && gathered.is_none() {
            return listed.collect();
        }
        let natives = definition.natives.iter().copied().flatten().map(|native| native.name);
        let names =
            natives.chain(definition.types.iter().map(|class| class.name)).filter(|name| !name.starts_with('_'));
        listed
            .chain(names.chain(gathered.into_iter().flat_map(|names| names.keys().copied())).map(str::to_owned))
            .collect()
    }

    /// A variable or a native of a module, without asking its `__getattr__`.
    pub fn own_member(&mut self, module: ModuleId, name: Name) -> Res<Option<Value>> {
        self.globals.get(module, name).map_or_else(|| self.module_native(module, name), |value| Ok(Some(value)))
    }

    pub fn is_public(&self, module: ModuleId, name: Name) -> bool {
        let text = self.name_text(name);
        let all = self.globals.get(module, names::ALL).and_then(|all| self.heap.sequence(all));
        if all.into_iter().flatten().any(|&known| matches!(known, Value::Str(known) if self.str(known) == text)) {
            return true;
        }
        self.definition_of(module).is_some_and(|definition| {
            let offers_natives = all.is_none() || definition.explainer.is_some();
            offers_natives && !text.starts_with('_') && native_member(definition, text).is_some()
                || self.part_with(definition, name).is_some()
        })
    }

    /// The part of a gathering module that defines `name`.
    fn part_with(&self, whole: &Module, name: Name) -> Option<&'static str> {
        self.library.gathered(whole)?.get(self.name_text(name)).copied()
    }

    /// What a gathering module gives for a name that is not public: a submodule, or an error that explains it.
    fn submodule_or_error(&mut self, module: ModuleId, name: Name) -> Res<Option<Value>> {
        let loaded = self.loaded_submodule(module, name);
        let explainer = self.definition_of(module).and_then(|definition| definition.explainer);
        let Some(explainer) = explainer.filter(|_| loaded.is_none() && !self.name_text(name).starts_with('_')) else {
            return Ok(loaded);
        };
        let dotted = format!("{}.{}", self.module_name(module), self.name_text(name));
        if self.may_import(&dotted) {
            return self.import(&dotted).map(|submodule| Some(Value::Module(submodule)));
        }
        let arguments = [self.interned(self.module_name(module)).into(), self.name_str(name).into()];
        let error = self.call_library(explainer, "error_for", &arguments)?;
        // Packages name many things that they never use, as in a tuple of classes for `isinstance`.
        if self.in_package() && self.is_a(error, &exceptions::NotImplementedError) {
            return self.call_library("_unavailable", "lacking", &[arguments[0], arguments[1], error]).map(Some);
        }
        Err(Raise::thrown(error))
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
        if self.definition_of(module).is_none() {
            return self.variable_of_module(module, name, layout);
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
            return match self.extras_with(module, name)? {
                Some(extras) => self.module_attribute(extras, name, false),
                None => {
                    let submodule = self.submodule_or_error(module, name)?;
                    if let Some(submodule) =
                        submodule.filter(|_| self.definition_of(module).is_some_and(|it| it.explainer.is_some()))
                    {
                        self.remember_attribute(module, name, submodule, Some(layout));
                    }
                    submodule.map_or_else(|| self.borrowed(module, name), |submodule| Ok(Some(submodule)))
                }
            };
        }
        let part = self.definition_of(module).and_then(|definition| self.part_with(definition, name));
        let found = match (self.globals.get(module, name), part) {
            (Some(value), _) => Some(value),
            (None, Some(part)) => {
                let member = self.name_text(name).to_owned();
                Some(self.import_member(part, &member)?)
            }
            (None, None) => self.module_native(module, name)?.or_else(|| self.loaded_submodule(module, name)),
        };
        if let Some(value) = found {
            let is_cached = self.is_open_to_library(module, name) || !privileged;
            self.remember_attribute(module, name, value, is_cached.then_some(layout));
            return Ok(found);
        }
        if !self.is_public(module, name)
            && let Some(submodule) = self.submodule_or_error(module, name)?
        {
            return Ok(Some(submodule));
        }
        let Some(hook) = self.globals.get(module, names::GETATTR) else { return Ok(None) };
        let name = self.name_str(name);
        self.call(hook, &[name.into()]).map(Some)
    }

    fn remember_attribute(&mut self, module: ModuleId, name: Name, value: Value, cached_for: Option<Layout>) {
        let slot = self.globals.slot(module, name);
        self.globals.store(slot, value);
        if let Some(layout) = cached_for {
            self.cache.insert(layout, name, Action::Global(slot));
        }
    }

    /// An attribute of a module that is not the library's, and so hides nothing.
    fn variable_of_module(&mut self, module: ModuleId, name: Name, layout: Layout) -> Res<Option<Value>> {
        if let Some(value) = self.globals.get(module, name) {
            let slot = self.globals.slot(module, name);
            self.cache.insert(layout, name, Action::Global(slot));
            return Ok(Some(value));
        }
        if name == names::NAME {
            return Ok(Some(self.module_name_in(super::Scope::Module(module))));
        }
        let hook = self.globals.get(module, names::GETATTR);
        let Some(hook) = hook.filter(|_| self.special(Value::Module(module), name).is_none()) else { return Ok(None) };
        let name = self.name_str(name);
        self.call(hook, &[name.into()]).map(Some)
    }

    /// The module from which a package gets this attribute of a library module, if there is one.
    fn extras_with(&mut self, module: ModuleId, name: Name) -> Res<Option<ModuleId>> {
        let extras = self.definition_of(module).and_then(|definition| definition.extras).filter(|_| self.in_package());
        Ok(extras.map(|extras| self.import(extras)).transpose()?.filter(|&extras| self.is_public(extras, name)))
    }

    /// What a package finds under a name that a library module does not export.
    pub(super) fn borrowed(&mut self, module: ModuleId, name: Name) -> Res<Option<Value>> {
        if !self.in_package() || self.in_library() && self.is_private_module(module) {
            return Ok(None);
        }
        let may_borrow = self.definition_of(module).is_some_and(|definition| definition.borrows);
        let name = self.name_str(name);
        let found =
            self.call_library("_borrowed", "member", &[Value::Module(module), name.into(), may_borrow.into()])?;
        Ok(self.heap.sequence(found).and_then(|found| found.first().copied()))
    }

    /// Assigns an exported name, or deletes it if `value` is unbound. Returns false for any other name.
    pub fn set_module_attribute(&mut self, module: ModuleId, name: Name, value: Value) -> Res<bool> {
        if self.definition_of(module).is_none() {
            let is_done = value.is_bound() || self.globals.get(module, name).is_some();
            return self.assign_global(module, name, value).map(|()| is_done);
        }
        if let Some(extras) = self.extras_with(module, name)? {
            return self.set_module_attribute(extras, name, value);
        }
        if self.in_package() && !self.is_public(module, name) && !self.is_private_module(module) {
            let name = self.name_str(name);
            let arguments: Vec<Value> = [Value::Module(module), name.into()].into_iter().chain(value.bound()).collect();
            return self.call_library("_borrowed", "assign", &arguments).map(|is_done| is_done == Value::from(true));
        }
        // No lookup of a builtin would see the new value.
        if !self.is_public(module, name) || self.module_name(module) == "builtins" {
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
