//! Ends one script of several: takes its changes back, or lets go of what only it needed.

use std::collections::{BTreeSet, HashSet};

use super::{Node, NodeId, View};
use crate::record::{Edit, Kind};

/// The changes that a view had at some moment. What it had read is not here, since that is never taken back.
#[derive(Clone)]
pub struct Mark {
    nodes: Vec<Node>,
    places: Vec<(Option<NodeId>, bool)>,
    handles: BTreeSet<usize>,
}

impl View {
    /// Starts a script, which has the budgets for calls and for reading to itself.
    pub fn mark(&mut self) -> Mark {
        (self.budgets.calls.used, self.budgets.read.used) = (0, 0);
        self.linked_secrets.take();
        let places = self.places.iter().map(|place| (place.node, place.may_differ)).collect();
        Mark { nodes: self.nodes.clone(), places, handles: self.handles.open.keys().copied().collect() }
    }

    /// Whether any entry has been made, written, moved or removed.
    pub fn has_changed_since(&self, mark: &Mark) -> bool {
        let is_new = |(index, place): (usize, &super::Place)| {
            place.may_differ && mark.places.get(index).is_none_or(|&earlier| earlier != (place.node, true))
        };
        let is_altered = |(now, then): (&Node, &Node)| (now.modified, now.mode) != (then.modified, then.mode);
        self.places.iter().enumerate().any(is_new) || self.nodes.iter().zip(&mark.nodes).any(is_altered)
    }

    /// Variables may hold what was read since the mark, so all of that still binds a commit.
    ///
    /// A file whose writes are taken back is closed, since the script's position in it would no longer be right.
    pub fn go_back(&mut self, mark: Mark) {
        let written_at: Vec<i64> = self.nodes.iter().map(|node| node.modified).collect();
        let later_nodes = self.nodes.split_off(mark.nodes.len());
        self.nodes = mark.nodes;
        for node in later_nodes {
            let found = node.origin.and_then(|origin| Some((origin, self.places[origin].original.as_ref()?.found)));
            let gone = || Node { content: None, patch: None, ..node.clone() };
            self.nodes.push(found.map_or_else(gone, |(origin, found)| Node::found_at(origin, &found)));
        }
        for (index, place) in self.places.iter_mut().enumerate() {
            let as_found = (place.original.as_ref().map(|original| original.node), false);
            (place.node, place.may_differ) = mark.places.get(index).copied().unwrap_or(as_found);
        }
        let placed: HashSet<NodeId> = self.places.iter().filter_map(|place| place.node).collect();
        self.handles.open.retain(|handle, &mut node| {
            self.nodes[node].modified == written_at[node] && (mark.handles.contains(handle) || placed.contains(&node))
        });
        self.denials.clear();
        self.recount();
    }

    /// Works out what follows from the places and the handles.
    pub(super) fn recount(&mut self) {
        self.nodes.iter_mut().for_each(|node| (node.references, node.place) = (0, None));
        for (index, place) in self.places.iter().enumerate().filter(|(_, place)| !place.is_forgotten) {
            place
                .node
                .into_iter()
                .for_each(|node| (self.nodes[node].references, self.nodes[node].place) = (1, Some(index)));
        }
        self.handles.open.values().for_each(|&node| self.nodes[node].references += 1);
        for node in self.nodes.iter_mut().filter(|node| node.references == 0) {
            (node.content, node.patch, node.overlay_bytes) = (None, None, 0);
        }
        self.budgets.overlay.used = self.nodes.iter().fold(0, |sum, node| node.overlay_bytes.saturating_add(sum));
        // Nodes are never removed, so those of earlier scripts count too.
        self.budgets.entries.used = self.budgets.entries.used.max(self.nodes.len() as u64 / 2);
    }

    /// Between scripts, keeps the content of only those files that `edits` change.
    pub fn rest(&mut self, edits: &[Edit]) {
        for (index, place) in self.places.iter_mut().enumerate() {
            let is_as_found = place.node == place.original.as_ref().map(|original| original.node);
            if !is_as_found || place.may_differ && edits.binary_search_by(|edit| edit.path.cmp(&place.path)).is_ok() {
                continue;
            }
            place.may_differ = false;
            if let Some(original) = place.original.as_mut().filter(|original| original.found.kind == Kind::File) {
                original.content = None;
                self.nodes[original.node] = Node::found_at(index, &original.found);
            }
        }
        self.last_block = None;
        self.recount();
        let outdated = std::mem::take(&mut self.outdated);
        self.outdated = outdated.into_iter().filter(|old| !self.has_looked_again(old)).collect();
    }

    /// Closes the files that have changes, before those are given up.
    pub fn close_changed_files(&mut self) {
        let is_as_found = |node: &Node| node.place.is_some_and(|place| !self.places[place].may_differ);
        self.handles.open.retain(|_, node| is_as_found(&self.nodes[*node]));
        self.recount();
    }

    /// Has the files that are open in `earlier` go on here, each as whatever now has its path.
    pub fn take_over_handles(&mut self, earlier: &Self) {
        (self.handles, self.now) = (earlier.handles.clone(), earlier.now);
        for (handle, node) in std::mem::take(&mut self.handles.open) {
            let path = earlier.nodes[node].place.map(|place| &earlier.places[place].path);
            let place = path.and_then(|path| self.find(path, false, super::resolve::Intent::Probe).ok());
            let node =
                place.and_then(|place| self.places[place].node).filter(|&node| self.nodes[node].kind == Kind::File);
            self.handles.open.extend(node.map(|node| (handle, node)));
        }
        self.denials.clear();
        self.recount();
    }
}
