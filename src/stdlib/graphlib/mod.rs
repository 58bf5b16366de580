//! `graphlib`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("graphlib").schema(include_str!("schema.txt")).source(include_str!("graphlib.py"))];
