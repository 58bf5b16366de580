//! Floating-point mathematics and binary packing.

mod math;

use crate::prelude::*;

pub static MODULES: &[Module] = &[math::MODULE];
