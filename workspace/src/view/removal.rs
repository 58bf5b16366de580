//! Removes and renames. Each either happens wholly or changes nothing.

use interpretthis::engine::files::last_name;
use interpretthis::engine::{Errno, FileResult};

use super::resolve::Intent;
use super::{IN_REPOSITORY, PROTECTED, PlaceId, ROOT, View};
use crate::record::Kind;

const HOLDS_PROTECTED: &str = "the directory holds a protected path";

impl View {
    pub(super) fn unlink(&mut self, path: &str) -> FileResult<()> {
        let place = self.resolve(path, false, Intent::Write)?;
        let node = self.node_at(place)?;
        if self.nodes[node].kind == Kind::Directory {
            return Err(Errno::IsDirectory.into());
        } else if path.ends_with('/') {
            return Err(Errno::NotDirectory.into());
        }
        self.check_entry_change(place)?;
        self.load(node)?;
        self.put(place, None);
        Ok(())
    }

    pub(super) fn remove_empty(&mut self, path: &str) -> FileResult<()> {
        let place = self.resolve(path, false, Intent::Write)?;
        match last_name(path) {
            "." => return Err(Errno::Invalid.into()),
            ".." => return Err(Errno::NotEmpty.into()),
            _ if place == ROOT => return Err(Errno::Busy.into()),
            _ if self.nodes[self.node_at(place)?].kind != Kind::Directory => return Err(Errno::NotDirectory.into()),
            _ => {}
        }
        self.check_entry_change(place)?;
        self.check_empty(place)?;
        self.put(place, None);
        Ok(())
    }

    fn check_empty(&mut self, directory: PlaceId) -> FileResult<()> {
        if !self.entries(directory)?.is_empty() {
            return Err(Errno::NotEmpty.into());
        }
        self.check_nothing_hidden(directory, Errno::NotEmpty)
    }

    /// What a script cannot see, it cannot take along or delete. The directory has been listed.
    pub(super) fn check_nothing_hidden(&mut self, directory: PlaceId, if_unnameable: Errno) -> FileResult<()> {
        match self.listing(directory) {
            Some(listing) if listing.has_protected => Err(self.deny_place(directory, HOLDS_PROTECTED)),
            Some(listing) if listing.has_unnameable => Err(if_unnameable.into()),
            _ => Ok(()),
        }
    }

    fn is_within(&self, mut place: PlaceId, ancestor: PlaceId) -> bool {
        while place != ancestor && place != ROOT {
            place = self.places[place].parent;
        }
        place == ancestor
    }

    pub(super) fn relocate(&mut self, from: &str, to: &str) -> FileResult<()> {
        let source = self.resolve(from, false, Intent::Write)?;
        let target = self.resolve(to, false, Intent::Write)?;
        if [from, to].iter().any(|path| matches!(last_name(path), "." | "..")) || source == ROOT || target == ROOT {
            return Err(Errno::Busy.into());
        }
        let is_directory = self.nodes[self.node_at(source)?].kind == Kind::Directory;
        match self.kind_at(target) {
            _ if !is_directory && (from.ends_with('/') || to.ends_with('/')) => return Err(Errno::NotDirectory.into()),
            _ if source == target => return Ok(()),
            _ if self.is_within(target, source) => return Err(Errno::Invalid.into()),
            _ if self.is_within(source, target) => return Err(Errno::NotEmpty.into()),
            Some(Kind::Directory) if is_directory => self.check_empty(target)?,
            Some(Kind::Directory) => return Err(Errno::IsDirectory.into()),
            Some(_) if is_directory => return Err(Errno::NotDirectory.into()),
            Some(_) => self.load(self.node_at(target)?)?,
            None => {}
        }
        self.check_entry_change(source)?;
        self.check_entry_change(target)?;
        // Read now, so that nothing fails half-way.
        self.creation_bits(self.places[target].parent)?;
        for (source, target) in self.moves(source, target)? {
            let node = self.places[source].node.take();
            self.places[source].may_differ = true;
            self.put(target, node);
            self.follow_directory(target)?;
        }
        Ok(())
    }

    /// The old and the new place of something and all that is below it, each checked and read.
    fn moves(&mut self, source: PlaceId, target: PlaceId) -> FileResult<Vec<(PlaceId, PlaceId)>> {
        let mut moves = vec![(source, target)];
        let mut checked = 0;
        while let Some(&(source, target)) = moves.get(checked) {
            checked += 1;
            if let Some(place) = [source, target].into_iter().find(|&place| self.places[place].is_in_repository) {
                return Err(self.deny_place(place, IN_REPOSITORY));
            }
            let node = self.node_at(source)?;
            if self.nodes[node].kind != Kind::Directory {
                self.load(node)?;
                continue;
            }
            self.check_directory_move(node, target)?;
            let entries = self.entries(source)?;
            self.check_nothing_hidden(source, Errno::Unsupported)?;
            self.budgets.calls.spend(entries.len() as u64)?;
            for (name, _) in entries {
                match (self.bounded_child(source, &name)?, self.bounded_child(target, &name)?) {
                    (Some(source), Some(target)) => moves.push((source, target)),
                    _ => return Err(self.deny(&format!("{}/{name}", self.places[target].path), PROTECTED)),
                }
            }
        }
        Ok(moves)
    }
}
