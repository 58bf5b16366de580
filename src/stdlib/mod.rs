//! The library. Its registry is the import allowlist.

mod concurrency;
mod containers;
mod digests;
pub mod files;
mod formats;
mod mathematics;
mod missing;
mod numeric;
mod runtime;
mod starred;
mod structure;
mod text;
pub mod time;
mod unicode;

use std::sync::{Arc, LazyLock, OnceLock};

pub use concurrency::is_asyncio;
pub use missing::explain_missing;
pub use starred::is_starred;

use crate::eval::code::Code;
use crate::eval::compile::{Options, compile};
use crate::prelude::*;

/// A module, and its compiled source once some interpreter has imported it.
pub struct Entry {
    pub module: &'static Module,
    code: OnceLock<Result<Arc<Code>, String>>,
}

static REGISTRY: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let groups = [
        concurrency::MODULES,
        containers::MODULES,
        digests::MODULES,
        files::MODULES,
        formats::MODULES,
        mathematics::MODULES,
        numeric::MODULES,
        runtime::MODULES,
        structure::MODULES,
        text::MODULES,
        time::MODULES,
        unicode::MODULES,
    ];
    let mut entries: Vec<Entry> =
        groups.into_iter().flatten().map(|module| Entry { module, code: OnceLock::new() }).collect();
    entries.sort_by_key(|entry| entry.module.name);
    entries
});

impl Entry {
    /// `None` for a module that is all Rust.
    pub fn code(&self) -> Res<Option<Arc<Code>>> {
        let Some(source) = self.module.source else { return Ok(None) };
        let compiled = self.code.get_or_init(|| {
            compile(source, Options { is_library: true, strict: false, max_source_bytes: usize::MAX })
                .map_err(|error| format!("line {}: {}", error.line, error.message))
        });
        match compiled {
            Ok(code) => Ok(Some(code.clone())),
            Err(fault) => fail!(SystemError, "module '{}' does not compile: {fault}", self.module.name),
        }
    }
}

pub fn find(name: &str) -> Option<&'static Entry> {
    REGISTRY.binary_search_by_key(&name, |entry| entry.module.name).ok().map(|index| &REGISTRY[index])
}

pub fn modules() -> impl Iterator<Item = &'static Module> {
    REGISTRY.iter().map(|entry| entry.module)
}

/// Whether it is only for library code, whatever the settings.
pub fn is_private(name: &str) -> bool {
    name.starts_with('_') && name != "__future__"
}

/// Whether a script that has no file system may import it.
pub fn is_importable(name: &str, strict: bool) -> bool {
    let needs_files = files::file_modules().any(|module| module == name);
    !(is_private(name) || needs_files || strict && name == "sys") && find(name).is_some()
}

/// The modules that a script may import, sorted.
pub fn importable(strict: bool) -> impl Iterator<Item = &'static str> {
    modules().map(|module| module.name).filter(move |name| is_importable(name, strict))
}
