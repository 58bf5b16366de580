//! The life of a tool call, for every embedding.
//!
//! A call is bound, has its memory reserved, is admitted under the limits, approved, launched and waited for. Its answer
//! is then guarded, delivered and recorded, unless the call is cancelled first.

use std::sync::Arc;
use std::time::Duration;

use hashbrown::HashMap;

use super::approval::Permission;
use super::binding::BoundCall;
use super::{
    Answer, Approval, Call, CallId, Decided, Embedder, Ending, Ledger, Outcome, PENDING_BYTES, Signal, admit_call,
    new_ticket, pay_for_handoff,
};
use crate::error::{Error, ErrorKind};
use crate::eval::vm::{Host, Manual, Stream, ToolKind};
use crate::prelude::*;
use crate::runtime::raise::Stop;
use crate::security::Hold;

/// The only [`Host`] that reaches a tool.
pub struct Dispatcher<E: Embedder> {
    /// It comes first, so that it is dropped before the values that it made.
    pub embedder: E,
    pub ledger: Ledger<E::Arguments, E::Failure>,
    /// In a resumed run, what becomes of the first call.
    pub decided: Option<Decided<E>>,
    pub(super) conclusion: Option<Conclusion<E::Value>>,
    /// Set when the run is to pause at the latest call: see [`Host::take_pause`].
    pause: Option<Vec<String>>,
    /// The calls that were started in the background, and whose tickets have not been used up.
    started: HashMap<u64, (Launched<E>, Hold)>,
    /// Makes the ids of this run's calls unlike those of any other process. Drawn at the first call.
    id_seed: Option<u64>,
}

/// Why a call ended the run.
pub enum Conclusion<V> {
    /// A tool finished it, with this value.
    Finished(V),
    /// A tool ran, and its result cannot enter the sandbox.
    Undeliverable { tool: String, message: String },
}

/// A call whose tool has run, is running, or is not to run.
pub(super) struct Launched<E: Embedder> {
    pub call: Call<E>,
    /// Known at once unless the call is in the background.
    pub outcome: Option<Outcome<Answer<E>>>,
    /// Whether its failure is the host's refusal, whose reason is meant for the script.
    pub is_refused: bool,
}

impl<E: Embedder> Dispatcher<E> {
    pub fn new(embedder: E) -> Self {
        let (ledger, started) = Default::default();
        Self { embedder, ledger, decided: None, conclusion: None, pause: None, started, id_seed: None }
    }

    fn with_access<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        E::within(self.embedder.access(), || work(self))
    }

    /// Admits a call, gets it approved, and sets its tool going. With `overlaps`, that is not on this thread.
    fn launch(&mut self, vm: &mut Vm, mut bound: BoundCall<E>, overlaps: bool) -> Res<Launched<E>> {
        admit_call(vm)?;
        let ticket = new_ticket();
        let mut id = CallId::Fresh { seed: *self.id_seed.get_or_insert_with(crate::host::session::fresh_seed), ticket };
        let mut verdict = None;
        if let Some(decided) = self.decided.take() {
            // After a pause, the tool gets the very arguments that were shown.
            (id, bound.arguments, verdict) = (CallId::Paused(decided.id), decided.arguments, Some(decided.verdict));
        }
        let may_pause = verdict.is_none() && bound.callee.declaration.approval != Approval::Never;
        let parameters = may_pause.then(|| bound.renamed_parameters());
        let call = Call { ticket, id, callee: bound.callee, arguments: bound.arguments };
        let arguments = self.embedder.share(&call.arguments);
        self.ledger.open(vm, (ticket, call.id.clone()), call.callee.declaration.clone(), arguments, bound.bytes);
        let verdict = match verdict.map_or_else(|| self.permission(vm, &call), |it| Ok(Permission::Given(it)))? {
            Permission::Given(verdict) => verdict,
            Permission::AfterPause => {
                self.ledger.strike_last();
                self.pause = parameters;
                return Err(Stop::Host.into());
            }
        };
        let is_refused = verdict.is_refusal();
        let outcome = match verdict.answer() {
            Some(answer) => Some(Outcome::without_running(answer)),
            None => self.embedder.launch(vm, &call, overlaps)?,
        };
        if outcome.is_none() {
            pay_for_handoff(vm);
        }
        Ok(Launched { call, outcome, is_refused })
    }

    fn call(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res {
        let bound = self.bind(vm, name, args)?;
        let launched = self.launch(vm, bound, false)?;
        if launched.outcome.is_none()
            && let Err(stop) = self.embedder.wait_until_done(vm, &[launched.call.ticket])
        {
            self.give_up(launched);
            return Err(stop);
        }
        self.deliver(vm, launched)
    }

    fn start(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64> {
        let bound = self.bind(vm, name, args)?;
        let hold = vm.hold(bound.bytes + PENDING_BYTES)?;
        let overlaps = bound.callee.declaration.is_parallel;
        let launched = self.launch(vm, bound, overlaps)?;
        let ticket = launched.call.ticket;
        if let Some(outcome) = &launched.outcome {
            // What ends the run does so now, and not when the script asks for the result.
            if let Some(Err(failure)) = &outcome.answer {
                self.end_unless_exception(ticket, failure, outcome.duration)?;
            }
            self.embedder.signal().mark_done(ticket);
        }
        self.started.insert(ticket, (launched, hold));
        Ok(ticket)
    }

    fn take_started(&mut self, ticket: u64) -> Option<Launched<E>> {
        let (launched, _hold) = self.started.remove(&ticket)?;
        if launched.outcome.is_some() {
            self.embedder.signal().forget(ticket);
        }
        Some(launched)
    }

    /// The outcome of a call. One that is still in the background is cancelled.
    pub(super) fn outcome_of(&mut self, launched: &mut Launched<E>) -> Res<Outcome<Answer<E>>> {
        if let Some(outcome) = launched.outcome.take() {
            return Ok(outcome);
        }
        let outcome = self.embedder.withdraw(launched.call.ticket);
        self.embedder.signal().forget(launched.call.ticket);
        outcome
    }

    /// Records a call whose answer the script will never see.
    fn give_up(&mut self, mut launched: Launched<E>) {
        // An embedder that fails here has noted why, and the next poll ends the run.
        let Ok(Outcome { answer, duration }) = self.outcome_of(&mut launched) else { return };
        let ending = match answer {
            None => Ending::Unfinished,
            Some(Ok(_)) => Ending::Returned,
            Some(Err(failure)) => return self.close_failed(launched.call.ticket, duration, failure),
        };
        self.ledger.close(launched.call.ticket, duration, ending);
    }

    /// Cancels what is left at the end of a run, latest first so that no queued call starts in another's place.
    pub fn cancel_all(&mut self) {
        let mut tickets: Vec<u64> = self.started.keys().copied().collect();
        tickets.sort_unstable();
        tickets.into_iter().rev().for_each(|ticket| self.cancel(ticket));
    }

    fn cancel(&mut self, ticket: u64) {
        self.with_access(|this| {
            if let Some(launched) = this.take_started(ticket) {
                this.give_up(launched);
            }
        });
    }

    /// The value with which a tool has finished the run, if one has.
    pub fn take_finish(&mut self) -> Option<E::Value> {
        match self.conclusion.take_if(|conclusion| matches!(conclusion, Conclusion::Finished(_))) {
            Some(Conclusion::Finished(value)) => Some(value),
            _ => None,
        }
    }

    /// If the run's failure is that of a call, says so in `error`. Returns what the tool itself raised, if anything.
    pub fn blame(&self, error: &mut Error) -> Option<&E::Failure> {
        if let Some(Conclusion::Undeliverable { tool, message }) = &self.conclusion {
            let kind = ErrorKind::Tool { name: tool.clone(), class: "ToolError".to_owned() };
            *error = Error::new(kind, message).at_the_place_of(error);
            return None;
        }
        self.ledger.blame(error)
    }
}

impl<E: Embedder> Host for Dispatcher<E> {
    fn tool_kind(&self, name: &str) -> Option<ToolKind> {
        self.embedder.registry().kind(name)
    }

    fn tool_names(&self) -> Vec<String> {
        self.embedder.registry().names()
    }

    fn manual(&mut self, _: &mut Vm, name: &str) -> Res<Option<Arc<Manual>>> {
        let Some(position) = self.embedder.registry().position(name) else { return Ok(None) };
        let declaration = self.embedder.registry()[position].clone();
        if declaration.manual.get().is_none() {
            let manual = self.with_access(|this| this.embedder.manual(position))?;
            declaration.manual.get_or_init(|| Arc::new(manual));
        }
        Ok(declaration.manual.get().cloned())
    }

    fn class_named(&mut self, vm: &mut Vm, name: &str) -> Res<Option<Value>> {
        self.with_access(|this| this.embedder.class_named(vm, name))
    }

    fn pausing_tools(&self) -> Vec<String> {
        if self.embedder.has_approver() { Vec::new() } else { self.embedder.registry().names_for_approval() }
    }

    fn take_pause(&mut self) -> Option<Vec<String>> {
        self.pause.take()
    }

    fn check_call(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<()> {
        self.with_access(|this| this.check(vm, name, args))
    }

    fn rehearse_call(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<()> {
        self.with_access(|this| this.bind(vm, name, args).map(drop))
    }

    fn call_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res {
        self.with_access(|this| this.call(vm, name, args))
    }

    fn start_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64> {
        self.with_access(|this| this.start(vm, name, args))
    }

    fn ends_at_once(&mut self, vm: &mut Vm, ticket: u64) -> Res<bool> {
        Ok(self.embedder.wait_until_done(vm, &[ticket, Signal::suspension_of(ticket)])? == ticket)
    }

    fn wait_tools(&mut self, vm: &mut Vm, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        self.embedder.wait(tickets, [timeout, vm.time_left()].into_iter().flatten().min())
    }

    fn finish_tool(&mut self, vm: &mut Vm, ticket: u64) -> Res {
        self.with_access(|this| {
            let launched = this.take_started(ticket).ok_or(Stop::Host)?;
            this.deliver(vm, launched)
        })
    }

    fn cancel_tool(&mut self, _: &mut Vm, ticket: u64) {
        self.cancel(ticket);
    }

    fn poll(&mut self) -> Res<()> {
        self.check_running()?;
        self.embedder.poll()
    }

    fn output(&mut self, _: &mut Vm, stream: Stream, text: &str) -> Res<()> {
        self.embedder.output(stream, text)?;
        self.check_running()
    }

    fn now_ns(&mut self, _: &mut Vm) -> Res<i128> {
        self.embedder.now_ns()
    }

    fn monotonic_ns(&mut self, _: &mut Vm) -> Res<i64> {
        self.embedder.monotonic_ns()
    }

    fn supplies_time(&self) -> bool {
        self.embedder.supplies_time()
    }

    fn sleep(&mut self, _: &mut Vm, duration: Duration) -> Res<()> {
        self.embedder.wait(&[], Some(duration)).map(drop)
    }
}
