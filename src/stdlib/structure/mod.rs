//! Modules for classes, functions and diagnostics.

use crate::prelude::*;

pub static MODULES: &[Module] = &[];
