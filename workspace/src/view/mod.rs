//! The directory as a script sees it: the disk, read lazily and once, under the script's own changes.
//!
//! A [`Place`] is a path and never moves. A [`Node`] is what an inode is, and goes from place to place. Before a place
//! changes, what the disk has there is read, so the difference can be had in the end by comparing the two.

mod access;
mod budget;
mod hard_links;
mod loading;
mod operations;
mod outcome;
mod removal;
mod resolve;

use std::cell::OnceCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use budget::Budgets;
use interpretthis::engine::{Errno, FileError, FileResult};
pub use outcome::Outcome;

use crate::disk::{Disk, Found, now};
use crate::escaping::shown;
use crate::names::Protection;
use crate::record::{Content, Digest, Kind};
use crate::{Policy, platform};

type PlaceId = usize;
type NodeId = usize;

const ROOT: PlaceId = 0;
const MAX_DENIALS: usize = 20;
/// How much of a path a denial shows.
const DENIED_PATH_BYTES: usize = 300;

const READ: u32 = 0o4;
const WRITE: u32 = 0o2;

pub const PROTECTED: &str = "the path is protected";
pub const IN_REPOSITORY: &str = ".git, .hg, .svn and .jj are never writable";
const OUTSIDE: &str = "the path leads out of the workspace";
const BAD_NAME: &str = "the name is not portable; separate names with '/'";

#[derive(Default)]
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
}

/// What the disk had at a place, and how much of it the script knows.
struct Original {
    found: Found,
    is_status_seen: bool,
    content: Option<Content>,
    listing: Option<Listing>,
}

struct Listing {
    digest: Digest,
    visible: Vec<(String, Kind)>,
    has_protected: bool,
    /// Names that are not Unicode.
    has_unnameable: bool,
}

struct Node {
    kind: Kind,
    mode: u32,
    /// What the script asked for when it made the node, unless it has set a mode since.
    requested_mode: Option<u32>,
    owner: Option<(u32, u32)>,
    modified: i64,
    /// Whether `modified` is to reach the disk, or is only the time of a write.
    keeps_time: bool,
    /// None until it is read. A node is read before it is moved, opened or changed.
    content: Option<Content>,
    /// Where the disk has it.
    origin: Option<PlaceId>,
    /// Where the disk has the entry whose extended attributes were copied to this new one.
    copied_from: Option<PlaceId>,
    /// Its place, if it has one, and its handles.
    references: usize,
    /// What it counts against `max_overlay_bytes`.
    overlay_bytes: u64,
}

pub struct View {
    disk: Arc<Disk>,
    protection: Arc<Protection>,
    budgets: Budgets,
    umask: u32,
    user: u32,
    places: Vec<Place>,
    nodes: Vec<Node>,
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
        let (places, nodes, identities, linked_secrets, denials) = Default::default();
        let budgets = Budgets::new(policy);
        let mut view =
            Self { disk, protection, budgets, umask, user, places, nodes, identities, linked_secrets, denials };
        view.add_place(Place::default(), Some(root));
        Ok(view)
    }

    fn add_place(&mut self, mut place: Place, found: Option<Found>) -> PlaceId {
        let id = self.places.len();
        if let Some(found) = found {
            place.original = Some(Original { found, is_status_seen: false, content: None, listing: None });
            place.node = Some(self.nodes.len());
            self.nodes.push(Node {
                kind: found.kind,
                mode: found.status.mode,
                requested_mode: None,
                owner: found.owner,
                modified: found.status.modified,
                keeps_time: true,
                content: None,
                origin: Some(id),
                copied_from: None,
                references: 1,
                overlay_bytes: 0,
            });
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
        self.nodes.push(Node {
            kind,
            mode,
            requested_mode: Some(requested),
            owner,
            modified: now(),
            keeps_time: false,
            content: Some(Arc::new(content)),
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
            self.release(replaced);
        }
    }

    fn release(&mut self, node: NodeId) {
        let node = &mut self.nodes[node];
        node.references -= 1;
        if node.references == 0 {
            node.content = None;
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
        let denial = format!("'{}' was refused: {reason}", shown(&path[..path.floor_char_boundary(DENIED_PATH_BYTES)]));
        if self.denials.len() < MAX_DENIALS && !self.denials.contains(&denial) {
            self.denials.push(denial);
        }
        FileError::Refused(reason)
    }

    fn deny_place(&mut self, place: PlaceId, reason: &'static str) -> FileError {
        self.deny(&self.places[place].path.clone(), reason)
    }
}
