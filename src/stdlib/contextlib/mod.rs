//! `contextlib`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("contextlib")
        .schema(include_str!("schema.txt"))
        .not_starred(&["AsyncContextDecorator"])
        .source(include_str!("contextlib.py")),
    Module::new("_exit_stacks").part_of("contextlib").source(include_str!("_exit_stacks.py")),
    Module::new("_redirections").part_of("contextlib").source(include_str!("_redirections.py")),
];
