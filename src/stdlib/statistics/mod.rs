//! `statistics`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("statistics").schema(include_str!("schema.txt")).source(include_str!("statistics.py")),
    Module::new("_statistics_exact").source(include_str!("_statistics_exact.py")),
    Module::new("_statistics_kernels").part_of("statistics").source(include_str!("_statistics_kernels.py")),
    Module::new("_statistics_normal").part_of("statistics").source(include_str!("_statistics_normal.py")),
    Module::new("_statistics_pairs").part_of("statistics").source(include_str!("_statistics_pairs.py")),
];
