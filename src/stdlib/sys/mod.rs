//! `sys`.

mod frames;

use crate::prelude::*;
use crate::runtime::native::Assigner;

/// `print` does not look at `sys`, so a new stream has to be made known to the engine.
static REDIRECTION: Assigner = Assigner { function: "_redirect", names: &["stdout", "stderr"] };

pub static MODULES: &[Module] = &[
    Module::new("sys")
        .schema(include_str!("schema.txt"))
        .not_in_strict()
        .assigned_by(&REDIRECTION)
        .with_extras("_sys_extras")
        .source(include_str!("sys.py")),
    Module::new("_sys_extras").part_of("sys").for_packages().source(include_str!("_sys_extras.py")),
    Module::new("_frames").part_of("builtins").natives(&[frames::FUNCTIONS]).source(include_str!("_frames.py")),
];
