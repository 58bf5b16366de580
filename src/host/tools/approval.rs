//! Whether a call's tool is to run.

use super::{Answer, Approval, Call, Dispatcher, Embedder};
use crate::prelude::*;

/// What the host says of a call, on the spot or after a pause.
pub enum Verdict<E: Embedder> {
    Run,
    /// The script gets this as if it came from the tool, which does not run.
    Answer(Answer<E>),
    /// The call fails with a reason that is meant for the script.
    Refuse(E::Failure),
}

impl<E: Embedder> Verdict<E> {
    pub(super) fn is_refusal(&self) -> bool {
        matches!(self, Self::Refuse(_))
    }

    /// None if the tool is to give it.
    pub(super) fn answer(self) -> Option<Answer<E>> {
        match self {
            Self::Run => None,
            Self::Answer(answer) => Some(answer),
            Self::Refuse(failure) => Some(Err(failure)),
        }
    }
}

/// The pending call of a run that is being resumed.
pub struct Decided<E: Embedder> {
    pub id: String,
    pub arguments: E::Arguments,
    pub verdict: Verdict<E>,
}

pub(super) enum Permission<E: Embedder> {
    Given(Verdict<E>),
    /// Nobody can give it on the spot.
    AfterPause,
}

impl<E: Embedder> Dispatcher<E> {
    pub(super) fn permission(&mut self, vm: &mut Vm, call: &Call<E>) -> Res<Permission<E>> {
        let is_needed = match call.callee.declaration.approval {
            Approval::Never => return Ok(Permission::Given(Verdict::Run)),
            Approval::Sometimes => self.embedder.needs_approval(vm, call)?,
            Approval::Always => Ok(true),
        };
        let permission = match is_needed {
            Ok(false) => Permission::Given(Verdict::Run),
            Ok(true) if self.embedder.has_approver() => Permission::Given(self.embedder.ask_approver(vm, call)?),
            Ok(true) => Permission::AfterPause,
            Err(failure) => Permission::Given(Verdict::Answer(Err(failure))),
        };
        // Asking may have taken long.
        vm.poll()?;
        self.check_running().map(|()| permission)
    }
}
