//! Floating-point mathematics and binary packing.

use crate::prelude::*;

pub static MODULES: &[Module] = &[];
