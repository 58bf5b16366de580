//! `types`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("types").source(include_str!("types.py"))];
