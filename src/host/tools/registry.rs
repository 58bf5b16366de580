//! The names of the tools of a run.

use std::sync::{Arc, OnceLock};

use super::Signature;
use crate::eval::vm::{Manual, ToolKind};

/// Which calls of a tool need approval.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Approval {
    Never,
    /// Those for which the tool's own function says so.
    Sometimes,
    Always,
}

pub struct Declaration {
    pub name: String,
    pub is_parallel: bool,
    pub is_async: bool,
    pub approval: Approval,
    /// Filled in by the time the tool is first called, since a host may find it costly to work out.
    pub signature: OnceLock<Signature>,
    /// Filled in when a script first reads it.
    pub manual: OnceLock<Arc<Manual>>,
}

impl Declaration {
    /// For a tool that the embedder has handed out to be called.
    pub fn signature(&self) -> &Signature {
        self.signature.get().expect("the embedder has filled it in")
    }
}

/// Tools in the order of their names. A host keeps its functions in the same order.
#[derive(Default)]
pub struct Registry(Vec<Arc<Declaration>>);

impl Registry {
    /// `sorted` is in the order of its names, which are distinct. The error says which name is unusable.
    pub fn new(sorted: Vec<Declaration>) -> Result<Self, String> {
        let registry = Self(sorted.into_iter().map(Arc::new).collect());
        for Declaration { name, .. } in registry.0.iter().map(Arc::as_ref) {
            if !name.split('.').all(is_usable_name) {
                return Err(format!("a script cannot call a tool named {name:?}: use identifiers, joined by dots"));
            }
            if registry.is_namespace(name) {
                return Err(format!("{name:?} cannot be both a tool and a namespace of tools"));
            }
        }
        Ok(registry)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.0.binary_search_by(|tool| tool.name.as_str().cmp(name)).ok()
    }

    pub fn kind(&self, name: &str) -> Option<ToolKind> {
        match self.position(name).map(|position| &*self[position]) {
            Some(&Declaration { is_parallel, is_async, .. }) => Some(ToolKind::Function { is_parallel, is_async }),
            None => self.is_namespace(name).then_some(ToolKind::Namespace),
        }
    }

    /// A dot sorts before every character of an identifier, so the members of a namespace come right after its name.
    fn is_namespace(&self, name: &str) -> bool {
        let next = self.0.get(self.0.partition_point(|tool| tool.name.as_str() <= name));
        next.and_then(|tool| tool.name.strip_prefix(name)).is_some_and(|rest| rest.starts_with('.'))
    }

    /// Those of the tools that need approval for any call.
    pub fn names_for_approval(&self) -> Vec<String> {
        self.0.iter().filter(|tool| tool.approval != Approval::Never).map(|tool| tool.name.clone()).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|tool| tool.name.clone()).collect()
    }
}

impl std::ops::Index<usize> for Registry {
    type Output = Arc<Declaration>;

    fn index(&self, position: usize) -> &Arc<Declaration> {
        &self.0[position]
    }
}

const KEYWORDS: [&str; 35] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue", "def", "del",
    "elif", "else", "except", "finally", "for", "from", "global", "if", "import", "in", "is", "lambda", "nonlocal",
    "not", "or", "pass", "raise", "return", "try", "while", "with", "yield",
];

fn is_usable_name(part: &str) -> bool {
    let mut characters = part.chars();
    characters.next().is_some_and(|first| first == '_' || unicode_ident::is_xid_start(first))
        && characters.all(unicode_ident::is_xid_continue)
        && !KEYWORDS.contains(&part)
}
