//! Edits as a reviewer thinks of them.

use std::collections::{HashMap, HashSet};
use std::fmt;

use crate::escaping::shown;
use crate::record::{Edit, Entry, Kind};

/// What a change takes in a receipt, besides its paths.
const RECEIPT_BYTES: u64 = 64;

/// What happens to one file, directory or link.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// What happens.
    pub kind: ChangeKind,
    /// From the root, with `/` between names.
    pub path: String,
    /// What it happens to.
    pub entry_type: EntryType,
    /// Where a renamed entry was.
    pub old_path: Option<String>,
    /// In bytes. None for a directory, or if there was nothing.
    pub old_size: Option<u64>,
    /// In bytes. None for a directory, or if there will be nothing.
    pub new_size: Option<u64>,
    /// The permission bits that it had.
    pub old_mode: Option<u32>,
    /// The permission bits that it will have.
    pub new_mode: Option<u32>,
}

/// The kinds of [`Change`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// There was nothing of this type.
    Create,
    /// Its content, mode or time changes.
    Modify,
    /// There will be nothing of this type.
    Delete,
    /// It moves to a free path, and may change too.
    Rename,
}

/// What a [`Change`] applies to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EntryType {
    /// A regular file.
    File,
    /// A directory, apart from what is in it.
    Directory,
    /// A symbolic link.
    Symlink,
}

impl Change {
    pub(crate) fn receipt_bytes(&self) -> u64 {
        RECEIPT_BYTES + (self.path.len() + self.old_path.as_ref().map_or(0, String::len)) as u64
    }
}

/// One line that is safe to print, such as `rename a.txt -> b.txt`.
impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let slash = if self.entry_type == EntryType::Directory { "/" } else { "" };
        write!(formatter, "{} ", format!("{:?}", self.kind).to_lowercase())?;
        if let Some(old_path) = &self.old_path {
            write!(formatter, "{}{slash} -> ", shown(old_path))?;
        }
        write!(formatter, "{}{slash}", shown(&self.path))
    }
}

/// The two versions of one entry. They are of one kind, and at least one is there.
pub struct Pair<'a> {
    pub old_path: &'a str,
    pub path: &'a str,
    pub before: Option<&'a Entry>,
    pub after: Option<&'a Entry>,
    /// Whether they are one file, and not one that was put in the place of another.
    pub is_one_file: bool,
}

/// Joins the two ends of each rename, and splits a change of kind in two.
pub fn pairs(edits: &[Edit]) -> Vec<Pair<'_>> {
    let vacated: HashMap<&str, &Entry> = edits.iter().filter_map(|edit| Some((&*edit.path, removed(edit)?))).collect();
    let source = |edit: &Edit| {
        let is_new = edit.before.is_none() || removed(edit).is_some();
        vacated.get_key_value(edit.moved_from.as_deref().filter(|_| is_new)?).map(|(&path, &entry)| (path, entry))
    };
    let moved: HashSet<&str> = edits.iter().filter_map(|edit| Some(source(edit)?.0)).collect();
    let origins: HashSet<&str> = edits.iter().filter_map(|edit| edit.moved_from.as_deref()).collect();
    let mut pairs = Vec::new();
    for edit in edits {
        let (path, gone) = (&*edit.path, removed(edit));
        if gone.is_some() && !moved.contains(path) {
            pairs.push(Pair { old_path: path, path, before: gone, after: None, is_one_file: false });
        }
        if let after @ Some(_) = edit.after.as_ref() {
            let in_place = (path, edit.before.as_ref().filter(|_| gone.is_none()));
            let (old_path, before) = source(edit).map_or(in_place, |(old_path, entry)| (old_path, Some(entry)));
            let is_one_file = old_path != path || edit.moved_from.is_none() && !origins.contains(path);
            pairs.push(Pair { old_path, path, before, after, is_one_file });
        }
    }
    pairs
}

/// What was there, if nothing of its kind takes its place.
fn removed(edit: &Edit) -> Option<&Entry> {
    edit.before.as_ref().filter(|before| edit.after.as_ref().is_none_or(|after| after.kind != before.kind))
}

pub fn changes(edits: &[Edit]) -> Vec<Change> {
    pairs(edits).iter().map(Pair::change).collect()
}

impl Pair<'_> {
    pub fn change(&self) -> Change {
        let kind = match (self.before, self.after) {
            (None, _) => ChangeKind::Create,
            (_, None) => ChangeKind::Delete,
            _ if self.old_path == self.path => ChangeKind::Modify,
            _ => ChangeKind::Rename,
        };
        let entry_type = match self.before.or(self.after).map(|entry| entry.kind) {
            Some(Kind::Directory) => EntryType::Directory,
            Some(Kind::Symlink) => EntryType::Symlink,
            _ => EntryType::File,
        };
        let size = |entry: Option<&Entry>| entry.filter(|entry| !entry.is_directory()).map(|entry| entry.size);
        Change {
            kind,
            path: self.path.to_owned(),
            entry_type,
            old_path: (kind == ChangeKind::Rename).then(|| self.old_path.to_owned()),
            old_size: size(self.before),
            new_size: size(self.after),
            old_mode: self.before.map(|entry| entry.mode),
            new_mode: self.after.map(|entry| entry.mode),
        }
    }
}
