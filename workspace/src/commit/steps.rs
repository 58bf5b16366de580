//! The steps of a commit, and how each is taken and taken back.
//!
//! Taking a step back looks only at the disk. So it is safe whether the step was taken, half taken, never reached or
//! already taken back, and it never destroys what someone else has written since.

use std::io::{self, ErrorKind};

use cap_std::fs::Dir;

use super::checks::{holds, holds_only, require};
use super::staging::{OWNER_ACCESS, Staging, new_slot, old_slot};
use crate::disk::is_missing;
use crate::platform::IfTaken;
use crate::record::{Edit, Entry, Kind};
use crate::{Error, platform};

#[derive(Clone, Copy)]
pub struct Step<'a> {
    /// Of the edit.
    pub index: usize,
    pub path: &'a str,
    action: Action<'a>,
}

#[derive(Clone, Copy)]
enum Action<'a> {
    Remove(&'a Entry),
    Place {
        entry: &'a Entry,
        follows_removal: bool,
    },
    /// Both at once, so that other programs never find the path empty.
    Swap {
        old: &'a Entry,
        new: &'a Entry,
    },
    SetMode {
        from: u32,
        to: u32,
    },
}

/// Opens up directories, removes from the leaves up, places from the root down, and gives directories their modes.
pub fn plan(edits: &[Edit]) -> Vec<Step<'_>> {
    let [mut openings, mut removals, mut placements, mut closings] = [const { Vec::new() }; 4];
    for (index, Edit { path, before, after, .. }) in edits.iter().enumerate() {
        let step = |action| Step { index, path, action };
        let set_mode = |from, to| (from != to).then(|| step(Action::SetMode { from, to }));
        let [old_mode, new_mode] =
            [before, after].map(|it| it.as_ref().filter(|it| it.is_directory()).map(|it| it.mode));
        openings.extend(old_mode.and_then(|mode| set_mode(mode, mode | OWNER_ACCESS)));
        closings.extend(new_mode.and_then(|mode| set_mode(old_mode.unwrap_or(mode) | OWNER_ACCESS, mode)));
        match (before, after) {
            _ if old_mode.is_some() && new_mode.is_some() => {}
            // Whether a swap has happened is told by looking, so the two must differ.
            (Some(old), Some(new)) if old_mode.or(new_mode).is_none() && can_tell_apart(old, new) => {
                placements.push(step(Action::Swap { old, new }));
            }
            _ => {
                let follows_removal = before.is_some();
                removals.extend(before.as_ref().map(|entry| step(Action::Remove(entry))));
                placements.extend(after.as_ref().map(|entry| step(Action::Place { entry, follows_removal })));
            }
        }
    }
    removals.reverse();
    closings.reverse();
    [openings, removals, placements, closings].concat()
}

fn can_tell_apart(old: &Entry, new: &Entry) -> bool {
    (old.kind, old.content, old.mode & 0o777) != (new.kind, new.content, new.mode & 0o777)
}

fn rename_to_free_name(from: (&Dir, &str), to: (&Dir, &str)) -> io::Result<()> {
    if platform::rename_atomically(from, to, IfTaken::Fail)? {
        return Ok(());
    }
    match to.0.symlink_metadata(to.1) {
        Ok(_) => Err(ErrorKind::AlreadyExists.into()),
        Err(fault) if is_missing(&fault) => from.0.rename(from.1, to.0, to.1),
        Err(fault) => Err(fault),
    }
}

/// Whether it failed because something else has changed the directory.
fn is_drift(fault: &io::Error) -> bool {
    is_missing(fault) || fault.kind() == ErrorKind::AlreadyExists
}

impl Staging<'_> {
    fn move_in(&self, path: &str, slot: &str) -> io::Result<()> {
        self.root.at(path, |directory, name| rename_to_free_name((directory, name), (&self.slots.0, slot)))?;
        (self.observer)("moved in");
        Ok(())
    }

    fn move_out(&self, slot: &str, path: &str) -> io::Result<()> {
        self.root.at(path, |directory, name| rename_to_free_name((&self.slots.0, slot), (directory, name)))?;
        (self.observer)("moved out");
        Ok(())
    }

    /// After a swap, the old entry is in the new one's slot.
    fn relabel(&self, index: usize) -> io::Result<()> {
        self.slots.0.rename(new_slot(index), &self.slots.0, old_slot(index))?;
        (self.observer)("relabelled");
        Ok(())
    }

    fn swap(&self, index: usize, path: &str) -> io::Result<()> {
        let slot = new_slot(index);
        let swap = |directory: &Dir, name: &str| {
            platform::rename_atomically((&self.slots.0, &slot), (directory, name), IfTaken::Swap)
        };
        if self.root.at(path, swap)? {
            (self.observer)("swapped");
            self.relabel(index)
        } else {
            self.move_in(path, &old_slot(index))?;
            self.move_out(&slot, path)
        }
    }

    fn set_mode(&self, path: &str, mode: u32) -> io::Result<()> {
        platform::set_directory_mode(&self.root.directory(path)?, mode)?;
        (self.observer)("mode set");
        Ok(())
    }

    pub fn take(&self, Step { index, path, action }: Step<'_>) -> Result<(), Error> {
        let (taken, displaced) = match action {
            Action::Remove(old) => (self.move_in(path, &old_slot(index)), Some(old)),
            Action::Place { .. } => (self.move_out(&new_slot(index), path), None),
            Action::Swap { old, .. } => (self.swap(index, path), Some(old)),
            Action::SetMode { to, .. } => (self.set_mode(path, to), None),
        };
        taken
            .map_err(|fault| if is_drift(&fault) { Error::stale(path) } else { Error::disk("change", path, &fault) })?;
        // It is checked once it is out of reach of its path, so a write that came after the revalidation is not lost.
        displaced.map_or(Ok(()), |old| require(path, holds_only(&self.slots, &old_slot(index), old)))
    }

    /// False if something else has changed the path, which is then left alone.
    pub fn take_back(&self, step: Step<'_>) -> io::Result<bool> {
        match self.reverse(step) {
            Err(fault) if is_drift(&fault) => Ok(false),
            outcome => outcome,
        }
    }

    pub fn has(&self, slot: &str) -> io::Result<bool> {
        Ok(self.slots.inspect(slot)?.is_some())
    }

    fn reverse(&self, Step { index, path, action }: Step<'_>) -> io::Result<bool> {
        match action {
            Action::Remove(_) => self.restore(index, path),
            Action::Place { entry, follows_removal } => self.withdraw(index, path, entry, follows_removal),
            Action::Swap { new, .. } => {
                let slot = new_slot(index);
                if self.has(&slot)? && !self.has(&old_slot(index))? && !holds(&self.slots, &slot, Some(new))? {
                    self.relabel(index)?;
                }
                Ok(self.withdraw(index, path, new, true)? && self.restore(index, path)?)
            }
            Action::SetMode { from, to } => {
                let found = self.root.inspect(path)?;
                if found.is_some_and(|found| found.kind == Kind::Directory && found.status.mode == to) {
                    self.set_mode(path, from)?;
                }
                Ok(true)
            }
        }
    }

    fn restore(&self, index: usize, path: &str) -> io::Result<bool> {
        if self.has(&old_slot(index))? {
            self.move_out(&old_slot(index), path)?;
        }
        Ok(true)
    }

    fn withdraw(&self, index: usize, path: &str, entry: &Entry, follows_removal: bool) -> io::Result<bool> {
        let is_old_in_place = follows_removal && !self.has(&old_slot(index))?;
        if is_old_in_place || self.has(&new_slot(index))? || self.root.inspect(path)?.is_none() {
            return Ok(true);
        }
        let is_ours = holds_only(self.root, path, entry)?;
        if is_ours {
            self.move_in(path, &new_slot(index))?;
        }
        Ok(is_ours)
    }
}
