//! `shutil`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("shutil").source(include_str!("shutil.py"))];
