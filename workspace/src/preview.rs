//! Makes transactions: by running a script, or by reversing a commit.

use std::sync::{Arc, Mutex};

use interpretthis::Interpreter;
use interpretthis::engine::SharedFileSystem;

use crate::commit::revalidate;
use crate::error::without_panic;
use crate::escaping::shown;
use crate::policy::{Proposal, Source};
use crate::record::{Contents, Edit, Record};
use crate::store::{Database, New};
use crate::view::{Outcome, View};
use crate::{Decision, Error, ErrorKind, State, Transaction, Workspace, survey, undo};

/// What is kept of a script that failed, perhaps for its size, and of its error.
const FAILED_CODE_BYTES: usize = 1 << 20;
const FAILURE_BYTES: usize = 1000;

/// A preview whose script is yet to end.
pub struct Draft(Arc<Mutex<View>>);

impl Draft {
    /// For an interpreter that runs one script and is then dropped.
    pub fn files(&self) -> SharedFileSystem {
        self.0.clone()
    }
}

impl Workspace {
    /// Runs a script against a virtual view of the directory, and stores what it would change.
    ///
    /// The directory is not touched. A script that fails gives a transaction that is denied, and not an error.
    pub fn preview(&self, code: &str) -> Result<Transaction, Error> {
        self.preview_with(Interpreter::default(), code)
    }

    /// As [`preview`](Self::preview), with the variables, tools and configuration of `interpreter`.
    pub fn preview_with(&self, mut interpreter: Interpreter, code: &str) -> Result<Transaction, Error> {
        let draft = self.begin()?;
        interpreter.mount(draft.files()).map_err(|error| Error::new(ErrorKind::Internal, error.message))?;
        let result = interpreter.execute(code);
        let failure = result.outcome.as_ref().err().map(ToString::to_string);
        let mut transaction = self.seal(&draft, code, &result.stdout, failure.as_deref())?;
        transaction.result = Some(result);
        Ok(transaction)
    }

    /// Previews a script, and commits it if the decision is [`Decision::Auto`].
    pub fn run(&self, code: &str) -> Result<Transaction, Error> {
        self.run_with(Interpreter::default(), code)
    }

    /// As [`run`](Self::run), with the variables, tools and configuration of `interpreter`.
    pub fn run_with(&self, interpreter: Interpreter, code: &str) -> Result<Transaction, Error> {
        self.commit_if_auto(self.preview_with(interpreter, code)?)
    }

    /// Not part of the API. The second half of [`run`](Self::run), for the bindings.
    #[doc(hidden)]
    pub fn commit_if_auto(&self, mut transaction: Transaction) -> Result<Transaction, Error> {
        if transaction.decision == Decision::Auto {
            transaction.receipt = Some(self.commit(&transaction.id)?);
            transaction.state = State::Committed;
        }
        Ok(transaction)
    }

    /// Not part of the API. The first half of a preview, for bindings that run the script themselves.
    #[doc(hidden)]
    pub fn begin(&self) -> Result<Draft, Error> {
        self.settled()?.check_room(&self.policy)?;
        let view = View::new(self.disk.clone(), self.protection.clone(), &self.policy, self.umask);
        Ok(Draft(Arc::new(Mutex::new(view.map_err(|fault| Error::disk("read", "", &fault))?))))
    }

    /// Not part of the API. The second half. `failure` is the script's error, if it did not run to its end.
    #[doc(hidden)]
    pub fn seal(&self, draft: &Draft, code: &str, stdout: &str, failure: Option<&str>) -> Result<Transaction, Error> {
        let (code, outcome) = without_panic(|| {
            let (failure, mut denials) = match (draft.0.lock(), failure) {
                (Ok(mut view), None) => return Ok((code, view.outcome())),
                (Ok(view), Some(failure)) => (failure, view.denials()),
                (Err(_), _) => ("an internal error", Vec::new()),
            };
            denials
                .push(format!("the script failed: {}", shown(&failure[..failure.floor_char_boundary(FAILURE_BYTES)])));
            Ok((&code[..code.floor_char_boundary(FAILED_CODE_BYTES)], Outcome { denials, ..Outcome::default() }))
        })?;
        let Outcome { observations, mut edits, contents, denials } = outcome;
        let (decision, reasons) = self.judge(&mut edits, &contents, denials, Source::Script)?;
        let record = Record { code: code.to_owned(), undoes: None, observations, edits, decision, reasons };
        let state = if failure.is_some() { State::Failed } else { first_state(decision) };
        self.keep(&self.store.connect()?, state, record, &contents, stdout)
    }

    /// Makes a transaction that reverses a committed one. It is judged, approved and committed like any other.
    ///
    /// It is an error of kind [`ErrorKind::Stale`] if what was committed has changed since.
    pub fn undo(&self, id: &str) -> Result<Transaction, Error> {
        let database = self.settled()?;
        let row = database.row(id)?;
        row.require(State::Committed, "undone")?;
        let mut edits = undo::reversed(&database.record(&row)?.edits);
        let denial = undo::denial(&edits, &self.protection);
        if denial.is_some() {
            edits.clear();
        }
        let entries = edits.iter().flat_map(|edit| edit.before.iter().chain(&edit.after));
        let contents = database.contents(id, entries.filter_map(|entry| entry.content))?;
        let (decision, reasons) = self.judge(&mut edits, &contents, denial.into_iter().collect(), Source::Undo)?;
        let observations = undo::surroundings(&edits);
        let record = Record { code: String::new(), undoes: Some(row.id), observations, edits, decision, reasons };
        revalidate(&self.disk, &record)?;
        self.keep(&database, first_state(decision), record, &contents, "")
    }

    /// Edits that may be committed also get the attributes that an undo would need.
    fn judge(
        &self,
        edits: &mut [Edit],
        contents: &Contents,
        denials: Vec<String>,
        source: Source,
    ) -> Result<(Decision, Vec<String>), Error> {
        let hard_linked = survey::hard_linked(&self.disk, edits);
        let (decision, reasons) = self.policy.judge(Proposal { edits, contents, hard_linked, denials, source });
        if decision != Decision::Deny {
            survey::keep_attributes(&self.disk, edits)?;
        }
        Ok((decision, reasons))
    }

    fn keep(
        &self,
        database: &Database<'_>,
        state: State,
        record: Record,
        contents: &Contents,
        stdout: &str,
    ) -> Result<Transaction, Error> {
        let row = database.insert(&New { state, record: &record, contents, stdout }, &self.policy)?;
        Ok(Transaction::new(self.store.clone(), row, record, stdout.to_owned()))
    }
}

fn first_state(decision: Decision) -> State {
    if decision == Decision::Deny { State::Denied } else { State::Pending }
}
