//! The directory in which a commit keeps new entries until they are placed, and old ones until it is over.
//!
//! The two versions of the edit at index 7 are named `7.new` and `7.old`. That is part of the store's format.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use cap_fs_ext::DirExt;
use cap_std::fs::OpenOptions;

use super::assembly::assemble;
use super::inheritance::Inheritance;
use super::{Observer, Progress};
use crate::attributes::Attributes;
use crate::blocks::WHOLE_BYTES;
use crate::disk::{self, Disk, is_missing, system_time};
use crate::names::{STAGING_PREFIX, split};
use crate::record::{Edit, Entry, Kind};
use crate::store::Stored;
use crate::{Error, platform};

/// A sync mostly waits, and the file system serves those that wait together with one write.
const MAX_THREADS: usize = 32;
const ITEMS_PER_THREAD: usize = 2;

/// What a directory needs while entries are put in it or taken out.
pub const OWNER_ACCESS: u32 = 0o700;

pub struct Staging<'a> {
    pub root: &'a Disk,
    pub slots: Disk,
    pub observer: &'a Observer,
}

pub fn directory_name(id: &str) -> String {
    format!("{STAGING_PREFIX}{id}")
}

pub fn new_slot(index: usize) -> String {
    format!("{index}.new")
}

pub fn old_slot(index: usize) -> String {
    format!("{index}.old")
}

impl<'a> Staging<'a> {
    pub fn create(root: &'a Disk, id: &str, observer: &'a Observer) -> Result<Self, Error> {
        let create = || {
            root.0.create_dir(directory_name(id))?;
            let staging = Self::open(root, id, observer)?;
            // The root's default ACL is not for entries that go elsewhere.
            platform::directory_file(&staging.slots.0)?.iter().try_for_each(Attributes::remove_default_acl)?;
            platform::set_directory_mode(&staging.slots.0, OWNER_ACCESS).map(|()| staging)
        };
        let staging = create().map_err(|fault| Error::disk("stage a commit in", "", &fault))?;
        observer("created");
        Ok(staging)
    }

    pub fn open(root: &'a Disk, id: &str, observer: &'a Observer) -> io::Result<Self> {
        Ok(Self { root, slots: Disk(root.0.open_dir_nofollow(directory_name(id))?), observer })
    }

    /// Makes all new entries, durably.
    pub fn fill(&self, edits: &[Edit], stored: &Stored<'_>, progress: &Progress) -> Result<(), Error> {
        let is_new = |edit: &Edit, after: &Entry| {
            !after.is_directory() || !edit.before.as_ref().is_some_and(Entry::is_directory)
        };
        let mut inheritance = Inheritance::new(self.root, edits);
        let mut small = Vec::new();
        for (index, edit) in edits.iter().enumerate() {
            let Some(after) = edit.after.as_ref().filter(|after| is_new(edit, after)) else { continue };
            let attributes = inheritance.attributes(edit, after).map_err(|fault| Error::reading(&edit.path, &fault))?;
            if after.size <= WHOLE_BYTES {
                let mut content = Vec::new();
                assemble(stored, self.root, edit, after, &mut content)?;
                small.push((new_slot(index), edit, after, attributes, content));
                continue;
            }
            let (slot, failure) = (new_slot(index), |fault| Error::disk("write", &edit.path, &fault));
            let mut file = self.create_file(&slot).map_err(failure)?;
            assemble(stored, self.root, edit, after, &mut file)?;
            self.finish_file(&file, &slot, after, &attributes).map_err(failure)?;
            progress.advance(edit);
        }
        in_parallel(&small, |(slot, edit, entry, attributes, content)| {
            self.make(slot, entry, attributes, content).map_err(|fault| Error::disk("write", &edit.path, &fault))?;
            progress.advance(edit);
            Ok(())
        })?;
        let synced = platform::sync_directory(&self.slots.0).and_then(|()| platform::sync_directory(&self.root.0));
        synced.map_err(|fault| Error::disk("sync", "", &fault))
    }

    fn make(&self, slot: &str, entry: &Entry, attributes: &Attributes, content: &[u8]) -> io::Result<()> {
        let slots = &self.slots.0;
        match entry.kind {
            Kind::Symlink => {
                platform::make_link(content, slots, slot)?;
                self.set_owner(slot, entry)
            }
            Kind::Directory => {
                slots.create_dir(slot)?;
                self.set_owner(slot, entry)?;
                let directory = slots.open_dir_nofollow(slot)?;
                platform::directory_file(&directory)?.iter().try_for_each(|file| attributes.write(file))?;
                platform::set_directory_mode(&directory, entry.mode | OWNER_ACCESS)
            }
            _ => {
                let mut file = self.create_file(slot)?;
                file.write_all(content)?;
                self.finish_file(&file, slot, entry, attributes)
            }
        }
    }

    fn create_file(&self, slot: &str) -> io::Result<std::fs::File> {
        Ok(self.slots.0.open_with(slot, OpenOptions::new().write(true).create_new(true))?.into_std())
    }

    fn finish_file(&self, file: &std::fs::File, slot: &str, entry: &Entry, attributes: &Attributes) -> io::Result<()> {
        entry.modified.map_or(Ok(()), |time| file.set_modified(system_time(time)))?;
        self.set_owner(slot, entry)?;
        attributes.write(file)?;
        platform::set_file_mode(file, entry.mode)?;
        platform::sync_file(file)
    }

    /// It fails if what the entry allows to its group alone would pass to another group.
    fn set_owner(&self, slot: &str, entry: &Entry) -> io::Result<()> {
        let Some((user, group)) = entry.owner else { return Ok(()) };
        platform::try_set_owner(&self.slots.0, slot, (user, group));
        let favours_group = entry.mode >> 3 & !entry.mode & 0o7 != 0;
        let owner = self.slots.inspect(slot)?.and_then(|found| found.owner);
        if favours_group && owner.is_some_and(|(_, found)| found != group) {
            let why = format!("this process cannot keep its group, {group}, so another group would gain access");
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, why));
        }
        Ok(())
    }

    /// Makes the renames and the modes durable.
    pub fn sync(&self, edits: &[Edit]) -> Result<(), Error> {
        let directories = edits.iter().filter(|edit| edit.after.iter().chain(&edit.before).any(Entry::is_directory));
        let parents = edits.iter().map(|edit| split(&edit.path).0);
        let paths: BTreeSet<&str> = parents.chain(directories.map(|edit| &*edit.path)).collect();
        let places: Vec<_> = paths.into_iter().map(|path| (self.root, path)).chain([(&self.slots, "")]).collect();
        in_parallel(&places, |&(disk, path)| match disk.directory(path).and_then(|it| platform::sync_directory(&it)) {
            Err(fault) if !is_missing(&fault) => Err(Error::disk("sync", path, &fault)),
            _ => Ok(()),
        })
    }

    /// Each slot is a file, a link or an empty directory. A directory that has gained an entry is not removed.
    pub fn remove(root: &Disk, id: &str, observer: &Observer) -> io::Result<()> {
        let slots = match root.0.open_dir_nofollow(directory_name(id)) {
            Err(fault) if is_missing(&fault) => return Ok(()),
            slots => slots?,
        };
        for (name, kind) in disk::list(&slots, usize::MAX)? {
            if kind == Kind::Directory {
                slots.remove_dir(name)
            } else {
                platform::remove_file(&slots, name.as_ref())
            }?;
            observer("cleaned");
        }
        drop(slots);
        root.0.remove_dir(directory_name(id))?;
        observer("removed");
        platform::sync_directory(&root.0)
    }
}

/// Stops at the first error. If no thread can be had, this one does it all.
fn in_parallel<T: Sync>(items: &[T], work: impl Fn(&T) -> Result<(), Error> + Sync) -> Result<(), Error> {
    let (next, outcome) = (AtomicUsize::new(0), Mutex::new(Ok(())));
    let worker = || {
        while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
            if let Err(error) = work(item) {
                next.store(items.len(), Ordering::Relaxed);
                *outcome.lock().unwrap_or_else(PoisonError::into_inner) = Err(error);
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..(items.len() / ITEMS_PER_THREAD).min(MAX_THREADS) {
            let _ = thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    outcome.into_inner().unwrap_or_else(PoisonError::into_inner)
}
