//! Makes the transaction that reverses a committed one.

use std::collections::{BTreeSet, HashMap};

use crate::commit::{Progress, revalidate};
use crate::names::{Protection, is_in_repository, split};
use crate::policy::Source;
use crate::preview::first_state;
use crate::record::{Edit, Entry, Kind, Observation, Record};
use crate::store::{Contents, Stored};
use crate::view::{IN_REPOSITORY, PROTECTED};
use crate::{Error, State, Transaction, Workspace, wording};

impl Workspace {
    /// Makes a transaction that reverses a committed one. It is judged, approved and committed like any other.
    ///
    /// It is an error of kind [`ErrorKind::Stale`](crate::ErrorKind::Stale) if what was committed has changed since.
    pub fn undo(&self, id: &str) -> Result<Transaction, Error> {
        let database = self.settled()?;
        let row = database.row(id)?;
        row.require(State::Committed, "undone")?;
        let mut edits = reversed(&database.record(&row)?.edits);
        let denial = denial(&edits, &self.protection);
        if denial.is_some() {
            edits.clear();
        }
        let versions = Stored { database: &database, id };
        let (decision, reasons) = self.judge(&mut edits, &versions, denial.into_iter().collect(), Source::Undo)?;
        let (observations, code, scripts) = (surroundings(&edits), String::new(), Vec::new());
        let record = Record { code, undoes: Some(row.id), observations, edits, decision, reasons, scripts };
        revalidate(&self.disk, &record, &Progress::default())?;
        self.keep(&database, first_state(decision), record, Contents::SameAs(id), "")
    }
}

fn reversed(edits: &[Edit]) -> Vec<Edit> {
    let moved_to: HashMap<&str, &String> =
        edits.iter().filter_map(|edit| Some((edit.moved_from.as_deref()?, &edit.path))).collect();
    let reverse = |Edit { path, before, after, .. }: &Edit| {
        // Content that is put back is new to a build tool, so it does not get its old time.
        let was_rewritten = after.as_ref().is_some_and(|after| after.kind == Kind::File && after.modified.is_none());
        let restored = before.clone().map(|old| Entry { modified: old.modified.filter(|_| !was_rewritten), ..old });
        let moved_from = moved_to.get(&**path).map(|&there| there.clone());
        Edit { path: path.clone(), before: after.clone(), after: restored, moved_from, copied_from: None }
    };
    edits.iter().map(reverse).collect()
}

/// The directories that the edits are in, and do not themselves change.
fn surroundings(edits: &[Edit]) -> Vec<Observation> {
    let mut directories: BTreeSet<&str> = edits.iter().map(|edit| split(&edit.path).0).collect();
    for edit in edits {
        directories.remove(&*edit.path);
    }
    let observe =
        |path: &str| Observation { path: path.to_owned(), kind: Some(Kind::Directory), ..Observation::default() };
    directories.into_iter().map(observe).collect()
}

/// The patterns may have changed since the commit.
fn denial(edits: &[Edit], protection: &Protection) -> Option<String> {
    edits.iter().find_map(|Edit { path, .. }| {
        let reason =
            is_in_repository(path).then_some(IN_REPOSITORY).or(protection.covers(path).then_some(PROTECTED))?;
        Some(wording::denial(path, reason))
    })
}
