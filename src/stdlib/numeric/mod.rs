//! Exact arithmetic, statistics and randomness.

pub mod decimal;
mod random;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("decimal")
        .natives(decimal::FUNCTIONS)
        .types(decimal::TYPES)
        .forms(&[decimal::FORMS])
        .source(include_str!("decimal.py")),
    Module::new("_decimal_views").natives(&[decimal::SIGNAL_ACCESS]).source(include_str!("_decimal_views.py")),
    Module::new("fractions").source(include_str!("fractions.py")),
    Module::new("_fractions_text").source(include_str!("_fractions_text.py")),
    Module::new("numbers").types(&[&decimal::DECIMAL]).source(include_str!("numbers.py")),
    Module::new("random").types(&[&random::TWISTER]).forms(&[random::FORMS]).source(include_str!("random.py")),
    Module::new("_random_samplers").source(include_str!("_random_samplers.py")),
    Module::new("statistics").source(include_str!("statistics.py")),
    Module::new("_statistics_exact").source(include_str!("_statistics_exact.py")),
    Module::new("_statistics_kernels").source(include_str!("_statistics_kernels.py")),
    Module::new("_statistics_normal").source(include_str!("_statistics_normal.py")),
    Module::new("_statistics_pairs").source(include_str!("_statistics_pairs.py")),
];
