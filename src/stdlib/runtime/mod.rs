//! The modules that speak of the interpreter itself.

mod sandbox;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("_awaiting").source(include_str!("parts/_awaiting.py")),
    Module::new("_boundary").source(include_str!("parts/_boundary.py")),
    Module::new("_sandbox").natives(&[sandbox::FUNCTIONS]),
    Module::new("_streams").source(include_str!("parts/_streams.py")),
    Module::new("sys").source(include_str!("sys.py")),
];
