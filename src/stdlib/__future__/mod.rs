//! `__future__`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("__future__").source(include_str!("__future__.py"))];
