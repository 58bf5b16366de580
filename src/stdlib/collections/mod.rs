//! `collections` and `collections.abc`.

mod counting;
mod default_dict;
mod deque;
pub mod ordered_dict;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("collections")
        .schema(include_str!("schema.txt"))
        .not_starred(&["abc"])
        .source(include_str!("collections.py")),
    Module::new("collections.abc").source(include_str!("collections_abc.py")),
    Module::new("_abc_basics").part_of("collections.abc").source(include_str!("_abc_basics.py")),
    Module::new("_abc_generators").part_of("collections.abc").source(include_str!("_abc_generators.py")),
    Module::new("_abc_mappings").part_of("collections.abc").source(include_str!("_abc_mappings.py")),
    Module::new("_abc_sequences").part_of("collections.abc").source(include_str!("_abc_sequences.py")),
    Module::new("_abc_sets").part_of("collections.abc").source(include_str!("_abc_sets.py")),
    Module::new("_collections").natives(&[COLLECTIONS_FUNCTIONS]).forms(deque::FORMS).types(&[
        &deque::DEQUE,
        &default_dict::DEFAULT_DICT,
        &crate::builtins::tuple::FIELD,
    ]),
    Module::new("_named_tuple").part_of("collections").source(include_str!("_named_tuple.py")),
    Module::new("_ordered_dict").part_of("collections").source(include_str!("_ordered_dict.py")),
    Module::new("_user_mappings").part_of("collections").source(include_str!("_user_mappings.py")),
    Module::new("_user_sequences").part_of("collections").source(include_str!("_user_sequences.py")),
];

static COLLECTIONS_FUNCTIONS: &[Native] = &[
    native!(counting::count_elements, "_collections.count_elements(mapping, iterable, /)"),
    native!(crate::builtins::tuple::new_field, "_collections.tuple_getter(index, doc, /)"),
];
