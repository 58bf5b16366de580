//! `traceback`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("traceback").schema(include_str!("schema.txt")).source(include_str!("traceback.py"))];
