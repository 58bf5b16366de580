//! Whether a call of a tool gives the tool's result or an awaitable.
//!
//! In a script that awaits, an async tool gives an awaitable unless the script is known to want the result. A sync tool
//! gives its result unless the call is sure to be awaited, and `await` then lets that result through.

use std::sync::Arc;

use hashbrown::HashSet;

use super::{DEFER, ToolKind};
use crate::eval::code::{Intrinsic, Op, Origin, Reg, Source};
use crate::eval::compile::call_uses::{Awaiter, CallUses, Meaning, Use};
use crate::eval::vm::{Frame, MAIN, Scope};
use crate::prelude::*;
use crate::runtime::heap::ToolId;

/// The bytes of source that one operation pays for, in each walk over it.
const BYTES_PER_OPERATION: usize = 8;

/// What is known of the scripts that call tools in this run. It is worked out only when a call needs it.
#[derive(Clone, Default)]
pub struct Scripts {
    current: Option<Arc<Source>>,
    current_awaits: Option<bool>,
    uses: Vec<(Arc<Source>, Arc<CallUses>)>,
}

/// The results that tools have given to plain calls in this run, which `await` lets through. It keeps none alive.
#[derive(Clone, Default)]
pub struct Results {
    /// Those of a script that awaits.
    all: HashSet<Value>,
    /// How many were left when the dead ones were last dropped.
    survivors: usize,
    /// For a script that hands one straight to a function of `asyncio` under a name that an earlier script imported.
    pub latest: Value,
}

impl Vm {
    pub(in crate::eval::vm) fn note_current_script(&mut self, source: Arc<Source>) {
        self.parallel.scripts = Scripts { current: Some(source), ..Scripts::default() };
    }

    /// Whether an event loop is running, or the script has an `await` or uses `asyncio`.
    #[inline]
    pub(in crate::eval::vm) fn is_awaiting(&mut self) -> Res<bool> {
        match self.parallel.scripts.current_awaits {
            _ if self.parallel.event_loop.is_bound() => Ok(true),
            Some(awaits) => Ok(awaits),
            None => self.find_whether_script_awaits(),
        }
    }

    fn find_whether_script_awaits(&mut self) -> Res<bool> {
        let source = self.parallel.scripts.current.clone();
        let awaits = match source.filter(|source| source.text.contains("await") || source.text.contains("async")) {
            Some(source) => self.uses_in(&source)?.awaits,
            None => false,
        };
        Ok(*self.parallel.scripts.current_awaits.insert(awaits))
    }

    fn uses_in(&mut self, source: &Arc<Source>) -> Res<Arc<CallUses>> {
        let scripts = &self.parallel.scripts;
        if let Some((_, uses)) = scripts.uses.iter().rfind(|(known, _)| Arc::ptr_eq(known, source)) {
            return Ok(uses.clone());
        }
        let is_earlier = !scripts.current.as_ref().is_some_and(|current| Arc::ptr_eq(current, source));
        let uses = Arc::new(CallUses::of(&source.text, is_earlier, &|name| self.meaning_of(name)));
        self.parallel.scripts.uses.push((source.clone(), uses.clone()));
        self.charge(uses.passes * source.text.len() / BYTES_PER_OPERATION)?;
        Ok(uses)
    }

    fn meaning_of(&self, name: &str) -> Meaning<'static> {
        match self.names.find(name).and_then(|name| self.globals.get(MAIN, name)) {
            Some(Value::Module(module)) => {
                Meaning::Module(self.module_name(module).split('.').next().unwrap_or_default())
            }
            Some(_) => Meaning::Other,
            None if self.tool_kind(name).is_some() => Meaning::Tool,
            None if crate::builtins::functions::find(name).is_some() => Meaning::Builtin,
            None => Meaning::Other,
        }
    }

    /// None if the frame runs code of the library's or of a package's.
    fn uses_around(&mut self, frame: &Frame) -> Res<Option<Arc<CallUses>>> {
        let linked = &self.codes[frame.code];
        if linked.code().source.origin != Origin::Script || matches!(linked.scope, Scope::Generated(_)) {
            return Ok(None);
        }
        self.uses_in(&linked.code().source.clone()).map(Some)
    }

    /// What becomes of the value of the call instruction that is running.
    pub(super) fn use_of_call(&mut self) -> Res<Use> {
        let Some(&frame) = self.frames.last() else { return Ok(Use::UNKNOWN) };
        let end = self.site_of(&frame).span.end;
        Ok(self.uses_around(&frame)?.map_or(Use::UNKNOWN, |uses| uses.at(end)))
    }

    /// What becomes of the value of a call that a native makes.
    fn use_of_native_call(&mut self, tool: ToolId) -> Res<Use> {
        let Some(&frame) = self.frames.last() else { return Ok(Use::UNKNOWN) };
        if let Op::Call { base, .. }
        | Op::CallMethod { base, .. }
        | Op::CallKeywords { base, .. }
        | Op::CallMethodKeywords { base, .. }
        | Op::CallSpread { base, .. } = self.current_op()
            // A partial, a cache or a handle's method gives the value back as its own.
            && let Value::Object(_) | Value::Instance(_) | Value::Method(_) = self.register(base)
        {
            return self.use_of_call();
        }
        Ok(self.uses_around(&frame)?.map_or(Use::UNKNOWN, |uses| uses.of_tool(self.name_text(tool.name()))))
    }

    /// The first release treated async tools as it did sync ones.
    pub fn is_coroutine_tool(&self, tool: ToolId) -> bool {
        matches!(self.kind_of(tool), Some(ToolKind::Function { is_async: true, .. })) && !self.follows_first_revision()
    }

    /// For a call instruction in a script that awaits: an awaitable, or None if the call is to be made now.
    pub(super) fn awaitable_for_call(&mut self, tool: ToolId, args: Args<'_>, dst: Reg) -> Res<Option<Value>> {
        let (is_coroutine, in_loop) = (self.is_coroutine_tool(tool), self.parallel.event_loop.is_bound());
        if !is_coroutine && !in_loop {
            return Ok(None);
        }
        let next = self.linked().ops[self.frame().pc as usize];
        if matches!(next, Op::Intrinsic { which: Intrinsic::Awaitable, first, .. } if first == dst) {
            self.settle()?;
            return Ok(Some(self.new_awaitable(tool, args)?.into()));
        }
        let usage = self.use_of_call()?;
        if is_coroutine {
            return (!usage.is_plain()).then(|| self.coroutine_call(tool, args, usage)).transpose();
        }
        let is_parallel = matches!(self.kind_of(tool), Some(ToolKind::Function { is_parallel: true, .. }));
        match usage.awaiter {
            Some(Awaiter::Expression) if is_parallel && self.parallel.in_flight.len() < self.overlap_window() => {
                self.settle()?;
                self.start_queued_calls()?;
                let call = self.new_awaitable(tool, args)?;
                self.start_call(call).map(|()| Some(call.into()))
            }
            Some(_) => self.deferred_call(tool, args).map(Some),
            None => Ok(None),
        }
    }

    /// A call that a native makes, such as `map` or a partial.
    pub fn call_tool_from_native(&mut self, tool: ToolId, args: Args<'_>) -> Res {
        self.finalize_before_call()?;
        if !self.is_awaiting()? {
            return self.call_tool_in_turn(tool, args);
        }
        if self.is_coroutine_tool(tool) {
            let usage = self.use_of_native_call(tool)?;
            if !usage.is_plain() {
                return self.coroutine_call(tool, args, usage);
            }
        }
        self.start_queued_calls()?;
        self.call_tool_in_turn(tool, args).inspect(|&result| self.note_result(result, Use::UNKNOWN))
    }

    /// What `map` is to call in place of `function`. A sync tool gives awaitables if its items are sure to be awaited.
    pub fn function_for_map(&mut self, function: Value) -> Res {
        let is_sync_tool = matches!(function, Value::Tool(tool) if !self.is_coroutine_tool(tool));
        if is_sync_tool && self.parallel.event_loop.is_bound() && self.use_of_call()?.awaiter.is_some() {
            return self.new_method(Value::Native(&DEFER), function);
        }
        Ok(function)
    }

    /// Calls that tasks have awaited, and that wait for their turn, come before a plain call.
    pub(super) fn start_queued_calls(&mut self) -> Res<()> {
        if !self.parallel.has_queued_calls || self.follows_first_revision() {
            return Ok(());
        }
        self.settle()?;
        self.parallel.has_queued_calls = false;
        self.call_library("_event_loop", "start_queued_calls", &[]).map(drop)
    }

    /// A number or None has no identity, so it counts as a tool's result only if that one could come to an `await`.
    pub(super) fn note_result(&mut self, result: Value, usage: Use) {
        let Results { all, survivors, .. } = &mut self.parallel.results;
        if result.is_on_heap() || usage.could_reach_await() {
            all.insert(result);
        }
        if all.len() > 2 * *survivors {
            all.retain(|&known| self.heap.is_alive(known));
            *survivors = all.len();
        }
    }

    /// Whether `await` is to give this value back.
    pub fn is_tool_result(&mut self, value: Value) -> bool {
        if self.has_special(value, names::AWAIT) {
            return false;
        }
        let Results { all, latest, .. } = &self.parallel.results;
        if self.follows_first_revision() {
            return self.parallel.has_called && !self.is_callable(value);
        }
        all.contains(&value) || *latest == value && self.parallel.scripts.current_awaits == Some(false)
    }
}
