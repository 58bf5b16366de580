//! `tempfile`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("tempfile").source(include_str!("tempfile.py"))];
