//! `sys`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("sys").source(include_str!("sys.py"))];
