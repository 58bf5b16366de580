//! The rows of transactions, and their blobs.

use rusqlite::{OptionalExtension, params};

use super::{Contents, Database, Stored, fresh_id};
use crate::disk::{now, system_time};
use crate::escaping::shown;
use crate::record::{Digest, Record};
use crate::{Approval, Error, ErrorKind, Policy, State};

/// A transaction that is about to be stored.
pub struct New<'a> {
    pub state: State,
    pub record: &'a Record,
    pub contents: Contents<'a>,
    pub stdout: &'a str,
}

pub struct Row {
    pub id: String,
    /// Never [`State::Approved`], which depends on the time.
    pub state: State,
    pub digest: Digest,
    pub created_at: i64,
    pub finished_at: Option<i64>,
    /// Only one that is for this digest.
    pub approval: Option<Approval>,
}

const STATES: [State; 7] =
    [State::Pending, State::Committing, State::Committed, State::Denied, State::Failed, State::Stale, State::Discarded];

/// An id that is asked for may be any text.
const SHOWN_ID_BYTES: usize = 64;

/// The journal's own transaction is never pruned.
const IS_PRUNABLE: &str = "root = ?1 AND finished_at IS NOT NULL AND id NOT IN (SELECT id FROM journal)";

pub fn damaged(id: &str) -> Error {
    Error::store(format_args!("transaction {id} is damaged: what is stored does not match its checksum"))
}

impl Database<'_> {
    pub fn check_room(&self, policy: &Policy) -> Result<(), Error> {
        let query = "SELECT count(*) FROM transactions WHERE root = ?1 AND state = 'pending'";
        let pending: i64 = self.connection.query_row(query, [self.root], |row| row.get(0))?;
        if (pending as u64) < policy.max_pending {
            return Ok(());
        }
        let limit = policy.max_pending;
        let message = format!("too many transactions are pending: max_pending is {limit}; commit or discard some");
        Err(Error::new(ErrorKind::Pending, message))
    }

    pub fn insert(&self, new: &New<'_>, policy: &Policy) -> Result<Row, Error> {
        let mut encoded = Vec::new();
        ciborium::into_writer(new.record, &mut encoded).map_err(Error::store)?;
        let (id, digest, created_at) = (fresh_id(), Digest::of(&encoded), now());
        let finished_at = (new.state != State::Pending).then_some(created_at);
        let has_edits = !new.record.edits.is_empty();
        self.atomically(|| {
            self.check_room(policy)?;
            self.connection.execute(
                "INSERT INTO transactions (id, root, state, digest, has_edits, created_at, finished_at)
                 VALUES (?, ?, ?, ?, ?, ?, ?)",
                params![id, self.root, new.state.to_string(), digest.0, has_edits, created_at, finished_at],
            )?;
            self.connection.execute("INSERT INTO outputs VALUES (?, ?)", [&id, new.stdout])?;
            let stored = Stored { database: self, id: &id };
            stored.add_blob(digest, &encoded)?;
            stored.add(new.contents)?;
            // Only now, since an undo takes its contents from a transaction that this may remove.
            self.trim_history(policy.max_history, &id)
        })?;
        Ok(Row { id, state: new.state, digest, created_at, finished_at, approval: None })
    }

    /// Scripts that only read are many, and must not push out the commits that could be undone.
    fn trim_history(&self, kept: u64, new_id: &str) -> Result<(), Error> {
        for is_undoable in [true, false] {
            let statement = format!(
                "DELETE FROM transactions WHERE sequence IN (
                     SELECT sequence FROM transactions WHERE {IS_PRUNABLE} AND (state = 'committed' AND has_edits) = ?2
                     AND id != ?4 ORDER BY finished_at DESC LIMIT -1 OFFSET ?3)"
            );
            self.connection
                .execute(&statement, params![self.root, is_undoable, kept.min(i64::MAX as u64) as i64, new_id])?;
        }
        Ok(())
    }

    pub fn prune(&self, finished_by: i64) -> Result<usize, Error> {
        let statement = format!("DELETE FROM transactions WHERE {IS_PRUNABLE} AND finished_at <= ?2");
        self.erase(|| Ok(self.connection.execute(&statement, params![self.root, finished_by])?))
    }

    fn select(&self, condition: &str, value: &str) -> Result<Vec<Row>, Error> {
        let mut query = self.connection.prepare(&format!(
            "SELECT id, state, digest, created_at, finished_at, approver, approved_at, expires_at, approved IS digest
             FROM transactions WHERE root = ?1 AND {condition} ORDER BY sequence"
        ))?;
        let rows = query.query_and_then(params![self.root, value], |row| {
            let (id, state): (String, String) = (row.get(0)?, row.get(1)?);
            let state = STATES.into_iter().find(|known| known.to_string() == state).ok_or_else(|| damaged(&id))?;
            let approval = match row.get(8)? {
                true => Some(Approval {
                    by: row.get(5)?,
                    at: system_time(row.get(6)?),
                    expires_at: row.get::<_, Option<i64>>(7)?.map(system_time),
                }),
                false => None,
            };
            Ok(Row {
                id,
                state,
                digest: Digest(row.get(2)?),
                created_at: row.get(3)?,
                finished_at: row.get(4)?,
                approval,
            })
        })?;
        rows.collect()
    }

    pub fn row(&self, id: &str) -> Result<Row, Error> {
        self.select("id = ?2", id)?.pop().ok_or_else(|| unknown(id))
    }

    /// Those in a state, or else all, oldest first.
    pub fn rows(&self, state: Option<State>) -> Result<Vec<Row>, Error> {
        self.select("?2 IN (state, '')", &state.map(|state| state.to_string()).unwrap_or_default())
    }

    pub fn stdout(&self, id: &str) -> Result<String, Error> {
        let stdout = self.connection.query_row("SELECT stdout FROM outputs WHERE id = ?", [id], |row| row.get(0));
        stdout.optional()?.ok_or_else(|| unknown(id))
    }

    pub fn record(&self, row: &Row) -> Result<Record, Error> {
        let stored = Stored { database: self, id: &row.id };
        ciborium::from_reader(&*stored.blob(row.digest)?.ok_or_else(|| stored.missing())?).map_err(|_| damaged(&row.id))
    }

    pub fn approve(&self, row: &Row, by: &str, expires_at: Option<i64>) -> Result<(), Error> {
        self.atomically(|| {
            self.row(&row.id)?.require(State::Pending, "approved")?;
            self.connection.execute(
                "UPDATE transactions SET approver = ?, approved_at = ?, expires_at = ?, approved = ? WHERE id = ?",
                params![by, now(), expires_at, row.digest.0, row.id],
            )?;
            Ok(())
        })
    }

    /// Ends a pending transaction without committing it.
    pub fn close(&self, id: &str, state: State) -> Result<(), Error> {
        self.atomically(|| self.swap_state(id, State::Pending, state))
    }

    /// The compare-and-swap that every change of state goes through.
    pub(super) fn swap_state(&self, id: &str, from: State, to: State) -> Result<(), Error> {
        let finished_at = (!matches!(to, State::Pending | State::Committing)).then(now);
        let swapped = self.connection.execute(
            "UPDATE transactions SET state = ?, finished_at = ? WHERE root = ? AND id = ? AND state = ?",
            params![to.to_string(), finished_at, self.root, id, from.to_string()],
        )?;
        let verb = if to == State::Committing { State::Committed } else { to };
        if swapped == 1 { Ok(()) } else { Err(self.row(id)?.wrong_state(&verb.to_string())) }
    }
}

fn unknown(id: &str) -> Error {
    let id = shown(&id[..id.floor_char_boundary(SHOWN_ID_BYTES)]);
    Error::new(ErrorKind::Unknown, format!("this workspace has no transaction '{id}'; it may have been pruned"))
}

impl Row {
    /// `verb` is what would be done to it.
    pub fn require(&self, state: State, verb: &str) -> Result<(), Error> {
        if self.state == state { Ok(()) } else { Err(self.wrong_state(verb)) }
    }

    fn wrong_state(&self, verb: &str) -> Error {
        let already = if self.state.to_string() == verb { "already " } else { "" };
        Error::new(ErrorKind::State, format!("transaction {} cannot be {verb}: it is {already}{}", self.id, self.state))
    }
}
