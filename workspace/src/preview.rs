//! Makes a transaction by running a script, and judges and stores it.

use interpretthis::Interpreter;
use interpretthis::engine::Session as Engine;

use crate::commit::Progress;
use crate::error::without_panic;
use crate::policy::{Proposal, Source};
use crate::record::{Edit, Record};
use crate::session::{Draft, Purpose};
use crate::store::{Contents, Database, New};
use crate::versions::Versions;
use crate::view::Outcome;
use crate::wording::brief;
use crate::{Decision, Error, ErrorKind, State, Transaction, Workspace, survey};

/// What is kept of a script that failed, perhaps for its size.
const FAILED_CODE_BYTES: usize = 1 << 20;

impl Workspace {
    /// Runs a script against a virtual view of the directory, and stores what it would change.
    ///
    /// The directory is not touched. A script that fails gives a transaction that is denied, and not an error.
    pub fn preview(&self, code: &str) -> Result<Transaction, Error> {
        self.preview_with(Interpreter::default(), code)
    }

    /// As [`preview`](Self::preview), with the variables, tools and configuration of `interpreter`.
    pub fn preview_with(&self, mut interpreter: Interpreter, code: &str) -> Result<Transaction, Error> {
        self.mount(interpreter.engine(), Purpose::Preview)?;
        let result = interpreter.execute(code);
        let failure = result.outcome.as_ref().err().map(ToString::to_string);
        let mut transaction = self.seal(interpreter.engine(), code, &result.stdout, failure.as_deref())?;
        transaction.result = Some(result);
        Ok(transaction)
    }

    /// Previews a script, and commits it if the decision is [`Decision::Auto`].
    pub fn run(&self, code: &str) -> Result<Transaction, Error> {
        self.run_with(Interpreter::default(), code)
    }

    /// As [`run`](Self::run), with the variables, tools and configuration of `interpreter`.
    pub fn run_with(&self, interpreter: Interpreter, code: &str) -> Result<Transaction, Error> {
        self.commit_if_auto(self.preview_with(interpreter, code)?, &Progress::default())
    }

    /// Not part of the API. The second half of [`run`](Self::run), for the bindings.
    #[doc(hidden)]
    pub fn commit_if_auto(&self, mut transaction: Transaction, progress: &Progress) -> Result<Transaction, Error> {
        if transaction.decision == Decision::Auto {
            transaction.receipt = Some(self.commit_watched(&transaction.id, progress)?);
            transaction.state = State::Committed;
        }
        Ok(transaction)
    }

    /// Not part of the API. Gives an interpreter a view of the directory, for bindings that run its scripts themselves.
    #[doc(hidden)]
    pub fn mount(&self, engine: &mut Engine, purpose: Purpose) -> Result<(), Error> {
        if engine.has_file_system() || engine.pause().is_some() {
            return Err(Error::new(ErrorKind::Usage, "the interpreter has files of its own, or is paused"));
        }
        if purpose == Purpose::Preview {
            self.settled()?.check_room(&self.policy)?;
        }
        let draft = Box::new(Draft::new(self.clone(), purpose)?);
        engine.inspect(|vm| vm.mount(draft)).map_err(|error| Error::new(ErrorKind::Internal, error.message))
    }

    /// Not part of the API. Ends a preview. `failure` is the script's error, if it did not run to its end.
    #[doc(hidden)]
    pub fn seal(
        &self,
        engine: &mut Engine,
        code: &str,
        stdout: &str,
        failure: Option<&str>,
    ) -> Result<Transaction, Error> {
        let outcome = without_panic(|| match failure {
            None => engine.with_volume(|draft: &mut Draft| draft.view.outcome()).transpose(),
            Some(_) => Ok(None),
        })?;
        let (code, outcome) = match outcome {
            Some(outcome) => (code, outcome),
            None => {
                let mut denials = engine.with_volume(|draft: &mut Draft| draft.view.take_denials()).unwrap_or_default();
                denials.push(format!("the script failed: {}", brief(failure.unwrap_or("an internal error"))));
                (&code[..code.floor_char_boundary(FAILED_CODE_BYTES)], Outcome::denied(&self.disk, denials))
            }
        };
        let Outcome { observations, mut edits, versions, denials } = outcome;
        let (decision, reasons) = self.judge(&mut edits, &versions, denials, Source::Script)?;
        let (code, scripts) = (code.to_owned(), Vec::new());
        let record = Record { code, undoes: None, observations, edits, decision, reasons, scripts };
        let state = if failure.is_some() { State::Failed } else { first_state(decision) };
        self.keep(&self.store.connect()?, state, record, Contents::Of(&versions), stdout)
    }

    /// Edits that may be committed also get the attributes that an undo would need.
    pub(crate) fn judge(
        &self,
        edits: &mut [Edit],
        versions: &dyn Versions,
        denials: Vec<String>,
        source: Source,
    ) -> Result<(Decision, Vec<String>), Error> {
        let hard_linked = survey::hard_linked(&self.disk, edits);
        let (decision, reasons) = self.policy.judge(Proposal { edits, versions, hard_linked, denials, source })?;
        if decision != Decision::Deny {
            survey::keep_attributes(&self.disk, edits)?;
        }
        Ok((decision, reasons))
    }

    pub(crate) fn keep(
        &self,
        database: &Database<'_>,
        state: State,
        record: Record,
        contents: Contents<'_>,
        stdout: &str,
    ) -> Result<Transaction, Error> {
        let row = database.insert(&New { state, record: &record, contents, stdout }, &self.policy)?;
        Ok(Transaction::new(self.store.clone(), row, record, stdout.to_owned()))
    }
}

pub fn first_state(decision: Decision) -> State {
    if decision == Decision::Deny { State::Denied } else { State::Pending }
}
