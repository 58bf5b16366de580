//! The builtins for text.

use crate::prelude::*;

/// repr, ascii, format, chr, ord
pub static FUNCTIONS: &[Native] = &[];
