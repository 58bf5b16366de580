//! `traceback`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("traceback").source(include_str!("traceback.py"))];
