//! What a view has come to: the difference from the disk, and what that rests on.

use std::collections::HashMap;
use std::sync::Arc;

use interpretthis::engine::FileError;
use sha2::{Digest as _, Sha256};

use super::resolve::Intent;
use super::{Node, NodeId, Original, Place, PlaceId, View};
use crate::Error;
use crate::blocks::{COMPLETE_BYTES, Patch, block_count};
use crate::disk::Disk;
use crate::record::{Digest, Edit, Entry, Kind, Observation};
use crate::versions::{LargeVersion, Unstored};

pub struct Outcome {
    pub observations: Vec<Observation>,
    pub edits: Vec<Edit>,
    /// Both sides of each edit.
    pub versions: Unstored,
    pub denials: Vec<String>,
}

impl Outcome {
    /// With no changes.
    pub fn denied(disk: &Arc<Disk>, denials: Vec<String>) -> Self {
        let versions = Unstored { disk: disk.clone(), small: HashMap::new(), large: Vec::new() };
        Self { observations: Vec::new(), edits: Vec::new(), versions, denials }
    }
}

impl View {
    pub fn take_denials(&mut self) -> Vec<String> {
        std::mem::take(&mut self.denials)
    }

    /// It reads all of each large file that has changed, unless it has done so before.
    pub fn outcome(&mut self) -> Result<Outcome, Error> {
        let touched: Vec<PlaceId> = (0..self.places.len()).filter(|&place| self.places[place].may_differ).collect();
        let sources = touched.iter().filter_map(|&place| self.places[place].original.as_ref()?.source.as_ref());
        if let Err(FileError::Limit { message, .. }) = self.budgets.streamed.check(sources.map(|it| it.size).sum()) {
            return Ok(Outcome::denied(&self.disk, [self.denials.clone(), vec![message]].concat()));
        }
        touched.iter().try_for_each(|&place| self.measure_original(place))?;
        touched.iter().try_for_each(|&place| self.places[place].node.map_or(Ok(()), |node| self.measure(node)))?;

        let edited: Vec<(PlaceId, Edit)> =
            touched.into_iter().filter_map(|place| Some((place, self.edit(place)?))).collect();
        let mut outcome = Outcome::denied(&self.disk, Vec::new());
        self.gather_versions(&edited, &mut outcome.versions);
        outcome.edits = edited.into_iter().map(|(_, edit)| edit).collect();
        outcome.edits.sort_unstable_by(|left, right| left.path.cmp(&right.path));
        // A script may yet put right what is wrong with these edits, so the view does not keep their denials.
        let met = self.denials.clone();
        outcome.edits.iter().for_each(|edit| self.check_result(edit));
        outcome.denials = std::mem::replace(&mut self.denials, met);

        let current = self.places.iter().filter(|place| !place.is_forgotten).map(observation);
        let outdated = self.outdated.iter().filter(|old| !outcome.edits.is_empty() && !self.has_looked_again(old));
        outcome.observations = current.chain(outdated.cloned()).collect();
        outcome.observations.sort_by(|left, right| left.path.cmp(&right.path));
        let originals =
            outcome.versions.large.iter().filter(|(_, version)| version.patch.is_unchanged(&version.source));
        let kept: HashMap<&str, u64> = originals.map(|(_, version)| (&*version.path, version.kept_bytes())).collect();
        let (kept, limit) = (kept.values().sum::<u64>(), self.budgets.read.limit);
        if kept > limit {
            outcome.denials.push(format!("an undo would need {kept} bytes of large files: max_read_bytes is {limit}"));
        }
        Ok(outcome)
    }

    /// The digest of a version of the large file that the disk has at this place.
    fn digest_of_large(&mut self, place: PlaceId, patch: &Patch) -> Result<Digest, Error> {
        let Place { path, original, .. } = &mut self.places[place];
        let source = original.as_mut().and_then(|original| original.source.as_mut()).expect("it is a large file");
        let failure = |fault| Error::reading(path, &fault);
        let ((file, _), mut hasher) = (self.disk.open_file(path).map_err(failure)?, Sha256::new());
        for index in 0..block_count(patch.size) {
            let read = || source.read(&file, index).map_err(failure)?.ok_or_else(|| Error::stale(path));
            hasher.update(patch.block(index, patch.needs_source(index).then(read).transpose()?));
        }
        Ok(Digest(hasher.finalize().into()))
    }

    fn measure_original(&mut self, place: PlaceId) -> Result<(), Error> {
        if let Some(Original { digest: None, source: Some(source), .. }) = &self.places[place].original {
            let size = source.size;
            self.original_mut(place).digest = Some((self.digest_of_large(place, &Patch::unchanged(size))?, size));
        }
        Ok(())
    }

    fn measure(&mut self, id: NodeId) -> Result<(), Error> {
        let node = &self.nodes[id];
        let original = node.origin.and_then(|origin| self.places[origin].original.as_ref());
        let as_on_disk = original.and_then(|original| original.digest).map(|(digest, _)| digest);
        let source = original.and_then(|original| original.source.as_ref());
        self.nodes[id].digest = match (&node.content, &node.patch, node.origin) {
            _ if node.digest.is_some() || node.kind == Kind::Directory => return Ok(()),
            (Some(content), ..) => Some(Digest::of(content)),
            (_, Some(patch), Some(origin)) if source.is_some_and(|source| !patch.is_unchanged(source)) => {
                Some(self.digest_of_large(origin, &patch.clone())?)
            }
            _ => as_on_disk,
        };
        Ok(())
    }

    fn edit(&self, place: PlaceId) -> Option<Edit> {
        let place = &self.places[place];
        let node = place.node.map(|node| &self.nodes[node]);
        let (before, after) = (place.original.as_ref().map(original_entry), node.map(|node| self.node_entry(node)));
        let is_unchanged = match (&before, &after) {
            (Some(before), Some(after)) => {
                before.is_like(after) && after.modified.is_none_or(|time| before.modified == Some(time))
            }
            (before, after) => before.is_none() && after.is_none(),
        };
        if is_unchanged {
            return None;
        }
        let origin = node.and_then(|node| node.origin).map(|origin| &self.places[origin].path);
        let moved_from = origin.filter(|origin| **origin != place.path).cloned();
        let mut edit = Edit { path: place.path.clone(), before, after, moved_from, copied_from: None };
        if !edit.is_in_place() {
            edit.copied_from = node.and_then(|node| node.copied_from).map(|source| self.places[source].path.clone());
        }
        Some(edit)
    }

    fn node_entry(&self, node: &Node) -> Entry {
        let on_disk = || Some(self.places[node.origin?].original.as_ref()?.digest?.1);
        let size = node.size().or_else(on_disk).unwrap_or(0);
        let modified = (node.kind == Kind::File && node.keeps_time).then_some(node.modified);
        Entry {
            kind: node.kind,
            mode: node.mode,
            size,
            content: node.digest,
            owner: node.owner,
            modified,
            attributes: None,
        }
    }

    fn gather_versions(&self, edited: &[(PlaceId, Edit)], versions: &mut Unstored) {
        let nodes = || edited.iter().filter_map(|&(place, _)| Some(&self.nodes[self.places[place].node?]));
        // The blocks that the two versions of a very large file share are on the disk, both before and after.
        let is_edited = |place| edited.binary_search_by_key(&place, |(place, _)| *place).is_ok();
        let successors: HashMap<PlaceId, &Patch> = nodes()
            .filter_map(|node| node.origin.filter(|&origin| is_edited(origin)).zip(node.patch.as_ref()))
            .collect();
        let large = |place: PlaceId, patch: Option<&Patch>| {
            let source = self.places[place].original.as_ref()?.source.clone()?;
            let sharer = successors.get(&place).filter(|next| next.size.max(source.size) > COMPLETE_BYTES);
            let patch = patch.cloned().unwrap_or_else(|| Patch::unchanged(source.size));
            let blocks = (0..block_count(patch.size)).filter(|&index| !sharer.is_some_and(|next| next.shares(index)));
            Some(LargeVersion { path: self.places[place].path.clone(), blocks: blocks.collect(), source, patch })
        };
        for &(place, _) in edited {
            let Some(Original { digest: Some((digest, _)), content, .. }) = &self.places[place].original else {
                continue;
            };
            versions.small.extend(content.clone().map(|content| (*digest, content)));
            versions.large.extend(large(place, None).map(|version| (*digest, version)));
        }
        for node in nodes() {
            let Some(digest) = node.digest else { continue };
            versions.small.extend(node.content.clone().map(|content| (digest, content)));
            let version = node.origin.zip(node.patch.as_ref()).and_then(|(origin, patch)| large(origin, Some(patch)));
            versions.large.extend(version.map(|version| (digest, version)));
        }
    }

    fn check_result(&mut self, Edit { path, after, .. }: &Edit) {
        let Some(after) = after else { return };
        // The host's other programs will follow a link, so it may lead only where the script itself could write.
        if after.kind == Kind::Symlink
            && let Err(FileError::Limit { message, .. }) = self.resolve(path, true, Intent::Write)
        {
            self.denials.push(message);
            self.denials.dedup();
        }
        let needed = if after.is_directory() { 0o500 } else { 0o400 };
        if self.user != 0 && after.mode & needed != needed {
            self.deny(path, "its owner could not read it, so the commit could not be verified");
        }
    }
}

fn original_entry(Original { found, digest, .. }: &Original) -> Entry {
    let (content, size) = (digest.map(|(digest, _)| digest), digest.map_or(0, |(_, size)| size));
    let modified = (found.kind == Kind::File).then_some(found.status.modified);
    Entry { kind: found.kind, mode: found.status.mode, size, content, owner: found.owner, modified, attributes: None }
}

pub(super) fn observation(place: &Place) -> Observation {
    let path = place.path.clone();
    let Some(original) = &place.original else { return Observation { path, ..Observation::default() } };
    Observation {
        path,
        kind: Some(original.found.kind),
        status: original.is_status_seen.then_some(original.found.status),
        content: original.digest,
        listing: original.listing.as_ref().map(|listing| listing.digest),
        blocks: original.source.as_ref().filter(|_| original.digest.is_none()).cloned(),
    }
}
