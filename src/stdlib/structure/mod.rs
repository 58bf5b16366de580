//! Modules for classes, functions and diagnostics.

mod calls;
mod copy;
mod functools;
mod operator;
mod ordered;
mod support;

use crate::prelude::*;

/// A private module in `parts`, which a public one loads when it needs it.
macro_rules! part {
    ($name:literal) => {
        Module::new($name).source(include_str!(concat!("parts/", $name, ".py")))
    };
}

pub static MODULES: &[Module] = &[
    Module::new("abc").source(include_str!("abc.py")),
    Module::new("collections").source(include_str!("collections.py")),
    Module::new("collections.abc").source(include_str!("collections_abc.py")),
    Module::new("contextlib").source(include_str!("contextlib.py")),
    Module::new("copy").source(include_str!("copy.py")),
    Module::new("dataclasses").source(include_str!("dataclasses.py")),
    Module::new("enum").source(include_str!("enum.py")),
    Module::new("functools").source(include_str!("functools.py")),
    Module::new("__future__").source(include_str!("future.py")),
    Module::new("logging").source(include_str!("logging.py")),
    Module::new("string.templatelib").source(include_str!("string_templatelib.py")),
    Module::new("traceback").source(include_str!("traceback.py")),
    Module::new("types").source(include_str!("types.py")),
    Module::new("typing").source(include_str!("typing.py")),
    Module::new("warnings").source(include_str!("warnings.py")),
    Module::new("operator")
        .natives(&[operator::ARITHMETIC, operator::FUNCTIONS])
        .types(operator::TYPES)
        .forms(&[operator::FORMS])
        .source(include_str!("operator.py")),
    Module::new("_copy").natives(&[copy::FUNCTIONS]),
    Module::new("_functools").natives(&[functools::FUNCTIONS]).types(functools::TYPES).forms(functools::FORMS),
    Module::new("_structure").forms(&[ordered::FORMS]).natives(&[support::FUNCTIONS, ordered::FUNCTIONS]),
    part!("_abc_basics"),
    part!("_abc_generators"),
    part!("_abc_mappings"),
    part!("_abc_sequences"),
    part!("_abc_sets"),
    part!("_aliases"),
    part!("_dataclass_tools"),
    part!("_early_annotations"),
    part!("_enum_body"),
    part!("_enum_flags"),
    part!("_enum_tools"),
    part!("_enum_type"),
    part!("_exit_stacks"),
    part!("_forward_references"),
    part!("_generic"),
    part!("_log_handlers"),
    part!("_log_records"),
    part!("_method_tools"),
    part!("_named_tuple"),
    part!("_ordered_dict"),
    part!("_protocols"),
    part!("_standard_error"),
    part!("_type_parameters"),
    part!("_type_substitution"),
    part!("_typed_records"),
    part!("_typing_aliases"),
    part!("_typing_forms"),
    part!("_typing_tools"),
    part!("_user_mappings"),
    part!("_user_sequences"),
];
