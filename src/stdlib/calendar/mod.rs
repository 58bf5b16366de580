//! `calendar`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("calendar")
    .schema(include_str!("schema.txt"))
    .not_starred(&["error", "mdays", "prweek", "week"])
    .source(include_str!("calendar.py"))];
