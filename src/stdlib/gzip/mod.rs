//! `gzip`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("gzip")
    .schema(include_str!("schema.txt"))
    .not_starred(&["READ", "WRITE"])
    .source(include_str!("gzip.py"))];
