//! A view, as a session's checkpoint holds it.

use std::borrow::Cow;
use std::collections::BTreeMap;

use interpretthis::engine::files::{Handles, MAX_DEPTH};
use serde::{Deserialize, Serialize};

use super::contents::PRIVILEGE_BITS;
use super::{Node, Place, ROOT, View};
use crate::names::{is_in_repository, join, split};
use crate::platform;
use crate::record::{Digest, Kind, Observation};

#[derive(Serialize, Deserialize)]
pub struct Saved<'a> {
    places: Cow<'a, [Place]>,
    nodes: Cow<'a, [Node]>,
    handles: Cow<'a, Handles>,
    outdated: Cow<'a, [Observation]>,
    #[serde(default)]
    last_seen: Cow<'a, BTreeMap<String, Digest>>,
    entries_used: u64,
    now: i64,
}

impl View {
    pub fn saved(&self) -> Saved<'_> {
        Saved {
            places: Cow::Borrowed(&self.places),
            nodes: Cow::Borrowed(&self.nodes),
            handles: Cow::Borrowed(&self.handles),
            outdated: Cow::Borrowed(&self.outdated),
            last_seen: Cow::Borrowed(&self.last_seen),
            entries_used: self.budgets.entries.used,
            now: self.now,
        }
    }

    /// Takes the state of another view of the same directory. It must not reach what this one's scripts could not.
    pub fn restore(&mut self, saved: Saved<'_>) -> Result<(), String> {
        (self.places, self.nodes) = (saved.places.into_owned(), saved.nodes.into_owned());
        (self.handles, self.outdated) = (saved.handles.into_owned(), saved.outdated.into_owned());
        self.last_seen = saved.last_seen.into_owned();
        (self.budgets.entries.used, self.now) = (saved.entries_used, saved.now);
        let is_open = |&node: &usize| self.nodes.get(node).is_some_and(|node| node.kind == Kind::File);
        let is_whole = self.was_directory_at_root()
            && self.places.iter().enumerate().all(|(index, place)| self.is_sound_place(index, place))
            && self.nodes.iter().all(|node| self.is_sound_node(node))
            && self.handles.open.values().all(is_open);
        if !is_whole {
            return Err("its workspace is malformed".to_owned());
        }
        let paths = self.places.iter().map(|place| &place.path).chain(self.outdated.iter().map(|old| &old.path));
        if let Some(path) = paths.into_iter().find(|path| self.protection.covers(path)) {
            return Err(format!("its scripts have used {path:?}, which is now protected"));
        }
        let current = self.places.iter().enumerate().filter(|(_, place)| !place.is_forgotten);
        let found = current.filter_map(|(index, place)| Some((place.original.as_ref()?.found, index)));
        self.identities =
            found.filter(|(found, _)| !found.has_other_names).map(|(found, index)| (found.identity, index)).collect();
        self.recount();
        Ok(())
    }

    fn was_directory_at_root(&self) -> bool {
        self.places.first().is_some_and(|root| root.path.is_empty() && root.parent == ROOT && !root.is_forgotten)
            && self.was_directory(ROOT)
    }

    fn is_sound_place(&self, index: usize, place: &Place) -> bool {
        let name = split(&place.path).1;
        let is_below_parent = place.parent < index
            && !matches!(name, "" | "." | "..")
            && platform::is_usable_name(name)
            && place.path == join(&self.places[place.parent].path, name)
            && place.path.matches('/').count() < MAX_DEPTH;
        let is_child = |(name, &child): (&String, &usize)| {
            child > index && self.places.get(child).is_some_and(|child| child.path == join(&place.path, name))
        };
        (index == ROOT || is_below_parent)
            && place.is_in_repository == is_in_repository(&place.path)
            && !(place.is_in_repository && place.may_differ)
            && place.children.iter().all(is_child)
            && place.node.iter().chain(place.original.as_ref().map(|it| &it.node)).all(|&node| node < self.nodes.len())
    }

    fn is_sound_node(&self, node: &Node) -> bool {
        let original = node.origin.map(|origin| self.places.get(origin).and_then(|place| place.original.as_ref()));
        let old_mode = original.flatten().map_or(0, |original| original.found.status.mode);
        let source = original.flatten().and_then(|original| original.source.as_ref());
        original.is_none_or(|original| original.is_some())
            && node.copied_from.is_none_or(|place| place < self.places.len())
            && node.patch.as_ref().is_none_or(|patch| source.is_some_and(|source| patch.fits(source)))
            && (node.kind != Kind::File || node.mode & !old_mode & PRIVILEGE_BITS == 0)
    }
}
