//! What the disk knows of the entries that a transaction changes, beyond what a script can see.

use std::collections::HashSet;

use crate::Error;
use crate::disk::{Disk, is_missing};
use crate::record::{Edit, Kind};

/// Stores the attributes of each entry that the edits destroy, so that an undo can put them back.
pub fn keep_attributes(disk: &Disk, edits: &mut [Edit]) -> Result<(), Error> {
    let moved: HashSet<String> = edits.iter().filter_map(|edit| edit.moved_from.clone()).collect();
    for edit in edits {
        let lives_on = edit.is_in_place() || moved.contains(&edit.path);
        let Some(before) = &mut edit.before else { continue };
        before.attributes = None;
        if !lives_on && before.kind != Kind::Symlink {
            before.attributes = match disk.attributes(&edit.path, before.kind) {
                // The commit will find that it is stale.
                Err(fault) if is_missing(&fault) => None,
                attributes => Some(attributes.map_err(|fault| Error::disk("read", &edit.path, &fault))?),
            };
        }
    }
    Ok(())
}

/// The edited paths whose files have other names too. A commit replaces a file, so those keep the old version.
pub fn hard_linked<'a>(disk: &Disk, edits: &'a [Edit]) -> Vec<&'a str> {
    let has_other_names = |path: &&str| matches!(disk.inspect(path), Ok(Some(found)) if found.has_other_names);
    let files = edits.iter().filter(|edit| edit.before.as_ref().is_some_and(|before| before.kind == Kind::File));
    files.map(|edit| edit.path.as_str()).filter(has_other_names).collect()
}
