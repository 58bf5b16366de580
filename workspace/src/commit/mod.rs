//! Applies a transaction's edits, so that the directory ends wholly new or wholly old.
//!
//! New entries are made in a staging directory inside the root and synced. Then each step is one rename, which moves
//! an old entry into the staging directory or a new one out of it. Nothing is destroyed until the store says that the
//! transaction is committed, so before that every step can be taken back.

mod assembly;
mod checks;
mod inheritance;
mod progress;
mod recovery;
mod staging;
mod steps;

pub use checks::{revalidate, still_holds};
pub use progress::Progress;
use staging::Staging;

use crate::disk::Disk;
use crate::error::without_panic;
use crate::record::Record;
use crate::store::{Database, Row, Stored};
use crate::{Error, ErrorKind, State};

/// Is told of each point at which a crash would leave something different behind.
pub type Observer = dyn Fn(&str) + Send + Sync;

/// Only the holder of the commit lock may have one.
pub struct Committer<'a> {
    pub disk: &'a Disk,
    pub database: &'a Database<'a>,
    pub observer: &'a Observer,
}

impl Committer<'_> {
    pub fn commit(&self, row: &Row, record: &Record, progress: &Progress) -> Result<(), Error> {
        progress.start(&record.edits);
        match revalidate(self.disk, record, progress) {
            Err(drift) if drift.kind == ErrorKind::Stale => {
                return self.database.close(&row.id, State::Stale).and(Err(drift));
            }
            outcome => outcome?,
        }
        if record.edits.is_empty() {
            return self.database.close(&row.id, State::Committed);
        }
        if let Err(error) = without_panic(|| self.apply(row, record, progress)) {
            self.settle(if error.kind == ErrorKind::Stale { State::Stale } else { State::Pending })?;
            // The store can report a failure after it has written.
            return if self.database.row(&row.id)?.state == State::Committed { Ok(()) } else { Err(error) };
        }
        // The commit stands whether or not this works, and it is tried again at the next use.
        let _ = self.recover();
        Ok(())
    }

    fn apply(&self, row: &Row, record: &Record, progress: &Progress) -> Result<(), Error> {
        self.database.start_staging(row)?;
        (self.observer)("claimed");
        let staging = Staging::create(self.disk, &row.id, self.observer)?;
        staging.fill(&record.edits, &Stored { database: self.database, id: &row.id }, progress)?;
        progress.end_pass(2);
        (self.observer)("staged");
        self.database.start_applying(row)?;
        (self.observer)("applying");
        checks::recheck_reads(self.disk, record)?;
        let mut is_begun = vec![false; record.edits.len()];
        for step in steps::plan(&record.edits) {
            staging.take(step)?;
            if !std::mem::replace(&mut is_begun[step.index], true) {
                progress.advance(&record.edits[step.index]);
            }
        }
        staging.sync(&record.edits)?;
        (self.observer)("applied");
        progress.end_pass(3);
        checks::verify(self.disk, record, progress)?;
        self.database.start_cleaning(row, State::Committed)
    }
}
