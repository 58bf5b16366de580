//! `string`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("string").schema(include_str!("schema.txt")).source(include_str!("string.py")),
    Module::new("string.templatelib").source(include_str!("string_templatelib.py")),
];
