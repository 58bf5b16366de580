//! What only library code may import.

pub mod calls;
mod engine;
mod support;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("_awaiting").source(include_str!("_awaiting.py")),
    Module::new("_refusals").source(include_str!("_refusals.py")),
    Module::new("_sandbox").schema(include_str!("schema.txt")).natives(&[engine::FUNCTIONS]),
    Module::new("_streams").part_of("io").source(include_str!("_streams.py")),
    Module::new("_structure")
        .natives(&[support::FUNCTIONS, super::collections::ordered_dict::FUNCTIONS])
        .forms(&[super::collections::ordered_dict::FORMS]),
];
