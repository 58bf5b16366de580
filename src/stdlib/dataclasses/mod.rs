//! `dataclasses`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("dataclasses").schema(include_str!("schema.txt")).source(include_str!("dataclasses.py")),
    Module::new("_dataclass_fields").part_of("dataclasses").source(include_str!("_dataclass_fields.py")),
    Module::new("_dataclass_methods").part_of("dataclasses").source(include_str!("_dataclass_methods.py")),
    Module::new("_dataclass_tools").part_of("dataclasses").source(include_str!("_dataclass_tools.py")),
];
