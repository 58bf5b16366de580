//! The record that reverses a committed one.

use std::collections::{BTreeSet, HashMap};

use crate::escaping::shown;
use crate::names::{Protection, is_in_repository, split};
use crate::record::{Edit, Entry, Kind, Observation};
use crate::view::{IN_REPOSITORY, PROTECTED};

pub fn reversed(edits: &[Edit]) -> Vec<Edit> {
    let moved_to: HashMap<&str, &String> =
        edits.iter().filter_map(|edit| Some((edit.moved_from.as_deref()?, &edit.path))).collect();
    let reverse = |Edit { path, before, after, .. }: &Edit| {
        // Content that is put back is new to a build tool, so it does not get its old time.
        let was_rewritten = after.as_ref().is_some_and(|after| after.kind == Kind::File && after.modified.is_none());
        let restored = before.clone().map(|old| Entry { modified: old.modified.filter(|_| !was_rewritten), ..old });
        let moved_from = moved_to.get(&**path).map(|&there| there.clone());
        Edit { path: path.clone(), before: after.clone(), after: restored, moved_from, copied_from: None }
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
    edits.iter().find_map(|Edit { path, .. }| {
        let reason =
            is_in_repository(path).then_some(IN_REPOSITORY).or(protection.covers(path).then_some(PROTECTED))?;
        Some(format!("'{}' was refused: {reason}", shown(path)))
    })
}
