//! Exact arithmetic, statistics and randomness.

use crate::prelude::*;

pub static MODULES: &[Module] = &[];
