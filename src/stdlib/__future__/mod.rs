//! `__future__`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("__future__").schema(include_str!("schema.txt")).source(include_str!("__future__.py"))];
