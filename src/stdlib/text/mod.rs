//! Modules for text, in sandboxed Python.

use crate::prelude::*;

pub static MODULES: &[Module] = &[];
