//! Brings what a tool has returned or raised into the script.

use std::time::Duration;

use super::dispatch::Launched;
use super::{Call, Conclusion, Dispatcher, Embedder, Ending, FAILURE_OPERATIONS, Nature, Outcome};
use crate::host::values::Blocked;
use crate::host::values::failures::tool_exception;
use crate::prelude::*;
use crate::runtime::raise::Stop;

impl<E: Embedder> Dispatcher<E> {
    /// The result of a call that is done, or its exception.
    pub(super) fn deliver(&mut self, vm: &mut Vm, mut launched: Launched<E>) -> Res {
        let Outcome { answer, duration } = self.outcome_of(&mut launched)?;
        let (call, has_guard) = (&launched.call, self.embedder.has_guard());
        let result = match answer.ok_or(Stop::Host)? {
            Ok(result) => result,
            Err(failure) => return self.raise(vm, call, failure, duration, has_guard && !launched.is_refused),
        };
        self.ledger.close(call.ticket, duration, Ending::Returned);
        match if has_guard { self.embedder.guard(vm, call, result)? } else { Ok(result) } {
            Ok(result) => self.bring_in(vm, call, &result),
            Err(failure) => self.raise(vm, call, failure, duration, false),
        }
    }

    /// A result that cannot enter ends the run. A script that could catch the failure might make the call again.
    pub(super) fn bring_in(&mut self, vm: &mut Vm, call: &Call<E>, result: &E::Value) -> Res {
        let tool = &call.callee.declaration.name;
        let reason = match self.embedder.copy_result(vm, result) {
            Ok(value) => return Ok(value),
            Err(Blocked::Refused(refusal)) => refusal.message(format_args!("{tool}(...)")),
            Err(Blocked::Raised(stop)) if stop.is_stop() => return Err(stop),
            Err(Blocked::Raised(raise)) => vm.error_of(raise).message,
        };
        let advice = self.embedder.advice_on_results();
        let message =
            format!("{tool}() did run, so do not call it again, but its result cannot be used: {reason}. {advice}");
        self.conclusion = Some(Conclusion::Undeliverable { tool: tool.clone(), message });
        Err(Stop::Host.into())
    }

    fn raise(&mut self, vm: &mut Vm, call: &Call<E>, failure: E::Failure, duration: Duration, is_guarded: bool) -> Res {
        self.end_unless_exception(call.ticket, &failure, duration)?;
        let parts = self.embedder.failure_parts(vm, &failure);
        self.record_failure(vm, call.ticket, duration, failure)?;
        let (class, mut arguments) = parts?;
        if is_guarded {
            arguments = self.guard_exception(vm, call, &class, arguments, duration)?;
        }
        Err(tool_exception(vm, &class, &arguments, call.ticket))
    }

    /// Closes a call whose failure is about to be raised in the script.
    pub(super) fn record_failure(
        &mut self,
        vm: &mut Vm,
        ticket: u64,
        duration: Duration,
        failure: E::Failure,
    ) -> Res<()> {
        self.ledger.note_raising(ticket);
        self.close_failed(ticket, duration, failure);
        vm.charge(FAILURE_OPERATIONS)
    }

    pub(super) fn close_failed(&mut self, ticket: u64, duration: Duration, failure: E::Failure) {
        // An embedder that fails here has noted why, and the next poll ends the run.
        let bytes = if self.ledger.is_full() { 0 } else { self.embedder.bytes_of_failure(&failure).unwrap_or(0) };
        self.ledger.close_failed(ticket, duration, failure, bytes);
    }

    /// Ends the run if the failure is not one that a script may catch.
    pub(super) fn end_unless_exception(&mut self, ticket: u64, failure: &E::Failure, duration: Duration) -> Res<()> {
        match self.embedder.nature(failure)? {
            Nature::Exception => return Ok(()),
            Nature::Finish(value) => {
                self.ledger.close(ticket, duration, Ending::Returned);
                self.conclusion.get_or_insert(Conclusion::Finished(value));
            }
            Nature::Cancellation => self.embedder.signal().cancel(),
        }
        Err(Stop::Host.into())
    }
}
