//! Puts a new file together from the blocks in the store, and those that it shares with its old version.

use std::io::Write;

use sha2::{Digest as _, Sha256};

use crate::Error;
use crate::blocks::{block_count, read_block};
use crate::disk::Disk;
use crate::record::{Digest, Edit, Entry};
use crate::store::Stored;

/// It takes the memory of one block, unless the store has the content in one piece.
pub fn assemble(
    stored: &Stored<'_>,
    disk: &Disk,
    edit: &Edit,
    entry: &Entry,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let Some(content) = entry.content else { return Ok(()) };
    let mut write = |bytes: &[u8]| out.write_all(bytes).map_err(|fault| Error::disk("write", &edit.path, &fault));
    if let Some(whole) = stored.blob(content)? {
        return write(&whole);
    }
    let old_path = edit.moved_from.as_ref().unwrap_or(&edit.path);
    let failure = |fault| Error::reading(old_path, &fault);
    let (mut old_file, mut hasher) = (None, Sha256::new());
    for index in 0..block_count(entry.size) {
        let block = match stored.block(content, index)? {
            Some(block) => block,
            None if edit.before.is_none() && edit.moved_from.is_none() => return Err(stored.missing()),
            None => {
                let file = match &old_file {
                    Some(file) => file,
                    None => &*old_file.insert(disk.open_file(old_path).map_err(failure)?.0),
                };
                read_block(file, entry.size, index).map_err(failure)?.ok_or_else(|| Error::stale(old_path))?
            }
        };
        hasher.update(&block);
        write(&block)?;
    }
    match (Digest(hasher.finalize().into()) == content, old_file) {
        (true, _) => Ok(()),
        (false, Some(_)) => Err(Error::stale(old_path)),
        (false, None) => Err(stored.missing()),
    }
}
