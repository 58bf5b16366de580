//! What only library code may import.

pub mod calls;
mod engine;
mod support;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("_awaiting").source(include_str!("_awaiting.py")),
    Module::new("_boundary").source(include_str!("_boundary.py")),
    Module::new("_sandbox").natives(&[engine::FUNCTIONS]),
    Module::new("_streams").source(include_str!("_streams.py")),
    Module::new("_structure")
        .natives(&[support::FUNCTIONS, super::collections::ordered_dict::FUNCTIONS])
        .forms(&[super::collections::ordered_dict::FORMS]),
];
