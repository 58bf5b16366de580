//! Containers and algorithms over them.

use crate::prelude::*;

pub static MODULES: &[Module] = &[];
