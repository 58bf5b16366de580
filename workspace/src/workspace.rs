//! A directory, its policy and its store.

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::change::changes;
use crate::commit::{Committer, Observer, Progress};
use crate::disk::{Disk, Found, now};
use crate::error::without_panic;
use crate::names::Protection;
use crate::record::Record;
use crate::store::{Database, Row, Store};
use crate::transaction::receipt;
use crate::{ApprovalOptions, Decision, Error, ErrorKind, Mode, Policy, Receipt, State, Transaction};

const MAX_APPROVER_BYTES: usize = 256;

/// Lets scripts change a directory through transactions. Any number of threads and processes may use one directory.
#[derive(Clone)]
pub struct Workspace {
    root: Arc<Path>,
    pub(crate) policy: Arc<Policy>,
    pub(crate) protection: Arc<Protection>,
    pub(crate) disk: Arc<Disk>,
    pub(crate) store: Arc<Store>,
    pub(crate) umask: u32,
    observer: Arc<Observer>,
}

impl Workspace {
    /// Opens a directory, with its store in the user's state directory. A commit that was cut short is taken back.
    pub fn open(root: impl AsRef<Path>, policy: Policy) -> Result<Self, Error> {
        Self::open_observed(root.as_ref(), policy, None, Box::new(|_| {}))
    }

    /// As [`open`](Self::open). `store` is a directory outside the root, which is made if need be.
    pub fn open_with_store(root: impl AsRef<Path>, policy: Policy, store: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_observed(root.as_ref(), policy, Some(store.as_ref()), Box::new(|_| {}))
    }

    /// Not part of the API. For the bindings, and for tests that crash a commit.
    #[doc(hidden)]
    pub fn open_observed(
        root: &Path,
        policy: Policy,
        store: Option<&Path>,
        observer: Box<Observer>,
    ) -> Result<Self, Error> {
        let protection = Arc::new(Protection::new(&policy.protected)?);
        let opened = root.canonicalize().and_then(|root| Ok((Arc::new(Disk::open(&root)?), root)));
        let (disk, root) = opened.map_err(|fault| {
            Error::new(ErrorKind::Disk, format!("cannot open the workspace '{}': {fault}", root.display()))
        })?;
        let store = Arc::new(Store::open(&root, store)?);
        let (root, policy, observer) = (root.into(), Arc::new(policy), observer.into());
        let workspace = Self { root, policy, protection, disk, umask: store.umask()?, store, observer };
        drop(workspace.settled()?);
        Ok(workspace)
    }

    /// The directory's canonical path. On Windows it starts with `\\?\` only if it must.
    pub fn root(&self) -> &Path {
        dunce::simplified(&self.root)
    }

    /// The directory of the store.
    pub fn store(&self) -> &Path {
        dunce::simplified(&self.store.directory)
    }

    /// Its rules and budgets.
    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    fn committer<'a>(&'a self, database: &'a Database<'a>) -> Committer<'a> {
        Committer { disk: &self.disk, database, observer: &*self.observer }
    }

    /// The descriptor would follow a directory that is moved, while the store goes by its path.
    fn check_root(&self) -> Result<(), Error> {
        let identity = |disk: &Disk| disk.0.dir_metadata().map(|metadata| Found::from(&metadata).identity).ok();
        if Disk::open(&self.root).is_ok_and(|current| identity(&current) == identity(&self.disk)) {
            return Ok(());
        }
        let message = format!("the workspace '{}' has been moved or replaced; open it again", self.root.display());
        Err(Error::new(ErrorKind::Disk, message))
    }

    /// A connection, once any commit in progress has ended or been taken back.
    pub(crate) fn settled(&self) -> Result<Database<'_>, Error> {
        self.check_root()?;
        let database = self.store.connect()?;
        if database.unfinished()?.is_some() {
            let _lock = self.store.lock()?;
            without_panic(|| self.committer(&database).recover())?;
        }
        Ok(database)
    }

    fn load(&self, database: &Database<'_>, row: Row) -> Result<Transaction, Error> {
        let (record, stdout) = (database.record(&row)?, database.stdout(&row.id)?);
        Ok(Transaction::new(self.store.clone(), row, record, stdout))
    }

    fn load_all(&self, state: Option<State>) -> Result<Vec<Transaction>, Error> {
        let database = self.settled()?;
        let loaded = database.rows(state)?.into_iter().map(|row| self.load(&database, row));
        // Another process may prune meanwhile.
        loaded.filter(|loaded| !matches!(loaded, Err(Error { kind: ErrorKind::Unknown, .. }))).collect()
    }

    /// A transaction as it stands now.
    pub fn get(&self, id: &str) -> Result<Transaction, Error> {
        let database = self.settled()?;
        self.load(&database, database.row(id)?)
    }

    /// The transactions that could still be committed, oldest first.
    pub fn pending(&self) -> Result<Vec<Transaction>, Error> {
        self.load_all(Some(State::Pending))
    }

    /// All that the store holds, oldest first.
    pub fn history(&self) -> Result<Vec<Transaction>, Error> {
        self.load_all(None)
    }

    /// Lets a pending transaction be committed, in place of any earlier approval.
    pub fn approve(&self, id: &str, by: &str) -> Result<Transaction, Error> {
        self.approve_with(id, by, ApprovalOptions::default())
    }

    /// As [`approve`](Self::approve), on conditions.
    pub fn approve_with(&self, id: &str, by: &str, options: ApprovalOptions) -> Result<Transaction, Error> {
        let ApprovalOptions { expires_in, digest } = options;
        if by.trim().is_empty() || by.len() > MAX_APPROVER_BYTES {
            let message = format!("the name of an approver must have from 1 to {MAX_APPROVER_BYTES} bytes");
            return Err(Error::new(ErrorKind::Usage, message));
        }
        let database = self.settled()?;
        let (row, _) = open_record(&database, id, "approved")?;
        if digest.is_some_and(|digest| digest != row.digest.to_string()) {
            let message = format!("transaction {id} was not approved: its digest is {}", row.digest);
            return Err(Error::new(ErrorKind::Approval, message));
        }
        database.approve(&row, by, expires_in.map(|span| now().saturating_add(nanoseconds_in(span))))?;
        self.load(&database, database.row(id)?)
    }

    /// Applies a transaction's changes, once. It fails, with the directory as it was, if what the script read or
    /// changes is no longer as the preview found it.
    pub fn commit(&self, id: &str) -> Result<Receipt, Error> {
        self.commit_watched(id, &Progress::default())
    }

    /// As [`commit`](Self::commit). Another thread can read `progress` meanwhile.
    pub fn commit_watched(&self, id: &str, progress: &Progress) -> Result<Receipt, Error> {
        without_panic(|| {
            let (database, _lock) = (self.store.connect()?, self.store.lock()?);
            self.check_root()?;
            let committer = self.committer(&database);
            committer.recover()?;
            let (row, record) = open_record(&database, id, "committed")?;
            self.authorise(&row, &record)?;
            committer.commit(&row, &record, progress)?;
            // The commit stands, so a failure to read the store again must not be reported as its failure.
            let row = database.row(id).unwrap_or(Row { state: State::Committed, finished_at: Some(now()), ..row });
            Ok(receipt(&row, &changes(&record.edits)).expect("it is committed"))
        })
    }

    fn authorise(&self, Row { id, approval, .. }: &Row, record: &Record) -> Result<(), Error> {
        let reasons = record.reasons.join("; ");
        let (kind, why) = match approval {
            _ if self.policy.mode == Mode::ReadOnly && !record.edits.is_empty() => {
                (ErrorKind::Denied, "is denied: the policy is read-only".to_owned())
            }
            _ if record.decision == Decision::Auto => return Ok(()),
            None => (ErrorKind::Approval, format!("needs an approval: {reasons}")),
            Some(approval) if approval.has_expired() => {
                (ErrorKind::Approval, "has an approval that has expired".into())
            }
            Some(_) => return Ok(()),
        };
        Err(Error::new(kind, format!("transaction {id} {why}")))
    }

    /// Gives up a pending transaction. It does nothing to one that has already ended without a commit.
    pub fn discard(&self, id: &str) -> Result<(), Error> {
        let database = self.settled()?;
        match database.row(id)?.state {
            State::Denied | State::Failed | State::Stale | State::Discarded => Ok(()),
            _ => database.close(id, State::Discarded),
        }
    }

    /// Removes the transactions that ended at least this long ago, and counts them. They can then not be undone.
    pub fn prune(&self, older_than: Duration) -> Result<usize, Error> {
        self.settled()?.prune(now().saturating_sub(nanoseconds_in(older_than)))
    }
}

fn nanoseconds_in(span: Duration) -> i64 {
    i64::try_from(span.as_nanos()).unwrap_or(i64::MAX)
}

/// A transaction that is pending. `verb` is what is about to be done to it.
fn open_record(database: &Database<'_>, id: &str, verb: &str) -> Result<(Row, Record), Error> {
    let row = database.row(id)?;
    let record = database.record(&row)?;
    if record.decision == Decision::Deny {
        return Err(Error::new(
            ErrorKind::Denied,
            format!("transaction {id} is denied: {}", record.reasons.join("; ")),
        ));
    }
    row.require(State::Pending, verb).map(|()| (row, record))
}

impl fmt::Debug for Workspace {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct("Workspace");
        fields.field("root", &self.root).field("store", &self.store()).field("policy", &self.policy);
        fields.finish_non_exhaustive()
    }
}
