//! Decides which extended attributes, and so which ACLs, each staged entry gets.
//!
//! They are read from the disk during the commit. So access that was taken away after the preview, or after the commit
//! that is being undone, stays taken away. Only what a commit destroys has its attributes in the record.

use std::collections::HashMap;
use std::io;

use crate::attributes::Attributes;
use crate::disk::Disk;
use crate::names::split;
use crate::record::{Edit, Entry, Kind};

pub struct Inheritance<'a> {
    disk: &'a Disk,
    edits: &'a [Edit],
    /// The attributes by which each directory decides those of new entries.
    directories: HashMap<&'a str, Attributes>,
}

impl<'a> Inheritance<'a> {
    pub fn new(disk: &'a Disk, edits: &'a [Edit]) -> Self {
        Self { disk, edits, directories: HashMap::new() }
    }

    /// It must be asked about a staged directory before what is in it.
    pub fn attributes(&mut self, edit: &'a Edit, after: &Entry) -> io::Result<Attributes> {
        if after.kind == Kind::Symlink {
            return Ok(Attributes::default());
        }
        let predecessor = edit.moved_from.as_ref().or(edit.is_in_place().then_some(&edit.path));
        let mut attributes = match (&after.attributes, predecessor) {
            (Some(restored), _) => restored.clone(),
            (None, Some(path)) => self.carried(path, after)?,
            (None, None) => self.inherited(split(&edit.path).0, after)?,
        };
        // A tree is copied before its attributes are, so what is in it does not inherit from those.
        if after.is_directory() {
            self.directories.insert(&edit.path, attributes.clone());
        }
        if let Some(original) = &edit.copied_from {
            attributes.extend(self.disk.attributes(original, after.kind)?);
            attributes.forget_content();
        }
        Ok(attributes)
    }

    fn carried(&self, path: &str, after: &Entry) -> io::Result<Attributes> {
        let mut attributes = self.disk.attributes(path, after.kind)?;
        let index = self.edits.binary_search_by(|edit| edit.path.as_str().cmp(path)).ok();
        let before = index.and_then(|index| self.edits[index].before.as_ref());
        if before.is_none_or(|before| before.content != after.content) {
            attributes.forget_content();
        }
        Ok(attributes)
    }

    fn inherited(&mut self, directory: &'a str, after: &Entry) -> io::Result<Attributes> {
        if !self.directories.contains_key(directory) {
            self.directories.insert(directory, self.disk.attributes(directory, Kind::Directory)?);
        }
        Ok(self.directories[directory].inherited(after.is_directory()))
    }
}
