//! `hmac`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[Module::new("hmac")
    .schema(include_str!("schema.txt"))
    .natives(&[super::hashlib::HMAC_FUNCTIONS])
    .source(include_str!("hmac.py"))];
