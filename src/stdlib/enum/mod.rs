//! `enum`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("enum")
        .schema(include_str!("schema.txt"))
        .not_starred(&["show_flag_values"])
        .with_extras("_enum_extras")
        .source(include_str!("enum.py")),
    Module::new("_enum_extras").part_of("enum").for_packages().source(include_str!("_enum_extras.py")),
    Module::new("_enum_body").part_of("enum").source(include_str!("_enum_body.py")),
    Module::new("_enum_flags").part_of("enum").source(include_str!("_enum_flags.py")),
    Module::new("_enum_members").part_of("enum").source(include_str!("_enum_members.py")),
    Module::new("_enum_tools").part_of("enum").source(include_str!("_enum_tools.py")),
    Module::new("_enum_type").part_of("enum").source(include_str!("_enum_type.py")),
];
