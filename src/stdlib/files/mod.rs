//! `open`, `os`, `shutil` and the like. They exist only while the host has mounted a [`FileSystem`].

mod calls;

use crate::prelude::*;

pub static MODULES: &[Module] = &[
    Module::new("_file_objects").source(include_str!("_file_objects.py")),
    Module::new("_files").natives(&[calls::FUNCTIONS]),
    Module::new("_os_descriptors").source(include_str!("_os_descriptors.py")),
    Module::new("_os_listing").source(include_str!("_os_listing.py")),
    Module::new("_os_path_like").source(include_str!("_os_path_like.py")),
    Module::new("_os_status").source(include_str!("_os_status.py")),
    Module::new("_path_operations").source(include_str!("_path_operations.py")),
    Module::new("_path_search").source(include_str!("_path_search.py")),
    Module::new("errno").source(include_str!("errno.py")),
    Module::new("glob").source(include_str!("glob.py")),
    Module::new("os").source(include_str!("os.py")),
    Module::new("os.path").source(include_str!("os_path.py")),
    Module::new("shutil").source(include_str!("shutil.py")),
    Module::new("stat").source(include_str!("stat.py")),
    Module::new("tempfile").source(include_str!("tempfile.py")),
];

/// The modules that a file system adds to what scripts may import.
pub fn file_modules() -> impl Iterator<Item = &'static str> {
    MODULES.iter().map(|module| module.name).filter(|name| !name.starts_with('_'))
}

impl Vm {
    /// Whether a script may import it.
    pub(crate) fn may_import(&self, name: &str) -> bool {
        super::is_importable(name, self.limits.strict)
            || self.has_file_system() && file_modules().any(|module| module == name)
    }
}
