//! The directory as a script sees it: the disk, read lazily and once, under the script's own changes.
//!
//! A [`Place`] is a path and never moves. A [`Node`] is what an inode is, and goes from place to place. Before a place
//! changes, what the disk has there is read, so the difference can be had in the end by comparing the two.
//!
//! The names of the fields that are serialized are part of the format of a session's checkpoint.

mod access;
mod budget;
mod contents;
mod hard_links;
mod loading;
mod operations;
mod outcome;
mod overwrites;
mod refresh;
mod removal;
mod resolve;
mod rollback;
mod saving;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use budget::Budgets;
use interpretthis::engine::files::{BAD_NAME, Handles, OUTSIDE};
use interpretthis::engine::{Errno, FileError, FileResult};
pub use outcome::Outcome;
pub use rollback::Mark;
pub use saving::Saved;
use serde::{Deserialize, Serialize};

use crate::blocks::{Patch, Source};
use crate::disk::{Disk, Found};
use crate::names::Protection;
use crate::record::{Content, Digest, Kind, Observation};
use crate::wording::denial;
use crate::{Policy, platform};

type PlaceId = usize;
type NodeId = usize;

const ROOT: PlaceId = 0;
const MAX_DENIALS: usize = 20;

const READ: u32 = 0o4;
const WRITE: u32 = 0o2;

pub const PROTECTED: &str = "the path is protected";
pub const IN_REPOSITORY: &str = ".git, .hg, .svn and .jj are never writable";

#[derive(Clone, Default, Serialize, Deserialize)]
struct Place {
    /// From the root, through no link.
    path: String,
    parent: PlaceId,
    /// Those that have been looked up.
    children: BTreeMap<String, PlaceId>,
    original: Option<Original>,
    node: Option<NodeId>,
    is_in_repository: bool,
    /// Whether the script has done anything here that could be a change.
    may_differ: bool,
    /// The permissions that new entries may have in the directory that the disk has here, once that has mattered.
    creation_bits: Option<u32>,
    /// Whether the disk has changed here between two scripts, so that another place now stands for this path.
    is_forgotten: bool,
}

/// What the disk had at a place, and how much of it the script knows.
#[derive(Clone, Serialize, Deserialize)]
struct Original {
    found: Found,
    node: NodeId,
    is_status_seen: bool,
    /// Whether it was opened for reading, and not only to be replaced or added to.
    is_read: bool,
    /// Whether reading has shown that it is no longer as it was.
    has_changed: bool,
    /// Of all its content, with the size, once that has been read.
    digest: Option<(Digest, u64)>,
    /// Between scripts it is kept only where there is a change.
    content: Option<Content>,
    /// In place of `content`, for a large file.
    source: Option<Source>,
    listing: Option<Listing>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Listing {
    digest: Digest,
    visible: Vec<(String, Kind)>,
    has_protected: bool,
    /// Names that are not Unicode.
    has_unnameable: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Node {
    kind: Kind,
    mode: u32,
    /// What the script asked for when it made the node, unless it has set a mode since.
    requested_mode: Option<u32>,
    owner: Option<(u32, u32)>,
    modified: i64,
    /// Whether `modified` is to reach the disk, or is only the time of a write.
    keeps_time: bool,
    /// Whether it has been cut to nothing, so that none of its content comes from the disk.
    #[serde(default)]
    was_emptied: bool,
    /// None until it is read. A node is read before it is moved, opened or changed.
    content: Option<Content>,
    /// In place of `content`, for a large file that the disk has.
    patch: Option<Patch>,
    /// Of the content, until that is written again.
    #[serde(skip)]
    digest: Option<Digest>,
    place: Option<PlaceId>,
    /// Where the disk has it.
    origin: Option<PlaceId>,
    /// Where the disk has the entry whose extended attributes were copied to this new one.
    copied_from: Option<PlaceId>,
    /// Its place, if it has one, and its handles.
    references: usize,
    /// What it counts against `max_overlay_bytes`.
    overlay_bytes: u64,
}

impl Node {
    /// As the disk has it, and not yet read.
    fn found_at(place: PlaceId, found: &Found) -> Self {
        Self {
            kind: found.kind,
            mode: found.status.mode,
            requested_mode: None,
            owner: found.owner,
            modified: found.status.modified,
            keeps_time: true,
            was_emptied: false,
            content: None,
            patch: None,
            digest: None,
            place: Some(place),
            origin: Some(place),
            copied_from: None,
            references: 1,
            overlay_bytes: 0,
        }
    }
}

#[derive(Clone)]
pub struct View {
    disk: Arc<Disk>,
    protection: Arc<Protection>,
    budgets: Budgets,
    umask: u32,
    user: u32,
    places: Vec<Place>,
    nodes: Vec<Node>,
    handles: Handles,
    /// What scripts learned of paths that have changed since. It binds a commit until they look again.
    outdated: Vec<Observation>,
    /// The content that scripts last knew a file to have, if none has read it since that may have changed.
    last_seen: BTreeMap<String, Digest>,
    /// The block of a large file that was read last, with its place and its index.
    last_block: Option<(PlaceId, u64, Content)>,
    now: i64,
    /// The first place at which each file on the disk was found.
    identities: HashMap<(u64, u64), PlaceId>,
    /// The protected files that have several names, once that has mattered.
    linked_secrets: OnceCell<Option<HashSet<(u64, u64)>>>,
    denials: Vec<String>,
}

impl View {
    pub fn new(disk: Arc<Disk>, protection: Arc<Protection>, policy: &Policy, umask: u32) -> std::io::Result<Self> {
        let root = Found::from(&disk.0.dir_metadata()?);
        let user = platform::user();
        let mut view = Self {
            disk,
            protection,
            budgets: Budgets::new(policy),
            umask,
            user,
            places: Vec::new(),
            nodes: Vec::new(),
            handles: Handles::default(),
            outdated: Vec::new(),
            last_seen: BTreeMap::new(),
            last_block: None,
            now: 0,
            identities: HashMap::new(),
            linked_secrets: OnceCell::new(),
            denials: Vec::new(),
        };
        view.add_place(Place::default(), Some(root));
        Ok(view)
    }

    fn add_place(&mut self, mut place: Place, found: Option<Found>) -> PlaceId {
        let id = self.places.len();
        if let Some(found) = found {
            place.original = Some(Original {
                found,
                node: self.nodes.len(),
                is_status_seen: false,
                is_read: false,
                has_changed: false,
                digest: None,
                content: None,
                source: None,
                listing: None,
            });
            place.node = Some(self.nodes.len());
            self.nodes.push(Node::found_at(id, &found));
        }
        self.places.push(place);
        id
    }

    /// Puts a new file, directory or link at an empty place.
    fn add_node(&mut self, place: PlaceId, kind: Kind, requested: u32, content: Vec<u8>) -> FileResult<NodeId> {
        self.check_entry_change(place)?;
        let (mode, owner) = self.new_access(place, kind, requested)?;
        let overlay_bytes = content.len() as u64;
        self.budgets.overlay.spend(overlay_bytes)?;
        let modified = self.tick();
        self.nodes.push(Node {
            kind,
            mode,
            requested_mode: Some(requested),
            owner,
            modified,
            keeps_time: false,
            was_emptied: false,
            content: Some(content.into()),
            patch: None,
            digest: None,
            place: None,
            origin: None,
            copied_from: None,
            references: 1,
            overlay_bytes,
        });
        self.put(place, Some(self.nodes.len() - 1));
        Ok(self.nodes.len() - 1)
    }

    /// What was there has been read.
    fn put(&mut self, place: PlaceId, node: Option<NodeId>) {
        self.places[place].may_differ = true;
        if let Some(replaced) = std::mem::replace(&mut self.places[place].node, node) {
            self.nodes[replaced].place = None;
            self.release(replaced);
        }
        node.into_iter().for_each(|node| self.nodes[node].place = Some(place));
    }

    /// The time of a change, which is later than that of the one before.
    fn tick(&mut self) -> i64 {
        self.now = self.now.saturating_add(1000);
        self.now
    }

    fn original_mut(&mut self, place: PlaceId) -> &mut Original {
        self.places[place].original.as_mut().expect("the disk has something there")
    }

    fn release(&mut self, node: NodeId) {
        let node = &mut self.nodes[node];
        node.references -= 1;
        if node.references == 0 {
            (node.content, node.patch) = (None, None);
            self.budgets.overlay.refund(std::mem::take(&mut node.overlay_bytes));
        }
    }

    fn node_at(&self, place: PlaceId) -> FileResult<NodeId> {
        self.places[place].node.ok_or(Errno::NotFound.into())
    }

    fn kind_at(&self, place: PlaceId) -> Option<Kind> {
        self.places[place].node.map(|node| self.nodes[node].kind)
    }

    /// Whether a name may be added to or taken from its directory.
    fn check_entry_change(&self, place: PlaceId) -> FileResult<()> {
        self.check_access(self.node_at(self.places[place].parent)?, WRITE)
    }

    /// Refuses a call, and with it the transaction, whether or not the script catches the error.
    fn deny(&mut self, path: &str, reason: &'static str) -> FileError {
        let denial = denial(path, reason);
        if self.denials.len() < MAX_DENIALS && !self.denials.contains(&denial) {
            self.denials.push(denial);
        }
        FileError::Refused(reason)
    }

    fn deny_place(&mut self, place: PlaceId, reason: &'static str) -> FileError {
        self.deny(&self.places[place].path.clone(), reason)
    }
}
