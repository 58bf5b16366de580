//! `uuid`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("uuid").schema(include_str!("schema.txt")).source(include_str!("uuid.py"))];
