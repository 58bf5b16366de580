//! `graphlib`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("graphlib").source(include_str!("graphlib.py"))];
