//! Keeps a session from replacing a file whose present content none of its scripts has seen.
//!
//! Variables outlive a commit and a discard, and may hold an old version of a file. Writing that back would lose what
//! another program has done since.

use super::{Node, NodeId, PlaceId, View};
use crate::record::{Edit, Kind};

impl View {
    /// Notes that a script has opened this node for reading. That shows nothing of the disk if the node was emptied.
    pub(super) fn note_reading(&mut self, node: NodeId) {
        if let Node { origin: Some(origin), was_emptied: false, .. } = self.nodes[node] {
            self.original_mut(origin).is_read = true;
            self.last_seen.remove(&self.places[origin].path);
        }
    }

    /// Takes over what the scripts of `earlier` have seen of files, and what they have `committed`.
    pub fn remember_contents(&mut self, earlier: &Self, committed: &[Edit]) {
        if earlier.last_seen.len() as u64 <= self.budgets.entries.limit {
            self.last_seen.clone_from(&earlier.last_seen);
        }
        for place in earlier.places.iter().filter(|place| !place.is_forgotten) {
            let file = place.original.as_ref().filter(|original| original.found.kind == Kind::File);
            if let Some((digest, _)) = file.and_then(|file| file.digest) {
                // An entry that is still there is for a version that no script has read since.
                self.last_seen.entry(place.path.clone()).or_insert(digest);
            }
        }
        for Edit { path, before, after, .. } in committed {
            let found = before.as_ref().and_then(|before| before.content);
            match after.as_ref().filter(|after| after.kind == Kind::File).and_then(|after| after.content) {
                // A script that adds to a file learns nothing of what another program has put there.
                Some(_) if found.zip(self.last_seen.get(path)).is_some_and(|(found, seen)| found != *seen) => None,
                Some(digest) => self.last_seen.insert(path.clone(), digest),
                None => self.last_seen.remove(path),
            };
        }
    }

    /// The files that would be replaced although they have changed since a script last saw them.
    ///
    /// It needs the digests that [`outcome`](Self::outcome) works out.
    pub fn unseen_overwrites(&self) -> Vec<&str> {
        let places = self.places.iter().enumerate().filter(|(_, place)| place.may_differ && !place.is_forgotten);
        places.filter(|&(id, _)| self.is_unseen_overwrite(id)).map(|(_, place)| &*place.path).collect()
    }

    fn is_unseen_overwrite(&self, id: PlaceId) -> bool {
        let place = &self.places[id];
        let on_disk = place.original.as_ref().and_then(|original| original.digest);
        let (Some(&seen), Some((on_disk, _)), Some(node)) = (self.last_seen.get(&place.path), on_disk, place.node)
        else {
            return false;
        };
        let node = &self.nodes[node];
        let is_replaced = node.was_emptied || node.origin != Some(id);
        is_replaced && on_disk != seen && node.digest != Some(on_disk)
    }
}
