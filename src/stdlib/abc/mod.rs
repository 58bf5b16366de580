//! `abc`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("abc").source(include_str!("abc.py"))];
