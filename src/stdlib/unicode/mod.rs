//! The Unicode database and codecs.

use crate::prelude::*;

pub static MODULES: &[Module] = &[];
