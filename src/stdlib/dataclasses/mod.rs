//! `dataclasses`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("dataclasses").source(include_str!("dataclasses.py")),
    Module::new("_dataclass_fields").source(include_str!("_dataclass_fields.py")),
    Module::new("_dataclass_methods").source(include_str!("_dataclass_methods.py")),
    Module::new("_dataclass_tools").source(include_str!("_dataclass_tools.py")),
];
