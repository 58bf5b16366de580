//! `zipfile`.

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("zipfile")
        .schema(include_str!("schema.txt"))
        .not_starred(&["DEFAULT_VERSION", "ZIP64_LIMIT", "ZIP_FILECOUNT_LIMIT", "ZIP_MAX_COMMENT", "ZipExtFile"])
        .source(include_str!("zipfile.py")),
    Module::new("_zip_entries").part_of("zipfile").source(include_str!("_zip_entries.py")),
    Module::new("_zip_directory").part_of("zipfile").source(include_str!("_zip_directory.py")),
    Module::new("_zip_paths").part_of("zipfile").source(include_str!("_zip_paths.py")),
    Module::new("_zip_streams").part_of("zipfile").source(include_str!("_zip_streams.py")),
];
