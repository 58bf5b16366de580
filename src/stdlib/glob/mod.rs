//! `glob`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("glob")
    .schema(include_str!("schema.txt"))
    .needs_files()
    .not_starred(&["has_magic"])
    .source(include_str!("glob.py"))];
