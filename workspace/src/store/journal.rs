//! The journal: which commit is in progress, and how far it has come.
//!
//! It has one entry for a directory, written in place and deleted at the end, so it never grows. The steps themselves
//! follow from the transaction's record, and which of them were taken is told by the staging directory.

use rusqlite::{OptionalExtension, params};

use super::{Database, Row};
use crate::record::Digest;
use crate::{Error, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The directory is as it was, but for the staging directory.
    Staging,
    /// All that is staged is durable, and any of the steps may have been taken.
    Applying,
    /// The transaction has its final state, and only the staging directory is left to remove.
    Cleaning,
}

impl Phase {
    fn name(self) -> &'static str {
        match self {
            Self::Staging => "staging",
            Self::Applying => "applying",
            Self::Cleaning => "cleaning",
        }
    }

    fn checksum(self, row: &Row) -> [u8; 32] {
        Digest::of(format!("{} {} {}", row.id, self.name(), row.digest).as_bytes()).0
    }
}

impl Database<'_> {
    /// The commit that is in progress or was cut short.
    pub fn unfinished(&self) -> Result<Option<(Row, Phase)>, Error> {
        let _snapshot = self.connection.unchecked_transaction()?;
        let query = "SELECT id, phase, checksum FROM journal WHERE root = ?";
        let entry = self.connection.query_row(query, [self.root], |row| <(String, String, Vec<u8>)>::try_from(row));
        let Some((id, name, checksum)) = entry.optional()? else { return Ok(None) };
        let damaged = || Error::store("its journal does not match its checksum, so no recovery was tried");
        let row = self.row(&id).map_err(|_| damaged())?;
        let mut phases = [Phase::Staging, Phase::Applying, Phase::Cleaning].into_iter();
        let phase =
            phases.find(|phase| phase.name() == name && phase.checksum(&row) == *checksum).ok_or_else(damaged)?;
        Ok(Some((row, phase)))
    }

    fn write_phase(&self, row: &Row, phase: Phase) -> Result<(), Error> {
        let entry = params![self.root, row.id, phase.name(), phase.checksum(row)];
        self.connection.execute("INSERT OR REPLACE INTO journal VALUES (?, ?, ?, ?)", entry)?;
        Ok(())
    }

    /// Claims the transaction's one commit.
    pub fn start_staging(&self, row: &Row) -> Result<(), Error> {
        self.atomically(|| {
            self.swap_state(&row.id, State::Pending, State::Committing)?;
            self.write_phase(row, Phase::Staging)
        })
    }

    pub fn start_applying(&self, row: &Row) -> Result<(), Error> {
        self.atomically(|| self.write_phase(row, Phase::Applying))
    }

    pub fn start_cleaning(&self, row: &Row, state: State) -> Result<(), Error> {
        self.atomically(|| {
            self.swap_state(&row.id, State::Committing, state)?;
            self.write_phase(row, Phase::Cleaning)
        })
    }

    pub fn finish_cleaning(&self) -> Result<(), Error> {
        self.atomically(|| self.clear_journal())
    }

    /// Ends a commit, and leaves its staging directory for a person to look at.
    pub fn abandon(&self, row: &Row) -> Result<(), Error> {
        self.atomically(|| {
            self.swap_state(&row.id, State::Committing, State::Stale).and_then(|()| self.clear_journal())
        })
    }

    fn clear_journal(&self) -> Result<(), Error> {
        self.connection.execute("DELETE FROM journal WHERE root = ?", [self.root])?;
        Ok(())
    }
}
