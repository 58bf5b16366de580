//! `fractions`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("fractions").schema(include_str!("schema.txt")).source(include_str!("fractions.py")),
    Module::new("_fractions_text").source(include_str!("_fractions_text.py")),
];
