//! `shutil`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("shutil").schema(include_str!("schema.txt")).needs_files().source(include_str!("shutil.py"))];
