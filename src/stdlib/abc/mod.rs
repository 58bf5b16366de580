//! `abc`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("abc").schema(include_str!("schema.txt")).source(include_str!("abc.py"))];
