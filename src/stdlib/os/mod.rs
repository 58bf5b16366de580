//! `os` and `os.path`. What needs files fails unless the host has mounted some.

mod calls;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("_os_extras").part_of("os").for_packages().source(include_str!("_os_extras.py")),
    Module::new("os")
        .with_extras("_os_extras")
        .schema(include_str!("schema.txt"))
        .needs_files()
        .not_starred(&["PathLike"])
        .source(include_str!("os.py")),
    Module::new("os.path").needs_files().source(include_str!("os_path.py")),
    Module::new("_files").natives(&[calls::FUNCTIONS]),
    Module::new("_os_descriptors").source(include_str!("_os_descriptors.py")),
    Module::new("_os_environment").part_of("os").source(include_str!("_os_environment.py")),
    Module::new("_os_listing").part_of("os").source(include_str!("_os_listing.py")),
    Module::new("_os_path_like").part_of("os").source(include_str!("_os_path_like.py")),
    Module::new("_os_status").part_of("os").source(include_str!("_os_status.py")),
];
