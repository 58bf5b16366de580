//! `queue`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("queue").schema(include_str!("schema.txt")).source(include_str!("queue.py"))];
