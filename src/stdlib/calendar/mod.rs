//! `calendar`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("calendar").source(include_str!("calendar.py"))];
