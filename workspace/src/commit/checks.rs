//! Compares the disk with what a transaction expects of it.

use std::collections::HashSet;
use std::io;

use super::Progress;
use crate::disk::{Disk, is_missing, listing_digest};
use crate::names::join;
use crate::record::{Entry, Kind, Observation, Record};
use crate::{Decision, Error, survey};

/// Whether all that the script read, and all that it replaces, is as it was.
pub fn revalidate(disk: &Disk, record: &Record, progress: &Progress) -> Result<(), Error> {
    for observation in &record.observations {
        require(&observation.path, still_holds(disk, observation))?;
    }
    let edited: HashSet<&str> = record.edits.iter().map(|edit| &*edit.path).collect();
    for edit in &record.edits {
        require(&edit.path, holds(disk, &edit.path, edit.before.as_ref()))?;
        progress.advance(edit);
        // An undo would bring back the ACLs that were stored.
        if let Some(Entry { kind, attributes: Some(stored), .. }) = &edit.before {
            require(&edit.path, disk.attributes(&edit.path, *kind).map(|found| found.has_same_acls(stored)))?;
        }
        if edit.before.as_ref().is_some_and(Entry::is_directory)
            && !edit.after.as_ref().is_some_and(Entry::is_directory)
        {
            let entries =
                disk.list(&edit.path, edited.len()).map_err(|fault| Error::disk("list", &edit.path, &fault))?;
            let mut paths = entries.iter().map(|(name, _)| join(&edit.path, &name.to_string_lossy()));
            paths.find(|path| !edited.contains(&**path)).map_or(Ok(()), |path| Err(Error::stale(&path)))?;
        }
    }
    // A file that has gained a name since the preview would now need an approval.
    if record.decision == Decision::Auto
        && let Some(path) = survey::hard_linked(disk, &record.edits).first()
    {
        return Err(Error::stale(path));
    }
    Ok(())
}

/// Staging takes time. The steps check each entry that they replace, and this checks the rest again just before them.
pub fn recheck_reads(disk: &Disk, record: &Record) -> Result<(), Error> {
    let is_edited = |path: &String| record.edits.binary_search_by(|edit| edit.path.cmp(path)).is_ok();
    let mut reads = record.observations.iter().filter(|observation| !is_edited(&observation.path));
    reads.try_for_each(|observation| require(&observation.path, still_holds(disk, observation)))
}

/// Whether the disk has all that the transaction was to leave there.
pub fn verify(disk: &Disk, record: &Record, progress: &Progress) -> Result<(), Error> {
    for edit in &record.edits {
        require(&edit.path, holds(disk, &edit.path, edit.after.as_ref()))?;
        progress.advance(edit);
    }
    Ok(())
}

pub fn require(path: &str, is_as_expected: io::Result<bool>) -> Result<(), Error> {
    match is_as_expected {
        Ok(true) => Ok(()),
        Err(fault) if !is_missing(&fault) => Err(Error::disk("check", path, &fault)),
        _ => Err(Error::stale(path)),
    }
}

/// Whether the path has this entry, or nothing. What is in a directory does not count.
pub fn holds(disk: &Disk, path: &str, entry: Option<&Entry>) -> io::Result<bool> {
    match (disk.inspect(path)?, entry) {
        // The system may drop the higher bits of a mode.
        (Some(found), Some(entry)) if found.kind == entry.kind && (found.status.mode ^ entry.mode) & 0o777 == 0 => {
            entry.content.map_or(Ok(true), |digest| disk.has_content(path, &found, digest, entry.size))
        }
        (found, entry) => Ok(found.is_none() && entry.is_none()),
    }
}

/// Whether moving the path would move this entry and nothing else.
pub fn holds_only(disk: &Disk, path: &str, entry: &Entry) -> io::Result<bool> {
    if !entry.is_directory() {
        return holds(disk, path, Some(entry));
    }
    Ok(disk.inspect(path)?.is_some_and(|found| found.kind == Kind::Directory) && disk.list(path, 0)?.is_empty())
}

pub fn still_holds(disk: &Disk, observation: &Observation) -> io::Result<bool> {
    let Observation { path, kind, status, content, listing, blocks } = observation;
    let Some(found) = disk.inspect(path)? else { return Ok(kind.is_none()) };
    // A directory's time changes with any entry in it, however unrelated.
    let has_status = status.is_none_or(|seen| match found.kind {
        Kind::Directory => seen.mode == found.status.mode,
        _ => seen == found.status,
    });
    Ok(*kind == Some(found.kind)
        && has_status
        && content.map_or(Ok(true), |(digest, size)| disk.has_content(path, &found, digest, size))?
        && blocks.as_ref().map_or(Ok(true), |source| source.still_holds(&disk.open_file(path)?.0))?
        && (listing.is_none() || *listing == Some(listing_digest(&disk.list(path, usize::MAX)?))))
}
