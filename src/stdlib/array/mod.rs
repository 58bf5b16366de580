//! `array`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("array").schema(include_str!("schema.txt")).source(include_str!("array.py"))];
