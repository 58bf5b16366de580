//! `warnings`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("warnings").source(include_str!("warnings.py"))];
