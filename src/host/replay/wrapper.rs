//! A host around a host: it writes the inner one's answers on the tape, or answers from the tape in its place.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::naming::could_pause;
use super::tape::{Phase, Tape, find_tape, load_tape, tape};
use crate::eval::vm::{Host, Manual, Search, Stream, ToolKind};
use crate::host::session::fresh_seed;
use crate::prelude::*;
use crate::state::journal::{Event, Journal, REVISION, Request, fingerprint};

pub struct Replay {
    /// Absent only during [`in_place`](Self::in_place).
    inner: Option<Box<dyn Host>>,
}

/// Gives the VM a host, behind the journal if the run has one.
pub fn install_host(vm: &mut Vm, host: Box<dyn Host>) {
    let host = if find_tape(vm).is_some() { Box::new(Replay { inner: Some(host) }) } else { host };
    vm.swap_host(Some(host));
}

/// Takes back the host that [`install_host`] was given.
pub fn remove_host(vm: &mut Vm) -> Option<Box<dyn Host>> {
    let mut host = vm.swap_host(None)?;
    match (&mut *host as &mut dyn Any).downcast_mut::<Replay>() {
        Some(replay) => replay.inner.take(),
        None => Some(host),
    }
}

/// Starts a journal if the script could pause, or prepares to replay one.
pub fn start_journal(vm: &mut Vm, source: &str) {
    if let Some(seed) = find_tape(vm).map(|tape| tape.journal.seed) {
        vm.random_state = seed;
    } else if could_pause(vm, source) {
        let journal =
            Journal { source: source.to_owned(), seed: vm.random_state, revision: REVISION, ..Journal::default() };
        let before = vm.duplicate();
        load_tape(vm, Tape::live(journal, before));
        let host = remove_host(vm).expect("only a host has tools that pause");
        install_host(vm, host);
    } else {
        return;
    }
    vm.make_finalizing_repeatable();
}

const LENT: &str = "nothing calls a host that is in place elsewhere";

impl Replay {
    fn inner(&self) -> &dyn Host {
        self.inner.as_deref().expect(LENT)
    }

    pub(super) fn inner_mut(&mut self) -> &mut dyn Host {
        self.inner.as_deref_mut().expect(LENT)
    }

    /// Does work that may run script code, which needs a host for its output and its clocks.
    pub(super) fn in_place<T>(&mut self, vm: &mut Vm, work: impl FnOnce(&mut Vm) -> T) -> T {
        install_host(vm, self.inner.take().expect(LENT));
        let outcome = work(vm);
        self.inner = remove_host(vm);
        outcome
    }

    /// Ends the replay, at the pending call.
    pub(super) fn go_live(&mut self, vm: &mut Vm) -> Res<()> {
        if fingerprint(&[vm.output.stdout.start.as_bytes()]) != tape(vm).journal.printed {
            return Err(tape(vm).diverge("printed something else"));
        }
        let (now, elapsed) = (Instant::now(), tape(vm).journal.elapsed);
        let time_left = vm.config.max_execution_time.map(|time| time.saturating_sub(elapsed));
        vm.meter.deadline = time_left.and_then(|time| now.checked_add(time));
        vm.poll()?;
        self.poll()?;
        if let Some(at_pause) = tape(vm).journal.monotonic {
            let own = self.inner_mut().monotonic_ns(vm)?;
            tape(vm).monotonic_offset = Some(at_pause.saturating_sub(own));
        }
        vm.output.mark_as_shown();
        let tape = tape(vm);
        (tape.phase, tape.live_since) = (Phase::Live, now);
        Ok(())
    }

    /// Closes the journal at a call that needs approval.
    pub(super) fn close_journal(&mut self, vm: &mut Vm, pending: Request) -> Res<()> {
        let monotonic = tape(vm).monotonic_offset.map(|_| self.live_monotonic(vm)).transpose()?;
        let printed = fingerprint(&[vm.output.stdout.start.as_bytes()]);
        let tape = tape(vm);
        let (elapsed, nonce) = (tape.elapsed(), fresh_seed());
        tape.journal = Journal { pending, printed, elapsed, monotonic, nonce, ..std::mem::take(&mut tape.journal) };
        tape.phase = Phase::Paused;
        Ok(())
    }

    fn live_monotonic(&mut self, vm: &mut Vm) -> Res<i64> {
        let own = self.inner_mut().monotonic_ns(vm)?;
        Ok(own.saturating_add(*tape(vm).monotonic_offset.get_or_insert(0)))
    }
}

/// A reading of a clock that never goes back: the journal's, or else a new one.
fn steady_reading(vm: &mut Vm, read: impl FnOnce(&mut Vm) -> Res<i64>) -> Res<i64> {
    if !tape(vm).is_replaying()? {
        return read(vm).inspect(|&reading| tape(vm).record(Event::Monotonic(reading)));
    }
    match tape(vm).next_event() {
        Some(Event::Monotonic(reading)) => Ok(reading),
        _ => Err(tape(vm).diverge("read the clock")),
    }
}

impl Host for Replay {
    fn tool_kind(&self, name: &str) -> Option<ToolKind> {
        self.inner().tool_kind(name)
    }

    fn tool_names(&self) -> Vec<String> {
        self.inner().tool_names()
    }

    fn manual(&mut self, vm: &mut Vm, name: &str) -> Res<Option<Arc<Manual>>> {
        self.inner_mut().manual(vm, name)
    }

    fn class_named(&mut self, vm: &mut Vm, name: &str) -> Res<Option<Value>> {
        if vm.follows_first_revision() { Ok(None) } else { self.inner_mut().class_named(vm, name) }
    }

    fn pausing_tools(&self) -> Vec<String> {
        self.inner().pausing_tools()
    }

    fn take_pause(&mut self) -> Option<Vec<String>> {
        self.inner_mut().take_pause()
    }

    fn check_call(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<()> {
        self.inner_mut().check_call(vm, name, args)
    }

    fn rehearse_call(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<()> {
        self.inner_mut().rehearse_call(vm, name, args)
    }

    fn call_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res {
        within_call(vm, name, |vm| self.call_and_wait(vm, name, args))
    }

    fn start_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64> {
        within_call(vm, name, |vm| self.start_in_background(vm, name, args))
    }

    fn ends_at_once(&mut self, vm: &mut Vm, ticket: u64) -> Res<bool> {
        self.take_first_step(vm, ticket)
    }

    fn wait_tools(&mut self, vm: &mut Vm, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        self.wait(vm, tickets, timeout)
    }

    fn finish_tool(&mut self, vm: &mut Vm, ticket: u64) -> Res {
        self.finish(vm, ticket)
    }

    fn cancel_tool(&mut self, vm: &mut Vm, ticket: u64) {
        if let Some(hosts_ticket) = tape(vm).in_flight.remove(&ticket) {
            self.inner_mut().cancel_tool(vm, hosts_ticket);
        }
    }

    fn poll(&mut self) -> Res<()> {
        self.inner_mut().poll()
    }

    fn output(&mut self, vm: &mut Vm, stream: Stream, text: &str) -> Res<()> {
        let is_new = matches!(tape(vm).phase, Phase::Live | Phase::Paused);
        if is_new { self.inner_mut().output(vm, stream, text) } else { Ok(()) }
    }

    fn sleep(&mut self, vm: &mut Vm, duration: Duration) -> Res<()> {
        if tape(vm).phase == Phase::Live { self.inner_mut().sleep(vm, duration) } else { Ok(()) }
    }

    fn now_ns(&mut self, vm: &mut Vm) -> Res<i128> {
        if !tape(vm).is_replaying()? {
            return self.inner_mut().now_ns(vm).inspect(|&reading| tape(vm).record(Event::Time(reading)));
        }
        match tape(vm).next_event() {
            Some(Event::Time(reading)) => Ok(reading),
            _ => Err(tape(vm).diverge("read the clock")),
        }
    }

    fn monotonic_ns(&mut self, vm: &mut Vm) -> Res<i64> {
        steady_reading(vm, |vm| self.live_monotonic(vm))
    }

    fn supplies_time(&self) -> bool {
        self.inner().supplies_time()
    }

    fn measured(&mut self, vm: &mut Vm, nanoseconds: i64) -> Res<i64> {
        steady_reading(vm, |_| Ok(nanoseconds))
    }

    fn next_search(&mut self, vm: &mut Vm) -> Res<Search> {
        tape(vm).next_search()
    }

    fn search_succeeded(&mut self, vm: &mut Vm) {
        tape(vm).record_search();
    }
}

/// Converting an argument can run script code. Without a tape that code finds no tools, and so it must not here.
pub(super) fn within_call<T>(vm: &mut Vm, name: &str, work: impl FnOnce(&mut Vm) -> Res<T>) -> Res<T> {
    if std::mem::replace(&mut tape(vm).is_in_call, true) {
        fail!(NameError, "the tool '{name}' is not available in this run");
    }
    let result = work(vm);
    tape(vm).is_in_call = false;
    tape(vm).plain_forms.clear();
    result
}
