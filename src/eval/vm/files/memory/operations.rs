//! The calls that a script makes, with the errors that Linux gives to the owner of everything.

use std::sync::Arc;

use super::{MemoryFiles, NodeId, Spot};
use crate::eval::vm::files::{
    ABSOLUTE_LINK, DIRECTORY_SIZE, Errno, FileError, FileKind, FileResult, FileStatus, FileSystem, MAX_DEPTH, Opening,
    last_name,
};

const UMASK: u32 = 0o022;

impl MemoryFiles {
    fn node_status(&self, id: NodeId) -> FileStatus {
        let node = &self.nodes[&id];
        let size = if node.kind == FileKind::Directory { DIRECTORY_SIZE } else { node.content.len() as u64 };
        FileStatus { kind: node.kind, mode: node.mode, size, modified: node.modified, serial: id + 1 }
    }

    /// The content of a file, at a new size. It grows by a quarter at most, which is what the caller has reserved.
    fn rewrite(&mut self, id: NodeId, size: u64) -> FileResult<&mut Vec<u8>> {
        let size = usize::try_from(size).map_err(|_| Errno::TooLarge)?;
        self.touch(id);
        self.note_change(id);
        let shared = &mut self.nodes.get_mut(&id).expect("it is open").content;
        let before = shared.capacity();
        if Arc::get_mut(shared).is_none() {
            *shared = Arc::new(shared[..size.min(shared.len())].to_vec());
        }
        let content = Arc::make_mut(shared);
        if size > content.capacity() {
            content.reserve_exact(size.max(content.len() + content.len() / 4) - content.len());
        }
        content.resize(size, 0);
        content.shrink_to(size + size / 4);
        self.content_bytes = self.content_bytes - before + content.capacity();
        Ok(content)
    }

    fn vacancy(&self, path: &str) -> FileResult<Spot> {
        Some(self.resolve(path, false)?).filter(|spot| spot.node.is_none()).ok_or(Errno::Exists.into())
    }

    fn check_empty(&self, directory: NodeId) -> FileResult<()> {
        if self.nodes[&directory].entries.is_empty() { Ok(()) } else { Err(Errno::NotEmpty.into()) }
    }

    /// How many names deep the tree below a node is.
    fn height(&self, id: NodeId) -> usize {
        self.nodes[&id].entries.values().map(|&child| 1 + self.height(child)).max().unwrap_or(0)
    }
}

impl FileSystem for MemoryFiles {
    fn kind(&mut self, path: &str, follows_link: bool) -> FileResult<FileKind> {
        Ok(self.status(path, follows_link)?.kind)
    }

    fn status(&mut self, path: &str, follows_link: bool) -> FileResult<FileStatus> {
        Ok(self.node_status(self.find(path, follows_link)?))
    }

    fn list(&mut self, path: &str) -> FileResult<Vec<(String, FileKind)>> {
        let directory = &self.nodes[&self.find(path, true)?];
        if directory.kind != FileKind::Directory {
            return Err(Errno::NotDirectory.into());
        }
        Ok(directory.entries.iter().map(|(name, child)| (name.clone(), self.nodes[child].kind)).collect())
    }

    fn check_all_listed(&mut self, _: &str) -> FileResult<()> {
        Ok(())
    }

    fn read_link(&mut self, path: &str) -> FileResult<String> {
        let link = Some(&self.nodes[&self.find(path, false)?]).filter(|node| node.kind == FileKind::Symlink);
        Ok(String::from_utf8_lossy(&link.ok_or(Errno::Invalid)?.content).into_owned())
    }

    fn open(&mut self, path: &str, opening: Opening) -> FileResult<usize> {
        let Opening { creates, is_exclusive, truncates, mode, .. } = opening;
        let node = if creates {
            let spot = self.resolve(path, !is_exclusive && !path.ends_with('/'))?;
            match spot.node {
                _ if path.ends_with('/') => return Err(Errno::IsDirectory.into()),
                Some(_) if is_exclusive => return Err(Errno::Exists.into()),
                Some(node) => node,
                None => self.create(&spot, FileKind::File, mode & !UMASK, Vec::new()),
            }
        } else {
            self.find(path, true)?
        };
        if self.node(node).kind == FileKind::Directory {
            return Err(Errno::IsDirectory.into());
        }
        if truncates {
            self.rewrite(node, 0)?;
        }
        self.node(node).references += 1;
        Ok(self.handles.add(node))
    }

    fn open_status(&mut self, handle: usize) -> FileResult<FileStatus> {
        Ok(self.node_status(self.handles.node(handle)?))
    }

    fn size(&mut self, handle: usize) -> FileResult<u64> {
        Ok(self.open_status(handle)?.size)
    }

    fn read(&mut self, handle: usize, offset: u64, count: usize) -> FileResult<Vec<u8>> {
        Ok(self.nodes[&self.handles.node(handle)?].content[offset as usize..][..count].to_vec())
    }

    fn write(&mut self, handle: usize, offset: u64, data: &[u8]) -> FileResult<()> {
        let size = self.size(handle)?.max(offset.saturating_add(data.len() as u64));
        if !data.is_empty() {
            self.rewrite(self.handles.node(handle)?, size)?[offset as usize..][..data.len()].copy_from_slice(data);
        }
        Ok(())
    }

    fn resize(&mut self, handle: usize, size: u64) -> FileResult<()> {
        self.rewrite(self.handles.node(handle)?, size).map(drop)
    }

    fn close(&mut self, handle: usize) -> FileResult<()> {
        self.handles.open.remove(&handle).map(|node| self.release(node)).ok_or(Errno::BadHandle.into())
    }

    fn keep_handles(&mut self, is_held: &dyn Fn(usize) -> bool) {
        self.handles.close_unless(is_held).into_iter().for_each(|node| self.release(node));
    }

    fn make_directory(&mut self, path: &str, mode: u32) -> FileResult<()> {
        let spot = self.vacancy(path)?;
        self.create(&spot, FileKind::Directory, mode & 0o1777 & !UMASK, Vec::new());
        Ok(())
    }

    fn make_link(&mut self, target: &str, path: &str) -> FileResult<()> {
        if target.starts_with('/') {
            return Err(FileError::Refused(ABSOLUTE_LINK));
        }
        let spot = self.vacancy(path)?;
        if target.is_empty() || path.ends_with('/') {
            return Err(Errno::NotFound.into());
        }
        self.create(&spot, FileKind::Symlink, 0o777, target.into());
        Ok(())
    }

    fn remove_file(&mut self, path: &str) -> FileResult<()> {
        let spot = self.resolve(path, false)?;
        let node = spot.node.ok_or(Errno::NotFound)?;
        if self.node(node).kind == FileKind::Directory {
            return Err(Errno::IsDirectory.into());
        } else if path.ends_with('/') {
            return Err(Errno::NotDirectory.into());
        }
        self.set_entry(&spot, None);
        self.release(node);
        Ok(())
    }

    fn remove_directory(&mut self, path: &str) -> FileResult<()> {
        let spot = self.resolve(path, false)?;
        let node = match last_name(path) {
            "." => return Err(Errno::Invalid.into()),
            ".." => return Err(Errno::NotEmpty.into()),
            _ if spot.way.is_empty() => return Err(Errno::Busy.into()),
            _ => spot.node.ok_or(Errno::NotFound)?,
        };
        if self.node(node).kind != FileKind::Directory {
            return Err(Errno::NotDirectory.into());
        }
        self.check_empty(node)?;
        self.set_entry(&spot, None);
        self.release(node);
        Ok(())
    }

    fn rename(&mut self, from: &str, to: &str) -> FileResult<()> {
        let (source, target) = (self.resolve(from, false)?, self.resolve(to, false)?);
        let is_relative = [from, to].iter().any(|path| matches!(last_name(path), "." | ".."));
        if is_relative || source.way.is_empty() || target.way.is_empty() {
            return Err(Errno::Busy.into());
        }
        let node = source.node.ok_or(Errno::NotFound)?;
        let is_directory = self.node(node).kind == FileKind::Directory;
        match target.node.zip(self.kind_of(target.node)) {
            _ if !is_directory && (from.ends_with('/') || to.ends_with('/')) => return Err(Errno::NotDirectory.into()),
            _ if target.node == source.node => return Ok(()),
            _ if target.way.contains(&node) => return Err(Errno::Invalid.into()),
            Some((old, _)) if source.way.contains(&old) => return Err(Errno::NotEmpty.into()),
            Some((old, FileKind::Directory)) if is_directory => self.check_empty(old)?,
            Some((_, FileKind::Directory)) => return Err(Errno::IsDirectory.into()),
            Some(_) if is_directory => return Err(Errno::NotDirectory.into()),
            _ => {}
        }
        if target.way.len() > source.way.len() && target.way.len() + self.height(node) > MAX_DEPTH {
            return Err(Errno::NameTooLong.into());
        }
        self.set_entry(&source, None);
        self.set_entry(&target, Some(node));
        target.node.into_iter().for_each(|old| self.release(old));
        Ok(())
    }

    fn set_mode(&mut self, path: &str, mode: u32) -> FileResult<()> {
        self.find(path, true).map(|node| self.node(node).mode = mode)
    }

    fn copy_attributes(&mut self, from: &str, to: &str) -> FileResult<()> {
        self.find(from, true).and(self.find(to, true)).map(drop)
    }

    fn set_modified(&mut self, path: &str, time: Option<i64>) -> FileResult<()> {
        self.find(path, true).map(|node| self.node(node).modified = time.unwrap_or(self.now))
    }

    fn set_clock(&mut self, now: i64) {
        self.now = self.now.max(now);
    }
}
