//! `tomllib`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("tomllib").schema(include_str!("schema.txt")).source(include_str!("tomllib.py")),
    Module::new("_tomllib_scanner").part_of("tomllib").source(include_str!("_tomllib_scanner.py")),
];
