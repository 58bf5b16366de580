//! `urllib`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("urllib").source(include_str!("urllib.py")),
    Module::new("urllib.parse").source(include_str!("urllib_parse.py")),
    Module::new("_urllib_quoting").source(include_str!("_urllib_quoting.py")),
];
