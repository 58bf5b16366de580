//! `sys`.

use crate::prelude::*;
use crate::runtime::native::Assigner;

/// `print` does not look at `sys`, so a new stream has to be made known to the engine.
static REDIRECTION: Assigner = Assigner { function: "_redirect", names: &["stdout", "stderr"] };

pub static MODULES: &[Module] = &[Module::new("sys")
    .schema(include_str!("schema.txt"))
    .not_in_strict()
    .assigned_by(&REDIRECTION)
    .source(include_str!("sys.py"))];
