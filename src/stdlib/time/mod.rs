//! Dates, times and zones.

use crate::prelude::*;

pub static MODULES: &[Module] = &[];
