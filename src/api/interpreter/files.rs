//! An interpreter's files in memory.

use super::Interpreter;
use crate::error::Error;
use crate::eval::vm::files::MemoryFiles;
use crate::host::session::add_files;

impl Interpreter {
    /// Puts a file in memory, where scripts can open it, with any directories on its way.
    ///
    /// Files count against `max_memory_bytes`, and are part of checkpoints and forks. It fails while a run is paused.
    pub fn add_file(&mut self, path: &str, content: impl AsRef<[u8]>) -> Result<(), Error> {
        self.add_entry(path, Some(content.as_ref()))
    }

    /// Makes a directory in memory. With the path `""`, scripts get files though there are none yet.
    pub fn add_directory(&mut self, path: &str) -> Result<(), Error> {
        self.add_entry(if path.is_empty() { "." } else { path }, None)
    }

    fn add_entry(&mut self, path: &str, content: Option<&[u8]>) -> Result<(), Error> {
        self.session().check_idle()?;
        self.session().inspect(|vm| add_files(vm, &[(path, content)]))?
    }

    /// A copy of a file in memory, if there is one at this path.
    pub fn read_file(&mut self, path: &str) -> Option<Vec<u8>> {
        self.session().with_volume(|files: &mut MemoryFiles| files.content(path))?.map(|content| content.to_vec())
    }

    /// The paths of all the files in memory.
    pub fn file_paths(&mut self) -> Vec<String> {
        self.session().with_volume(|files: &mut MemoryFiles| files.paths()).unwrap_or_default()
    }
}
