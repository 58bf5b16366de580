//! Reads a directory for a host's tools, under the rules that scripts have.

use std::io;
use std::path::Path;
use std::sync::Arc;

use interpretthis::engine::{Errno, FileError, FileKind, FileResult, FileSystem, Opening};

use crate::Policy;
use crate::disk::Disk;
use crate::names::Protection;
use crate::view::View;

/// Room for the directories and the links on the way to what is asked for.
const PATH_ENTRIES: u64 = 1 << 10;
const LINK_BYTES: u64 = 1 << 16;

/// It keeps nothing from one call to the next.
pub struct Reader {
    disk: Arc<Disk>,
    protection: Arc<Protection>,
}

impl Reader {
    pub fn open(root: &Path, protection: Protection) -> io::Result<Self> {
        Ok(Self { disk: Arc::new(Disk::open(root)?), protection: Arc::new(protection) })
    }

    /// A view looks at each name once, so the last one cannot become a link after this has checked it.
    fn view(&self, path: &str, policy: &Policy) -> FileResult<View> {
        if path.starts_with('/') {
            return Err(FileError::Refused("the path must be relative"));
        }
        let mut view = View::new(self.disk.clone(), self.protection.clone(), policy, 0).map_err(|_| Errno::Io)?;
        let bare = path.trim_end_matches('/');
        if view.kind(bare, false) == Ok(FileKind::Symlink) {
            return Err(FileError::Refused("it is a symbolic link"));
        }
        Ok(view)
    }

    pub fn read(&self, path: &str, max_bytes: u64) -> FileResult<Vec<u8>> {
        let policy = Policy { max_read_bytes: max_bytes.saturating_add(LINK_BYTES), ..Policy::read_only() };
        let mut view = self.view(path, &policy)?;
        let handle = view.open(path, Opening::default()).map_err(too_large)?;
        let size = Some(view.size(handle)?).filter(|&size| size <= max_bytes).ok_or(Errno::TooLarge)?;
        view.read(handle, 0, size as usize).map_err(too_large)
    }

    /// The name and kind of each entry.
    pub fn list(&self, path: &str, max_entries: u64) -> FileResult<Vec<(String, FileKind)>> {
        let policy = Policy { max_entries: max_entries.saturating_add(PATH_ENTRIES), ..Policy::read_only() };
        let entries = self.view(path, &policy)?.list(path).map_err(too_large)?;
        if entries.len() as u64 > max_entries {
            return Err(Errno::TooLarge.into());
        }
        Ok(entries)
    }
}

fn too_large(error: FileError) -> FileError {
    if matches!(error, FileError::Limit { .. }) { Errno::TooLarge.into() } else { error }
}
