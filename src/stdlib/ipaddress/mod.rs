//! `ipaddress`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("ipaddress").source(include_str!("ipaddress.py")),
    Module::new("_ipaddress_addresses").source(include_str!("_ipaddress_addresses.py")),
    Module::new("_ipaddress_notation").source(include_str!("_ipaddress_notation.py")),
];
