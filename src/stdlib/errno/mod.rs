//! `errno`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("errno").source(include_str!("errno.py"))];
