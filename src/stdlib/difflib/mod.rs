//! `difflib`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("difflib").giving_way().schema(include_str!("schema.txt")).source(include_str!("difflib.py")),
    Module::new("_difflib_matcher").part_of("difflib").source(include_str!("_difflib_matcher.py")),
];
