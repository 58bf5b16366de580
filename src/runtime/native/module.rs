//! The description of a library module.

use super::{Native, Type};
use crate::state::Form;

/// A module in Rust, in sandboxed Python, or in both: the Python source sees the natives and types as globals.
///
/// Scripts cannot import a module whose name starts with an underscore. They see the names in `__all__` if the source
/// defines it, and else the natives and types that do not start with an underscore.
pub struct Module {
    pub name: &'static str,
    pub natives: &'static [&'static [Native]],
    pub types: &'static [&'static Type],
    pub source: Option<&'static str>,
    /// How checkpoints store the values of its classes.
    pub forms: &'static [&'static [Form]],
}

impl Module {
    pub const fn new(name: &'static str) -> Self {
        Self { name, natives: &[], types: &[], source: None, forms: &[] }
    }

    /// Tables of functions and constants.
    pub const fn natives(mut self, natives: &'static [&'static [Native]]) -> Self {
        self.natives = natives;
        self
    }

    pub const fn types(mut self, types: &'static [&'static Type]) -> Self {
        self.types = types;
        self
    }

    pub const fn forms(mut self, forms: &'static [&'static [Form]]) -> Self {
        self.forms = forms;
        self
    }

    pub const fn source(mut self, source: &'static str) -> Self {
        self.source = Some(source);
        self
    }
}
