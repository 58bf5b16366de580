//! The functions and methods of the core that are written in Python, over its kernels.

use super::parts;
use crate::prelude::*;

pub static PARTS: &[Module] = parts!(
    "aliases",
    "array_methods",
    "crossing",
    "filling",
    "float_errors",
    "moments",
    "ordering",
    "reductions",
    "rounding",
    "selection",
    "time_values",
    "types",
    "ufunc_methods",
    "views",
);

pub static SUBMODULES: &[Module] =
    &[Module::new("numpy.exceptions").gathering("_numpy_missing").source(include_str!("numpy_exceptions.py"))];
