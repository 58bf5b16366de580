//! `statistics`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("statistics").source(include_str!("statistics.py")),
    Module::new("_statistics_exact").source(include_str!("_statistics_exact.py")),
    Module::new("_statistics_kernels").source(include_str!("_statistics_kernels.py")),
    Module::new("_statistics_normal").source(include_str!("_statistics_normal.py")),
    Module::new("_statistics_pairs").source(include_str!("_statistics_pairs.py")),
];
