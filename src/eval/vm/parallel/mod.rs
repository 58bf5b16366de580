//! Tool calls that overlap, in code that looks sequential.
//!
//! A call of a parallel tool returns a placeholder at once. While any is outstanding the VM runs carefully
//! ([`guard`]): an instruction may move a placeholder, but one that could look at it, print, or cross the edge of a `try`
//! first *settles* them all. Settling waits for the calls in order and puts each result where its placeholder went. If
//! one has failed, variables and the logged writes go back to how they were when it was made ([`rollback`]).
//!
//! Inside an event loop every plain call gives a placeholder, and is not started until it is settled, or until `await`
//! or `asyncio` *adopts* it as an awaitable. Some calls are awaitables from the start: see [`manner`].

mod adoption;
mod awaitable;
mod call;
mod guard;
mod inert;
mod manner;
mod rewind;
mod rollback;

use std::time::{Duration, Instant};

pub use awaitable::{DEFER, TOOL_CALL};
pub use call::{FORMS as TOOL_CALL_FORMS, Placeholder};
pub(super) use guard::is_guarded;

use super::ToolKind;
use crate::builtins::traceback::{Location, Traceback};
use crate::eval::code::Reg;
use crate::eval::compile::call_uses::Use;
use crate::prelude::*;
use crate::runtime::heap::ToolId;
use crate::runtime::raise::{Fault, Stop};
use crate::security::Limit;
use rollback::{Snapshot, Write};

/// Past this the VM settles, so that running carefully takes bounded memory.
const MAX_OUTSTANDING: usize = 1024;

#[derive(Clone)]
struct Outstanding {
    call: Ref<Placeholder>,
    before: Snapshot,
    /// Each script frame's depth and place, for the traceback of a failure.
    stack: Vec<(usize, Location)>,
    /// The exception that was being handled, or None: the context of a failure.
    context: Value,
    /// What becomes of its result, in a script that awaits.
    usage: Option<Use>,
}

#[derive(Clone, Default)]
pub struct Parallel {
    outstanding: Vec<Outstanding>,
    /// How many of `outstanding` already have their results.
    completed: usize,
    writes: Vec<Write>,
    /// The objects that [`rewind`] has put in `writes` since the latest call.
    saved: hashbrown::HashSet<Value>,
    /// The memory that the copies in `writes` own.
    saved_bytes: usize,
    /// How many objects [`inert`] has searched since the latest call.
    searched: usize,
    /// The size of the heap at which the VM settles, since `writes` keeps alive what would otherwise be garbage.
    heap_ceiling: usize,
    /// The calls that have been started and not finished.
    in_flight: Vec<Ref<Placeholder>>,
    /// The depth of the generator whose items a list is taking, placeholders and all.
    collecting: Option<usize>,
    /// Whether the host is copying the arguments or the result of a call while others are outstanding. The library code
    /// that this runs cannot settle, since the host is busy, and need not: it is given no placeholder.
    is_converting: bool,
    /// A failure whose traceback is complete as far as its handler.
    pub traced_failure: Value,
    /// Unbound unless one is running.
    pub event_loop: Value,
    /// Whether the event loop may have calls that wait for their turn.
    pub has_queued_calls: bool,
    /// How long the script has slept or waited for tools since the event loop last asked. None if it has done neither.
    pub blocked: Option<Duration>,
    /// Whether this run has made an awaitable call that it did not await on the spot.
    pub has_awaitables: bool,
    has_called: bool,
    scripts: manner::Scripts,
    results: manner::Results,
}

impl Parallel {
    #[inline]
    pub fn is_careful(&self) -> bool {
        self.has_placeholders() && !self.is_converting
    }

    #[inline]
    pub fn has_placeholders(&self) -> bool {
        !self.outstanding.is_empty()
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.value(self.event_loop);
        self.in_flight.iter().for_each(|&call| tracer.value(call));
        for outstanding in &self.outstanding {
            tracer.values(&[outstanding.call.into(), outstanding.context]);
            outstanding.before.trace(tracer);
        }
        self.writes.iter().for_each(|write| write.trace(tracer));
    }

    pub fn bytes(&self) -> usize {
        let each = self.outstanding.iter().map(|it| it.before.bytes() + size_of_val(&it.stack[..]));
        each.sum::<usize>() + size_of_val(&self.writes[..]) + self.saved_bytes
    }
}

/// Whether the run still has the time, the work and the memory that taking the results of its calls needs.
fn lets_calls_finish(stop: &Raise) -> bool {
    !matches!(
        *stop.0,
        Fault::Stop(Stop::Host | Stop::Limit { limit: Limit::TIME | Limit::OPERATIONS | Limit::MEMORY, .. })
    )
}

impl Vm {
    /// A call instruction's call of a tool: its result, or a placeholder for it.
    pub(super) fn call_tool_from_frame(&mut self, tool: ToolId, args: Args<'_>, dst: Reg) -> Res {
        let Some(ToolKind::Function { is_parallel, .. }) = self.kind_of(tool) else {
            return self.call_tool_in_turn(tool, args);
        };
        self.finalize_before_call()?;
        let mut usage = None;
        if self.is_awaiting()? {
            if let Some(awaitable) = self.awaitable_for_call(tool, args, dst)? {
                return Ok(awaitable);
            }
            self.start_queued_calls()?;
            usage = Some(self.use_of_call()?);
        }
        let in_loop = self.parallel.event_loop.is_bound();
        if (is_parallel || in_loop)
            && let Some(placeholder) = self.call_ahead(tool, args, is_parallel, usage)?
        {
            return Ok(placeholder);
        }
        let result = self.call_tool_in_turn(tool, args)?;
        usage.into_iter().for_each(|usage| self.note_result(result, usage));
        Ok(result)
    }

    /// A placeholder for the call, unless it has to be waited for.
    fn call_ahead(
        &mut self,
        tool: ToolId,
        args: Args<'_>,
        is_parallel: bool,
        usage: Option<Use>,
    ) -> Res<Option<Value>> {
        let in_loop = self.parallel.event_loop.is_bound();
        if !in_loop && self.parallel.outstanding.len() - self.parallel.completed >= self.overlap_window() {
            self.complete_oldest()?;
        }
        if self.parallel.outstanding.len() >= MAX_OUTSTANDING {
            self.settle()?;
        }
        let call = self.new_placeholder(tool, args)?;
        let is_deferred = in_loop && self.freeze_arguments(call)?;
        if !is_deferred && (in_loop || !is_parallel) {
            self.settle()?;
        }
        let Some(before) = self.snapshot()?.filter(|_| is_deferred || is_parallel) else { return Ok(None) };
        if !is_deferred {
            self.start_call(call)?;
        }
        let stack = self
            .frames
            .iter()
            .enumerate()
            .filter_map(|(depth, frame)| Some((depth, self.location_of(frame)?)))
            .collect();
        if !self.parallel.has_placeholders() {
            self.parallel.heap_ceiling = self.heap.bytes.midpoint(self.config.max_memory_bytes);
        }
        let context = self.active_exception().unwrap_or(Value::None);
        self.parallel.outstanding.push(Outstanding { call, before, stack, context, usage });
        Ok(Some(call.into()))
    }

    /// How many calls may be made from the oldest unfinished one on. Those after one that fails were not wanted.
    fn overlap_window(&self) -> usize {
        let window = self.config.max_concurrent_tools.saturating_mul(2).clamp(1, MAX_OUTSTANDING);
        if self.follows_first_revision() { MAX_OUTSTANDING } else { window }
    }

    /// Takes the result of the oldest call that has none, and leaves the others going on.
    fn complete_oldest(&mut self) -> Res<()> {
        let index = self.parallel.completed;
        let call = self.parallel.outstanding[index].call;
        self.parallel.is_converting = true;
        let result = self.finish_call(call);
        self.parallel.is_converting = false;
        match result {
            Ok(result) => (self[call].result, self.parallel.completed) = (result, index + 1),
            Err(raise) => self.settle_outstanding(Some((index, raise)))?,
        }
        Ok(())
    }

    /// Does something for which the script has to wait. The timers of a running event loop count that time.
    #[inline]
    pub(super) fn blocking<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let started = self.parallel.event_loop.is_bound().then(Instant::now);
        let outcome = work(self);
        if let Some(started) = started {
            *self.parallel.blocked.get_or_insert_default() += started.elapsed();
        }
        outcome
    }

    fn kind_of(&self, tool: ToolId) -> Option<ToolKind> {
        self.tool_kind(self.name_text(tool.name()))
    }

    /// Calls a tool and waits for it, after the calls that came before.
    pub fn call_tool_in_turn(&mut self, tool: ToolId, args: Args<'_>) -> Res {
        self.settle()?;
        self.parallel.has_called = true;
        if !self.parallel.in_flight.is_empty() {
            let kind = self.kind_of(tool);
            self.wait_for_turn(matches!(kind, Some(ToolKind::Function { is_parallel: true, .. })))?;
        }
        self.call_tool(tool, args).inspect(|&result| self.parallel.results.latest = result)
    }

    /// Waits for all outstanding calls, and raises the first failure.
    #[inline]
    pub fn settle(&mut self) -> Res<()> {
        if self.parallel.is_careful() { self.settle_outstanding(None) } else { Ok(()) }
    }

    /// What to raise for an error met while calls are outstanding. A call that has failed came first.
    pub(super) fn settle_before(&mut self, raise: Raise) -> Raise {
        match self.catch(raise) {
            Ok(exception) => self.settle_outstanding(None).err().unwrap_or_else(|| Fault::Unwinding(exception).into()),
            Err(stop) if lets_calls_finish(&stop) => self.settle_outstanding(None).err().unwrap_or(stop),
            Err(stop) => self.settle_outstanding(Some((self.parallel.completed, stop))).expect_err("a stop stays one"),
        }
    }

    /// With the `failure` of the call at some index, no call is waited for: that one and the later ones are cancelled.
    #[cold]
    fn settle_outstanding(&mut self, failure: Option<(usize, Raise)>) -> Res<()> {
        // The record is taken out, so that the calls below run at ease, and is rooted in its place.
        let scope = self.scope();
        self.roots.append(&mut Tracer::list(&self.heap, |tracer| self.parallel.trace(tracer)));
        let (outstanding, writes) = (std::mem::take(&mut self.parallel.outstanding), self.parallel.take_writes());
        let calls: Vec<Ref<Placeholder>> = outstanding.iter().map(|it| it.call).collect();
        let completed = std::mem::take(&mut self.parallel.completed);
        let failure = failure.or_else(|| {
            (completed..calls.len()).find_map(|index| Some((index, self.complete_first(&calls[index..]).err()?)))
        });
        for Outstanding { call, usage, .. } in &outstanding[..failure.as_ref().map_or(calls.len(), |it| it.0)] {
            usage.iter().for_each(|&usage| self.note_result(self[*call].result, usage));
        }
        if let Some((index, _)) = failure {
            calls[index..].iter().for_each(|&call| self.cancel_call(call));
            self.roll_back(&outstanding[index].before, &writes);
        }
        self.replace_placeholders(&writes);
        if let Some((index, raise)) = failure {
            return Err(self.trace_from(&outstanding[index], raise));
        }
        // The variables' old values must not outlive the next instruction's search for objects to finalize.
        self.release(scope);
        Ok(())
    }

    /// Completes the first of `calls`, having started the parallel ones that follow it directly.
    fn complete_first(&mut self, calls: &[Ref<Placeholder>]) -> Res<()> {
        let window = calls.iter().take(self.overlap_window());
        let overlapping = window.take_while(|&&call| self[call].is_parallel).count();
        calls[..overlapping].iter().try_for_each(|&call| self.start_call(call))?;
        self[calls[0]].result = self.finish_call(calls[0])?;
        self.parallel.results.latest = self[calls[0]].result;
        Ok(())
    }

    /// The depth of the innermost frame that is inside a `try` or `with`.
    fn handler_depth(&self) -> Option<usize> {
        self.frames.iter().rposition(|frame| self.site_of(frame).handler != crate::eval::code::Site::NO_HANDLER)
    }

    /// Gives a failure the traceback and the context of its call.
    fn trace_from(&mut self, call: &Outstanding, raise: Raise) -> Raise {
        let first = self.handler_depth().unwrap_or_default();
        let traced = self.catch(raise).and_then(|exception| {
            let mut next = Value::None;
            for (_, location) in call.stack.iter().rev().take_while(|(depth, _)| *depth >= first) {
                next =
                    self.new_object(Traceback { location: location.clone(), next, function: Value::Unbound })?.into();
            }
            self.update_exception(exception, |data| (data.traceback, data.context) = (next, call.context));
            self.parallel.traced_failure = exception;
            Ok(exception)
        });
        traced.map_or_else(|stop| stop, |exception| Fault::Unwinding(exception).into())
    }

    pub(super) fn collect_with_placeholders(&mut self, generator: Value) -> Res {
        let list = self.empty_list()?;
        self.extend_with_placeholders(list, generator).map(|()| list.into())
    }

    /// Appends the items of a generator to a list without waiting for the placeholders among them.
    pub(super) fn extend_with_placeholders(&mut self, list: ListId, generator: Value) -> Res<()> {
        let outer = self.parallel.collecting.replace(self.frames.len());
        let result = self.pour(generator, &mut crate::runtime::protocol::Sink::list(list), &mut |vm, _, item| {
            if vm.parallel.is_careful() {
                vm.parallel.writes.push(Write::Append { list, length: vm[list].len() });
            }
            vm.push(list, item).map(|()| true)
        });
        self.parallel.collecting = outer;
        result.map(drop)
    }
}
