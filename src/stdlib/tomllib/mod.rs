//! `tomllib`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("tomllib").source(include_str!("tomllib.py")),
    Module::new("_tomllib_scanner").source(include_str!("_tomllib_scanner.py")),
];
