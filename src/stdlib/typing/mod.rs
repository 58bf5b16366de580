//! `typing`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("typing").source(include_str!("typing.py")),
    Module::new("_aliases").source(include_str!("_aliases.py")),
    Module::new("_early_annotations").source(include_str!("_early_annotations.py")),
    Module::new("_forward_references").source(include_str!("_forward_references.py")),
    Module::new("_generic").source(include_str!("_generic.py")),
    Module::new("_protocols").source(include_str!("_protocols.py")),
    Module::new("_type_parameters").source(include_str!("_type_parameters.py")),
    Module::new("_type_substitution").source(include_str!("_type_substitution.py")),
    Module::new("_typed_records").source(include_str!("_typed_records.py")),
    Module::new("_typing_aliases").source(include_str!("_typing_aliases.py")),
    Module::new("_typing_forms").source(include_str!("_typing_forms.py")),
    Module::new("_typing_tools").source(include_str!("_typing_tools.py")),
];
