//! `contextlib`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("contextlib").source(include_str!("contextlib.py")),
    Module::new("_exit_stacks").source(include_str!("_exit_stacks.py")),
    Module::new("_redirections").source(include_str!("_redirections.py")),
];
