//! `glob`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("glob").source(include_str!("glob.py"))];
