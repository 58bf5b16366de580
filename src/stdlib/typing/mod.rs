//! `typing`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("_typing_extras").part_of("typing").for_packages().source(include_str!("_typing_extras.py")),
    Module::new("typing")
        .with_extras("_typing_extras")
        .schema(include_str!("schema.txt"))
        .not_starred(&["KT", "T", "T_co", "T_contra", "VT", "VT_co", "V_co"])
        .source(include_str!("typing.py")),
    Module::new("_aliases").part_of("types").source(include_str!("_aliases.py")),
    Module::new("_early_annotations").part_of("typing").source(include_str!("_early_annotations.py")),
    Module::new("_forward_references").part_of("typing").source(include_str!("_forward_references.py")),
    Module::new("_generic").part_of("typing").source(include_str!("_generic.py")),
    Module::new("_protocols").part_of("typing").source(include_str!("_protocols.py")),
    Module::new("_type_parameters").part_of("typing").source(include_str!("_type_parameters.py")),
    Module::new("_type_substitution").source(include_str!("_type_substitution.py")),
    Module::new("_typed_records").part_of("typing").source(include_str!("_typed_records.py")),
    Module::new("_typing_aliases").part_of("typing").source(include_str!("_typing_aliases.py")),
    Module::new("_typing_forms").part_of("typing").source(include_str!("_typing_forms.py")),
    Module::new("_typing_tools").part_of("typing").source(include_str!("_typing_tools.py")),
];
