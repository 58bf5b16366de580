//! Calls of a Rust host's tools: their arguments, their approval, and their answers.

use std::sync::{Arc, mpsc};
use std::time::Instant;

use super::{Decision, Hooks, RustHost};
use crate::boundary::{Blocked, Outward};
use crate::eval::vm::{Host, Vm};
use crate::native::Args;
use crate::raise::{Raise, Res, Stop};
use crate::security::Hold;
use crate::tools::{
    Answer, Callback, Driver, Ending, Job, Mailbox, Outcome, PENDING_BYTES, call_id, catching_panic, new_ticket,
};
use crate::value::{copy_in, copy_out};
use crate::{Arguments, Tool, ToolError, ToolRequest, Value};

/// A call whose ticket has not been used up.
pub struct Pending {
    /// Known at once for a call that ran on this thread. The mailbox has the others.
    outcome: Option<Outcome>,
    /// Kept for the guard, if there is one.
    request: Option<ToolRequest>,
    _arguments: Option<Hold>,
}

/// Whether the script waits for a call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Waiting,
    InBackground,
}

impl RustHost {
    /// Admits a call, and makes it here unless it must or may go on in the background.
    pub(super) fn launch(&mut self, vm: &mut Vm, name: &str, args: Args<'_>, manner: Manner) -> Res<u64> {
        self.poll()?;
        let toolbox = self.toolbox.clone();
        let position = toolbox.registry.position(name).ok_or(Stop::Host)?;
        let (tool, declaration) = (&toolbox.tools[position], &toolbox.registry[position]);
        let decided = self.decided.take();
        let (arguments, bytes) = self.bind(vm, name, tool, args)?;
        // After a pause, the tool gets the very arguments that were shown.
        let arguments = decided.as_ref().map_or(arguments, |(request, _)| request.arguments.clone());
        let hold = (manner == Manner::InBackground).then(|| vm.hold(bytes + PENDING_BYTES)).transpose()?;
        let ticket = self.ledger.open(vm, position, arguments.clone(), bytes)?;
        let request = || ToolRequest { id: call_id(ticket), name: name.to_owned(), arguments: arguments.clone() };
        let (request, decision) = match decided {
            Some((request, decision)) => (Some(request), decision),
            None if declaration.requires_approval => {
                let request = request();
                (Some(request.clone()), self.ask_approver(vm, request)?)
            }
            None => (self.hooks.guard.as_ref().map(|_| request()), Decision::Approve),
        };
        let overlaps = manner == Manner::InBackground && declaration.is_parallel;
        let outcome = match (decision, &tool.function) {
            (Decision::Answer(value), _) => Some(Ok(value).into()),
            (Decision::Fail(error), _) => Some(Err(error).into()),
            (Decision::Approve, Callback::Sync(function)) if tool.timeout.is_none() && !overlaps => {
                let started = Instant::now();
                let answer = catching_panic(|| function(arguments)).flatten();
                Some(Outcome { answer, duration: started.elapsed() })
            }
            (Decision::Approve, function) => {
                let job = Job { ticket, function: function.clone(), arguments, timeout: tool.timeout };
                self.mailbox(vm).map(|mailbox| mailbox.start(job)).err().map(|error| Err(error).into())
            }
        };
        self.pending.insert(ticket, Pending { outcome, request, _arguments: hold });
        Ok(ticket)
    }

    /// The arguments by name, and their size.
    pub(super) fn bind(&self, vm: &mut Vm, name: &str, tool: &Tool, args: Args<'_>) -> Res<(Arguments, usize)> {
        // Converting an argument can run script code, which needs a host if it is to be cancelled.
        let stand_in = Self::new(Arc::default(), Hooks::default(), self.signal.clone(), None, None);
        vm.swap_host(Some(Box::new(stand_in)));
        let bound = copy_arguments(vm, name, tool, args);
        vm.swap_host(None);
        bound
    }

    fn ask_approver(&mut self, vm: &mut Vm, request: ToolRequest) -> Res<Decision> {
        // The engine pauses before it comes to this. If it ever did not, the tool still would not run.
        let approver = self.hooks.approver.clone().ok_or(Stop::Host)?;
        let decision = self.run_hook(vm, &approver, request)?.unwrap_or_else(Decision::Fail);
        // The approver may have taken long.
        vm.poll()?;
        self.poll().map(|()| decision)
    }

    /// Calls the approver or the guard, and waits for it. The inner error is its panic.
    fn run_hook<A, T: Send + 'static>(
        &mut self,
        vm: &mut Vm,
        hook: &Callback<A, T>,
        argument: A,
    ) -> Res<Result<T, ToolError>> {
        let future = match hook {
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
        mailbox.await_hook(ticket, Box::pin(sending));
        let waited = self.wait_until_done(vm, ticket);
        let outcome = mailbox.withdraw(ticket);
        self.signal.forget(ticket);
        waited?;
        match outcome.ok_or(Stop::Host)?.answer {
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
        let driver = Driver::new(mailbox.clone(), vm.limits.max_concurrent_tools);
        std::thread::Builder::new().name("interpretthis driver".into()).spawn(|| driver.block())?;
        Ok(self.mailbox.insert(mailbox).clone())
    }

    pub(super) fn wait_until_done(&mut self, vm: &mut Vm, ticket: u64) -> Res<()> {
        while self.answer_at_hand(ticket).is_none() && self.wait_tools(&[ticket], vm.time_left())?.is_none() {
            vm.poll()?;
        }
        Ok(())
    }

    /// That of a call that has ended on this thread.
    pub(super) fn answer_at_hand(&self, ticket: u64) -> Option<&Answer> {
        self.pending.get(&ticket)?.outcome.as_ref().map(|outcome| &outcome.answer)
    }

    /// Uses up a ticket. A call that is not done is cancelled, and has no outcome.
    pub(super) fn withdraw(&mut self, ticket: u64) -> Option<Outcome> {
        let outcome = self.pending.remove(&ticket)?.outcome.or_else(|| self.mailbox.as_ref()?.withdraw(ticket));
        self.signal.forget(ticket);
        outcome
    }

    /// Brings the answer of a call that is done into the script, by way of the guard.
    pub(super) fn deliver(&mut self, vm: &mut Vm, ticket: u64) -> Res {
        let request = self.pending.get_mut(&ticket).and_then(|pending| pending.request.take());
        let Outcome { answer, duration } = self.withdraw(ticket).ok_or(Stop::Host)?;
        self.ledger.close(ticket, duration, Ending::Returned);
        let answer = match (answer, self.hooks.guard.clone(), request) {
            (Ok(value), Some(guard), Some(request)) => self.run_hook(vm, &guard, (request, value))?.flatten(),
            (answer, ..) => answer,
        };
        let (class, message) = match answer.map(|value| copy_in(vm, &value, 0)) {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(Blocked::Raised(raise))) => return Err(raise),
            Ok(Err(Blocked::Refused(refusal))) => ("ValueError".to_owned(), refusal.message("the tool's result")),
            Err(ToolError::Exception { class, message }) => (class, message),
            Err(ToolError::Finish(value)) => {
                self.finish = Some(value);
                return Err(Stop::Host.into());
            }
        };
        let argument = vm.new_str(&message)?;
        self.ledger.fail(vm, ticket, duration, ToolError::new(&class, message))?;
        Err(vm.tool_exception(&class, &[argument], ticket))
    }
}

fn copy_arguments(vm: &mut Vm, name: &str, tool: &Tool, args: Args<'_>) -> Res<(Arguments, usize)> {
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
