//! What a host provides in order to give scripts files. The core itself reaches no disk.

use super::Vm;
use std::sync::{Arc, Mutex};

/// Where scripts see the root of the file system. It is their first working directory.
pub const MOUNT_POINT: &str = "/workspace";

pub type SharedFileSystem = Arc<Mutex<dyn FileSystem>>;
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
    fn content(&mut self, handle: usize) -> FileResult<&[u8]>;
    fn write(&mut self, handle: usize, offset: u64, data: &[u8]) -> FileResult<()>;
    fn resize(&mut self, handle: usize, size: u64) -> FileResult<()>;
    fn close(&mut self, handle: usize) -> FileResult<()>;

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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
            Self::Limit { message, .. } => (Errno::TooLarge, message.clone()),
        }
    }
}

/// A file system, and the script's place in it.
#[derive(Clone)]
pub struct Mount {
    pub(crate) system: SharedFileSystem,
    /// Absolute, or empty for the root.
    pub(crate) directory: String,
}

impl Vm {
    pub fn mount(&mut self, system: SharedFileSystem) {
        self.files = Some(Mount { system, directory: String::new() });
    }

    pub fn has_file_system(&self) -> bool {
        self.files.is_some()
    }
}
