//! Large files, which are read, changed and stored a block at a time.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::sync::Arc;

use cap_std::fs::File;
use serde::{Deserialize, Serialize};

use crate::record::{Content, Digest};

/// It is part of the store's format.
pub const BLOCK_BYTES: u64 = 64 << 10;
/// A file up to this size is read whole when it is first needed.
pub const WHOLE_BYTES: u64 = 1 << 20;
/// The store has every block of a file up to this size. Of a larger one, it leaves out those that do not change.
pub const COMPLETE_BYTES: u64 = 32 << 20;

pub fn block_count(size: u64) -> u64 {
    size.div_ceil(BLOCK_BYTES)
}

/// The length of a block in a file of this size.
pub fn block_length(size: u64, index: u64) -> usize {
    size.saturating_sub(index.saturating_mul(BLOCK_BYTES)).min(BLOCK_BYTES) as usize
}

/// `None` if the file ends too soon.
pub fn read_block(mut file: &File, size: u64, index: u64) -> io::Result<Option<Vec<u8>>> {
    let mut block = vec![0; block_length(size, index)];
    file.seek(SeekFrom::Start(index.saturating_mul(BLOCK_BYTES)))?;
    match file.read_exact(&mut block) {
        Err(fault) if fault.kind() == ErrorKind::UnexpectedEof => Ok(None),
        outcome => outcome.map(|()| Some(block)),
    }
}

/// What is known of a large file on the disk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Source {
    pub size: u64,
    /// The digest of each block that has been read.
    pub seen: BTreeMap<u64, Digest>,
}

impl Source {
    /// `None` if the block is not what it was.
    pub fn read(&mut self, file: &File, index: u64) -> io::Result<Option<Vec<u8>>> {
        let Some(block) = read_block(file, self.size, index)? else { return Ok(None) };
        let digest = Digest::of(&block);
        Ok((*self.seen.entry(index).or_insert(digest) == digest).then_some(block))
    }

    /// As [`read`](Self::read), for a block that has been seen.
    pub fn read_again(&self, file: &File, index: u64) -> io::Result<Option<Vec<u8>>> {
        Ok(read_block(file, self.size, index)?.filter(|block| self.seen.get(&index) == Some(&Digest::of(block))))
    }

    pub fn still_holds(&self, file: &File) -> io::Result<bool> {
        for &index in self.seen.keys() {
            if self.read_again(file, index)?.is_none() {
                return Ok(false);
            }
        }
        Ok(file.metadata()?.len() == self.size)
    }
}

/// A version of a large file, as its differences from the one on the disk.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patch {
    pub size: u64,
    /// How many bytes of the disk's version have not been cut off. What follows them is zeros, unless it is written.
    kept: u64,
    /// Each has the full length of a block, with zeros past the end of the file.
    written: BTreeMap<u64, Content>,
}

impl Patch {
    pub fn unchanged(size: u64) -> Self {
        Self { size, kept: size, written: BTreeMap::new() }
    }

    pub fn is_unchanged(&self, source: &Source) -> bool {
        self.written.is_empty() && (self.size, self.kept) == (source.size, source.size)
    }

    pub fn fits(&self, source: &Source) -> bool {
        self.kept <= source.size.min(self.size) && self.written.values().all(|block| block.len() as u64 == BLOCK_BYTES)
    }

    /// Whether any of the block comes from the disk.
    pub fn needs_source(&self, index: u64) -> bool {
        !self.written.contains_key(&index) && block_length(self.kept, index) > 0
    }

    /// Whether the block is a full one, and is the same on the disk.
    pub fn shares(&self, index: u64) -> bool {
        self.needs_source(index) && block_length(self.kept, index) as u64 == BLOCK_BYTES
    }

    /// `original` is the disk's block, if that is needed.
    pub fn block(&self, index: u64, original: Option<Vec<u8>>) -> Vec<u8> {
        let mut block = self.written.get(&index).map(|block| block.to_vec()).unwrap_or_else(|| {
            let mut block = original.unwrap_or_default();
            block.truncate(block_length(self.kept, index));
            block
        });
        block.resize(block_length(self.size, index), 0);
        block
    }

    /// Adds a part of a block to `out`. `original` is the disk's block, if that is needed.
    pub fn copy_part(&self, index: u64, part: std::ops::Range<usize>, original: &[u8], out: &mut Vec<u8>) {
        let kept = &original[..original.len().min(block_length(self.kept, index))];
        let (known, end) = (self.written.get(&index).map_or(kept, |block| block), out.len() + part.len());
        out.extend(&known[part.start.min(known.len())..part.end.min(known.len())]);
        out.resize(end, 0);
    }

    /// The block, to be changed.
    pub fn block_mut(&mut self, index: u64, original: Option<Vec<u8>>) -> &mut [u8] {
        if !self.written.contains_key(&index) {
            let mut block = self.block(index, original);
            block.resize(BLOCK_BYTES as usize, 0);
            self.written.insert(index, block.into());
        }
        &mut Arc::make_mut(&mut self.written.get_mut(&index).expect("it has just been made").0)[..]
    }

    pub fn resize(&mut self, size: u64) {
        if size < self.size {
            self.written.split_off(&block_count(size));
            if let Some(last) = self.written.get_mut(&(size / BLOCK_BYTES)) {
                Arc::make_mut(&mut last.0)[(size % BLOCK_BYTES) as usize..].fill(0);
            }
        }
        (self.size, self.kept) = (size, self.kept.min(size));
    }

    /// What it counts against `max_overlay_bytes`: the blocks that are written, or what it has grown by if that is more.
    pub fn overlay_bytes(&self) -> u64 {
        (self.written.len() as u64 * BLOCK_BYTES).max(self.size - self.kept)
    }
}
