//! The Rust embedding's side of a run: it converts values and runs closures for the dispatcher.

use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::{Hooks, OutputHandler, Toolbox};
use crate::api::interpreter::Decision;
use crate::api::tools::{
    Answer, Arguments, Callback, Driver, Job, Mailbox, Threads, ToolError, ToolRequest, catching_panic,
};
use crate::api::value::{Value, copy_in, copy_out};
use crate::builtins::handle::Exposure;
use crate::eval::vm::{Manual, Stream, Vm};
use crate::host::replay::{install_host, remove_host};
use crate::host::session::{system_monotonic_ns, system_time_ns};
use crate::host::tools::{
    Call, Callee, Dispatcher, Embedder, Nature, Outcome, Registry, Signal, Slot, Verdict, Woken, new_ticket,
    pay_for_handoff,
};
use crate::host::values::{Blocked, SizeBudget};
use crate::runtime::heap::Value as Inner;
use crate::runtime::raise::{Res, Stop};

/// An entry of [`Arguments`], with the block of its name.
const NAMED_ARGUMENT_BYTES: usize = size_of::<(String, Value)>() + 32;

pub type RustHost = Dispatcher<RustEmbedder>;

pub struct RustEmbedder {
    pub toolbox: Arc<Toolbox>,
    hooks: Hooks,
    signal: Arc<Signal>,
    /// Given by `execute_async`, or else made for the first call that needs it.
    mailbox: Option<Arc<Mailbox>>,
    threads: Arc<Threads>,
    on_output: Option<OutputHandler>,
}

impl Drop for RustEmbedder {
    fn drop(&mut self) {
        self.mailbox.iter().for_each(|mailbox| mailbox.close());
    }
}

fn request_of(call: &Call<RustEmbedder>) -> ToolRequest {
    let name = call.callee.declaration.name.clone();
    ToolRequest { id: call.id.to_string(), name, arguments: call.arguments.clone() }
}

impl RustEmbedder {
    pub fn new(
        toolbox: Arc<Toolbox>,
        hooks: Hooks,
        signal: Arc<Signal>,
        mailbox: Option<Arc<Mailbox>>,
        threads: Arc<Threads>,
        on_output: Option<OutputHandler>,
    ) -> Self {
        Self { toolbox, hooks, signal, mailbox, threads, on_output }
    }

    /// Calls a hook, and waits for it. The inner error is its panic.
    fn run_hook<A, T: Send + 'static>(
        &mut self,
        vm: &mut Vm,
        hook: Option<Callback<A, T>>,
        argument: A,
    ) -> Res<Result<T, ToolError>> {
        let future = match hook.ok_or(Stop::Host)? {
            Callback::Sync(function) => return Ok(catching_panic(|| function(argument))),
            Callback::Async(function) => function(argument),
        };
        let mailbox = match self.mailbox(vm) {
            Ok(mailbox) => mailbox,
            Err(error) => return Ok(Err(error)),
        };
        // The mailbox carries only a tool's kind of answer, so the hook's own comes by a channel.
        let (ticket, (sender, receiver)) = (new_ticket(), mpsc::channel());
        let sending = async move {
            let _ = sender.send(future.await);
            Ok(Value::None)
        };
        pay_for_handoff(vm);
        mailbox.await_hook(ticket, Box::pin(sending));
        let waited = self.wait_until_done(vm, &[ticket]);
        let outcome = mailbox.withdraw(ticket);
        self.signal.forget(ticket);
        waited?;
        match outcome.answer.ok_or(Stop::Host)? {
            Ok(_) => Ok(Ok(receiver.try_recv().map_err(|_| Stop::Host)?)),
            Err(panic) => Ok(Err(panic)),
        }
    }

    /// Starts a driver on a thread of its own, unless the run has one.
    fn mailbox(&mut self, vm: &Vm) -> Result<Arc<Mailbox>, ToolError> {
        if let Some(mailbox) = &self.mailbox {
            return Ok(mailbox.clone());
        }
        let mailbox = Mailbox::new(self.signal.clone());
        let driver = Driver::new(mailbox.clone(), self.threads.clone(), vm.config.max_concurrent_tools);
        std::thread::Builder::new().name("interpretthis driver".into()).spawn(|| driver.block())?;
        Ok(self.mailbox.insert(mailbox).clone())
    }
}

impl Embedder for RustEmbedder {
    type Value = Value;
    type Failure = ToolError;
    type Arguments = Arguments;
    /// The position in the toolbox.
    type Function = usize;
    type Access = ();

    fn signal(&self) -> &Signal {
        &self.signal
    }

    fn registry(&self) -> &Registry {
        &self.toolbox.registry
    }

    fn access(&mut self) {}

    fn within<T>((): (), work: impl FnOnce() -> T) -> T {
        work()
    }

    fn has_failed(&self) -> bool {
        false
    }

    fn tool(&mut self, position: usize) -> Res<Callee<usize>> {
        Ok(Callee { declaration: self.toolbox.registry[position].clone(), function: position })
    }

    fn manual(&mut self, position: usize) -> Res<Manual> {
        let tool = &self.toolbox.tools[position];
        Ok(Manual {
            signature: tool.signature.text.clone(),
            description: tool.description.clone(),
            classes: String::new(),
        })
    }

    /// No [`Value`] is a handle, so a script has none.
    fn member(&mut self, _: &Exposure, _: &str) -> Res<Callee<usize>> {
        Err(Stop::Host.into())
    }

    fn copy_arguments(
        &mut self,
        vm: &mut Vm,
        callee: &Callee<usize>,
        arguments: &[(Slot, Inner)],
    ) -> Result<(Arguments, usize), (Option<Slot>, Blocked)> {
        // Converting an argument can run script code, which needs a host if it is to be cancelled.
        let stand_in =
            Self::new(Arc::default(), Hooks::default(), self.signal.clone(), None, self.threads.clone(), None);
        install_host(vm, Box::new(Dispatcher::new(stand_in)));
        let mut bounds = SizeBudget::new(vm);
        let copy = |&(slot, value): &(Slot, Inner)| match copy_out(vm, &mut bounds, value, 0) {
            Ok(value) => Ok((slot.label(vm, callee.declaration.signature()), value)),
            Err(blocked) => Err((Some(slot), blocked)),
        };
        let copies = arguments.iter().map(copy).collect::<Result<_, _>>();
        remove_host(vm);
        Ok((Arguments(copies?), bounds.host_bytes + arguments.len() * NAMED_ARGUMENT_BYTES))
    }

    fn share(&mut self, arguments: &Arguments) -> Arguments {
        arguments.clone()
    }

    fn launch(&mut self, vm: &Vm, call: &Call<Self>, overlaps: bool) -> Res<Option<Outcome<Answer>>> {
        let (tool, arguments) = (&self.toolbox.tools[call.callee.function], call.arguments.clone());
        if let (Callback::Sync(function), None, false) = (&tool.function, tool.timeout, overlaps) {
            let started = Instant::now();
            let answer = catching_panic(|| function(arguments)).flatten();
            return Ok(Some(Outcome { answer: Some(answer), duration: started.elapsed() }));
        }
        let job = Job { ticket: call.ticket, function: tool.function.clone(), arguments, timeout: tool.timeout };
        match self.mailbox(vm) {
            Ok(mailbox) => mailbox.start(job),
            Err(error) => return Ok(Some(Outcome::without_running(Err(error)))),
        }
        Ok(None)
    }

    fn withdraw(&mut self, ticket: u64) -> Res<Outcome<Answer>> {
        Ok(self.mailbox.as_ref().ok_or(Stop::Host)?.withdraw(ticket))
    }

    fn wait(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        match self.signal.wait(tickets, timeout.and_then(|timeout| Instant::now().checked_add(timeout))) {
            Woken::Done(ticket) => Ok(Some(ticket)),
            Woken::TimedOut => Ok(None),
            Woken::Cancelled => Err(Stop::Host.into()),
        }
    }

    fn copy_result(&mut self, vm: &mut Vm, result: &Value) -> Result<Inner, Blocked> {
        copy_in(vm, result, 0)
    }

    fn advice_on_results(&self) -> &'static str {
        "The host must return a value that can enter the sandbox"
    }

    fn nature(&mut self, failure: &ToolError) -> Res<Nature<Value>> {
        Ok(if let ToolError::Finish(value) = failure { Nature::Finish(value.clone()) } else { Nature::Exception })
    }

    fn failure_parts(&mut self, vm: &mut Vm, failure: &ToolError) -> Res<(String, Vec<Inner>)> {
        let ToolError::Exception { class, message } = failure else { return Err(Stop::Host.into()) };
        Ok((class.clone(), vec![vm.new_str(message)?]))
    }

    fn bytes_of_failure(&mut self, failure: &ToolError) -> Res<usize> {
        Ok(if let ToolError::Exception { message, .. } = failure { message.capacity() } else { 0 })
    }

    fn text(&mut self, text: &str) -> Value {
        text.into()
    }

    fn needs_approval(&mut self, vm: &mut Vm, call: &Call<Self>) -> Res<Result<bool, ToolError>> {
        self.run_hook(vm, self.toolbox.tools[call.callee.function].condition.clone(), request_of(call))
    }

    fn has_approver(&self) -> bool {
        self.hooks.approver.is_some()
    }

    fn ask_approver(&mut self, vm: &mut Vm, call: &Call<Self>) -> Res<Verdict<Self>> {
        let decision = self.run_hook(vm, self.hooks.approver.clone(), request_of(call))?;
        Ok(decision.unwrap_or_else(Decision::Fail).into_verdict())
    }

    fn has_guard(&self) -> bool {
        self.hooks.guard.is_some()
    }

    fn guard(&mut self, vm: &mut Vm, call: &Call<Self>, result: Value) -> Res<Answer> {
        self.run_hook(vm, self.hooks.guard.clone(), (request_of(call), result)).map(Result::flatten)
    }

    fn poll(&mut self) -> Res<()> {
        Ok(())
    }

    fn output(&mut self, stream: Stream, text: &str) -> Res<()> {
        if let (Stream::Stdout, Some(on_output)) = (stream, &mut self.on_output) {
            on_output(text);
        }
        Ok(())
    }

    fn now_ns(&mut self) -> Res<i128> {
        Ok(system_time_ns())
    }

    fn monotonic_ns(&mut self) -> Res<i64> {
        Ok(system_monotonic_ns())
    }
}
