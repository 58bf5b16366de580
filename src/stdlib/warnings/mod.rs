//! `warnings`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("warnings")
    .schema(include_str!("schema.txt"))
    .not_starred(&["WarningMessage", "filters"])
    .source(include_str!("warnings.py"))];
