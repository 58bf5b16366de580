//! A transaction, as the host sees it.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use interpretthis::Execution;

use crate::change::changes;
use crate::disk::system_time;
use crate::record::{Edit, Record};
use crate::store::{Row, Store, Stored};
use crate::{Change, Decision, Error, diff};

/// Where a transaction stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// It has been previewed.
    Pending,
    /// It is pending, and has an approval that has not expired.
    Approved,
    /// It is being applied.
    Committing,
    /// It has been applied.
    Committed,
    /// The policy denies it.
    Denied,
    /// Its script failed or passed a limit.
    Failed,
    /// The directory changed before it could be committed.
    Stale,
    /// The host gave it up.
    Discarded,
}

impl fmt::Display for State {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // These names are stored.
        formatter.write_str(match self {
            Self::Pending => "pending",
            Self::Approved => "approved",
            Self::Committing => "committing",
            Self::Committed => "committed",
            Self::Denied => "denied",
            Self::Failed => "failed",
            Self::Stale => "stale",
            Self::Discarded => "discarded",
        })
    }
}

/// A reviewer's consent to one digest.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Approval {
    /// The name that the host gave.
    pub by: String,
    /// When it was given.
    pub at: SystemTime,
    /// When it stops counting.
    pub expires_at: Option<SystemTime>,
}

impl Approval {
    pub(crate) fn has_expired(&self) -> bool {
        self.expires_at.is_some_and(|end| end <= SystemTime::now())
    }
}

/// The conditions of an approval.
#[derive(Clone, Debug, Default)]
pub struct ApprovalOptions {
    pub(crate) expires_in: Option<Duration>,
    pub(crate) digest: Option<String>,
}

impl ApprovalOptions {
    /// Makes it stop counting after this long.
    #[must_use]
    pub fn expires_in(self, span: Duration) -> Self {
        Self { expires_in: Some(span), ..self }
    }

    /// Gives it only if this is the transaction's digest. Pass the one that the reviewer was shown.
    #[must_use]
    pub fn digest(self, digest: &str) -> Self {
        Self { digest: Some(digest.to_owned()), ..self }
    }
}

/// What a commit did. It holds no content of any file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Receipt {
    /// Of the transaction.
    pub id: String,
    /// Of the transaction.
    pub digest: String,
    /// As they were verified on the disk.
    pub changes: Vec<Change>,
    /// Who approved it, if anyone did.
    pub approved_by: Option<String>,
    /// When it was committed.
    pub committed_at: SystemTime,
}

/// A change to the directory that a script has worked out. This is a snapshot, which later calls do not update.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transaction {
    /// Names it in any process that opens the same directory and store.
    pub id: String,
    /// Where it stands.
    pub state: State,
    /// What the policy made of it.
    pub decision: Decision,
    /// Why the decision is not [`Decision::Auto`].
    pub reasons: Vec<String>,
    /// Sorted by path, with every descendant of a directory that is moved or deleted.
    pub changes: Vec<Change>,
    /// SHA-256, in hexadecimal, of the code, what it read, the decision, the reasons and the edits.
    pub digest: String,
    /// The script, or all those of a session.
    pub code: String,
    /// What the script printed.
    pub stdout: String,
    /// When it was previewed.
    pub created_at: SystemTime,
    /// The id of the transaction that it reverses.
    pub undoes: Option<String>,
    /// The latest approval, which may have expired.
    pub approval: Option<Approval>,
    /// Once it is committed.
    pub receipt: Option<Receipt>,
    /// The run of the script. It is not stored, so only a preview has it.
    pub result: Option<Execution>,
    pub(crate) edits: Vec<Edit>,
    store: Arc<Store>,
}

pub fn receipt(row: &Row, changes: &[Change]) -> Option<Receipt> {
    Some(Receipt {
        committed_at: system_time(row.finished_at.filter(|_| row.state == State::Committed)?),
        id: row.id.clone(),
        digest: row.digest.to_string(),
        changes: changes.to_vec(),
        approved_by: row.approval.as_ref().map(|approval| approval.by.clone()),
    })
}

impl Transaction {
    pub(crate) fn new(store: Arc<Store>, row: Row, record: Record, stdout: String) -> Self {
        let Record { code, undoes, edits, decision, reasons, .. } = record;
        let changes = changes(&edits);
        let is_approved = row.state == State::Pending && row.approval.as_ref().is_some_and(|it| !it.has_expired());
        Self {
            receipt: receipt(&row, &changes),
            id: row.id,
            state: if is_approved { State::Approved } else { row.state },
            decision,
            reasons,
            changes,
            digest: row.digest.to_string(),
            code,
            stdout,
            created_at: system_time(row.created_at),
            undoes,
            approval: row.approval,
            result: None,
            edits,
            store,
        }
    }

    /// A diff of bounded size, which says what it leaves out. For ordinary text, `git apply` takes it.
    ///
    /// Control characters and bytes that are not UTF-8 are written as escapes.
    pub fn diff(&self) -> Result<String, Error> {
        let database = self.store.connect()?;
        diff::render(&self.edits, &Stored { database: &database, id: &self.id })
    }
}
