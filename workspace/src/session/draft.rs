//! The changes that an interpreter's scripts have made, until they are a transaction.

use interpretthis::engine::Session as Engine;
use interpretthis::engine::files::Request;
use serde::{Deserialize, Serialize};

use super::log::Log;
use crate::change::changes;
use crate::error::without_panic;
use crate::policy::Source;
use crate::preview::first_state;
use crate::record::{Digest, Edit, Record};
use crate::store::{Contents, Row};
use crate::view::{Mark, Outcome, View};
use crate::{Change, Decision, Error, ErrorKind, State, Transaction, Workspace, diff};

/// What an interpreter has its view for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// One script.
    Preview,
    /// Many, whose host makes the transaction.
    Session,
    /// Many, any of which may submit the changes.
    Agent,
}

/// The transaction that the pending changes have been stored as.
#[derive(Clone, Serialize, Deserialize)]
pub struct Previewed {
    pub id: String,
    pub edits: Digest,
    script_count: usize,
}

/// An interpreter's view of a workspace.
#[derive(Clone)]
pub struct Draft {
    pub(super) workspace: Workspace,
    pub(super) purpose: Purpose,
    pub(crate) view: View,
    pub(super) log: Log,
    pub(super) previewed: Option<Previewed>,
    /// Whether a commit has found the disk changed, perhaps in a way that sizes and times do not show.
    pub(super) doubts_disk: bool,
    /// Where the running script began, and what it has asked to be done once it ends.
    pub(super) mark: Option<Mark>,
    pub(super) asked: Option<Request>,
}

pub fn digest_of(edits: &[Edit]) -> Digest {
    let mut encoded = Vec::new();
    ciborium::into_writer(edits, &mut encoded).expect("writing to memory does not fail");
    Digest::of(&encoded)
}

impl Draft {
    pub(crate) fn new(workspace: Workspace, purpose: Purpose) -> Result<Self, Error> {
        let Workspace { disk, protection, policy, umask, .. } = &workspace;
        let view = View::new(disk.clone(), protection.clone(), policy, *umask);
        let view = view.map_err(|fault| Error::disk("read", "", &fault))?;
        Ok(Self {
            workspace,
            purpose,
            view,
            log: Log::default(),
            previewed: None,
            doubts_disk: false,
            mark: None,
            asked: None,
        })
    }

    /// Lends `work` the draft of an interpreter that is between scripts.
    pub fn with<T>(engine: &mut Engine, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        engine.check_idle().map_err(|paused| Error::new(ErrorKind::Usage, paused.message))?;
        let lost = || Error::new(ErrorKind::Internal, "this interpreter failed earlier, and cannot be used again");
        without_panic(|| {
            engine.with_volume(|draft: &mut Self| draft.catch_up().and_then(|_| work(draft))).ok_or_else(lost)?
        })
    }

    /// Goes on from the disk as it is, with nothing pending. `committed` is what has become real of the changes.
    pub(super) fn start_afresh(&mut self, committed: &[Edit]) -> Result<(), Error> {
        let mut fresh = Self::new(self.workspace.clone(), self.purpose)?;
        fresh.view.take_over_handles(&self.view);
        fresh.view.remember_contents(&self.view, committed);
        *self = fresh;
        Ok(())
    }

    /// Finds out what has become of the transaction, and says so if it has ended.
    pub(super) fn catch_up(&mut self) -> Result<Option<String>, Error> {
        let database = self.workspace.settled()?;
        let Some(Previewed { id, .. }) = &self.previewed else { return Ok(None) };
        let news = match database.row(id) {
            Ok(Row { state: State::Pending | State::Committing, .. }) => return Ok(None),
            Ok(row @ Row { state: State::Committed, .. }) => {
                let news = format!("Transaction {id} has been committed, so no changes are pending.");
                let committed = database.record(&row)?.edits;
                drop(database);
                return self.start_afresh(&committed).map(|()| Some(news));
            }
            Ok(Row { state, .. }) => {
                format!("Transaction {id} was not committed: it is {state}. Its changes are still pending.")
            }
            Err(Error { kind: ErrorKind::Unknown, .. }) => format!("Transaction {id} is no longer in the store."),
            Err(error) => return Err(error),
        };
        (self.previewed, self.doubts_disk) = (None, true);
        Ok(Some(news))
    }

    /// Takes back the transaction, so that no part of the changes can be committed alone. It fails if that is too late.
    pub(super) fn withdraw(&mut self) -> Result<(), Error> {
        match self.previewed.as_ref().map(|previewed| self.workspace.discard(&previewed.id)) {
            Some(Err(error)) if error.kind != ErrorKind::Unknown => return Err(error),
            _ => self.previewed = None,
        }
        Ok(())
    }

    /// Stores the pending changes. If no script has run since it last did, it gives the same transaction.
    pub fn preview(&mut self) -> Result<Transaction, Error> {
        match &self.previewed {
            Some(previewed) if previewed.script_count == self.log.script_count() => self.workspace.get(&previewed.id),
            _ => self.store(),
        }
    }

    pub(super) fn store(&mut self) -> Result<Transaction, Error> {
        let Outcome { observations, mut edits, versions, denials } = self.view.outcome()?;
        let edits_digest = digest_of(&edits);
        self.withdraw()?;
        let workspace = &self.workspace;
        let (mut decision, mut reasons) = workspace.judge(&mut edits, &versions, denials, Source::Script)?;
        reasons.extend(self.log.reasons());
        if decision == Decision::Auto && !reasons.is_empty() {
            decision = Decision::Review;
        }
        let (code, scripts) = (self.log.code(), self.log.digests());
        let record = Record { code, undoes: None, observations, edits, decision, reasons, scripts };
        let (database, contents) = (workspace.store.connect()?, Contents::Of(&versions));
        let transaction = workspace.keep(&database, first_state(decision), record, contents, &self.log.stdout)?;
        let (id, script_count) = (transaction.id.clone(), self.log.script_count());
        self.previewed = Some(Previewed { id, edits: edits_digest, script_count });
        Ok(transaction)
    }

    /// What is pending.
    pub fn changes(&mut self) -> Result<Vec<Change>, Error> {
        Ok(changes(&self.view.outcome()?.edits))
    }

    /// What is pending, as text.
    pub fn diff(&mut self) -> Result<String, Error> {
        let Outcome { edits, versions, .. } = self.view.outcome()?;
        diff::render(&edits, &versions)
    }

    /// Gives up what is pending. What its scripts were denied stays on the record.
    pub fn discard(&mut self) -> Result<(), Error> {
        self.withdraw()?;
        self.view.close_changed_files();
        let mut log = self.log.clone();
        log.note_discard();
        self.start_afresh(&[]).map(|()| self.log = log)
    }
}
