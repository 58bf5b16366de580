//! Pausing a run at a tool call, by replay.
//!
//! A run that might pause keeps a copy of the interpreter as it was, and a [`Journal`] of what the host answers. To pause
//! is to stop the run and go back to the copy. To resume is to run the script again with the journal in the host's place,
//! and to bring the host in at the pending call. So a run can pause under any native, and nothing of a frame is stored.

mod background;
mod calls;
mod naming;
mod tape;
mod values;
mod wrapper;

pub use tape::{Phase, Tape, find_tape, load_tape, note_failure, plain_forms, take_tape};
use wrapper::Replay;
pub use wrapper::{install_host, remove_host, start_journal};

use crate::error::{Error, ErrorKind};
use crate::host::tools::Signature;
use crate::prelude::*;
use crate::serialize::STATE_FORMAT_VERSION;
use crate::state::journal::Journal;
use crate::state::malformed;

/// A run that waits for a decision on a call.
#[derive(Clone)]
pub struct Pause {
    pub id: String,
    pub(crate) journal: Journal,
}

/// The arguments of a pending call, as its tool gets them.
pub struct PendingArguments {
    /// Those that must stay positional.
    pub unnamed: Vec<Value>,
    pub named: Vec<(String, Value)>,
}

/// The error for a run that stays paused.
pub(crate) fn cannot_resume(reason: &str) -> Error {
    let message = format!(
        "the run cannot be resumed, and stays paused: {reason}. It needs the same tools and settings as before (see \
         CONFORMANCE.md#checkpoints)"
    );
    Error::new(ErrorKind::State { found: Some(STATE_FORMAT_VERSION) }, message)
}

impl Pause {
    pub(crate) fn new(journal: Journal) -> Self {
        Self { id: journal.id(), journal }
    }

    pub fn tool(&self) -> &str {
        &self.journal.pending.tool
    }

    pub fn source(&self) -> &str {
        &self.journal.source
    }

    /// Makes the arguments of the pending call in `vm`, where they stay rooted.
    pub(crate) fn arguments(&self, vm: &mut Vm) -> Res<PendingArguments> {
        let request = &self.journal.pending;
        let whole = values::read(vm, &request.arguments, &self.journal.handles)?;
        let Some(&[Value::Tuple(positional), Value::Dict(keywords)]) = vm.heap.sequence(whole) else {
            return Err(malformed());
        };
        let kept = vm[positional].len().checked_sub(request.parameters.len()).ok_or_else(malformed)?;
        let (kept, by_name) = vm[positional].split_at(kept);
        let mut named: Vec<_> = request.parameters.iter().cloned().zip(by_name.iter().copied()).collect();
        for (name, value) in vm[keywords].iter() {
            named.push(((*vm.as_text(name).ok_or_else(malformed)?).to_owned(), value));
        }
        Ok(PendingArguments { unnamed: kept.to_vec(), named })
    }

    /// Fails for arguments that do not fit the tool's annotations, unless the first release, which checked none, paused.
    pub fn check_mismatch(&self, mismatch: &str) -> Result<(), Error> {
        if self.journal.revision == 0 { Ok(()) } else { Err(cannot_resume(mismatch)) }
    }

    /// Fails if the tool no longer takes the call, either as the script wrote it or as it was shown for approval.
    ///
    /// `unnamed` counts, and `names` are those of, the [`PendingArguments`].
    pub fn check_fit<'a>(
        &self,
        signature: &Signature,
        unnamed: usize,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), Error> {
        let by_position = self.journal.pending.parameters.len();
        let misfit = signature.misfit(self.tool(), unnamed + by_position, names.clone().skip(by_position), true);
        let misfit = misfit.or_else(|| signature.misfit(self.tool(), unnamed, names, true));
        misfit.map_or(Ok(()), |misfit| Err(cannot_resume(&misfit)))
    }
}
