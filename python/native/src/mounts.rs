//! Packages on the host's disk, and the library that an interpreter is given with them.

#![expect(clippy::disallowed_methods, reason = "this reads the files of the packages that the host has named")]

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use interpretthis::Config;
use interpretthis::engine::mounts::{self, Item, Tree};
use interpretthis::engine::{self, STANDARD_LIBRARY};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Where each top-level file or directory really is. A namespace package may be in several places.
struct Disk(HashMap<String, Vec<PathBuf>>);

impl Disk {
    fn places(&self, path: &str) -> impl Iterator<Item = PathBuf> {
        let mut names = path.split('/');
        let tops = names.next().and_then(|top| self.0.get(top)).into_iter().flatten();
        tops.map(move |top| names.clone().fold(top.clone(), |place, name| place.join(name)))
    }
}

impl Tree for Disk {
    fn item(&self, path: &str) -> Option<Item> {
        let status = self.places(path).find_map(|place| std::fs::metadata(place).ok())?;
        let file = status.is_file().then_some(Item::File { size: status.len().try_into().unwrap_or(usize::MAX) });
        file.or(status.is_dir().then_some(Item::Directory))
    }

    fn read(&self, path: &str) -> Option<Vec<u8>> {
        std::fs::read(self.places(path).find(|place| place.is_file())?).ok()
    }

    fn list(&self, path: &str) -> Vec<String> {
        let entries = self.places(path).filter_map(|place| std::fs::read_dir(place).ok()).flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

#[pyclass(frozen, module = "interpretthis._native")]
pub struct Bundle(Arc<mounts::Bundle>);

#[pymethods]
impl Bundle {
    #[staticmethod]
    fn on_disk(version: &str, places: HashMap<String, Vec<PathBuf>>) -> Self {
        Self(mounts::Bundle::package(version, Disk(places)))
    }

    #[staticmethod]
    fn in_memory(version: &str, texts: BTreeMap<String, String>) -> Self {
        let files: BTreeMap<String, Vec<u8>> = texts.into_iter().map(|(path, text)| (path, text.into())).collect();
        Self(mounts::Bundle::package(version, files))
    }
}

#[pyclass(frozen, module = "interpretthis._native")]
pub struct Library(pub Arc<engine::Library>);

#[pymethods]
impl Library {
    /// Each of `packages` is a top-level name, its files, and whether scripts may import it.
    #[new]
    #[pyo3(signature = (packages = Vec::new(), unavailable = Vec::new()))]
    fn new(packages: Vec<(String, Py<Bundle>, bool)>, unavailable: Vec<String>) -> Self {
        let mut library = engine::Library::clone(&STANDARD_LIBRARY);
        unavailable.iter().for_each(|name| library.mounts.add_unavailable(name));
        for (name, bundle, is_offered) in packages {
            library.mounts.add_package(&name, bundle.get().0.clone(), is_offered);
        }
        Self(Arc::new(library))
    }

    /// Whether the sandbox has a module of this name of its own.
    fn has(&self, name: &str) -> bool {
        self.0.is_public(name)
    }

    fn with_modules(&self, modules: Vec<(String, String)>) -> PyResult<Self> {
        self.0.with_modules(modules).map(|library| Self(Arc::new(library))).map_err(PyValueError::new_err)
    }

    /// Why importing it in a new interpreter fails, if it does.
    fn try_import(&self, py: Python<'_>, name: &str) -> Option<String> {
        py.detach(|| {
            let mut config = Config::agent();
            config.max_memory_bytes = 1 << 30;
            let mut session = engine::Session::with_library(config, self.0.clone());
            let outcome = session
                .inspect(|vm| vm.import_for_caller(name, engine::Value::Unbound).map_err(|raise| vm.error_of(raise)));
            let error = outcome.flatten().err()?;
            Some(format!("{}: {}", error.type_name(), error.message.split(". ").next().unwrap_or_default()))
        })
    }
}
