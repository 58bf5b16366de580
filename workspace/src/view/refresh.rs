//! Between scripts, notices what other programs have changed.
//!
//! The next script sees the disk as it is. What earlier ones learned still binds a commit, until one looks again.

use super::outcome::observation;
use super::{PlaceId, ROOT, View};
use crate::commit::still_holds;
use crate::disk::Found;
use crate::record::{Kind, Observation};

/// The paths that are not as scripts found them.
#[derive(Default)]
pub struct Drift {
    /// Those that scripts have only looked at.
    pub seen: Vec<String>,
    /// Those that they have changed too, so that no commit can succeed.
    pub edited: Vec<String>,
}

impl View {
    /// Unless it `is_thorough`, it takes a file that has the same size and time to be the same.
    pub fn refresh(&mut self, is_thorough: bool) -> Drift {
        let mut has_edits: Vec<bool> = self.places.iter().map(|place| place.may_differ).collect();
        for place in (1..self.places.len()).rev() {
            has_edits[self.places[place].parent] |= has_edits[place];
        }
        let (mut drift, outdated_before) = (Drift::default(), self.outdated.len());
        for (id, has_edits) in has_edits.into_iter().enumerate() {
            let parent = self.places[id].parent;
            self.places[id].is_forgotten |= self.places[parent].is_forgotten;
            if self.places[id].is_forgotten || !self.was_directory(parent) {
                continue;
            }
            let Ok(now) = self.disk.inspect(&self.places[id].path) else { continue };
            let is_alike = self.looks_alike(id, now.as_ref());
            if is_alike && !is_thorough && self.listing(id).is_none() {
                continue;
            }
            let known = observation(&self.places[id]);
            let holds = still_holds(&self.disk, &known).unwrap_or(false);
            let directory = now.filter(|now| now.kind == Kind::Directory && self.was_directory(id));
            let is_edited = if directory.is_some() { self.places[id].may_differ } else { has_edits };
            let old_mode = self.places[id].original.as_ref().map(|original| original.found.status.mode);
            // A commit checks the mode of what it replaces, whether or not a script has asked about it.
            let holds = holds && !(is_edited && old_mode != now.map(|now| now.status.mode));
            match directory {
                _ if holds && (is_alike || is_edited || directory.is_some()) => continue,
                _ if is_edited => {
                    drift.edited.push(known.path);
                    continue;
                }
                Some(found) => self.forget_listing(id, found),
                None => self.forget(id),
            }
            drift.seen.extend((!holds).then(|| known.path.clone()));
            if let (Some(Kind::File), Some((digest, _))) = (known.kind, known.content) {
                self.last_seen.entry(known.path.clone()).or_insert(digest);
            }
            self.outdated.push(known);
        }
        if self.outdated.len() > outdated_before {
            self.identities.retain(|_, place| !self.places[*place].is_forgotten);
            let is_current = |origin: Option<PlaceId>| origin.is_none_or(|origin| !self.places[origin].is_forgotten);
            self.handles.open.retain(|_, node| is_current(self.nodes[*node].origin));
            self.recount();
        }
        drift
    }

    fn looks_alike(&self, place: PlaceId, now: Option<&Found>) -> bool {
        match (&self.places[place].original, now) {
            (Some(old), Some(now)) => !old.has_changed && (old.found.kind, old.found.status) == (now.kind, now.status),
            (old, now) => old.is_none() && now.is_none(),
        }
    }

    fn forget_listing(&mut self, place: PlaceId, found: Found) {
        let original = self.original_mut(place);
        (original.found, original.listing, original.is_status_seen) = (found, None, false);
        let node = original.node;
        self.nodes[node] = super::Node::found_at(place, &found);
    }

    fn forget(&mut self, place: PlaceId) {
        let parent = self.places[place].parent;
        self.places[parent].children.retain(|_, child| *child != place);
        self.places[place].is_forgotten = true;
    }

    /// Whether a script has since learned what is now true, of all that was known then.
    pub(super) fn has_looked_again(&self, old: &Observation) -> bool {
        let mut at = ROOT;
        for name in old.path.split('/').filter(|name| !name.is_empty()) {
            match self.places[at].children.get(name) {
                Some(&child) => at = child,
                None => return !self.was_directory(at) || self.is_listed_without(at, name),
            }
        }
        self.places[at].original.as_ref().is_none_or(|new| match new.found.kind {
            Kind::Directory => old.listing.is_none() || new.listing.is_some(),
            Kind::File if old.content.is_some() || old.blocks.is_some() => new.is_read,
            _ => old.status.is_none() || new.is_status_seen || new.is_read,
        })
    }

    fn is_listed_without(&self, directory: PlaceId, name: &str) -> bool {
        self.listing(directory).is_some_and(|listing| listing.visible.iter().all(|(listed, _)| listed != name))
    }
}
