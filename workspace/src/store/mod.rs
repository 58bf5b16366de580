//! Where transactions are kept: an SQLite database outside the directory.
//!
//! Each operation opens a connection of its own, so a workspace can be shared by threads and survives `fork`.

mod contents;
mod journal;
mod location;
mod privacy;
mod transactions;

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

pub use contents::{Contents, Stored};
pub use journal::Phase;
use rusqlite::{Connection, OpenFlags, TransactionBehavior};
pub use transactions::{New, Row};

use crate::{Error, ErrorKind, platform};

/// The format of the stores that this release writes. Later releases read it too.
///
/// Format 2 adds blocks, and to records extended attributes and a session's scripts.
/// A record of format 1 is read as it is, and so keeps its digest.
pub const STORE_FORMAT_VERSION: u32 = 2;

const DATABASE: &str = "store.sqlite3";
const LOCK: &str = "commit.lock";
const APPLICATION_ID: u32 = u32::from_be_bytes(*b"itws");
const BUSY_TIMEOUT: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub struct Store {
    pub directory: PathBuf,
    /// The canonical path of the workspace.
    root: Vec<u8>,
}

/// A connection, and the workspace that it is for.
pub struct Database<'a> {
    connection: Connection,
    root: &'a [u8],
}

/// Held by whoever commits or recovers. The system releases it when its holder dies.
pub struct CommitLock(File);

impl Drop for CommitLock {
    /// Closing would not do, if a child process has inherited the descriptor.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// 16 hexadecimal digits that are unlikely to be drawn twice.
pub fn fresh_id() -> String {
    format!("{:016x}", RandomState::new().hash_one((SystemTime::now(), std::process::id())))
}

impl Store {
    /// `root` is canonical.
    pub fn open(root: &Path, directory: Option<&Path>) -> Result<Self, Error> {
        let directory = location::prepare(root, directory)?;
        let store = Self { directory, root: root.as_os_str().as_encoded_bytes().to_vec() };
        privacy::create_database(&store.directory);
        let mut connection = store.connection(OpenFlags::SQLITE_OPEN_CREATE)?;
        let format = format_of(&connection)?;
        privacy::restrict_files(&store.directory)?;
        if format.is_none() {
            connection.pragma_update(None, "auto_vacuum", "FULL")?;
        }
        if format != Some(STORE_FORMAT_VERSION) {
            let writing = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            let format = format_of(&writing)?;
            if format.is_none() {
                writing.execute_batch(include_str!("schema.sql"))?;
                writing.pragma_update(None, "application_id", APPLICATION_ID)?;
            }
            if format != Some(STORE_FORMAT_VERSION) {
                writing.execute_batch(include_str!("chunks.sql"))?;
            }
            // The new number keeps out earlier releases, which would commit a record without its attributes.
            writing.pragma_update(None, "user_version", STORE_FORMAT_VERSION)?;
            writing.commit()?;
        }
        Ok(store)
    }

    fn connection(&self, flags: OpenFlags) -> Result<Connection, Error> {
        let flags = flags | OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(self.directory.join(DATABASE), flags)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        // A rollback journal that stays in place lets a commit be taken back even when the disk is full.
        connection.execute_batch(
            "PRAGMA journal_mode = PERSIST; PRAGMA journal_size_limit = 1048576; PRAGMA synchronous = FULL;
             PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; PRAGMA secure_delete = ON;",
        )?;
        Ok(connection)
    }

    pub fn connect(&self) -> Result<Database<'_>, Error> {
        Ok(Database { connection: self.connection(OpenFlags::empty())?, root: &self.root })
    }

    pub fn lock(&self) -> Result<CommitLock, Error> {
        let file = platform::private_file().append(true).read(true).create(true).open(self.directory.join(LOCK));
        let file = file.map_err(Error::store)?;
        loop {
            match file.lock() {
                Err(fault) if fault.kind() == std::io::ErrorKind::Interrupted => {}
                outcome => return outcome.map(|()| CommitLock(file)).map_err(Error::store),
            }
        }
    }

    pub fn umask(&self) -> Result<u32, Error> {
        platform::umask(&self.directory.join(fresh_id())).map_err(Error::store)
    }
}

/// None for an empty database, and an error for one that this release cannot use.
fn format_of(connection: &Connection) -> Result<Option<u32>, Error> {
    let query = "SELECT *, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| <(i64, i64, i64)>::try_from(row))? {
        (0, 0, 0) => Ok(None),
        (application, _, _) if application != i64::from(APPLICATION_ID) => Err(Error::store("it is another program's")),
        (_, version, _) if (1..=i64::from(STORE_FORMAT_VERSION)).contains(&version) => Ok(Some(version as u32)),
        (_, version, _) => Err(Error::new(
            ErrorKind::Store,
            format!(
                "the store has format {version}, and this release reads up to format {STORE_FORMAT_VERSION}; upgrade"
            ),
        )),
    }
}

impl Database<'_> {
    /// All of the work is stored, or none.
    fn atomically<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        let writing = rusqlite::Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        let result = work()?;
        writing.commit()?;
        Ok(result)
    }

    /// Deletes rows, and leaves nothing of them or of rows deleted earlier in the store's files.
    fn erase(&self, delete: impl FnOnce() -> Result<usize, Error>) -> Result<usize, Error> {
        // The journal holds the old version of each page, and with this limit it is emptied after each write.
        self.connection.execute_batch("PRAGMA journal_size_limit = 0; PRAGMA temp_store = FILE;")?;
        let count = self.atomically(|| {
            // This is a write even if there is nothing to delete.
            self.connection.pragma_update(None, "application_id", APPLICATION_ID)?;
            delete()
        })?;
        // Deleted rows are overwritten, but SQLite can have left copies of small ones when it rearranged a page.
        if count > 0 {
            let unfinished = |fault| format!("the transactions were removed, but traces of them may remain: {fault}");
            self.connection.execute_batch("VACUUM").map_err(|fault| Error::store(unfinished(fault)))?;
        }
        Ok(count)
    }
}
