//! `concurrent.futures`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("concurrent"),
    Module::new("concurrent.futures").schema(include_str!("schema.txt")).source(include_str!("concurrent_futures.py")),
    Module::new("_futures").part_of("concurrent.futures").source(include_str!("_futures.py")),
];
