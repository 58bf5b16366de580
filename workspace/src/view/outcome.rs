//! What a view has come to: the difference from the disk, and what that rests on.

use interpretthis::engine::FileError;

use super::resolve::Intent;
use super::{Node, Original, Place, ROOT, View};
use crate::record::{Content, Contents, Digest, Edit, Entry, Kind, Observation};

#[derive(Default)]
pub struct Outcome {
    pub observations: Vec<Observation>,
    pub edits: Vec<Edit>,
    /// Both sides of each edit.
    pub contents: Contents,
    pub denials: Vec<String>,
}

impl View {
    pub fn denials(&self) -> Vec<String> {
        self.denials.clone()
    }

    pub fn outcome(&mut self) -> Outcome {
        let mut contents = Contents::new();
        let touched = self.places.iter().filter(|place| place.may_differ);
        let mut edits: Vec<Edit> = touched.filter_map(|place| self.edit(place, &mut contents)).collect();
        edits.sort_unstable_by(|left, right| left.path.cmp(&right.path));
        edits.iter().for_each(|edit| self.check_result(edit));

        let mut observations: Vec<Observation> = self.places.iter().map(observation).collect();
        observations[ROOT + 1..].sort_unstable_by(|left, right| left.path.cmp(&right.path));
        Outcome { observations, edits, contents, denials: self.denials() }
    }

    fn edit(&self, place: &Place, contents: &mut Contents) -> Option<Edit> {
        let node = place.node.map(|node| &self.nodes[node]);
        let (before, after) = (place.original.as_ref().map(original_entry), node.map(node_entry));
        let is_unchanged = match (&before, &after) {
            (Some(before), Some(after)) => {
                before.is_like(after) && after.modified.is_none_or(|time| before.modified == Some(time))
            }
            (before, after) => before.is_none() && after.is_none(),
        };
        if is_unchanged {
            return None;
        }
        let old_content = place.original.as_ref().and_then(|original| original.content.as_ref());
        for (entry, content) in [(&before, old_content), (&after, node.and_then(|node| node.content.as_ref()))] {
            contents.extend(entry.as_ref().and_then(|entry| entry.content).zip(content.cloned()));
        }
        let origin = node.and_then(|node| node.origin).map(|origin| &self.places[origin].path);
        let moved_from = origin.filter(|origin| **origin != place.path).cloned();
        let mut edit = Edit { path: place.path.clone(), before, after, moved_from, copied_from: None };
        if !edit.is_in_place() {
            edit.copied_from = node.and_then(|node| node.copied_from).map(|source| self.places[source].path.clone());
        }
        Some(edit)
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

/// The digest and the size.
fn measure(kind: Kind, content: Option<&Content>) -> (Option<Digest>, u64) {
    if kind == Kind::Directory {
        return (None, 0);
    }
    let content = content.expect("what changes has been read");
    (Some(Digest::of(content)), content.len() as u64)
}

fn original_entry(Original { found, content, .. }: &Original) -> Entry {
    let (content, size) = measure(found.kind, content.as_ref());
    let modified = (found.kind == Kind::File).then_some(found.status.modified);
    Entry { kind: found.kind, mode: found.status.mode, size, content, owner: found.owner, modified, attributes: None }
}

fn node_entry(node: &Node) -> Entry {
    let (content, size) = measure(node.kind, node.content.as_ref());
    let modified = (node.kind == Kind::File && node.keeps_time).then_some(node.modified);
    Entry { kind: node.kind, mode: node.mode, size, content, owner: node.owner, modified, attributes: None }
}

fn observation(place: &Place) -> Observation {
    let path = place.path.clone();
    let Some(original) = &place.original else { return Observation { path, ..Observation::default() } };
    Observation {
        path,
        kind: Some(original.found.kind),
        status: original.is_status_seen.then_some(original.found.status),
        content: original.content.as_ref().map(|content| (Digest::of(content), content.len() as u64)),
        listing: original.listing.as_ref().map(|listing| listing.digest),
    }
}
