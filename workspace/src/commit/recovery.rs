//! Ends the commit that the journal names, however it was cut short. It can itself be cut short and run again.

use std::collections::BTreeMap;

use super::Committer;
use super::staging::{Staging, directory_name, old_slot};
use super::steps::plan;
use crate::disk::is_missing;
use crate::escaping::shown;
use crate::store::{Phase, Row};
use crate::{Error, ErrorKind, State};

const NAMED_CONFLICTS: usize = 10;

impl Committer<'_> {
    /// A commit that had not been recorded as done is taken back, and can be tried again.
    pub fn recover(&self) -> Result<(), Error> {
        self.settle(State::Pending)
    }

    /// `state` is for a transaction that is taken back.
    pub(super) fn settle(&self, state: State) -> Result<(), Error> {
        let Some((row, phase)) = self.database.unfinished()? else { return Ok(()) };
        let clean = || Staging::remove(self.disk, &row.id, self.observer);
        match phase {
            // The staged files go first, in case it is they that have filled the disk.
            Phase::Staging => drop(clean()),
            Phase::Applying => self.roll_back(&row)?,
            Phase::Cleaning => {}
        }
        if phase != Phase::Cleaning {
            self.database.start_cleaning(&row, state)?;
        }
        (self.observer)("cleaning");
        let cleaned = clean();
        // What cannot be removed is only litter, and must not keep the workspace from being used.
        self.database.finish_cleaning()?;
        (self.observer)("finished");
        cleaned.map_err(|fault| Error::disk("remove", &directory_name(&row.id), &fault))
    }

    fn roll_back(&self, row: &Row) -> Result<(), Error> {
        let (id, name) = (&row.id, directory_name(&row.id));
        let failure =
            |what: String| Error::new(ErrorKind::Recovery, format!("the commit of {id} was cut short, {what}"));
        let stuck = |error: Error| failure(format!("and will be taken back once this is put right: {error}"));
        let edits = self.database.record(row)?.edits;
        let staging = match Staging::open(self.disk, id, self.observer) {
            Err(fault) if is_missing(&fault) => {
                self.database.abandon(row)?;
                return Err(failure(format!("and {name} is gone; compare the directory with the transaction's diff")));
            }
            staging => staging.map_err(|fault| stuck(Error::disk("open", &name, &fault)))?,
        };
        let mut conflicts = BTreeMap::new();
        for step in plan(&edits).into_iter().rev() {
            if !staging.take_back(step).map_err(|fault| stuck(Error::disk("restore", step.path, &fault)))? {
                conflicts.insert(step.path, old_slot(step.index));
            }
        }
        staging.sync(&edits).map_err(stuck)?;
        (self.observer)("taken back");
        let Some(&first) = conflicts.keys().next() else { return Ok(()) };

        self.database.abandon(row)?;
        let describe = |(path, slot): (&&str, &String)| match staging.has(slot) {
            Ok(true) => format!("'{}' (its old version is {name}/{slot})", shown(path)),
            _ => format!("'{}'", shown(path)),
        };
        let named = conflicts.iter().take(NAMED_CONFLICTS).map(describe).collect::<Vec<_>>().join(", ");
        let count = conflicts.len();
        let what =
            format!("and has been taken back except at {count} path(s) that something else has changed: {named}");
        Err(Error { path: Some(first.to_owned()), ..failure(what) })
    }
}
