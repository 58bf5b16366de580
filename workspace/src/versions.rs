//! The contents on the two sides of a transaction's edits, before they are stored and after.

use std::collections::HashMap;

use crate::Error;
use crate::blocks::{BLOCK_BYTES, COMPLETE_BYTES, Patch, Source, block_length};
use crate::disk::Disk;
use crate::record::{Content, Digest, Entry};

/// What a transaction keeps of one content: all of it, or of a very large file the blocks that differ, joined.
#[derive(Default)]
pub struct Kept {
    /// Where the first of these bytes is in the file, if there is one.
    pub start: u64,
    pub bytes: Vec<u8>,
}

pub trait Versions {
    /// `None` if it is more than [`COMPLETE_BYTES`].
    fn kept(&self, content: Digest) -> Result<Option<Kept>, Error>;

    /// `None` if it is not all kept, or is too large.
    fn whole(&self, entry: &Entry) -> Result<Option<Vec<u8>>, Error> {
        let Some(content) = entry.content.filter(|_| entry.size <= COMPLETE_BYTES) else { return Ok(None) };
        Ok(self.kept(content)?.map(|kept| kept.bytes).filter(|bytes| bytes.len() as u64 == entry.size))
    }
}

/// A version of a large file, whose blocks are yet to be read.
pub struct LargeVersion {
    pub path: String,
    /// Every block that is needed has been seen.
    pub source: Source,
    pub patch: Patch,
    /// The blocks that are to be kept, in order.
    pub blocks: Vec<u64>,
}

impl LargeVersion {
    pub fn kept_bytes(&self) -> u64 {
        self.blocks.iter().map(|&index| block_length(self.patch.size, index) as u64).sum()
    }

    pub fn each_block(&self, disk: &Disk, mut take: impl FnMut(u64, &[u8]) -> Result<(), Error>) -> Result<(), Error> {
        let failure = |fault| Error::reading(&self.path, &fault);
        let (file, _) = disk.open_file(&self.path).map_err(failure)?;
        for &index in &self.blocks {
            let read =
                || self.source.read_again(&file, index).map_err(failure)?.ok_or_else(|| Error::stale(&self.path));
            take(index, &self.patch.block(index, self.patch.needs_source(index).then(read).transpose()?))?;
        }
        Ok(())
    }
}

/// Those that a view has come to.
pub struct Unstored {
    pub disk: std::sync::Arc<Disk>,
    pub small: HashMap<Digest, Content>,
    /// One content can be here twice, with different blocks.
    pub large: Vec<(Digest, LargeVersion)>,
}

impl Versions for Unstored {
    fn kept(&self, content: Digest) -> Result<Option<Kept>, Error> {
        if let Some(bytes) = self.small.get(&content) {
            return Ok((bytes.len() as u64 <= COMPLETE_BYTES).then(|| Kept { start: 0, bytes: bytes.to_vec() }));
        }
        let versions = self.large.iter().filter(|(digest, _)| *digest == content).map(|(_, version)| version);
        let fullest = versions.max_by_key(|version| version.blocks.len());
        let Some(version) = fullest.filter(|version| version.kept_bytes() <= COMPLETE_BYTES) else { return Ok(None) };
        let start = version.blocks.first().map_or(u64::MAX, |first| first * BLOCK_BYTES);
        let mut bytes = Vec::new();
        version.each_block(&self.disk, |_, block| {
            bytes.extend(block);
            Ok(())
        })?;
        Ok(Some(Kept { start, bytes }))
    }
}
