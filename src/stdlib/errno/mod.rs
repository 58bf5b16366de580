//! `errno`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("errno").schema(include_str!("schema.txt")).needs_files().source(include_str!("errno.py"))];
