//! `stat`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("stat").source(include_str!("stat.py"))];
