//! Reads from the disk, each thing once.

use std::collections::BTreeMap;
use std::io;

use cap_std::fs::File;
use interpretthis::engine::{Errno, FileError, FileResult};

use super::hard_links::linked_secrets;
use super::{Listing, NodeId, PROTECTED, Place, PlaceId, View};
use crate::blocks::{Patch, Source, WHOLE_BYTES};
use crate::disk::{self, Found, listing_digest, read_past};
use crate::names::{fold, is_in_repository, join};
use crate::record::{Content, Digest, Kind};

/// A path counts as one more entry for each this many bytes, so that the budget bounds memory.
const BYTES_PER_ENTRY: usize = 256;
/// A listing counts as one more call for each this many entries.
const ENTRIES_PER_CALL: usize = 256;

/// Nothing of the host's own message gets through.
pub(super) fn script_error(fault: io::Error) -> FileError {
    FileError::Os(match fault.kind() {
        _ if disk::is_missing(&fault) => Errno::NotFound,
        io::ErrorKind::PermissionDenied => Errno::Access,
        io::ErrorKind::InvalidFilename => Errno::NameTooLong,
        _ => Errno::Io,
    })
}

impl View {
    pub(super) fn was_directory(&self, place: PlaceId) -> bool {
        self.places[place].original.as_ref().is_some_and(|original| original.found.kind == Kind::Directory)
    }

    /// The place of a name in a directory, or None if it is protected. The disk is then not asked about it.
    pub(super) fn child(&mut self, parent: PlaceId, name: &str) -> FileResult<Option<PlaceId>> {
        if let Some(&known) = self.places[parent].children.get(name) {
            return Ok(Some(known));
        }
        let path = join(&self.places[parent].path, name);
        if self.protection.covers_last(&path) {
            return Ok(None);
        }
        self.budgets.entries.spend(1 + (path.len() / BYTES_PER_ENTRY) as u64)?;
        let found = if self.was_directory(parent) { self.disk.inspect(&path).map_err(script_error)? } else { None };
        if let Some(found) = found.filter(|found| !found.has_other_names) {
            self.check_spelling(&found, &path)?;
        }
        let is_in_repository = self.places[parent].is_in_repository || is_in_repository(name);
        let place = self.add_place(Place { path, parent, is_in_repository, ..Place::default() }, found);
        self.places[parent].children.insert(name.to_owned(), place);
        Ok(Some(place))
    }

    /// Where the disk ignores case, two spellings would be two places for one file, and a change could be lost.
    fn check_spelling(&mut self, found: &Found, path: &str) -> FileResult<()> {
        match self.identities.get(&found.identity) {
            Some(&known) if fold(&self.places[known].path) == fold(path) => {
                Err(self.deny(path, "this file system ignores case, and the script has spelled the name another way"))
            }
            Some(_) => Ok(()),
            None => {
                self.identities.insert(found.identity, self.places.len());
                Ok(())
            }
        }
    }

    /// Gives a node its content, or if it is a large file, a patch that changes nothing yet.
    pub(super) fn load(&mut self, id: NodeId) -> FileResult<()> {
        let node = &self.nodes[id];
        if node.content.is_some() || node.patch.is_some() || node.kind == Kind::Directory {
            return Ok(());
        }
        let place = node.origin.ok_or(Errno::BadHandle)?;
        if let super::Original { content: None, source: None, .. } = self.original_mut(place) {
            self.read_original(place)?;
        }
        let original = self.original_mut(place);
        let patch = original.source.as_ref().map(|source| Patch::unchanged(source.size));
        (self.nodes[id].content, self.nodes[id].patch) = (original.content.clone(), patch);
        Ok(())
    }

    fn read_original(&mut self, place: PlaceId) -> FileResult<()> {
        let content = match self.original_mut(place).found.kind {
            Kind::File => {
                let (file, found) = self.open_original(place)?;
                if found.status.size > WHOLE_BYTES && self.original_mut(place).digest.is_none() {
                    self.original_mut(place).source = Some(Source { size: found.status.size, seen: BTreeMap::new() });
                    return Ok(());
                }
                self.budgets.read.check(found.status.size.min(WHOLE_BYTES))?;
                read_past(file, WHOLE_BYTES).map_err(script_error)?
            }
            Kind::Symlink => self.disk.read_link(&self.places[place].path).map_err(script_error)?,
            _ => return Err(Errno::Unsupported.into()),
        };
        self.budgets.read.spend(content.len() as u64)?;
        let (digest, original) = ((Digest::of(&content), content.len() as u64), self.original_mut(place));
        if digest.1 > WHOLE_BYTES || *original.digest.get_or_insert(digest) != digest {
            original.has_changed = true;
            return Err(FileError::Changed);
        }
        original.content = Some(Content::from(content));
        Ok(())
    }

    /// It refuses another name for a protected file.
    pub(super) fn open_original(&mut self, place: PlaceId) -> FileResult<(File, Found)> {
        let (file, found) = self.disk.open_file(&self.places[place].path).map_err(script_error)?;
        if found.has_other_names {
            let secrets = self.linked_secrets.get_or_init(|| linked_secrets(&self.disk.0, &self.protection));
            if secrets.as_ref().is_none_or(|secrets| secrets.contains(&found.identity)) {
                return Err(self.deny_place(place, PROTECTED));
            }
        }
        Ok((file, found))
    }

    fn load_listing(&mut self, place: PlaceId) -> FileResult<Listing> {
        let (path, limit) = (&self.places[place].path, self.budgets.entries.left());
        let entries = self.disk.list(path, limit.try_into().unwrap_or(usize::MAX)).map_err(script_error)?;
        self.budgets.entries.spend(entries.len() as u64)?;
        let digest = listing_digest(&entries);
        let mut listing = Listing { digest, visible: Vec::new(), has_protected: false, has_unnameable: false };
        for (name, kind) in entries {
            match name.into_string() {
                Ok(name) if self.protection.covers_last(&join(path, &name)) => listing.has_protected = true,
                Ok(name) => listing.visible.push((name, kind)),
                Err(_) => listing.has_unnameable = true,
            }
        }
        Ok(listing)
    }

    pub(super) fn listing(&self, place: PlaceId) -> Option<&Listing> {
        self.places[place].original.as_ref()?.listing.as_ref()
    }

    /// What the script can see in a directory now, sorted.
    pub(super) fn entries(&mut self, place: PlaceId) -> FileResult<Vec<(String, Kind)>> {
        if self.was_directory(place) && self.listing(place).is_none() {
            let listing = self.load_listing(place)?;
            self.places[place].original.as_mut().expect("it was a directory").listing = Some(listing);
        }
        let on_disk = self.listing(place).map_or(&[][..], |listing| &listing.visible);
        let mut entries: BTreeMap<&str, _> = on_disk.iter().map(|(name, kind)| (&**name, Some(*kind))).collect();
        entries.extend(self.places[place].children.iter().map(|(name, &child)| (&**name, self.kind_at(child))));
        let cost = (entries.len() / ENTRIES_PER_CALL) as u64;
        let entries = entries.into_iter().filter_map(|(name, kind)| Some((name.to_owned(), kind?))).collect();
        self.budgets.calls.spend(cost).map(|()| entries)
    }
}
