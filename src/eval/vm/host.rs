//! The only way out of the sandbox: tools, output, the clock and sleep.

use std::time::{Duration, Instant};

use compact_str::CompactString;

use super::Stream;
use crate::prelude::*;
use crate::runtime::heap::ToolId;
use crate::runtime::raise::Stop;
use crate::security::Effort;
use crate::security::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Function {
        /// Calls may overlap with each other and with the script.
        is_parallel: bool,
        /// The host's function is a coroutine or a future.
        is_async: bool,
    },
    /// The first parts of the dotted name of a tool.
    Namespace,
}

/// What a run is given by its embedder. Any method may block, and may end the run with a `Stop::Host`.
pub trait Host: Send + std::any::Any {
    fn tool_kind(&self, name: &str) -> Option<ToolKind>;

    fn tool_names(&self) -> Vec<String>;

    /// The tools whose calls may need an approval that the host cannot give on the spot.
    fn pausing_tools(&self) -> Vec<String>;

    /// If the latest call stopped the run for want of an approval: the names under which its tool takes the last
    /// positional arguments.
    fn take_pause(&mut self) -> Option<Vec<String>>;

    /// Checks that the arguments fit the tool's signature, without looking into them.
    fn check_call(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<()>;

    /// Checks and converts the arguments as a call would, and makes none.
    fn rehearse_call(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<()>;

    fn call_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res;

    /// Binds and converts the arguments, and returns a ticket for the call, which goes on in the background once fewer
    /// than `max_concurrent_tools` do. A tool that is neither parallel nor async has run by the time this returns.
    fn start_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res<u64>;

    /// Blocks until a call that has just started is done or first has to wait, and says whether it is done.
    fn ends_at_once(&mut self, vm: &mut Vm, ticket: u64) -> Res<bool>;

    /// Blocks until one of `tickets` is done, and gives the one that was done first. `None` once `timeout` has passed.
    fn wait_tools(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>>;

    /// The result or the exception of a call that is done. It uses up the ticket.
    fn finish_tool(&mut self, vm: &mut Vm, ticket: u64) -> Res;

    /// Gives up a call, and uses up its ticket. The host does so itself for those that are left when the run ends.
    fn cancel_tool(&mut self, ticket: u64);

    /// Called at least once a millisecond of ordinary work.
    fn poll(&mut self) -> Res<()>;

    /// Sees each piece of output as it is written.
    fn output(&mut self, stream: Stream, text: &str) -> Res<()>;

    /// Nanoseconds since 1970.
    fn now_ns(&mut self) -> Res<i128>;

    /// Nanoseconds since some moment, never decreasing.
    fn monotonic_ns(&mut self) -> Res<i64>;

    fn sleep(&mut self, duration: Duration) -> Res<()>;
}

fn out_of_reach() -> Raise {
    error!(RuntimeError, "the host cannot be reached while a value is being passed to it")
}

impl Vm {
    pub(crate) fn host(&mut self) -> Res<&mut dyn Host> {
        self.host.as_deref_mut().ok_or_else(out_of_reach)
    }

    /// Puts another host in place, or none, and returns the one that was there.
    pub fn swap_host(&mut self, host: Option<Box<dyn Host>>) -> Option<Box<dyn Host>> {
        std::mem::replace(&mut self.host, host)
    }

    /// Lends the VM to the host, which cannot be reached through it meanwhile.
    pub(crate) fn with_host<T>(&mut self, work: impl FnOnce(&mut dyn Host, &mut Self) -> Res<T>) -> Res<T> {
        let mut host = self.host.take().ok_or_else(out_of_reach)?;
        let result = work(&mut *host, self);
        self.host = Some(host);
        // A tool may have taken any time, and the run may have been cancelled meanwhile.
        match result {
            Err(raise) if raise.is_stop() => Err(raise),
            result => self.poll().and(result),
        }
    }

    pub fn tool_kind(&self, name: &str) -> Option<ToolKind> {
        self.host.as_ref()?.tool_kind(name).or_else(|| crate::builtins::handle::kind_of_member(name))
    }

    pub fn tool_names(&self) -> Vec<String> {
        self.host.as_ref().map(|host| host.tool_names()).unwrap_or_default()
    }

    /// `namespace.name`, for tools with dotted names.
    pub fn tool_member(&mut self, namespace: ToolId, name: Name) -> Option<Value> {
        self.meter.effort.count(Effort::LOOKUP);
        let dotted = format!("{}.{}", self.name_text(namespace.name()), self.name_text(name));
        self.tool_named(&dotted)
    }

    /// The tool or the namespace of this dotted name, for a script that may keep it.
    pub(crate) fn tool_named(&mut self, name: &str) -> Option<Value> {
        let kind = self.host.as_ref()?.tool_kind(name)?;
        let name = self.name(name);
        if kind != ToolKind::Namespace {
            self.named_tools.insert(name);
        }
        Some(Value::Tool(ToolId::new(name)))
    }

    pub fn tool_members(&self, namespace: ToolId) -> Vec<String> {
        let prefix = format!("{}.", self.name_text(namespace.name()));
        let members = self.tool_names().into_iter();
        members.filter_map(|name| Some(name.strip_prefix(&prefix)?.split('.').next()?.to_owned())).collect()
    }

    fn name_of_function(&self, tool: ToolId) -> Res<CompactString> {
        let name = self.name_text(tool.name());
        match self.tool_kind(name) {
            Some(ToolKind::Function { .. }) => Ok(name.into()),
            Some(ToolKind::Namespace) => fail!(TypeError, "'{name}' is a namespace of tools, and is not callable"),
            None => fail!(NameError, "the tool '{name}' is not available in this run"),
        }
    }

    pub fn call_tool(&mut self, tool: ToolId, args: Args<'_>) -> Res {
        let name = self.name_of_function(tool)?;
        self.blocking(|vm| match vm.tape {
            Some(_) => vm.taped_call(&name, args),
            None => vm.with_host(|host, vm| host.call_tool(vm, &name, args)).map_err(|it| vm.unless_pausing(&name, it)),
        })
    }

    /// See [`Host::start_tool`].
    pub fn start_tool(&mut self, tool: ToolId, args: Args<'_>) -> Res<u64> {
        let name = self.name_of_function(tool)?;
        self.blocking(|vm| match vm.tape {
            Some(_) => vm.taped_start(&name, args),
            None => {
                vm.with_host(|host, vm| host.start_tool(vm, &name, args)).map_err(|it| vm.unless_pausing(&name, it))
            }
        })
    }

    /// A run without a tape cannot pause. It has none only if no script has named a tool that needs one.
    #[cold]
    fn unless_pausing(&mut self, name: &str, raise: Raise) -> Raise {
        if self.host.as_mut().and_then(|host| host.take_pause()).is_none() {
            return raise;
        }
        Stop::Security(format!("{name}() needs approval, so a script that calls it must name it")).into()
    }

    /// See [`Host::check_call`].
    pub fn check_call(&mut self, tool: ToolId, args: Args<'_>) -> Res<()> {
        let name = self.name_of_function(tool)?;
        self.with_host(|host, vm| host.check_call(vm, &name, args))
    }

    /// See [`Host::ends_at_once`].
    pub fn ends_at_once(&mut self, ticket: u64) -> Res<bool> {
        self.blocking(|vm| match vm.tape {
            Some(_) => vm.taped_first_step(ticket),
            None => vm.with_host(|host, vm| host.ends_at_once(vm, ticket)),
        })
    }

    /// See [`Host::wait_tools`]. The time limit cuts it short.
    pub fn wait_tools(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        let within_limit = [timeout, self.time_left()].into_iter().flatten().min();
        self.blocking(|vm| match vm.tape {
            Some(_) => vm.taped_wait(tickets, timeout),
            None => vm.with_host(|host, _| host.wait_tools(tickets, within_limit)),
        })
    }

    /// See [`Host::finish_tool`].
    pub fn finish_tool(&mut self, ticket: u64) -> Res {
        if self.tape.is_some() {
            return self.taped_finish(ticket);
        }
        self.with_host(|host, vm| host.finish_tool(vm, ticket))
    }

    /// See [`Host::cancel_tool`].
    pub fn cancel_tool(&mut self, ticket: u64) {
        let ticket = if self.tape.is_some() { self.taped_cancel(ticket) } else { Some(ticket) };
        if let (Some(host), Some(ticket)) = (&mut self.host, ticket) {
            host.cancel_tool(ticket);
        }
    }

    /// What remains of `max_execution_time`.
    pub fn time_left(&self) -> Option<Duration> {
        self.meter.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn now_ns(&mut self) -> Res<i128> {
        if self.tape.is_some() { self.taped_time() } else { self.host()?.now_ns() }
    }

    pub fn monotonic_ns(&mut self) -> Res<i64> {
        if self.tape.is_some() { self.taped_monotonic() } else { self.host()?.monotonic_ns() }
    }

    /// How long the script has been blocked since this was last asked, while an event loop ran.
    pub fn take_time_blocked(&mut self) -> Res<Duration> {
        match self.parallel.blocked.take().filter(|_| !self.follows_first_revision()) {
            Some(time) if self.tape.is_some() => self.taped_duration(time),
            time => Ok(time.unwrap_or_default()),
        }
    }

    pub fn timezone(&self) -> &str {
        self.config.timezone.as_deref().unwrap_or("UTC")
    }

    /// Sleeps, unless that would pass `max_sleep`. The time limit cuts it short.
    pub fn sleep(&mut self, seconds: f64) -> Res<()> {
        let duration = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        self.meter.slept = self.meter.slept.saturating_add(duration);
        if self.meter.slept > self.config.max_sleep {
            return Err(self.limit_exceeded(Limit::Sleep));
        }
        // Even the shortest sleep is a system call.
        self.charge(100)?;
        let left = self.time_left().unwrap_or(duration);
        self.blocking(|vm| if vm.is_muted() { Ok(()) } else { vm.host()?.sleep(duration.min(left)) })?;
        self.poll()
    }
}
