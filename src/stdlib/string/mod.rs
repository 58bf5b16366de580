//! `string`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("string").source(include_str!("string.py")),
    Module::new("string.templatelib").source(include_str!("string_templatelib.py")),
];
