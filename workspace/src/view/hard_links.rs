//! Finds the protected files that have other names. It visits the whole tree, so it is done only when it matters.

use std::collections::HashSet;

use cap_fs_ext::DirExt;
use cap_std::fs::Dir;
use interpretthis::engine::files::MAX_DEPTH;

use crate::disk::{self, Found};
use crate::names::{Protection, join};
use crate::record::Kind;

const MAX_ENTRIES: usize = 2_000_000;

struct Search<'a> {
    protection: &'a Protection,
    entries_left: usize,
    identities: HashSet<(u64, u64)>,
}

/// None if the tree is too large to tell.
pub fn linked_secrets(root: &Dir, protection: &Protection) -> Option<HashSet<(u64, u64)>> {
    let mut search = Search { protection, entries_left: MAX_ENTRIES, identities: HashSet::new() };
    search.visit(root, "", false, 0).map(|()| search.identities)
}

impl Search<'_> {
    fn visit(&mut self, directory: &Dir, path: &str, is_protected: bool, depth: usize) -> Option<()> {
        let entries = disk::list(directory, self.entries_left).unwrap_or_default();
        self.entries_left = self.entries_left.checked_sub(entries.len())?;
        for (name, kind) in entries {
            let path = join(path, &name.to_string_lossy());
            let is_protected = is_protected || self.protection.covers_last(&path);
            if kind == Kind::Directory && depth < MAX_DEPTH {
                if let Ok(inner) = directory.open_dir_nofollow(&name) {
                    self.visit(&inner, &path, is_protected, depth + 1)?;
                }
            } else if is_protected && let Ok(metadata) = directory.symlink_metadata(&name) {
                let found = Found::from(&metadata);
                self.identities.extend(found.has_other_names.then_some(found.identity));
            }
        }
        Some(())
    }
}
