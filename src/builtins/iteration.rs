//! The builtins that make or consume iterators.

use crate::prelude::*;

/// iter, next, len, min, max, sum, any, all, sorted
pub static FUNCTIONS: &[Native] = &[];
/// enumerate, zip, map, filter, reversed
pub static TYPES: &[&Type] = &[];
