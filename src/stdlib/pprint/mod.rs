//! `pprint`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("pprint").giving_way().schema(include_str!("schema.txt")).source(include_str!("pprint.py")),
    Module::new("_pprint_layout").source(include_str!("_pprint_layout.py")),
];
