//! `zipfile`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("zipfile").schema(include_str!("schema.txt")).source(include_str!("zipfile.py")),
    Module::new("_zip_entries").part_of("zipfile").source(include_str!("_zip_entries.py")),
    Module::new("_zip_streams").part_of("zipfile").source(include_str!("_zip_streams.py")),
];
