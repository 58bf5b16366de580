//! An interpreter's files, as part of its state.

use std::any::Any;

use hashbrown::HashMap;

use super::{FileSystem, MemoryFiles};
use crate::prelude::*;

/// A file system that is copied, saved and loaded with its interpreter, and is told where scripts begin and end.
pub trait Volume: Any + Send {
    fn files(&mut self) -> &mut dyn FileSystem;
    fn duplicate(&self) -> Box<dyn Volume>;
    fn save(&self) -> Result<Vec<u8>, String>;
    /// One like this, with what was saved.
    fn load(&self, saved: &[u8]) -> Result<Box<dyn Volume>, String>;

    /// What counts against `max_memory_bytes`.
    fn bytes(&self) -> usize {
        0
    }

    /// Gives what the script's author should know. Before a replay, nothing may change.
    fn begin_script(&mut self, is_replay: bool) -> Vec<String>;
    /// It is not called for a script that has paused.
    fn end_script(&mut self, end: ScriptEnd<'_>) -> Settlement;

    fn allows(&self, _: Request) -> bool {
        false
    }

    fn request(&mut self, _: Request) -> Result<String, String> {
        Err("these files have no pending changes".to_owned())
    }
}

/// What a script may ask about the changes that are pending in a workspace.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Diff,
    Submit,
    Discard,
}

impl Request {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "pending_diff" => Some(Self::Diff),
            "submit_changes" => Some(Self::Submit),
            "discard_changes" => Some(Self::Discard),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct ScriptEnd<'a> {
    pub code: &'a str,
    pub stdout: &'a str,
    pub failure: Option<&'a str>,
}

/// What has become of a script's changes.
#[derive(Default)]
pub struct Settlement {
    /// The files in memory that it made or changed, by path.
    pub files: Vec<(String, std::sync::Arc<Vec<u8>>)>,
    /// Why they were taken back, though it ran to its end.
    pub denial: Option<String>,
    pub notices: Vec<String>,
    /// The id of the transaction that it submitted.
    pub transaction: Option<String>,
}

/// A volume, and the script's place in it.
pub struct Mount {
    pub(crate) volume: Box<dyn Volume>,
    /// Absolute, or empty for the root.
    pub(crate) directory: String,
    /// The object that has each handle. It is not kept alive, and the file is closed once it is gone.
    pub(crate) owners: HashMap<usize, Value>,
}

impl Clone for Mount {
    fn clone(&self) -> Self {
        Self { volume: self.volume.duplicate(), directory: self.directory.clone(), owners: self.owners.clone() }
    }
}

impl Vm {
    pub fn mount(&mut self, volume: Box<dyn Volume>) {
        self.heap.bytes += volume.bytes();
        self.files = Some(Mount { volume, directory: String::new(), owners: HashMap::new() });
    }

    pub fn has_file_system(&self) -> bool {
        self.files.is_some()
    }

    pub fn volume<T: Volume>(&mut self) -> Option<&mut T> {
        (&mut *self.files.as_mut()?.volume as &mut dyn Any).downcast_mut()
    }

    pub fn has_workspace(&self) -> bool {
        self.files.as_ref().is_some_and(|mount| !(&*mount.volume as &dyn Any).is::<MemoryFiles>())
    }

    /// Whether this is the name of a function for pending changes that scripts have.
    pub(crate) fn allows_request(&self, name: &str) -> bool {
        self.files.as_ref().is_some_and(|mount| Request::named(name).is_some_and(|it| mount.volume.allows(it)))
    }

    /// Closes the files whose objects have been freed, and gives the memory that the volume then takes.
    pub(crate) fn close_abandoned_files(&mut self) -> usize {
        let Some(Mount { volume, owners, .. }) = &mut self.files else { return 0 };
        owners.retain(|_, &mut owner| self.heap.is_alive(owner));
        volume.files().keep_handles(&|handle| owners.contains_key(&handle));
        volume.bytes()
    }
}
