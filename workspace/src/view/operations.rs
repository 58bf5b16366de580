//! The calls that a script makes, with the errors that Linux gives.

use interpretthis::engine::files::{ABSOLUTE_LINK, DIRECTORY_SIZE};
use interpretthis::engine::{Errno, FileKind, FileResult, FileStatus, FileSystem, Opening};

use super::contents::PRIVILEGE_BITS;
use super::resolve::Intent;
use super::{NodeId, OUTSIDE, PlaceId, READ, ROOT, View, WRITE};
use crate::platform;
use crate::record::Kind;

impl View {
    fn node_status(&mut self, id: NodeId) -> FileStatus {
        let node = &self.nodes[id];
        let mut size = 0;
        if let Some(original) = node.origin.and_then(|origin| self.places[origin].original.as_mut()) {
            original.is_status_seen = true;
            size = original.found.status.size;
        }
        let size = if node.kind == Kind::Directory { DIRECTORY_SIZE } else { node.size().unwrap_or(size) };
        FileStatus { kind: node.kind.into(), mode: node.mode, size, modified: node.modified, serial: id + 1 }
    }

    /// The node whose mode or time is about to change.
    fn alter(&mut self, place: PlaceId) -> FileResult<NodeId> {
        let node = self.node_at(place)?;
        if self.user != 0 && self.nodes[node].owner.is_some_and(|(user, _)| user != self.user) {
            return Err(Errno::NotPermitted.into());
        }
        self.load(node)?;
        self.places[place].may_differ = true;
        Ok(node)
    }

    fn vacancy(&mut self, path: &str) -> FileResult<PlaceId> {
        let place = self.resolve(path, false, Intent::Write)?;
        if self.places[place].node.is_some() { Err(Errno::Exists.into()) } else { Ok(place) }
    }
}

impl FileSystem for View {
    fn kind(&mut self, path: &str, follows_link: bool) -> FileResult<FileKind> {
        let place = self.find(path, follows_link, Intent::Probe)?;
        Ok(self.nodes[self.node_at(place)?].kind.into())
    }

    fn status(&mut self, path: &str, follows_link: bool) -> FileResult<FileStatus> {
        let place = self.find(path, follows_link, Intent::Probe)?;
        Ok(self.node_status(self.node_at(place)?))
    }

    fn list(&mut self, path: &str) -> FileResult<Vec<(String, FileKind)>> {
        let place = self.find(path, true, Intent::Read)?;
        if self.kind_at(place) != Some(Kind::Directory) {
            return Err(Errno::NotDirectory.into());
        }
        self.check_access(self.node_at(place)?, READ)?;
        Ok(self.entries(place)?.into_iter().map(|(name, kind)| (name, kind.into())).collect())
    }

    fn check_all_listed(&mut self, path: &str) -> FileResult<()> {
        let place = self.find(path, true, Intent::Read)?;
        self.entries(place)?;
        self.check_nothing_hidden(place, Errno::Unsupported)
    }

    fn read_link(&mut self, path: &str) -> FileResult<String> {
        let place = self.find(path, false, Intent::Probe)?;
        if self.kind_at(place) != Some(Kind::Symlink) {
            return Err(Errno::Invalid.into());
        }
        self.link_target(place, path, Intent::Probe)
    }

    fn open(&mut self, path: &str, opening: Opening) -> FileResult<usize> {
        let Opening { writes, creates, is_exclusive, truncates, mode } = opening;
        let intent = if writes || creates || truncates { Intent::Write } else { Intent::Read };
        let is_exclusive = creates && is_exclusive;
        let place = match creates {
            true => self.resolve(path, !is_exclusive && !path.ends_with('/'), intent)?,
            false => self.find(path, true, intent)?,
        };
        let node = match self.places[place].node {
            _ if creates && path.ends_with('/') => return Err(Errno::IsDirectory.into()),
            None => self.add_node(place, Kind::File, mode, Vec::new())?,
            Some(_) if is_exclusive => return Err(Errno::Exists.into()),
            Some(node) if self.nodes[node].kind == Kind::Directory => return Err(Errno::IsDirectory.into()),
            Some(node) => {
                self.check_access(node, if writes || truncates { WRITE } else { READ })?;
                self.load(node)?;
                self.places[place].may_differ |= writes || truncates;
                if truncates {
                    self.set_size(node, 0)?;
                } else if !creates {
                    self.note_reading(node);
                }
                node
            }
        };
        self.nodes[node].references += 1;
        Ok(self.handles.add(node))
    }

    fn open_status(&mut self, handle: usize) -> FileResult<FileStatus> {
        self.opened(handle).map(|node| self.node_status(node))
    }

    fn size(&mut self, handle: usize) -> FileResult<u64> {
        self.opened(handle).map(|node| self.nodes[node].size().unwrap_or(0))
    }

    fn read(&mut self, handle: usize, offset: u64, count: usize) -> FileResult<Vec<u8>> {
        self.opened(handle).and_then(|node| self.read_range(node, offset, count))
    }

    fn write(&mut self, handle: usize, offset: u64, data: &[u8]) -> FileResult<()> {
        let node = self.opened(handle)?;
        if data.is_empty() { Ok(()) } else { self.write_range(node, offset, data) }
    }

    fn resize(&mut self, handle: usize, size: u64) -> FileResult<()> {
        self.opened(handle).and_then(|node| self.set_size(node, size))
    }

    fn close(&mut self, handle: usize) -> FileResult<()> {
        self.handles.open.remove(&handle).map(|node| self.release(node)).ok_or(Errno::BadHandle.into())
    }

    fn keep_handles(&mut self, is_held: &dyn Fn(usize) -> bool) {
        self.handles.close_unless(is_held).into_iter().for_each(|node| self.release(node));
    }

    fn make_directory(&mut self, path: &str, mode: u32) -> FileResult<()> {
        let place = self.vacancy(path)?;
        self.add_node(place, Kind::Directory, mode, Vec::new()).map(drop)
    }

    /// Where a relative target leads is judged in the end, when nothing more can move.
    fn make_link(&mut self, target: &str, path: &str) -> FileResult<()> {
        if target.starts_with('/') {
            return Err(self.deny(path, ABSOLUTE_LINK));
        }
        let place = self.vacancy(path)?;
        if target.is_empty() || path.ends_with('/') {
            return Err(Errno::NotFound.into());
        }
        self.add_node(place, Kind::Symlink, 0o777, target.into()).map(drop)
    }

    fn remove_file(&mut self, path: &str) -> FileResult<()> {
        self.unlink(path)
    }

    fn remove_directory(&mut self, path: &str) -> FileResult<()> {
        self.remove_empty(path)
    }

    fn rename(&mut self, from: &str, to: &str) -> FileResult<()> {
        self.relocate(from, to)
    }

    fn set_mode(&mut self, path: &str, mode: u32) -> FileResult<()> {
        let place = self.find(path, true, Intent::Write)?;
        let node = self.node_at(place)?;
        let (kind, old) = (self.nodes[node].kind, self.nodes[node].mode);
        let mode = platform::storable_mode(kind, mode);
        self.nodes[node].requested_mode = None;
        if mode == old {
            return Ok(());
        } else if place == ROOT {
            return Err(self.deny(path, OUTSIDE));
        } else if kind == Kind::File && mode & !old & PRIVILEGE_BITS != 0 {
            return Err(self.deny(path, "a file cannot be made set-user-ID or set-group-ID"));
        }
        self.alter(place).map(|node| self.nodes[node].mode = mode)
    }

    /// An entry that the disk has keeps its own.
    fn copy_attributes(&mut self, from: &str, to: &str) -> FileResult<()> {
        let (source, target) = (self.find(from, true, Intent::Read)?, self.find(to, true, Intent::Write)?);
        let (source, target) = (self.node_at(source)?, self.node_at(target)?);
        let (original, kind) = (self.nodes[source].origin.or(self.nodes[source].copied_from), self.nodes[source].kind);
        if original.is_some() && self.nodes[target].origin.is_none() && self.nodes[target].kind == kind {
            // Reading it refuses a hard link to a protected file.
            self.load(source)?;
            self.nodes[target].copied_from = original;
        }
        Ok(())
    }

    /// The time of a directory is not committed.
    fn set_modified(&mut self, path: &str, time: Option<i64>) -> FileResult<()> {
        let place = self.find(path, true, Intent::Write)?;
        let node = self.alter(place)?;
        (self.nodes[node].modified, self.nodes[node].keeps_time) = (time.unwrap_or(self.now), true);
        Ok(())
    }

    fn set_clock(&mut self, now: i64) {
        self.now = self.now.max(now);
    }
}
