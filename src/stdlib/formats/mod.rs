//! Regular expressions, data formats and in-memory streams.

use crate::prelude::*;

pub static MODULES: &[Module] = &[];
