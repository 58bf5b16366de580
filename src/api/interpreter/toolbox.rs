//! The tools of a Rust host, by name.

use std::collections::BTreeMap;

use crate::api::tools::Tool;
use crate::error::{Error, ErrorKind};
use crate::host::tools::Registry;

/// Some tools, and their registry in the same order.
#[derive(Default)]
pub struct Toolbox {
    pub registry: Registry,
    pub tools: Vec<Tool>,
}

impl Toolbox {
    /// With these as well. One of the same name is replaced.
    pub fn with(&self, more: &[(String, Tool)]) -> Result<Self, Error> {
        let own = self.registry.names().into_iter().zip(self.tools.clone());
        let all: BTreeMap<_, _> = own.chain(more.iter().cloned()).collect();
        let registry = Registry::new(all.iter().map(|(name, tool)| tool.declaration(name)).collect());
        let registry = registry.map_err(|message| Error::new(ErrorKind::Usage, message))?;
        Ok(Self { registry, tools: all.into_values().collect() })
    }

    pub fn find(&self, name: &str) -> Option<&Tool> {
        self.registry.position(name).map(|position| &self.tools[position])
    }
}
