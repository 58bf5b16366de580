//! Floating-point mathematics and binary packing.

mod cmath;
mod math;
mod packing;

use crate::prelude::*;

pub static MODULES: &[Module] = &[math::MODULE, cmath::MODULE, packing::MODULE];
