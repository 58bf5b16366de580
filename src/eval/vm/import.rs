//! Loads the modules of the interpreter's library.

use super::globals::{LoadedModule, Loading};
use super::{MAIN, Scope};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::security::Effort;

impl Vm {
    fn loaded(&self, name: &str) -> Option<ModuleId> {
        let is_it = |module: &LoadedModule| module.definition.is_some_and(|definition| definition.name == name);
        self.globals.modules.iter().position(is_it).map(ModuleId)
    }

    /// In the order in which they began to load.
    pub fn loaded_modules(&self) -> impl Iterator<Item = ModuleId> {
        let modules = self.globals.modules.iter().enumerate();
        modules.filter(|(_, module)| module.state == Loading::Done).map(|(index, _)| ModuleId(index))
    }

    pub(super) fn loaded_submodule(&self, parent: ModuleId, name: Name) -> Option<Value> {
        self.loaded(&format!("{}.{}", self.module_name(parent), self.name_text(name))).map(Value::Module)
    }

    /// Imports any module of the library, private ones too.
    pub fn import(&mut self, name: &str) -> Res<ModuleId> {
        let known = self.loaded(name);
        if let Some(module) = known.filter(|module| self.globals.modules[module.0].state != Loading::NotStarted) {
            return Ok(module);
        }
        let library = self.library.clone();
        let Some(entry) = library.find(name) else { return Err(self.no_module(name, Value::Unbound)) };
        let module = known.unwrap_or_else(|| {
            self.globals.modules.push(LoadedModule::of(entry.module));
            ModuleId(self.globals.modules.len() - 1)
        });
        let Some(code) = entry.code()? else {
            self.globals.modules[module.0].state = Loading::Done;
            return Ok(module);
        };
        self.globals.modules[module.0].state = Loading::Running;
        let result = self.with_identities_of(name, |vm| vm.run_module(code, Scope::Module(module)));
        self.globals.keep_originals(module);
        for (name, value) in self.globals.originals(module).collect::<Vec<_>>() {
            self.note_original(module, name, value);
        }
        // A limit can cut an import short. The next one starts it again.
        self.globals.modules[module.0].state = if result.is_ok() { Loading::Done } else { Loading::NotStarted };
        result.map(|_| module)
    }

    /// An attribute of a library module, whether or not scripts can see it.
    pub fn import_member(&mut self, module: &str, name: &str) -> Res {
        let (module, name) = (self.import(module)?, self.name(name));
        if let Some(value) = self.globals.get(module, name) {
            return Ok(self.rooted(value));
        }
        match self.module_attribute(module, name, true)? {
            Some(value) => Ok(self.rooted(value)),
            None => Err(self.no_attribute(Value::Module(module), name)),
        }
    }

    /// Calls a function of a library module.
    pub fn call_library(&mut self, module: &str, function: &str, arguments: &[Value]) -> Res {
        let function = self.import_member(module, function)?;
        self.call(function, arguments)
    }

    /// The `import` statement: the innermost module of a dotted name, with its parents loaded.
    ///
    /// `members` is the tuple of the names that it takes from the module, or unbound.
    pub(super) fn import_statement(&mut self, name: &str, members: Value) -> Res {
        self.meter.effort.count(Effort::LOOKUP);
        self.charge_items(name.len())?;
        if name.starts_with('.') {
            fail!(ImportError, "attempted relative import with no known parent package");
        }
        let is_library = self.in_library();
        let mut prefixes = name.match_indices('.').map(|(dot, _)| &name[..dot]).chain([name]);
        if let Some(missing) = prefixes.find(|prefix| !is_library && !self.may_import(prefix)) {
            return Err(self.no_module(missing, members));
        }
        // Library code names what it needs, and should not pay for loading a parent that it does not.
        for (dot, _) in name.match_indices('.').filter(|_| !is_library) {
            self.import(&name[..dot])?;
        }
        self.import(name).map(Value::Module)
    }

    /// Whether a script may import it.
    pub(crate) fn may_import(&self, name: &str) -> bool {
        let Some(entry) = self.library.find(name) else { return false };
        entry.module.is_importable(self.config.strict) || entry.module.needs_files && self.has_file_system()
    }

    pub(super) fn import_from(&mut self, module: ModuleId, text: &str) -> Res {
        self.meter.effort.count(Effort::STEP);
        let name = if self.in_library() { self.name(text) } else { self.script_name(text)? };
        match self.module_attribute(module, name, self.in_library()) {
            Ok(Some(value)) => return Ok(value),
            Err(raise) if !raise.is(self, &exceptions::AttributeError) => return Err(raise),
            _ => {}
        }
        let parent = self.module_name(module);
        let dotted = format!("{parent}.{text}");
        if self.library.find(&dotted).is_some() {
            return self.import_statement(&dotted, Value::Unbound);
        }
        Err(self.no_member(module, text))
    }

    pub(super) fn import_star(&mut self, module: ModuleId) -> Res<()> {
        let target = if let Scope::Module(target) = self.linked().scope { target } else { MAIN };
        let unstarred = self.definition_of(module).map_or(&[][..], |definition| definition.unstarred);
        for text in self.public_names(module) {
            self.charge(4)?;
            if text.starts_with("__") || unstarred.contains(&&*text) {
                continue;
            }
            let (value, name) = (self.import_from(module, &text)?, self.name(&text));
            self.globals.set(target, name, value);
        }
        Ok(())
    }
}
