//! Permissions: who may change what is there, and which mode a new entry gets.

use interpretthis::engine::{Errno, FileResult};

use super::loading::script_error;
use super::{NodeId, PlaceId, READ, View};
use crate::platform;
use crate::record::Kind;

const SET_GROUP: u32 = 0o2000;
const OTHER_ACL: &str =
    "a directory cannot take the place of one that has other ACLs; remove that one in a script of its own";

impl View {
    /// The committer replaces files instead of writing to them, so the system would not check this.
    pub(super) fn check_access(&self, node: NodeId, access: u32) -> FileResult<()> {
        let node = &self.nodes[node];
        let is_foreign = node.owner.is_some_and(|(user, _)| user != self.user);
        let is_allowed = match node.origin {
            _ if self.user == 0 => true,
            // The system checks when the file is read.
            _ if is_foreign && access == READ => true,
            // The mode does not tell, if there is an ACL.
            Some(origin) if is_foreign => self.disk.at(&self.places[origin].path, platform::check_writable).is_ok(),
            _ => node.mode >> 6 & access != 0,
        };
        if is_allowed { Ok(()) } else { Err(Errno::Access.into()) }
    }

    /// The mode and the owner of a new entry, for which the script has asked `requested`.
    pub(super) fn new_access(
        &mut self,
        place: PlaceId,
        kind: Kind,
        requested: u32,
    ) -> FileResult<(u32, Option<(u32, u32)>)> {
        let parent = self.places[place].parent;
        let allowed = self.creation_bits(parent)?;
        let directory = &self.nodes[self.node_at(parent)?];
        let owner = directory.owner.filter(|_| directory.mode & SET_GROUP != 0).map(|(_, group)| (self.user, group));
        let inherited = if kind == Kind::Directory { directory.mode & SET_GROUP } else { 0 };
        Ok((platform::storable_mode(kind, requested & allowed | inherited), owner))
    }

    /// A new entry follows the default ACL of the directory that it ends up in, as the committer will have it.
    pub(super) fn follow_directory(&mut self, place: PlaceId) -> FileResult<()> {
        let id = self.node_at(place)?;
        if let Some(requested) = self.nodes[id].requested_mode {
            let allowed = self.creation_bits(self.places[place].parent)?;
            let node = &mut self.nodes[id];
            node.mode = platform::storable_mode(node.kind, node.mode & !0o777 | requested & allowed);
        }
        Ok(())
    }

    /// What a directory's default ACL allows to new entries, or else what the umask does.
    pub(super) fn creation_bits(&mut self, mut place: PlaceId) -> FileResult<u32> {
        let on_disk = loop {
            if self.was_directory(place) {
                break place;
            }
            match self.nodes[self.node_at(place)?].origin {
                Some(origin) => break origin,
                None => place = self.places[place].parent,
            }
        };
        let place = &mut self.places[on_disk];
        if place.creation_bits.is_none() {
            let attributes = self.disk.attributes(&place.path, Kind::Directory).map_err(script_error)?;
            place.creation_bits = attributes.creation_bits().or(Some(0o777 & !self.umask));
        }
        Ok(place.creation_bits.expect("it has been read"))
    }

    /// A commit keeps a directory that is there both before and after, so the one that moves in would lose its ACLs.
    pub(super) fn check_directory_move(&mut self, node: NodeId, target: PlaceId) -> FileResult<()> {
        let Some(origin) = self.nodes[node].origin.filter(|_| self.was_directory(target)) else { return Ok(()) };
        let read = |place: PlaceId| self.disk.attributes(&self.places[place].path, Kind::Directory);
        let (moved, replaced) = (read(origin).map_err(script_error)?, read(target).map_err(script_error)?);
        if moved.has_same_acls(&replaced) { Ok(()) } else { Err(self.deny_place(target, OTHER_ACL)) }
    }
}
