//! `math`.

mod elementary;
mod integers;
mod representation;
mod sums;

use std::f64::consts::{E, PI, TAU};

pub use elementary::{domain_error, inverse_sinh, range_error};
pub use representation::tolerances;

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("math").pure().natives(NATIVES)];

pub static NATIVES: &[&[Native]] =
    &[CONSTANTS, elementary::FUNCTIONS, integers::FUNCTIONS, representation::FUNCTIONS, sums::FUNCTIONS];

static CONSTANTS: &[Native] = &[
    constant!(|_: &mut Vm| Ok(PI), "math.pi"),
    constant!(|_: &mut Vm| Ok(E), "math.e"),
    constant!(|_: &mut Vm| Ok(TAU), "math.tau"),
    constant!(|_: &mut Vm| Ok(f64::INFINITY), "math.inf"),
    constant!(|_: &mut Vm| Ok(f64::NAN), "math.nan"),
];
