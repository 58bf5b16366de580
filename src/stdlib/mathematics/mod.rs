//! Floating-point mathematics and binary packing.

mod cmath;
mod math;
mod packing;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("math").natives(math::NATIVES),
    Module::new("cmath").natives(cmath::NATIVES),
    Module::new("struct").natives(packing::NATIVES).types(packing::TYPES).forms(&[packing::FORMS]),
];
