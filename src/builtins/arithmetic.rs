//! The builtins for numbers.

use crate::prelude::*;

/// abs, divmod, pow, round, bin, oct, hex
pub static FUNCTIONS: &[Native] = &[];
