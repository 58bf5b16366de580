//! The engine's way out, for a run that Rust started.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hashbrown::HashMap;

use super::calls::{Manner, Pending};
use super::{Decision, Hooks, OutputHandler, Toolbox};
use crate::eval::vm::{Host, Stream, ToolKind, Vm};
use crate::native::Args;
use crate::raise::{Res, Stop};
use crate::session::{system_monotonic_ns, system_time_ns};
use crate::tools::{Ending, Ledger, Mailbox, Outcome, Signal, Woken};
use crate::{Arguments, Error, ToolCall, ToolError, ToolRequest, Value};

pub struct RustHost {
    pub toolbox: Arc<Toolbox>,
    pub hooks: Hooks,
    /// In a resumed run, the first call and what becomes of it.
    pub decided: Option<(ToolRequest, Decision)>,
    pub signal: Arc<Signal>,
    /// Given by `execute_async`, or else made for the first call that needs it.
    pub mailbox: Option<Arc<Mailbox>>,
    pub pending: HashMap<u64, Pending>,
    pub ledger: Ledger<Arguments, ToolError>,
    /// The value with which a tool ended the run.
    pub finish: Option<Value>,
    on_output: Option<OutputHandler>,
}

impl Drop for RustHost {
    fn drop(&mut self) {
        self.mailbox.iter().for_each(|mailbox| mailbox.close());
    }
}

impl RustHost {
    pub fn new(
        toolbox: Arc<Toolbox>,
        hooks: Hooks,
        signal: Arc<Signal>,
        mailbox: Option<Arc<Mailbox>>,
        on_output: Option<OutputHandler>,
    ) -> Self {
        let (pending, ledger) = Default::default();
        Self { toolbox, hooks, decided: None, signal, mailbox, pending, ledger, finish: None, on_output }
    }

    /// Cancels what is left, attributes `error` if it is a tool's, and lists the calls.
    pub fn conclude(&mut self, error: Option<&mut Error>) -> Vec<ToolCall> {
        self.mailbox.iter().for_each(|mailbox| mailbox.close());
        let tickets: Vec<u64> = self.pending.keys().copied().collect();
        tickets.into_iter().for_each(|ticket| self.cancel_tool(ticket));
        if let Some(error) = error {
            self.ledger.blame(error, &self.toolbox.registry);
        }
        let calls = self.ledger.records.drain(..).map(|record| ToolCall {
            name: self.toolbox.registry[record.tool].name.clone(),
            arguments: record.arguments,
            duration: record.duration,
            error: match record.ending {
                Ending::Returned => None,
                Ending::Failed(error) => error.or_else(|| Some(ToolError::new("Exception", "the error was not kept"))),
                Ending::Unfinished => Some(ToolError::new("CancelledError", "the call was cancelled")),
            },
        });
        calls.collect()
    }
}

impl Host for RustHost {
    fn tool_kind(&self, name: &str) -> Option<ToolKind> {
        self.toolbox.registry.kind(name)
    }

    fn tool_names(&self) -> Vec<String> {
        self.toolbox.registry.names()
    }

    fn may_pause(&self) -> bool {
        self.hooks.approver.is_none() && self.toolbox.registry.any_requires_approval()
    }

    fn must_pause(&self, name: &str) -> bool {
        self.hooks.approver.is_none() && self.toolbox.registry.requires_approval(name)
    }

    fn rehearse_call(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<Vec<String>> {
        let tool = self.toolbox.find(name).ok_or(Stop::Host)?;
        self.bind(vm, name, tool, args).map(|_| tool.signature.names[..args.positional.len()].to_vec())
    }

    fn call_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res {
        let ticket = self.launch(vm, name, args, Manner::Waiting)?;
        self.wait_until_done(vm, ticket)?;
        self.deliver(vm, ticket)
    }

    fn start_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64> {
        let ticket = self.launch(vm, name, args, Manner::InBackground)?;
        match self.answer_at_hand(ticket) {
            // It ends the run now, and not when the script asks for the result.
            Some(Err(ToolError::Finish(_))) => drop(self.deliver(vm, ticket)?),
            Some(_) => self.signal.mark_done(ticket),
            None => {}
        }
        Ok(ticket)
    }

    fn wait_tools(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        match self.signal.wait(tickets, timeout.and_then(|timeout| Instant::now().checked_add(timeout))) {
            Woken::Done(ticket) => Ok(Some(ticket)),
            Woken::TimedOut => Ok(None),
            Woken::Cancelled => Err(Stop::Host.into()),
        }
    }

    fn finish_tool(&mut self, vm: &mut Vm, ticket: u64) -> Res {
        self.deliver(vm, ticket)
    }

    fn cancel_tool(&mut self, ticket: u64) {
        if let Some(Outcome { answer, duration }) = self.withdraw(ticket) {
            let ending = answer.map_or_else(|error| Ending::Failed(Some(error)), |_| Ending::Returned);
            self.ledger.close(ticket, duration, ending);
        }
    }

    fn poll(&mut self) -> Res<()> {
        if self.signal.is_cancelled() || self.finish.is_some() { Err(Stop::Host.into()) } else { Ok(()) }
    }

    fn output(&mut self, stream: Stream, text: &str) -> Res<()> {
        let Some(on_output) = self.on_output.as_mut().filter(|_| stream == Stream::Stdout) else { return Ok(()) };
        on_output(text);
        self.poll()
    }

    fn now_ns(&mut self) -> Res<i128> {
        Ok(system_time_ns())
    }

    fn monotonic_ns(&mut self) -> Res<i64> {
        Ok(system_monotonic_ns())
    }

    fn sleep(&mut self, duration: Duration) -> Res<()> {
        self.wait_tools(&[], Some(duration)).map(drop)
    }
}
