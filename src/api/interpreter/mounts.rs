//! The Python source that a Rust host lets scripts import.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use super::Interpreter;
use crate::error::Error;
use crate::runtime::native::mounts::Bundle;

/// The files of a pure-Python package. Interpreters that are given clones of one share its compiled code.
#[derive(Clone)]
pub struct Package {
    bundle: Arc<Bundle>,
    /// Its top-level files and directories, without `.py`.
    names: BTreeSet<String>,
}

impl Package {
    /// Each path is as it would be under `site-packages`, with `/` between names, such as `yaml/__init__.py`.
    ///
    /// A checkpoint that holds values of the package loads only beside the same `version`.
    pub fn new(version: &str, files: impl IntoIterator<Item = (impl Into<String>, impl Into<Vec<u8>>)>) -> Self {
        let files: BTreeMap<String, Vec<u8>> =
            files.into_iter().map(|(path, content)| (path.into(), content.into())).collect();
        let tops = files.keys().filter_map(|path| path.split('/').next());
        let names = tops.map(|top| top.strip_suffix(".py").unwrap_or(top).to_owned()).collect();
        Self { bundle: Bundle::package(version, files), names }
    }
}

impl fmt::Debug for Package {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Package").field("names", &self.names).field("version", &self.bundle.version).finish()
    }
}

impl Interpreter {
    /// Lets scripts import `source` under a dotted name. It runs under their policy, and can call their tools.
    pub fn add_module(&mut self, name: &str, source: &str) -> Result<(), Error> {
        self.session().change_library(|library| library.with_modules(vec![(name.to_owned(), source.to_owned())]))
    }

    /// Lets scripts import a package. Its code may use `eval`, `exec` and the like, within the sandbox.
    pub fn add_package(&mut self, package: &Package) -> Result<(), Error> {
        self.session().change_library(|library| {
            let mut library = library.clone();
            for name in &package.names {
                library.mounts.add_package(name, package.bundle.clone(), !name.contains('.'));
            }
            Ok(library)
        })
    }
}
