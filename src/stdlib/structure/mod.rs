//! Modules for classes, functions and diagnostics.
//!
//! A large module has a folder. The private modules in its `parts` load when it needs them, and set their `__name__` to
//! the public module's so that what they define shows as its own.

mod calls;
mod collections;
mod copy;
mod functools;
mod operator;
mod support;

use crate::prelude::*;

macro_rules! part {
    ($folder:literal, $name:literal) => {
        Module::new($name).source(include_str!(concat!($folder, "/parts/", $name, ".py")))
    };
}

pub static MODULES: &[Module] = &[
    Module::new("__future__").source(include_str!("future.py")),
    Module::new("_structure").natives(&[support::FUNCTIONS, collections::FUNCTIONS]).forms(&[collections::FORMS]),
    Module::new("abc").source(include_str!("abc.py")),
    Module::new("collections").source(include_str!("collections/collections.py")),
    part!("collections", "_named_tuple"),
    part!("collections", "_ordered_dict"),
    part!("collections", "_user_mappings"),
    part!("collections", "_user_sequences"),
    Module::new("collections.abc").source(include_str!("collections_abc/collections_abc.py")),
    part!("collections_abc", "_abc_basics"),
    part!("collections_abc", "_abc_generators"),
    part!("collections_abc", "_abc_mappings"),
    part!("collections_abc", "_abc_sequences"),
    part!("collections_abc", "_abc_sets"),
    Module::new("contextlib").source(include_str!("contextlib/contextlib.py")),
    part!("contextlib", "_exit_stacks"),
    part!("contextlib", "_redirections"),
    Module::new("copy").source(include_str!("copy/copy.py")),
    Module::new("_copy").natives(&[copy::FUNCTIONS]),
    Module::new("dataclasses").source(include_str!("dataclasses/dataclasses.py")),
    part!("dataclasses", "_dataclass_fields"),
    part!("dataclasses", "_dataclass_methods"),
    part!("dataclasses", "_dataclass_tools"),
    Module::new("enum").source(include_str!("enum/enum.py")),
    part!("enum", "_enum_body"),
    part!("enum", "_enum_flags"),
    part!("enum", "_enum_members"),
    part!("enum", "_enum_tools"),
    part!("enum", "_enum_type"),
    Module::new("functools").source(include_str!("functools/functools.py")),
    Module::new("_functools").natives(&[functools::FUNCTIONS]).types(functools::TYPES).forms(functools::FORMS),
    part!("functools", "_partial_method"),
    part!("functools", "_single_dispatch"),
    Module::new("logging").source(include_str!("logging/logging.py")),
    part!("logging", "_log_adapter"),
    part!("logging", "_log_handlers"),
    part!("logging", "_log_records"),
    part!("logging", "_loggers"),
    Module::new("operator")
        .natives(&[operator::ARITHMETIC, operator::FUNCTIONS])
        .types(operator::TYPES)
        .forms(&[operator::FORMS])
        .source(include_str!("operator/operator.py")),
    Module::new("string.templatelib").source(include_str!("string_templatelib.py")),
    Module::new("traceback").source(include_str!("traceback.py")),
    Module::new("types").source(include_str!("types.py")),
    Module::new("typing").source(include_str!("typing/typing.py")),
    part!("typing", "_aliases"),
    part!("typing", "_early_annotations"),
    part!("typing", "_forward_references"),
    part!("typing", "_generic"),
    part!("typing", "_protocols"),
    part!("typing", "_type_parameters"),
    part!("typing", "_type_substitution"),
    part!("typing", "_typed_records"),
    part!("typing", "_typing_aliases"),
    part!("typing", "_typing_forms"),
    part!("typing", "_typing_tools"),
    Module::new("warnings").source(include_str!("warnings.py")),
];
