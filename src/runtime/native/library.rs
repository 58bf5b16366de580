//! The modules that one interpreter can import.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use hashbrown::HashSet;

use super::mounts::Mounts;
use super::{Module, Purity};
use crate::eval::code::{Code, Mode, Origin};
use crate::eval::compile::{Options, compile};
use crate::prelude::*;

/// What to use in place of a package that is not there, as a sentence without its full stop.
pub type Advice = fn(package: &str) -> Option<&'static str>;

/// The import allowlist. Interpreters that share one also share its compiled code.
#[derive(Clone, Default)]
pub struct Library {
    /// Sorted by name.
    entries: Arc<[Entry]>,
    pub mounts: Mounts,
    advice: Option<Advice>,
    /// The natives of the classes and modules that are declared pure, gathered when first needed.
    of_pure_owners: Arc<OnceLock<HashSet<&'static Native>>>,
}

/// The part that defines each name of a [gathering](Module::gathering) module.
pub type Gathered = BTreeMap<&'static str, &'static str>;

/// A module, and its compiled source once some interpreter has imported it.
pub struct Entry {
    pub module: &'static Module,
    code: OnceLock<Result<Arc<Code>, String>>,
    gathered: OnceLock<Gathered>,
}

impl Entry {
    /// `None` for a module that is all Rust.
    pub fn code(&self) -> Res<Option<Arc<Code>>> {
        let Some(source) = self.module.source else { return Ok(None) };
        let options = Options::unchecked(Origin::Library, Mode::Script);
        let compiled = self.code.get_or_init(|| {
            compile(source, options).map_err(|error| format!("line {}: {}", error.line, error.message))
        });
        match compiled {
            Ok(code) => Ok(Some(code.clone())),
            Err(fault) => fail!(SystemError, "module '{}' does not compile: {fault}", self.module.name),
        }
    }
}

impl Library {
    pub fn new(modules: impl IntoIterator<Item = &'static Module>, advice: Advice) -> Self {
        let mut entries: Vec<Entry> = modules
            .into_iter()
            .map(|module| Entry { module, code: OnceLock::new(), gathered: OnceLock::new() })
            .collect();
        entries.sort_by_key(|entry| entry.module.name);
        Self { entries: entries.into(), advice: Some(advice), ..Self::default() }
    }

    pub fn find(&self, name: &str) -> Option<&Entry> {
        let position = self.entries.binary_search_by_key(&name, |entry| entry.module.name).ok()?;
        Some(&self.entries[position])
    }

    /// `None` unless the module is gathering.
    pub fn gathered(&self, whole: &Module) -> Option<&Gathered> {
        let entry = whole.explainer.and_then(|_| self.find(whole.name))?;
        Some(entry.gathered.get_or_init(|| {
            let parts = self.modules().filter(|part| part.shown_name == whole.name && part.name != whole.name);
            parts.flat_map(|part| part.listed_names().map(|name| (name, part.name))).collect()
        }))
    }

    /// All of them, sorted by name.
    pub fn modules(&self) -> impl Iterator<Item = &'static Module> {
        self.entries.iter().map(|entry| entry.module)
    }

    /// Whether a script that has no file system may import it.
    pub fn is_public(&self, name: &str) -> bool {
        self.find(name).is_some_and(|entry| !entry.module.is_private())
    }

    pub fn is_importable(&self, name: &str, strict: bool) -> bool {
        self.find(name).is_some_and(|entry| entry.module.is_importable(strict))
    }

    /// The names of the modules that such a script may import, sorted.
    pub fn importable(&self, strict: bool) -> impl Iterator<Item = &'static str> {
        self.modules().filter(move |module| module.is_importable(strict)).map(|module| module.name)
    }

    /// The names of the modules that a file system adds to those, sorted.
    pub fn file_modules(&self) -> impl Iterator<Item = &'static str> {
        self.modules().filter(|module| module.needs_files).map(|module| module.name)
    }

    /// Whether it is declared to change nothing and to reach nothing outside.
    pub fn is_pure(&self, native: &'static Native) -> bool {
        match native.purity {
            Purity::AsItsOwner => self.of_pure_owners.get_or_init(|| self.natives_of_pure_owners()).contains(native),
            purity => purity == Purity::Pure,
        }
    }

    fn natives_of_pure_owners(&self) -> HashSet<&'static Native> {
        let classes = self.modules().flat_map(|module| module.types).copied();
        let classes = classes.chain(crate::builtins::functions::classes());
        let members = classes.filter(|class| class.is_pure).flat_map(Type::own_members);
        let tables = self.modules().filter(|module| module.is_pure).flat_map(|module| module.natives);
        members.chain(tables.copied().flatten()).collect()
    }

    /// The same with more modules of the host's, each a dotted name and its source; or what is wrong with one.
    pub fn with_modules(&self, modules: Vec<(String, String)>) -> Result<Self, String> {
        for (name, source) in &modules {
            self.refuse_module_name(name).map_or(Ok(()), Err)?;
            compile(source, Options::unchecked(Origin::Script, Mode::File)).map_err(|fault| {
                format!("the module '{name}' has a fault in line {}: {}", fault.line, fault.message)
            })?;
        }
        let mut library = self.clone();
        library.mounts.add_modules(modules);
        Ok(library)
    }

    fn refuse_module_name(&self, name: &str) -> Option<String> {
        let root = super::mounts::root_of(name);
        let is_package = self.mounts.offers(root) == Some(true)
            && self.mounts.bundle_of(root).is_some_and(|bundle| bundle.origin == Origin::Package);
        if !name.split('.').all(crate::builtins::str::is_identifier) {
            Some(format!("{name:?} is not a dotted name"))
        } else if self.find(root).is_some() || root == "__main__" {
            Some(format!("the module '{name}' would hide the library's '{root}'"))
        } else {
            is_package.then(|| format!("the module '{name}' would hide the package '{root}'"))
        }
    }

    pub fn advice(&self, package: &str) -> Option<&'static str> {
        self.advice?(package)
    }
}
