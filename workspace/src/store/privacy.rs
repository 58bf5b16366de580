//! Keeps the store's files from other users, whatever the mode of their directory.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::{DATABASE, LOCK, fresh_id};
use crate::{Error, platform};

/// SQLite gives a new journal the mode of its database.
const JOURNAL: &str = "store.sqlite3-journal";

/// Makes an empty database that is private from its first moment, if there is none.
///
/// Closing a descriptor of the database would release the locks of this process's connections. So the file is made
/// under another name. If that fails, SQLite makes it or says why it cannot.
pub fn create_database(directory: &Path) {
    let (draft, database) = (directory.join(fresh_id()), directory.join(DATABASE));
    if !database.exists() && platform::private_file().write(true).create_new(true).open(&draft).is_ok() {
        let _ = fs::hard_link(&draft, database);
        let _ = fs::remove_file(draft);
    }
}

pub fn restrict_files(directory: &Path) -> Result<(), Error> {
    for path in [DATABASE, JOURNAL, LOCK].map(|name| directory.join(name)) {
        match platform::make_private(&path) {
            Err(fault) if fault.kind() != ErrorKind::NotFound => {
                return Err(Error::store(format_args!("{} cannot be made private: {fault}", path.display())));
            }
            _ => {}
        }
    }
    Ok(())
}
