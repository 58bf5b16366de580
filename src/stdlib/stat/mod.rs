//! `stat`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("stat").schema(include_str!("schema.txt")).needs_files().source(include_str!("stat.py"))];
