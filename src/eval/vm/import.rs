//! Loads the modules of the interpreter's library.

use super::Scope;
use super::globals::{LoadedModule, Loading};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::security::Effort;

impl Vm {
    pub(crate) fn loaded(&self, name: &str) -> Option<ModuleId> {
        self.globals.of_library.get(name).copied()
    }

    /// Those of the library, in the order in which they began to load.
    pub fn loaded_modules(&self) -> impl Iterator<Item = ModuleId> {
        let modules = self.globals.modules.iter().enumerate();
        let is_loaded = |module: &LoadedModule| module.state == Loading::Done && module.definition.is_some();
        modules.filter(move |(_, module)| is_loaded(module)).map(|(index, _)| ModuleId(index))
    }

    pub(super) fn loaded_submodule(&self, parent: ModuleId, name: Name) -> Option<Value> {
        let dotted = format!("{}.{}", self.module_name(parent), self.name_text(name));
        let is_visible = |&module: &ModuleId| !self.is_module_for_packages(module) || self.in_package();
        let mounted = self.registered(&dotted).filter(|_| self.may_import_mounted(&dotted));
        mounted.or_else(|| self.loaded(&dotted).filter(is_visible).map(Value::Module))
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
            self.globals.of_library.insert(entry.module.name, ModuleId(self.globals.modules.len()));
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
        if !self.in_library() {
            return self.import_for_caller(name, members);
        }
        self.meter.effort.count(Effort::LOOKUP);
        self.charge_items(name.len())?;
        // Library code names what it needs, and should not pay for loading a parent that it does not.
        self.import(name).map(Value::Module)
    }

    /// The same on behalf of the script or the package that is running, and so with its rights.
    pub fn import_for_caller(&mut self, name: &str, members: Value) -> Res {
        self.meter.effort.count(Effort::LOOKUP);
        self.charge_items(name.len())?;
        if name.starts_with('.') {
            let absolute = self.absolute_name(name)?;
            return self.import_for_caller(&absolute, members);
        }
        if let Some(module) = self.import_mounted(name)? {
            return Ok(module);
        }
        let mut prefixes = name.match_indices('.').map(|(dot, _)| &name[..dot]).chain([name]);
        if let Some(missing) = prefixes.find(|prefix| !self.may_import(prefix)) {
            return Err(self.no_module(missing, members));
        }
        for (dot, _) in name.match_indices('.') {
            self.import(&name[..dot])?;
        }
        self.import(name).map(Value::Module)
    }

    /// Whether a script may import it.
    pub(crate) fn may_import(&self, name: &str) -> bool {
        let Some(entry) = self.library.find(name) else { return false };
        entry.module.is_importable(self.config.strict) || entry.module.needs_files && self.has_file_system()
    }

    /// Whether a script or one of the packages that it has could hold this module of the library.
    pub(crate) fn may_hold(&self, name: &str) -> bool {
        self.may_import(name) || self.library.mounts.has_packages() && self.library.is_public(name)
    }

    pub(super) fn import_from(&mut self, module: Value, text: &str) -> Res {
        self.meter.effort.count(Effort::STEP);
        if let Value::Module(id) = module
            && self.is_open_module(id)
            && !text.starts_with("__")
            && let Some(value) = self.names.find(text).and_then(|name| self.globals.get(id, name))
        {
            return Ok(self.rooted(value));
        }
        let name = if self.in_library() { self.name(text) } else { self.script_name(text)? };
        let Some(module) = self.library_module(module) else {
            if let Some(value) = self.find_attr(module, name)? {
                return Ok(value);
            }
            let name = self.name_str(name);
            return self.call_library("_importer", "missing_member", &[module, name.into()]);
        };
        match self.module_attribute(module, name, self.in_library()) {
            Ok(Some(value)) => return Ok(value),
            Err(raise) if !raise.is(self, &exceptions::AttributeError) => return Err(raise),
            _ => {}
        }
        let dotted = format!("{}.{text}", self.module_name(module));
        if self.library.find(&dotted).is_some() || self.has_mounted_submodule(&dotted) {
            return self.import_statement(&dotted, Value::Unbound);
        }
        Err(self.no_member(module, text))
    }

    fn library_module(&self, value: Value) -> Option<ModuleId> {
        if let Value::Module(module) = value { self.definition_of(module).map(|_| module) } else { None }
    }

    pub(super) fn import_star(&mut self, module: Value) -> Res<()> {
        let texts: Vec<Text> = match self.library_module(module) {
            Some(module) => {
                let unstarred = self.definition_of(module).map_or(&[][..], |definition| definition.unstarred);
                let names = self.public_names(module).into_iter();
                let names = names.filter(|text| !text.starts_with("__") && !unstarred.contains(&&**text));
                names.map(|text| text.as_str().into()).collect()
            }
            None => {
                let names = self.call_library("_importer", "starred_names", &[module])?;
                self.items(names)?.into_iter().map(|name| Text::from_arg(self, name)).collect::<Res<_>>()?
            }
        };
        let (target, has_locals) = (self.linked().scope, self.linked().mapped_locals.is_bound());
        for text in texts {
            self.charge(4)?;
            let (value, name) = (self.import_from(module, &text)?, self.computed_name(&text)?);
            match target {
                Scope::Module(target) if !has_locals => self.assign_global(target, name, value)?,
                _ => self.store_mapped(name, true, value)?,
            }
        }
        Ok(())
    }
}
