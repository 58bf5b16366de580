//! `enum`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("enum").source(include_str!("enum.py")),
    Module::new("_enum_body").source(include_str!("_enum_body.py")),
    Module::new("_enum_flags").source(include_str!("_enum_flags.py")),
    Module::new("_enum_members").source(include_str!("_enum_members.py")),
    Module::new("_enum_tools").source(include_str!("_enum_tools.py")),
    Module::new("_enum_type").source(include_str!("_enum_type.py")),
];
