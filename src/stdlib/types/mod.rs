//! `types`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("types").schema(include_str!("schema.txt")).source(include_str!("types.py"))];
