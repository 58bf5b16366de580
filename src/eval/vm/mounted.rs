//! Imports of what is not the library's. The search is in `_importer`; here are the quick cases and the rights.

use std::sync::Arc;

use super::globals::{GENERATED, LoadedModule, Loading};
use super::{MAIN, Scope};
use crate::builtins::dict;
use crate::eval::code::{Code, Origin, Site};
use crate::prelude::*;
use crate::runtime::heap::ModuleId;
use crate::runtime::native::mounts::{MOUNT_ROOT, root_of};

/// The bytes of a module's source that one operation pays for, whether or not the process has compiled it before.
const BYTES_PER_OPERATION: usize = 8;

#[derive(Clone, Default)]
pub struct Imports {
    /// Whether `_importer` has been told of this run.
    has_begun: bool,
    /// The slot of `sys.modules` in `_importer`, once that has been told.
    registry: Option<usize>,
    /// The modules that have begun to load since the outermost import that is still going on.
    unfinished: Vec<ModuleId>,
}

impl Vm {
    /// An entry of `sys.modules`.
    pub(super) fn registered(&self, name: &str) -> Option<Value> {
        let modules = match self.globals.imports.registry {
            Some(slot) => self.globals.slots[slot].value,
            None => self.globals.get(self.loaded("_importer")?, self.names.find("modules")?)?,
        };
        let Value::Dict(modules) = modules else { return None };
        dict::get_str(&self.heap, modules, name).filter(|module| !module.is_none())
    }

    pub(super) fn is_module_for_packages(&self, module: ModuleId) -> bool {
        self.definition_of(module).is_some_and(|definition| definition.is_for_packages)
    }

    /// Whether it is a module of the library in whose place the running package is to get the host's source.
    pub fn gives_way(&self, module: Value) -> bool {
        let definition = if let Value::Module(module) = module { self.definition_of(module) } else { None };
        definition.is_some_and(|it| it.gives_way) && self.in_package()
    }

    pub(super) fn may_import_mounted(&self, name: &str) -> bool {
        self.in_package() || self.library.mounts.offers(name) == Some(true)
    }

    /// Whether a package has a part that the library's module of the same name lacks.
    pub(super) fn has_mounted_submodule(&self, dotted: &str) -> bool {
        let (mounts, path) = (&self.library.mounts, format!("{MOUNT_ROOT}/{}", dotted.replace('.', "/")));
        let exists = || mounts.item(&path).or_else(|| mounts.item(&format!("{path}.py"))).is_some();
        !self.in_library() && self.may_import_mounted(dotted) && (mounts.is_unavailable(dotted) || exists())
    }

    /// None if it is for the library to give the module, or to say that there is none.
    pub(super) fn import_mounted(&mut self, name: &str) -> Res<Option<Value>> {
        let is_allowed = self.may_import_mounted(name);
        let may_be_own = || {
            let has_files = self.config.import_files && self.has_file_system();
            (has_files || self.loaded("_importer").is_some()) && self.library.find(root_of(name)).is_none()
        };
        if !is_allowed && !may_be_own() {
            return Ok(None);
        }
        if !std::mem::replace(&mut self.globals.imports.has_begun, true) {
            self.call_library("_importer", "begin_run", &[])?;
            let (importer, name) = (self.import("_importer")?, self.name("modules"));
            self.globals.imports.registry = Some(self.globals.slot(importer, name));
        }
        if let Some(module) = self.registered(name).filter(|&module| is_allowed && !self.gives_way(module)) {
            return Ok(Some(module));
        }
        let name = self.new_str(name)?;
        if !is_allowed {
            return Ok(Some(self.call_library("_importer", "load_own", &[name])?).filter(|module| !module.is_none()));
        }
        let is_guarded =
            self.in_library() || self.frames.last().is_none_or(|frame| self.site_of(frame).handler != Site::NO_HANDLER);
        self.call_library("_importer", "load", &[name, is_guarded.into()]).map(Some)
    }

    /// The name that a relative import stands for.
    pub(super) fn absolute_name(&mut self, relative: &str) -> Res<String> {
        let package = self.global_in(self.caller_scope(), "__package__").and_then(|package| self.as_text(package));
        let Some(package) = package.filter(|package| !package.is_empty() && !package.starts_with('.')) else {
            fail!(ImportError, "attempted relative import with no known parent package");
        };
        let rest = relative.trim_start_matches('.');
        let level = relative.len() - rest.len();
        self.charge_items(package.len())?;
        match package.rsplitn(level, '.').nth(level - 1) {
            Some(base) if rest.is_empty() => Ok(base.to_owned()),
            Some(base) => Ok([base, ".", rest].concat()),
            None => fail!(ImportError, "attempted relative import beyond top-level package"),
        }
    }

    /// An empty module. It takes the place of a forgotten one of the same name, since none is ever freed.
    pub fn new_module(&mut self, name: &str, origin: Origin) -> Res<ModuleId> {
        self.charge_items(self.globals.modules.len() / 4)?;
        let is_free = |it: &LoadedModule| it.state == Loading::NotStarted && it.origin == origin && it.name == name;
        let module = match self.globals.modules.iter().skip(GENERATED.0 + 1).position(is_free) {
            Some(position) => ModuleId(GENERATED.0 + 1 + position),
            None => self.add_module(name, origin)?,
        };
        self.globals.unbind_all(module);
        self.globals.modules[module.0].state = Loading::Done;
        Ok(module)
    }

    pub fn add_module(&mut self, name: &str, origin: Origin) -> Res<ModuleId> {
        self.grow(2 * size_of::<LoadedModule>() + name.len())?;
        let mut module = LoadedModule::default();
        (module.name, module.origin) = (name.into(), origin);
        self.globals.modules.push(module);
        Ok(ModuleId(self.globals.modules.len() - 1))
    }

    /// Whether it is the script's own module or a mounted one.
    pub fn is_open_module(&self, module: ModuleId) -> bool {
        module != GENERATED && self.definition_of(module).is_none()
    }

    pub fn open_module_named(&self, name: &str) -> Option<ModuleId> {
        match self.registered(name) {
            _ if name == "__main__" => Some(MAIN),
            Some(Value::Module(module)) if self.is_open_module(module) => Some(module),
            _ => None,
        }
    }

    /// Runs the code of a module that is being imported.
    pub fn run_imported(&mut self, code: Arc<Code>, scope: Scope) -> Res<()> {
        self.charge(code.source.text.len() / BYTES_PER_OPERATION)?;
        let is_outermost = self.globals.imports.unfinished.is_empty();
        if let Scope::Module(module) = scope
            && module != MAIN
        {
            self.globals.imports.unfinished.push(module);
        }
        let result = self.run_module(code, scope);
        if is_outermost && !result.as_ref().is_err_and(Raise::is_stop) {
            self.globals.imports.unfinished.clear();
        }
        result.map(drop)
    }

    /// A limit that cuts an import short leaves no half of a package behind, and none of its memory in use.
    pub(super) fn end_imports(&mut self) {
        for module in std::mem::take(&mut self.globals.imports).unfinished {
            self.globals.unbind_all(module);
            self.globals.modules[module.0].state = Loading::NotStarted;
        }
    }
}
