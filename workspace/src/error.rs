//! Why the workspace did not do what it was asked.

use std::{fmt, io};

use crate::disk::is_missing;
use crate::escaping::shown;

/// A failure of the workspace. That of a script is in its [`Transaction`](crate::Transaction) instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// What kind of failure it is.
    pub kind: ErrorKind,
    /// What went wrong, on one line.
    pub message: String,
    /// The path in the workspace that it is about.
    pub path: Option<String>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument makes no sense.
    Usage,
    /// There is no transaction with that id.
    Unknown,
    /// The transaction's state does not allow it, as when it is already committed.
    State,
    /// The policy denies it, or its script failed.
    Denied,
    /// The approval is missing, has expired, or is for another digest.
    Approval,
    /// The directory has changed since the preview.
    Stale,
    /// There are `max_pending` transactions already.
    Pending,
    /// The directory cannot be read or written, as when its disk is full. It is unchanged.
    Disk,
    /// The store cannot be read or written, is damaged, or has a later format.
    Store,
    /// A commit was cut short, and could not be wholly taken back.
    Recovery,
    /// A bug.
    Internal,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), path: None }
    }

    pub(crate) fn stale(path: &str) -> Self {
        let path = if path.is_empty() { "." } else { path };
        let message = format!("'{}' has changed on disk, so the transaction is stale", shown(path));
        Self { path: Some(path.to_owned()), ..Self::new(ErrorKind::Stale, message) }
    }

    pub(crate) fn disk(verb: &str, path: &str, fault: &io::Error) -> Self {
        let path = if path.is_empty() { "." } else { path };
        let message = format!("cannot {verb} '{}': {fault}", shown(path));
        Self { path: Some(path.to_owned()), ..Self::new(ErrorKind::Disk, message) }
    }

    /// The failure to read what a transaction relies on. It is stale if that has gone.
    pub(crate) fn reading(path: &str, fault: &io::Error) -> Self {
        if is_missing(fault) { Self::stale(path) } else { Self::disk("read", path, fault) }
    }

    pub(crate) fn store(fault: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Store, format!("cannot use the workspace's store: {fault}"))
    }
}

/// Not part of the API.
#[doc(hidden)]
impl From<rusqlite::Error> for Error {
    fn from(fault: rusqlite::Error) -> Self {
        Self::store(fault)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Turns a panic into an error.
pub fn without_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    interpretthis::engine::without_panic(work).map_err(|panic| Error::new(ErrorKind::Internal, panic.message))?
}
