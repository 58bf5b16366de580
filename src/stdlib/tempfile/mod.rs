//! `tempfile`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("tempfile").schema(include_str!("schema.txt")).needs_files().source(include_str!("tempfile.py"))];
