//! Floating-point mathematics and binary packing.

mod cmath;
mod math;
mod packing;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("math").natives(math::NATIVES),
    Module::new("cmath").natives(&[cmath::FUNCTIONS]),
    Module::new("struct").natives(&[packing::FUNCTIONS]).types(packing::TYPES).forms(&[packing::FORMS]),
];
