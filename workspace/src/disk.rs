//! Reads the directory. Every path is opened name by name from the root's descriptor, and no link is followed.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::time::{Duration, SystemTime};

use cap_fs_ext::{DirExt, FollowSymlinks, MetadataExt, OpenOptionsFollowExt, OpenOptionsSyncExt};
use cap_std::fs::{Dir, File, FileType, Metadata, OpenOptions};
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use crate::attributes::Attributes;
use crate::blocks::BLOCK_BYTES;
use crate::names::{STAGING_PREFIX, split};
use crate::platform;
use crate::record::{Digest, Kind, Status};

/// What `lstat` tells.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Found {
    pub kind: Kind,
    pub status: Status,
    pub owner: Option<(u32, u32)>,
    /// The device and the inode.
    pub identity: (u64, u64),
    pub has_other_names: bool,
}

impl From<&Metadata> for Found {
    fn from(metadata: &Metadata) -> Self {
        let kind = kind_of(metadata.file_type());
        let modified = metadata.modified().map_or(0, |time| nanoseconds(time.into_std()));
        let size = if kind == Kind::Directory { 0 } else { metadata.len() };
        Self {
            kind,
            status: Status { mode: platform::storable_mode(kind, platform::mode(metadata)), size, modified },
            owner: platform::owner(metadata),
            identity: (metadata.dev(), metadata.ino()),
            has_other_names: kind == Kind::File && metadata.nlink() > 1,
        }
    }
}

fn kind_of(file_type: FileType) -> Kind {
    match file_type {
        _ if file_type.is_symlink() => Kind::Symlink,
        _ if file_type.is_dir() => Kind::Directory,
        _ if file_type.is_file() => Kind::File,
        _ if cap_fs_ext::FileTypeExt::is_fifo(&file_type) => Kind::Fifo,
        _ => Kind::Special,
    }
}

pub fn nanoseconds(time: SystemTime) -> i64 {
    let count = |span: Duration| i64::try_from(span.as_nanos()).unwrap_or(i64::MAX);
    time.duration_since(SystemTime::UNIX_EPOCH).map_or_else(|before| -count(before.duration()), count)
}

pub fn system_time(nanoseconds: i64) -> SystemTime {
    let span = Duration::from_nanos(nanoseconds.unsigned_abs());
    if nanoseconds < 0 { SystemTime::UNIX_EPOCH - span } else { SystemTime::UNIX_EPOCH + span }
}

pub fn now() -> i64 {
    nanoseconds(SystemTime::now())
}

/// Whether the path, or a directory on the way, is not there or is something else.
pub fn is_missing(fault: &io::Error) -> bool {
    matches!(fault.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) || platform::is_link_error(fault)
}

/// A directory, and what is below it.
#[derive(Debug)]
pub struct Disk(pub Dir);

impl Disk {
    pub fn open(root: &Path) -> io::Result<Self> {
        Dir::open_ambient_dir(root, cap_std::ambient_authority()).map(Self)
    }

    pub fn directory(&self, path: &str) -> io::Result<Dir> {
        let mut names = path.split('/').filter(|name| !name.is_empty());
        let first = names.next().map_or_else(|| self.0.try_clone(), |name| self.0.open_dir_nofollow(name))?;
        names.try_fold(first, |directory, name| directory.open_dir_nofollow(name))
    }

    /// Does some work on the last name of a path, in its directory.
    pub fn at<T>(&self, path: &str, work: impl FnOnce(&Dir, &str) -> io::Result<T>) -> io::Result<T> {
        match split(path) {
            ("", "") => work(&self.0, "."),
            ("", name) => work(&self.0, name),
            (directory, name) => work(&self.directory(directory)?, name),
        }
    }

    pub fn inspect(&self, path: &str) -> io::Result<Option<Found>> {
        match self.at(path, |directory, name| directory.symlink_metadata(name)) {
            Ok(metadata) => Ok(Some(Found::from(&metadata))),
            Err(fault) if is_missing(&fault) => Ok(None),
            Err(fault) => Err(fault),
        }
    }

    /// It does not block if a FIFO has taken the file's place.
    pub fn open_file(&self, path: &str) -> io::Result<(File, Found)> {
        let mut options = OpenOptions::new();
        options.read(true).follow(FollowSymlinks::No).nonblock(true);
        let file = self.at(path, |directory, name| directory.open_with(name, &options))?;
        let found = Found::from(&file.metadata()?);
        if found.kind == Kind::File { Ok((file, found)) } else { Err(ErrorKind::NotFound.into()) }
    }

    /// Of a file or a directory.
    pub fn attributes(&self, path: &str, kind: Kind) -> io::Result<Attributes> {
        let file = match kind {
            Kind::Directory => platform::directory_file(&self.directory(path)?)?,
            _ => Some(self.open_file(path)?.0.into_std()),
        };
        file.map_or_else(|| Ok(Attributes::default()), |file| Attributes::read(&file))
    }

    pub fn read_link(&self, path: &str) -> io::Result<Vec<u8>> {
        self.at(path, |directory, name| directory.read_link_contents(name)).map(platform::link_bytes)
    }

    /// Whether a file or a link that was just found has this content.
    pub fn has_content(&self, path: &str, found: &Found, digest: Digest, size: u64) -> io::Result<bool> {
        let found = match found.kind {
            Kind::Symlink => self.read_link(path).map(|target| Digest::of(&target)),
            Kind::File if found.status.size == size => self.open_file(path).and_then(|(file, _)| digest_of(file, size)),
            _ => return Ok(false),
        };
        match found {
            Err(fault) if is_missing(&fault) => Ok(false),
            found => Ok(found? == digest),
        }
    }

    /// The sorted entries of a directory. It stops once it has more than `limit`.
    pub fn list(&self, path: &str, limit: usize) -> io::Result<Vec<(OsString, Kind)>> {
        list(&self.directory(path)?, limit)
    }
}

pub fn list(directory: &Dir, limit: usize) -> io::Result<Vec<(OsString, Kind)>> {
    let mut entries = Vec::new();
    for entry in directory.entries()?.take(limit.saturating_add(1)) {
        let entry = entry?;
        let (name, mut kind) = (entry.file_name(), kind_of(entry.file_type()?));
        // Some file systems do not give kinds in a listing.
        if kind == Kind::Special {
            kind = directory.symlink_metadata(&name).map_or(kind, |metadata| kind_of(metadata.file_type()));
        }
        entries.push((name, kind));
    }
    entries.sort_unstable_by(|left, right| left.0.cmp(&right.0));
    Ok(entries)
}

/// Reads up to one byte more than `limit`, so that the caller can tell that there is more.
pub fn read_past(file: File, limit: u64) -> io::Result<Vec<u8>> {
    let mut content = Vec::new();
    content.try_reserve_exact(file.metadata()?.len().min(limit) as usize + 1)?;
    file.take(limit.saturating_add(1)).read_to_end(&mut content)?;
    Ok(content)
}

/// It takes in one byte more than `size`, if the file has grown.
fn digest_of(file: File, size: u64) -> io::Result<Digest> {
    let (mut file, mut hasher) = (file.take(size.saturating_add(1)), Sha256::new());
    let mut buffer = vec![0; size.min(BLOCK_BYTES) as usize + 1];
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(Digest(hasher.finalize().into())),
            count => hasher.update(&buffer[..count]),
        }
    }
}

/// A commit's own staging directory does not count.
pub fn listing_digest(entries: &[(OsString, Kind)]) -> Digest {
    let mut text = Vec::new();
    for (name, kind) in entries.iter().map(|(name, kind)| (name.as_encoded_bytes(), kind)) {
        if !name.starts_with(STAGING_PREFIX.as_bytes()) {
            text.push((interpretthis::engine::FileKind::from(*kind).format() >> 12) as u8);
            text.extend(name);
            text.push(0);
        }
    }
    Digest::of(&text)
}
