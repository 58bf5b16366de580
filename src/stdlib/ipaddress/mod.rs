//! `ipaddress`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("ipaddress").schema(include_str!("schema.txt")).source(include_str!("ipaddress.py")),
    Module::new("_ipaddress_addresses").part_of("ipaddress").source(include_str!("_ipaddress_addresses.py")),
    Module::new("_ipaddress_notation").source(include_str!("_ipaddress_notation.py")),
];
