//! The record that reverses a committed one.

use std::collections::{BTreeSet, HashMap};

use crate::escaping::shown;
use crate::names::{Protection, split};
use crate::record::{Edit, Entry, Kind, Observation};
use crate::view::PROTECTED;

pub fn reversed(edits: &[Edit]) -> Vec<Edit> {
    let moved_to: HashMap<&str, &String> =
        edits.iter().filter_map(|edit| Some((edit.moved_from.as_deref()?, &edit.path))).collect();
    let reverse = |Edit { path, before, after, .. }: &Edit| {
        // Content that is put back is new to a build tool, so it does not get its old time.
        let was_rewritten = after.as_ref().is_some_and(|after| after.kind == Kind::File && after.modified.is_none());
        let restored = before.clone().map(|old| Entry { modified: old.modified.filter(|_| !was_rewritten), ..old });
        let moved_from = moved_to.get(&**path).map(|&there| there.clone());
        Edit { path: path.clone(), before: after.clone(), after: restored, moved_from }
    };
    edits.iter().map(reverse).collect()
}

/// The directories that the edits are in, and do not themselves change.
pub fn surroundings(edits: &[Edit]) -> Vec<Observation> {
    let mut directories: BTreeSet<&str> = edits.iter().map(|edit| split(&edit.path).0).collect();
    for edit in edits {
        directories.remove(&*edit.path);
    }
    let observe =
        |path: &str| Observation { path: path.to_owned(), kind: Some(Kind::Directory), ..Observation::default() };
    directories.into_iter().map(observe).collect()
}

/// The patterns may have changed since the commit.
pub fn denial(edits: &[Edit], protection: &Protection) -> Option<String> {
    let edit = edits.iter().find(|edit| protection.covers(&edit.path))?;
    Some(format!("'{}' was refused: {PROTECTED}", shown(&edit.path)))
}
