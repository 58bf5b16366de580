//! The engine's way out, for a run that Rust started.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hashbrown::HashMap;

use super::{Decision, Hooks, OutputHandler, RunOptions};
use crate::boundary::{Blocked, Outward};
use crate::eval::vm::{Host, Stream, ToolKind, Vm};
use crate::native::Args;
use crate::raise::{Raise, Res, Stop};
use crate::security::Hold;
use crate::session::{system_monotonic_ns, system_time_ns};
use crate::tools::{
    Answer, Desk, Driver, Ending, Function, Ledger, PENDING_BYTES, Registry, Signal, Woken, call_id, guarded,
};
use crate::value::{copy_in, copy_out};
use crate::{Arguments, Error, ErrorKind, Tool, ToolCall, ToolError, ToolRequest, Value};

/// Some tools, and their registry in the same order.
#[derive(Default)]
pub struct Toolbox {
    pub registry: Registry,
    tools: Vec<Tool>,
}

impl Toolbox {
    /// With these as well. One of the same name is replaced.
    pub fn with(&self, more: Vec<(String, Tool)>) -> Result<Self, Error> {
        let all: BTreeMap<_, _> = self.registry.names().into_iter().zip(self.tools.clone()).chain(more).collect();
        let registry = Registry::new(all.iter().map(|(name, tool)| tool.declaration(name)).collect());
        let registry = registry.map_err(|message| Error::new(ErrorKind::Usage, message))?;
        Ok(Self { registry, tools: all.into_values().collect() })
    }
}

/// A call whose ticket has not been used up.
struct Pending {
    /// Known at once for a call that ran on this thread. The desk has the others.
    answer: Option<(Answer, Duration)>,
    /// Kept for the guard, if there is one.
    request: Option<ToolRequest>,
    _arguments: Option<Hold>,
}

pub struct RustHost {
    toolbox: Arc<Toolbox>,
    hooks: Hooks,
    /// In a resumed run, the first call and what becomes of it.
    pub decided: Option<(ToolRequest, Decision)>,
    signal: Arc<Signal>,
    on_output: Option<OutputHandler>,
    /// Given by `execute_async`, or else made for the first call that needs it.
    desk: Option<Arc<Desk>>,
    pending: HashMap<u64, Pending>,
    ledger: Ledger<Arguments, ToolError>,
    /// The value with which a tool ended the run.
    pub finish: Option<Value>,
}

impl Drop for RustHost {
    fn drop(&mut self) {
        self.desk.iter().for_each(|desk| desk.close());
    }
}

impl RustHost {
    pub fn new(
        toolbox: Arc<Toolbox>,
        hooks: Hooks,
        signal: Arc<Signal>,
        desk: Option<Arc<Desk>>,
        options: &mut RunOptions,
    ) -> Self {
        let on_output = options.on_output.take();
        let (pending, ledger) = Default::default();
        Self { toolbox, hooks, decided: None, signal, on_output, desk, pending, ledger, finish: None }
    }

    /// Cancels what is left, attributes `error` if it is a tool's, and lists the calls.
    pub fn conclude(&mut self, error: Option<&mut Error>) -> Vec<ToolCall> {
        self.desk.iter().for_each(|desk| desk.close());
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

    /// Admits a call, and makes it here unless it must or may go on in the background.
    fn launch(&mut self, vm: &mut Vm, name: &str, args: Args<'_>, may_overlap: bool) -> Res<u64> {
        self.poll()?;
        let toolbox = self.toolbox.clone();
        let position = toolbox.registry.position(name).ok_or(Stop::Host)?;
        let tool = &toolbox.tools[position];
        let decided = self.decided.take();
        let (arguments, bytes) = self.bind(vm, name, tool, args)?;
        let arguments = decided.as_ref().map_or(arguments, |(request, _)| request.arguments.clone());
        let hold = may_overlap.then(|| vm.hold(bytes + PENDING_BYTES)).transpose()?;
        let ticket = self.ledger.open(vm, position, arguments.clone(), bytes)?;
        let request = || ToolRequest { id: call_id(ticket), name: name.to_owned(), arguments: arguments.clone() };
        let (request, decision) = match decided {
            Some((request, decision)) => (Some(request), decision),
            None if toolbox.registry[position].requires_approval => {
                let (approver, request) = (self.hooks.approver.as_ref().ok_or(Stop::Host)?, request());
                let decision = guarded(|| approver(&request)).unwrap_or_else(Decision::Fail);
                vm.poll().and_then(|()| self.poll())?;
                (Some(request), decision)
            }
            None => (self.hooks.guard.as_ref().map(|_| request()), Decision::Approve),
        };
        let answer = match (decision, &tool.function) {
            (Decision::Answer(value), _) => Some((Ok(value), Duration::ZERO)),
            (Decision::Fail(error), _) => Some((Err(error), Duration::ZERO)),
            (Decision::Approve, Function::Sync(function))
                if tool.timeout.is_none() && !(may_overlap && toolbox.registry[position].is_parallel) =>
            {
                let started = Instant::now();
                Some((guarded(|| function(arguments)).flatten(), started.elapsed()))
            }
            _ => match self.desk(vm) {
                Ok(desk) => {
                    desk.start(ticket, tool, arguments);
                    None
                }
                Err(fault) => Some((Err(fault.into()), Duration::ZERO)),
            },
        };
        self.pending.insert(ticket, Pending { answer, request, _arguments: hold });
        Ok(ticket)
    }

    fn bind(&self, vm: &mut Vm, name: &str, tool: &Tool, args: Args<'_>) -> Res<(Arguments, usize)> {
        // Converting an argument can run script code, which needs a host if it is to be cancelled.
        let stand_in =
            Self::new(Arc::default(), Hooks::default(), self.signal.clone(), None, &mut RunOptions::default());
        vm.swap_host(Some(Box::new(stand_in)));
        let bound = bind(vm, name, tool, args);
        vm.swap_host(None);
        bound
    }

    fn desk(&mut self, vm: &Vm) -> std::io::Result<Arc<Desk>> {
        if let Some(desk) = &self.desk {
            return Ok(desk.clone());
        }
        let desk = Desk::new(self.signal.clone());
        let driver = Driver::new(desk.clone(), vm.limits.max_concurrent_tools);
        std::thread::Builder::new().name("interpretthis driver".into()).spawn(|| driver.block())?;
        Ok(self.desk.insert(desk).clone())
    }

    /// Uses up a ticket. A call that is not done is cancelled, and has no answer.
    fn withdraw(&mut self, ticket: u64) -> Option<(Answer, Duration)> {
        let answer = self.pending.remove(&ticket)?.answer.or_else(|| self.desk.as_ref()?.withdraw(ticket));
        self.signal.forget(ticket);
        answer
    }

    fn answer_at_hand(&self, ticket: u64) -> Option<&Answer> {
        self.pending.get(&ticket)?.answer.as_ref().map(|(answer, _)| answer)
    }
}

/// The arguments by name, and their size.
fn bind(vm: &mut Vm, name: &str, tool: &Tool, args: Args<'_>) -> Res<(Arguments, usize)> {
    tool.signature.check(vm, name, args)?;
    let positional = tool.signature.names.iter().cloned().zip(args.positional.iter().copied());
    let keywords = args.keywords.iter().map(|&(keyword, value)| (vm.str(keyword).to_owned(), value));
    let given: Vec<_> = positional.chain(keywords).collect();
    let mut bounds = Outward::new(vm);
    let convert = |(keyword, value)| match copy_out(vm, &mut bounds, value, 0) {
        Ok(value) => Ok((keyword, value)),
        Err(blocked) => Err(blocked.raise(format_args!("{name}() argument {keyword}"))),
    };
    let arguments = given.into_iter().map(convert).collect::<Result<_, Raise>>()?;
    Ok((Arguments(arguments), bounds.size))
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
        let tool = &self.toolbox.tools[self.toolbox.registry.position(name).ok_or(Stop::Host)?];
        self.bind(vm, name, tool, args).map(|_| tool.signature.names[..args.positional.len()].to_vec())
    }

    fn call_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res {
        let ticket = self.launch(vm, name, args, false)?;
        while self.answer_at_hand(ticket).is_none() && self.wait_tools(&[ticket], vm.time_left())?.is_none() {
            vm.poll()?;
        }
        self.finish_tool(vm, ticket)
    }

    fn start_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64> {
        let ticket = self.launch(vm, name, args, true)?;
        match self.answer_at_hand(ticket) {
            Some(Err(ToolError::Finish(_))) => drop(self.finish_tool(vm, ticket)?),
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
        let request = self.pending.get_mut(&ticket).and_then(|pending| pending.request.take());
        let (mut answer, duration) = self.withdraw(ticket).ok_or(Stop::Host)?;
        if let (Some(guard), Some(request)) = (&self.hooks.guard, request) {
            answer = answer.and_then(|value| guarded(|| guard(&request, value)).flatten());
        }
        self.ledger.close(ticket, duration, Ending::Returned);
        let (class, message) = match answer.map(|value| copy_in(vm, &value, 0)) {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(Blocked::Raised(raise))) => return Err(raise),
            Ok(Err(Blocked::Refused(refusal))) => ("ValueError", refusal.message("the tool's result")),
            Err(ToolError::Exception { class, message }) => (class, message),
            Err(ToolError::Finish(value)) => {
                self.finish = Some(value);
                return Err(Stop::Host.into());
            }
        };
        let argument = vm.new_str(&message)?;
        self.ledger.fail(vm, ticket, duration, ToolError::Exception { class, message })?;
        Err(vm.tool_exception(class, &[argument], ticket))
    }

    fn cancel_tool(&mut self, ticket: u64) {
        match self.withdraw(ticket) {
            Some((Ok(_), duration)) => self.ledger.close(ticket, duration, Ending::Returned),
            Some((Err(error), duration)) => self.ledger.close(ticket, duration, Ending::Failed(Some(error))),
            None => {}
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
