//! Tool calls that overlap, in code that looks sequential.
//!
//! A call of a parallel tool returns a placeholder at once. While any is outstanding the VM runs carefully
//! ([`guard`]): an instruction may move a placeholder, but one that could look at it, print, or cross the edge of a `try`
//! first *settles* them all. Settling waits for the calls in order and puts each result where its placeholder went. If
//! one has failed, variables and the logged writes go back to how they were when it was made ([`rollback`]).
//!
//! Inside an event loop every tool call gives a placeholder, and is not started until it is settled, or until `await`
//! or `asyncio` *adopts* it as an awaitable. A call that the compiler has seen to be awaited is adopted from the start.

mod adoption;
mod call;
mod guard;
mod inert;
mod rewind;
mod rollback;

pub use call::{DEFER, FORMS as TOOL_CALL_FORMS, TOOL_CALL, ToolCall};
pub(super) use guard::is_guarded;

use super::ToolKind;
use crate::eval::code::{Intrinsic, Op, Reg};
use crate::heap::ToolId;
use crate::prelude::*;
use crate::raise::{Fault, Stop};
use crate::security::Limit;
use crate::types::traceback::{Location, Traceback};
use rollback::{Snapshot, Write};

/// Past this the VM settles, so that running carefully takes bounded memory.
const MAX_OUTSTANDING: usize = 1024;

#[derive(Clone)]
struct Outstanding {
    call: Ref<ToolCall>,
    before: Snapshot,
    /// Each script frame's depth and place, for the traceback of a failure.
    stack: Vec<(usize, Location)>,
    /// The exception that was being handled, or None: the context of a failure.
    context: Value,
}

#[derive(Clone, Default)]
pub struct Parallel {
    outstanding: Vec<Outstanding>,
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
    in_flight: Vec<Ref<ToolCall>>,
    /// The depth of the generator whose items a list is taking, placeholders and all.
    collecting: Option<usize>,
    /// Whether the host is copying the arguments of a call while others are outstanding. The library code that this runs
    /// cannot settle, since the host is busy, and need not: the guard has found the arguments inert.
    is_starting_call: bool,
    /// A failure whose traceback is complete as far as its handler.
    pub traced_failure: Value,
    /// Unbound unless one is running.
    pub event_loop: Value,
    /// Once a tool has been called, `await` lets a plain value through: it may be that tool's result.
    pub has_called: bool,
}

impl Parallel {
    #[inline]
    pub fn is_careful(&self) -> bool {
        self.has_placeholders() && !self.is_starting_call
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
        Fault::Stop(Stop::Host | Stop::Limit { limit: Limit::Time | Limit::Operations | Limit::Memory, .. })
    )
}

impl Vm {
    /// A call instruction's call of a tool: its result, or a placeholder for it.
    pub(super) fn call_tool_from_frame(&mut self, tool: ToolId, args: Args<'_>, dst: Reg) -> Res {
        let Some(ToolKind::Function { is_parallel, .. }) = self.kind_of(tool) else {
            return self.call_tool_in_turn(tool, args);
        };
        let in_loop = self.parallel.event_loop.is_bound();
        if !is_parallel && !in_loop {
            return self.call_tool_in_turn(tool, args);
        }
        if in_loop && let Some(awaitable) = self.awaited_call(tool, args, dst, is_parallel)? {
            return Ok(awaitable);
        }
        if self.parallel.outstanding.len() >= MAX_OUTSTANDING {
            self.settle()?;
        }
        let call = self.new_placeholder(tool, args)?;
        let is_deferred = in_loop && self.freeze_arguments(call)?;
        if !is_deferred && (in_loop || !is_parallel) {
            self.settle()?;
        }
        let Some(before) = self.snapshot()?.filter(|_| is_deferred || is_parallel) else {
            return self.call_tool_in_turn(tool, args);
        };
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
            self.parallel.heap_ceiling = self.heap.bytes.midpoint(self.limits.max_memory_bytes);
        }
        let context = self.active_exception().unwrap_or(Value::None);
        self.parallel.outstanding.push(Outstanding { call, before, stack, context });
        Ok(call.into())
    }

    /// An awaitable for the call, if the next instruction says that its result in `dst` will be awaited.
    fn awaited_call(&mut self, tool: ToolId, args: Args<'_>, dst: Reg, is_parallel: bool) -> Res<Option<Value>> {
        let Op::Intrinsic { which, first, .. } = self.linked().ops[self.frame().pc as usize] else { return Ok(None) };
        let may_start = is_parallel && self.parallel.in_flight.len() < MAX_OUTSTANDING;
        match which {
            _ if first != dst => Ok(None),
            Intrinsic::Awaitable => {
                self.settle()?;
                Ok(Some(self.new_awaitable(tool, args)?.into()))
            }
            Intrinsic::StartedCall if may_start => {
                self.settle()?;
                let call = self.new_awaitable(tool, args)?;
                self.start_call(call).map(|()| Some(call.into()))
            }
            Intrinsic::StartedCall | Intrinsic::DeferredCall => self.deferred_call(tool, args).map(Some),
            _ => Ok(None),
        }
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
        self.call_tool(tool, args)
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
            Err(stop) => self.settle_outstanding(Some(stop)).expect_err("a stop stays one"),
        }
    }

    /// With a `stop`, no call is waited for: all are cancelled, and the first takes the blame.
    #[cold]
    fn settle_outstanding(&mut self, stop: Option<Raise>) -> Res<()> {
        // The record is taken out, so that the calls below run at ease, and is rooted in its place.
        let scope = self.scope();
        self.roots.append(&mut Tracer::list(&self.heap, |tracer| self.parallel.trace(tracer)));
        let (outstanding, writes) = (std::mem::take(&mut self.parallel.outstanding), self.parallel.take_writes());
        let calls: Vec<Ref<ToolCall>> = outstanding.iter().map(|it| it.call).collect();
        let failure = match stop {
            Some(stop) => Some((0, stop)),
            None => (0..calls.len())
                .find_map(|index| self.complete_first(&calls[index..]).err().map(|raise| (index, raise))),
        };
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
    fn complete_first(&mut self, calls: &[Ref<ToolCall>]) -> Res<()> {
        if self[calls[0]].ticket.is_none() {
            let overlapping = calls.iter().take_while(|&&call| self[call].is_parallel).count();
            calls[..overlapping].iter().try_for_each(|&call| self.start_call(call))?;
        }
        self[calls[0]].result = self.finish_call(calls[0])?;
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
                next = self.new_object(Traceback { location: location.clone(), next })?.into();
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
        let result = self.pour(generator, &mut crate::protocol::Sink::list(list), &mut |vm, _, item| {
            if vm.parallel.is_careful() {
                vm.parallel.writes.push(Write::Append { list, length: vm[list].len() });
            }
            vm.push(list, item).map(|()| true)
        });
        self.parallel.collecting = outer;
        result.map(drop)
    }
}
