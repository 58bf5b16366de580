//! The sandbox's side of the values that cross to or from the host.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("_boundary").part_of("host").schema(include_str!("schema.txt")).source(include_str!("_boundary.py")),
    Module::new("_host_answers").part_of("host").source(include_str!("_host_answers.py")),
    Module::new("_host_classes").part_of("host").source(include_str!("_host_classes.py")),
    Module::new("_host_dumps").part_of("host").source(include_str!("_host_dumps.py")),
    Module::new("_host_records").part_of("host").source(include_str!("_host_records.py")),
    Module::new("_host_zones").part_of("host").source(include_str!("_host_zones.py")),
];
