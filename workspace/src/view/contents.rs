//! Reads and writes the content of open files.

use std::sync::Arc;

use interpretthis::engine::{Errno, FileError, FileResult};

use super::loading::script_error;
use super::{Node, NodeId, View};
use crate::blocks::{BLOCK_BYTES, Patch};
use crate::record::Content;

/// Set-user-ID and set-group-ID.
pub const PRIVILEGE_BITS: u32 = 0o6000;

/// Reading and hashing a block takes as long as this many calls.
const BLOCK_CALLS: u64 = 16;

impl Node {
    /// `None` until it is read.
    pub(super) fn size(&self) -> Option<u64> {
        self.content.as_ref().map(|content| content.len() as u64).or(self.patch.as_ref().map(|patch| patch.size))
    }
}

/// For each block that a range touches: its index, and the part of it that is in the range.
fn spans(offset: u64, count: usize) -> impl Iterator<Item = (u64, std::ops::Range<usize>)> {
    let end = offset + count as u64;
    (offset / BLOCK_BYTES..end.div_ceil(BLOCK_BYTES)).filter(move |_| count > 0).map(move |index| {
        let start = index * BLOCK_BYTES;
        (index, offset.saturating_sub(start) as usize..(end - start).min(BLOCK_BYTES) as usize)
    })
}

impl View {
    /// The node of an open file, which has been read.
    pub(super) fn opened(&mut self, handle: usize) -> FileResult<NodeId> {
        let node = self.handles.node(handle)?;
        self.load(node).map(|()| node)
    }

    fn patch(&mut self, id: NodeId) -> &mut Patch {
        self.nodes[id].patch.as_mut().expect("it is a large file")
    }

    /// A block of the disk's version of a large file.
    fn original_block(&mut self, id: NodeId, index: u64) -> FileResult<Content> {
        let place = self.nodes[id].origin.expect("the disk has a large file");
        if let Some((.., block)) = self.last_block.as_ref().filter(|last| (last.0, last.1) == (place, index)) {
            return Ok(block.clone());
        }
        let (file, _) = self.open_original(place)?;
        let original = self.places[place].original.as_mut().expect("it is the node's origin");
        let source = original.source.as_mut().expect("it is a large file");
        // A block counts once against what is read, and each time against the calls.
        let length = crate::blocks::block_length(source.size, index) as u64;
        self.budgets.read.spend(if source.seen.contains_key(&index) { 0 } else { length })?;
        self.budgets.calls.spend(BLOCK_CALLS)?;
        let block = source.read(&file, index).map_err(script_error)?;
        original.has_changed |= block.is_none();
        let block = Content::from(block.ok_or(FileError::Changed)?);
        self.last_block = Some((place, index, block.clone()));
        Ok(block)
    }

    pub(super) fn read_range(&mut self, id: NodeId, offset: u64, count: usize) -> FileResult<Vec<u8>> {
        if let Some(content) = &self.nodes[id].content {
            return Ok(content[offset as usize..][..count].to_vec());
        }
        let mut data = Vec::with_capacity(count);
        for (index, part) in spans(offset, count) {
            let original = self.patch(id).needs_source(index).then(|| self.original_block(id, index)).transpose()?;
            self.patch(id).copy_part(index, part, original.as_deref().unwrap_or_default(), &mut data);
        }
        Ok(data)
    }

    /// Notes a change, after which the node is to count `overlay_bytes`.
    fn note_write(&mut self, id: NodeId, overlay_bytes: u64) -> FileResult<()> {
        let earlier = self.nodes[id].overlay_bytes;
        self.budgets.overlay.spend(overlay_bytes.saturating_sub(earlier))?;
        self.budgets.overlay.refund(earlier.saturating_sub(overlay_bytes));
        let (now, node) = (self.tick(), &mut self.nodes[id]);
        (node.overlay_bytes, node.modified, node.keeps_time, node.digest) = (overlay_bytes, now, false, None);
        node.mode &= !PRIVILEGE_BITS;
        node.place.into_iter().for_each(|place| self.places[place].may_differ = true);
        Ok(())
    }

    /// The content of a file that is held whole, at a new size and no longer shared with the original.
    fn rewrite(&mut self, id: NodeId, size: u64) -> FileResult<&mut Vec<u8>> {
        self.note_write(id, size)?;
        let size = usize::try_from(size).map_err(|_| Errno::TooLarge)?;
        let Content(content) = self.nodes[id].content.as_mut().expect("it has been read");
        if Arc::get_mut(content).is_none() {
            *content = Arc::new(content[..size.min(content.len())].to_vec());
        }
        let content = Arc::make_mut(content);
        content.try_reserve(size.saturating_sub(content.len())).map_err(|_| Errno::TooLarge)?;
        content.resize(size, 0);
        content.shrink_to(size.saturating_mul(2));
        Ok(content)
    }

    pub(super) fn set_size(&mut self, id: NodeId, size: u64) -> FileResult<()> {
        let node = &mut self.nodes[id];
        node.was_emptied |= size == 0;
        if size == 0 && node.patch.take().is_some() {
            node.content = Some(Content::default());
        }
        let Some(patch) = &mut node.patch else { return self.rewrite(id, size).map(drop) };
        self.budgets.overlay.check(size.saturating_sub(patch.size))?;
        patch.resize(size);
        let overlay_bytes = patch.overlay_bytes();
        self.note_write(id, overlay_bytes)
    }

    pub(super) fn write_range(&mut self, id: NodeId, offset: u64, mut data: &[u8]) -> FileResult<()> {
        let size = self.nodes[id].size().unwrap_or(0).max(offset.saturating_add(data.len() as u64));
        if self.nodes[id].patch.is_none() {
            self.rewrite(id, size)?[offset as usize..][..data.len()].copy_from_slice(data);
            return Ok(());
        }
        self.set_size(id, size)?;
        for (index, part) in spans(offset, data.len()) {
            let is_partial = part.len() as u64 != BLOCK_BYTES && self.patch(id).needs_source(index);
            let original = is_partial.then(|| self.original_block(id, index)).transpose()?;
            let piece = data.split_off(..part.len()).expect("the parts add up to the data");
            self.patch(id).block_mut(index, original.map(|block| block.to_vec()))[part].copy_from_slice(piece);
            let overlay_bytes = self.patch(id).overlay_bytes();
            self.note_write(id, overlay_bytes)?;
        }
        Ok(())
    }
}
