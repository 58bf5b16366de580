//! What a preview found, as it is stored. The names of these fields and variants are part of the store's format.

use std::fmt;
use std::sync::Arc;

use interpretthis::engine::FileKind;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::Decision;
use crate::attributes::Attributes;
use crate::blocks::Source;

/// SHA-256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Digest(#[serde(with = "serde_bytes")] pub [u8; 32]);

impl Digest {
    pub fn of(data: &[u8]) -> Self {
        Self(Sha256::digest(data).into())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(formatter, "{byte:02x}"))
    }
}

/// The bytes of a file, or the target of a link.
#[derive(Clone, Debug, Default)]
pub struct Content(pub Arc<Vec<u8>>);

impl From<Vec<u8>> for Content {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Arc::new(bytes))
    }
}

impl std::ops::Deref for Content {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl Serialize for Content {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(self)
    }
}

impl<'de> Deserialize<'de> for Content {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        serde_bytes::ByteBuf::deserialize(deserializer).map(|bytes| bytes.into_vec().into())
    }
}

/// All that an approval binds. The digest of a transaction is that of this record's CBOR.
#[derive(Debug, Serialize, Deserialize)]
pub struct Record {
    pub code: String,
    pub undoes: Option<String>,
    /// Sorted by path, so a directory comes before what is in it.
    pub observations: Vec<Observation>,
    /// Sorted likewise.
    pub edits: Vec<Edit>,
    #[serde(with = "StoredDecision")]
    pub decision: Decision,
    pub reasons: Vec<String>,
    /// The digest of each script of a session. `code` has their text, as far as that is kept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scripts: Vec<Digest>,
}

/// Keeps serde out of the public type.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Decision", rename_all = "lowercase")]
enum StoredDecision {
    Auto,
    Review,
    Deny,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    File,
    Directory,
    Symlink,
    Fifo,
    Special,
}

impl From<Kind> for FileKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::File => Self::File,
            Kind::Directory => Self::Directory,
            Kind::Symlink => Self::Symlink,
            Kind::Fifo => Self::Fifo,
            Kind::Special => Self::Special,
        }
    }
}

/// What a script learned of a path. Only that much must still hold at the commit.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Observation {
    pub path: String,
    /// None if there was nothing.
    pub kind: Option<Kind>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub status: Option<Status>,
    /// Its digest and size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub content: Option<(Digest, u64)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub listing: Option<Digest>,
    /// For a large file of which only parts were read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blocks: Option<Source>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Status {
    pub mode: u32,
    pub size: u64,
    /// In nanoseconds since 1970.
    pub modified: i64,
}

/// The difference at one path.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edit {
    pub path: String,
    pub before: Option<Entry>,
    pub after: Option<Entry>,
    /// Where `after` was, if the script moved it here.
    pub moved_from: Option<String>,
    /// The entry whose extended attributes the script copied to `after`, which is new.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copied_from: Option<String>,
}

impl Edit {
    /// Whether `after` is a later version of `before`, and not something that was moved or restored to its place.
    pub fn is_in_place(&self) -> bool {
        let (Some(before), Some(after)) = (&self.before, &self.after) else { return false };
        before.kind == after.kind && self.moved_from.is_none() && after.attributes.is_none()
    }
}

/// A file, a directory or a link.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub kind: Kind,
    pub mode: u32,
    pub size: u64,
    /// None for a directory.
    pub content: Option<Digest>,
    /// The user and the group, or None for those of the committer.
    pub owner: Option<(u32, u32)>,
    /// Of a file. None stands for the time of the commit.
    pub modified: Option<i64>,
    /// Only for an entry that a commit destroys, or that an undo brings back. Format 1 never has them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attributes: Option<Attributes>,
}

impl Entry {
    pub fn is_directory(&self) -> bool {
        self.kind == Kind::Directory
    }

    /// Whether they differ in nothing but time and owner.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.mode, self.content) == (other.kind, other.mode, other.content)
    }
}
