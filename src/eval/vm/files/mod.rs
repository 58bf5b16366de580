//! What a host provides in order to give scripts files. The core itself reaches no disk.

mod memory;
mod mount;

use std::collections::BTreeMap;

pub use memory::MemoryFiles;
pub use mount::{Mount, Request, ScriptEnd, Settlement, Volume};
use serde::{Deserialize, Serialize};

/// Where scripts see the root of the file system. It is their first working directory.
pub const MOUNT_POINT: &str = "/workspace";

pub const MAX_DEPTH: usize = 100;
pub const MAX_NAME_BYTES: usize = 255;
pub const MAX_LINKS: usize = 40;
pub const DIRECTORY_SIZE: u64 = 4096;

pub const OUTSIDE: &str = "the path leads out of the workspace";
pub const BAD_NAME: &str = "the name is not portable; separate names with '/'";
pub const ABSOLUTE_LINK: &str = "the target of a link must be relative";

pub type FileResult<T> = Result<T, FileError>;

/// Files as POSIX has them. A path is relative to the root or starts with a slash, and is otherwise unchecked.
pub trait FileSystem: Send {
    /// Tells less than `status`, so the script comes to depend on less.
    fn kind(&mut self, path: &str, follows_link: bool) -> FileResult<FileKind>;
    fn status(&mut self, path: &str, follows_link: bool) -> FileResult<FileStatus>;
    /// Sorted by name.
    fn list(&mut self, path: &str) -> FileResult<Vec<(String, FileKind)>>;
    /// Fails if `list` leaves out any name, so that a copy of the directory would be incomplete.
    fn check_all_listed(&mut self, path: &str) -> FileResult<()>;
    fn read_link(&mut self, path: &str) -> FileResult<String>;

    /// Gives a handle, which stays valid if the file is renamed or removed.
    fn open(&mut self, path: &str, opening: Opening) -> FileResult<usize>;
    fn open_status(&mut self, handle: usize) -> FileResult<FileStatus>;
    fn size(&mut self, handle: usize) -> FileResult<u64>;
    /// The range is within the file.
    fn read(&mut self, handle: usize, offset: u64, count: usize) -> FileResult<Vec<u8>>;
    fn write(&mut self, handle: usize, offset: u64, data: &[u8]) -> FileResult<()>;
    fn resize(&mut self, handle: usize, size: u64) -> FileResult<()>;
    fn close(&mut self, handle: usize) -> FileResult<()>;
    /// Closes the files that no script can reach any more.
    fn keep_handles(&mut self, is_held: &dyn Fn(usize) -> bool);

    fn make_directory(&mut self, path: &str, mode: u32) -> FileResult<()>;
    fn make_link(&mut self, target: &str, path: &str) -> FileResult<()>;
    fn remove_file(&mut self, path: &str) -> FileResult<()>;
    fn remove_directory(&mut self, path: &str) -> FileResult<()>;
    fn rename(&mut self, from: &str, to: &str) -> FileResult<()>;
    fn set_mode(&mut self, path: &str, mode: u32) -> FileResult<()>;
    /// Copies extended attributes, ACLs among them.
    fn copy_attributes(&mut self, from: &str, to: &str) -> FileResult<()>;
    /// In nanoseconds since 1970, or now.
    fn set_modified(&mut self, path: &str, time: Option<i64>) -> FileResult<()>;
    /// Gives the time that changes get from here on. It is the script's own clock, so a replay sees the same times.
    fn set_clock(&mut self, now: i64);
}

/// The path from the root, or `None` if it is absolute and lies elsewhere.
pub fn from_root(path: &str) -> Option<&str> {
    if !path.starts_with('/') {
        return Some(path);
    }
    let rest = path.trim_start_matches('/').strip_prefix(&MOUNT_POINT[1..])?;
    (rest.is_empty() || rest.starts_with('/')).then_some(rest)
}

/// The last name of a path as it is written.
pub fn last_name(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

/// The open files, each as the number of its node. No handle is given twice.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Handles {
    pub open: BTreeMap<usize, usize>,
    given: usize,
}

impl Handles {
    pub fn add(&mut self, node: usize) -> usize {
        self.given = self.given.saturating_add(1);
        self.open.insert(self.given, node);
        self.given
    }

    pub fn node(&self, handle: usize) -> FileResult<usize> {
        self.open.get(&handle).copied().ok_or(Errno::BadHandle.into())
    }

    /// Closes those that are not held, and gives their nodes.
    pub fn close_unless(&mut self, is_held: impl Fn(usize) -> bool) -> Vec<usize> {
        self.open.extract_if(.., |&handle, _| !is_held(handle)).map(|(_, node)| node).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    File,
    Directory,
    Symlink,
    Fifo,
    /// A socket or a device.
    Special,
}

impl FileKind {
    /// Its bits in `st_mode`.
    pub fn format(self) -> u32 {
        match self {
            Self::File => 0o100_000,
            Self::Directory => 0o040_000,
            Self::Symlink => 0o120_000,
            Self::Fifo => 0o010_000,
            Self::Special => 0o140_000,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct FileStatus {
    pub kind: FileKind,
    /// The permission bits.
    pub mode: u32,
    pub size: u64,
    /// In nanoseconds since 1970.
    pub modified: i64,
    /// Differs between any two files.
    pub serial: usize,
}

/// The flags of `open(2)`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Opening {
    pub writes: bool,
    pub creates: bool,
    pub is_exclusive: bool,
    pub truncates: bool,
    /// For a new file, before the umask.
    pub mode: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileError {
    Os(Errno),
    /// A `PermissionError` that gives a reason.
    Refused(&'static str),
    /// Another program has changed a file that was read earlier.
    Changed,
    /// Ends the run.
    Limit {
        name: &'static str,
        message: String,
    },
}

/// The numbers are Linux's, on every host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errno {
    NotPermitted = 1,
    NotFound = 2,
    Io = 5,
    BadHandle = 9,
    Access = 13,
    Busy = 16,
    Exists = 17,
    NotDirectory = 20,
    IsDirectory = 21,
    Invalid = 22,
    TooManyOpen = 24,
    TooLarge = 27,
    NameTooLong = 36,
    NotEmpty = 39,
    Loop = 40,
    Unsupported = 95,
}

impl From<Errno> for FileError {
    fn from(errno: Errno) -> Self {
        Self::Os(errno)
    }
}

impl Errno {
    pub fn text(self) -> &'static str {
        match self {
            Self::NotPermitted => "Operation not permitted",
            Self::NotFound => "No such file or directory",
            Self::Io => "Input/output error",
            Self::BadHandle => "Bad file descriptor",
            Self::Access => "Permission denied",
            Self::Busy => "Device or resource busy",
            Self::Exists => "File exists",
            Self::NotDirectory => "Not a directory",
            Self::IsDirectory => "Is a directory",
            Self::Invalid => "Invalid argument",
            Self::TooManyOpen => "Too many open files",
            Self::TooLarge => "File too large",
            Self::NameTooLong => "File name too long",
            Self::NotEmpty => "Directory not empty",
            Self::Loop => "Too many levels of symbolic links",
            Self::Unsupported => "Operation not supported",
        }
    }
}

impl FileError {
    /// The `errno` and `strerror` of its `OSError`.
    pub fn describe(&self) -> (Errno, String) {
        match self {
            Self::Os(errno) => (*errno, errno.text().to_owned()),
            Self::Refused(reason) => (Errno::Access, format!("Permission denied ({reason})")),
            Self::Changed => (Errno::Io, "The file has changed on the disk since it was first read".to_owned()),
            Self::Limit { message, .. } => (Errno::TooLarge, message.clone()),
        }
    }
}
