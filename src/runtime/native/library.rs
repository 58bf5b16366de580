//! The modules that one interpreter can import.

use std::sync::{Arc, OnceLock};

use hashbrown::HashSet;

use super::{Module, Purity};
use crate::eval::code::Code;
use crate::eval::compile::{Options, compile};
use crate::prelude::*;

/// What to use in place of a package that is not there, as a sentence without its full stop.
pub type Advice = fn(package: &str) -> Option<&'static str>;

/// The import allowlist. Interpreters that share one also share its compiled code.
#[derive(Default)]
pub struct Library {
    /// Sorted by name.
    entries: Vec<Entry>,
    advice: Option<Advice>,
    /// The natives of the classes and modules that are declared pure, gathered when first needed.
    of_pure_owners: OnceLock<HashSet<&'static Native>>,
}

/// A module, and its compiled source once some interpreter has imported it.
pub struct Entry {
    pub module: &'static Module,
    code: OnceLock<Result<Arc<Code>, String>>,
}

impl Entry {
    /// `None` for a module that is all Rust.
    pub fn code(&self) -> Res<Option<Arc<Code>>> {
        let Some(source) = self.module.source else { return Ok(None) };
        let options = Options { is_library: true, strict: false, max_source_bytes: usize::MAX };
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
        let mut entries: Vec<Entry> =
            modules.into_iter().map(|module| Entry { module, code: OnceLock::new() }).collect();
        entries.sort_by_key(|entry| entry.module.name);
        Self { entries, advice: Some(advice), of_pure_owners: OnceLock::new() }
    }

    pub fn find(&self, name: &str) -> Option<&Entry> {
        let position = self.entries.binary_search_by_key(&name, |entry| entry.module.name).ok()?;
        Some(&self.entries[position])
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

    pub fn advice(&self, package: &str) -> Option<&'static str> {
        self.advice?(package)
    }
}
