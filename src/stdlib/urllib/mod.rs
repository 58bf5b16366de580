//! `urllib`.

mod percent;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("urllib").schema(include_str!("schema.txt")).source(include_str!("urllib.py")),
    Module::new("urllib.parse")
        .not_starred(&["scheme_chars", "unwrap", "uses_netloc", "uses_params", "uses_relative"])
        .source(include_str!("urllib_parse.py")),
    Module::new("_urllib_quoting").part_of("urllib.parse").source(include_str!("_urllib_quoting.py")),
    Module::new("_percent").pure().natives(&[percent::FUNCTIONS]),
];
