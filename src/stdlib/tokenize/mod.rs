//! `tokenize` and `token`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("token").source(include_str!("token.py")),
    Module::new("tokenize").schema(include_str!("schema.txt")).source(include_str!("tokenize.py")),
    Module::new("_token_scanner").part_of("tokenize").source(include_str!("_token_scanner.py")),
];
