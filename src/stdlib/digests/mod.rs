//! Digests and binary-to-text encodings.

use crate::prelude::*;

pub static MODULES: &[Module] = &[];
