//! `numbers`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("numbers").types(&[&super::decimal::DECIMAL]).source(include_str!("numbers.py"))];
