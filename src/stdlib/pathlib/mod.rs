//! `pathlib`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("pathlib").schema(include_str!("schema.txt")).source(include_str!("pathlib.py")),
    Module::new("_path_operations").part_of("pathlib").source(include_str!("_path_operations.py")),
    Module::new("_path_search").source(include_str!("_path_search.py")),
    Module::new("_pathlib_syntax").source(include_str!("_pathlib_syntax.py")),
];
