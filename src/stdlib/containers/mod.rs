//! Containers and algorithms over them.

mod bisect;
mod counting;
mod default_dict;
mod deque;
mod heapq;
mod itertools;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("_collections").natives(&[COLLECTIONS_FUNCTIONS]).forms(deque::FORMS).types(&[
        &deque::DEQUE,
        &default_dict::DEFAULT_DICT,
        &crate::builtins::tuple::FIELD,
    ]),
    Module::new("bisect").natives(&[bisect::FUNCTIONS]),
    Module::new("heapq").natives(&[heapq::FUNCTIONS]).source(include_str!("heapq.py")),
    Module::new("itertools").natives(&[itertools::FUNCTIONS]).types(itertools::TYPES).forms(itertools::FORMS),
];

static COLLECTIONS_FUNCTIONS: &[Native] = &[
    native!(counting::count_elements, "_collections.count_elements(mapping, iterable, /)"),
    native!(crate::builtins::tuple::new_field, "_collections.tuple_getter(index, doc, /)"),
];
