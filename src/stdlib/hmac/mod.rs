//! `hmac`.

use crate::prelude::*;

pub static MODULES: &[Module] =
    &[Module::new("hmac").natives(&[super::hashlib::HMAC_FUNCTIONS]).source(include_str!("hmac.py"))];
