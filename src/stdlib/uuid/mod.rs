//! `uuid`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("uuid").source(include_str!("uuid.py"))];
