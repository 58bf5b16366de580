//! `html`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("html").schema(include_str!("schema.txt")).source(include_str!("html.py")),
    Module::new("html.entities").source(include_str!("html_entities.py")),
    Module::new("html.parser").giving_way().source(include_str!("html_parser.py")),
    Module::new("_entity_tables").source(include_str!("generated/_entity_tables.py")),
];
