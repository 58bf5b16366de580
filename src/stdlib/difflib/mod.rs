//! `difflib`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("difflib").source(include_str!("difflib.py")),
    Module::new("_difflib_matcher").source(include_str!("_difflib_matcher.py")),
];
