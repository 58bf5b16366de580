//! The only way out of the sandbox: tools, output, the clock and sleep.

use std::sync::Arc;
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

/// What a script can read about a tool.
#[derive(Clone, Debug, Default)]
pub struct Manual {
    /// Such as `(query: str, limit: int = 10) -> list[Hit]`.
    pub signature: String,
    pub description: String,
    /// The stubs of the classes that the signature mentions.
    pub classes: String,
}

/// What to do at an occasion for finalizing abandoned objects.
pub enum Search {
    Skip,
    /// The run is being repeated, and a search found something here the first time.
    Repeat,
    /// The VM may search or not.
    Free,
}

/// What a run is given by its embedder. Any method may block, and may end the run with a `Stop::Host`.
pub trait Host: Send + std::any::Any {
    fn tool_kind(&self, name: &str) -> Option<ToolKind>;

    fn tool_names(&self) -> Vec<String>;

    /// Nothing for a namespace.
    fn manual(&mut self, vm: &mut Vm, name: &str) -> Res<Option<Arc<Manual>>>;

    /// What stands for the class of this name in the tools' signatures, if there is one.
    fn class_named(&mut self, vm: &mut Vm, name: &str) -> Res<Option<Value>>;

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
    /// The run's time limit cuts it short.
    fn wait_tools(&mut self, vm: &mut Vm, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>>;

    /// The result or the exception of a call that is done. It uses up the ticket.
    fn finish_tool(&mut self, vm: &mut Vm, ticket: u64) -> Res;

    /// Gives up a call, and uses up its ticket. The host does so itself for those that are left when the run ends.
    fn cancel_tool(&mut self, vm: &mut Vm, ticket: u64);

    /// Called at least once a millisecond of ordinary work.
    fn poll(&mut self) -> Res<()>;

    /// Sees each piece of output as it is written.
    fn output(&mut self, vm: &mut Vm, stream: Stream, text: &str) -> Res<()>;

    /// Nanoseconds since 1970.
    fn now_ns(&mut self, vm: &mut Vm) -> Res<i128>;

    /// Nanoseconds since some moment, never decreasing.
    fn monotonic_ns(&mut self, vm: &mut Vm) -> Res<i64>;

    /// Whether the time is the host's own invention, and not the system's.
    fn supplies_time(&self) -> bool {
        false
    }

    fn sleep(&mut self, vm: &mut Vm, duration: Duration) -> Res<()>;

    /// Passes on a time that the VM has measured for itself. A replay gives the first run's in its place.
    fn measured(&mut self, _vm: &mut Vm, nanoseconds: i64) -> Res<i64> {
        Ok(nanoseconds)
    }

    /// What to do at an occasion for finalizing, in a run that must be repeatable.
    fn next_search(&mut self, _vm: &mut Vm) -> Res<Search> {
        Ok(Search::Free)
    }

    /// The search at the latest occasion has found something to finalize.
    fn search_succeeded(&mut self, _vm: &mut Vm) {}
}

fn out_of_reach() -> Raise {
    error!(RuntimeError, "the host cannot be reached while a value is being passed to it")
}

impl Vm {
    /// Puts another host in place, or none, and returns the one that was there.
    pub(crate) fn swap_host(&mut self, host: Option<Box<dyn Host>>) -> Option<Box<dyn Host>> {
        std::mem::replace(&mut self.host, host)
    }

    /// Lends the VM to the host, which cannot be reached through it meanwhile. `None` if there is no host.
    pub(crate) fn lend_to_host<T>(&mut self, work: impl FnOnce(&mut dyn Host, &mut Self) -> T) -> Option<T> {
        let mut host = self.host.take()?;
        let result = work(&mut *host, self);
        self.host = Some(host);
        Some(result)
    }

    pub(super) fn ask_host<T>(&mut self, work: impl FnOnce(&mut dyn Host, &mut Self) -> Res<T>) -> Res<T> {
        self.lend_to_host(work).ok_or_else(out_of_reach)?
    }

    /// As [`ask_host`](Self::ask_host), for work that may take long.
    fn with_host<T>(&mut self, work: impl FnOnce(&mut dyn Host, &mut Self) -> Res<T>) -> Res<T> {
        let is_timed = self.clocks.is_watched();
        is_timed.then(|| self.clocks.stop_computing());
        let result = self.ask_host(work);
        is_timed.then(|| self.clocks.start_computing());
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

    pub fn tool_manual(&mut self, name: &str) -> Res<Option<Arc<Manual>>> {
        self.lend_to_host(|host, vm| host.manual(vm, name)).unwrap_or(Ok(None))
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
        self.blocking(|vm| {
            vm.finalize_overdue()?;
            vm.with_host(|host, vm| host.call_tool(vm, &name, args)).map_err(|raise| vm.unless_pausing(&name, raise))
        })
    }

    /// See [`Host::start_tool`].
    pub fn start_tool(&mut self, tool: ToolId, args: Args<'_>) -> Res<u64> {
        let name = self.name_of_function(tool)?;
        let started = self.blocking(|vm| vm.with_host(|host, vm| host.start_tool(vm, &name, args)));
        started.map_err(|raise| self.unless_pausing(&name, raise))
    }

    /// Only a run with a journal can pause, and then the journal has taken the pause. A run has none if no script has
    /// named a tool that needs approval.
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
        self.blocking(|vm| vm.with_host(|host, vm| host.ends_at_once(vm, ticket)))
    }

    /// See [`Host::wait_tools`].
    pub fn wait_tools(&mut self, tickets: &[u64], timeout: Option<Duration>) -> Res<Option<u64>> {
        self.blocking(|vm| vm.with_host(|host, vm| host.wait_tools(vm, tickets, timeout)))
    }

    /// See [`Host::finish_tool`].
    pub fn finish_tool(&mut self, ticket: u64) -> Res {
        self.with_host(|host, vm| host.finish_tool(vm, ticket))
    }

    /// See [`Host::cancel_tool`].
    pub fn cancel_tool(&mut self, ticket: u64) {
        self.lend_to_host(|host, vm| host.cancel_tool(vm, ticket));
    }

    /// Whether this run was begun by the first release, and so keeps its rules for calls, timers and finalizers.
    pub fn follows_first_revision(&self) -> bool {
        self.is_of_first_revision
    }

    /// What remains of `max_execution_time`.
    pub fn time_left(&self) -> Option<Duration> {
        self.meter.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn now_ns(&mut self) -> Res<i128> {
        self.ask_host(|host, vm| host.now_ns(vm))
    }

    pub fn monotonic_ns(&mut self) -> Res<i64> {
        let of_host = self.ask_host(|host, vm| host.monotonic_ns(vm))?;
        Ok(self.clocks.monotonic(of_host))
    }

    /// How long the script has been blocked since this was last asked, while an event loop ran.
    pub fn take_time_blocked(&mut self) -> Res<Duration> {
        let Some(time) = self.parallel.blocked.take().filter(|_| !self.follows_first_revision()) else {
            return Ok(Duration::ZERO);
        };
        let nanoseconds = self.measured(time.as_nanos() as i64)?;
        Ok(Duration::from_nanos(nanoseconds.max(0) as u64))
    }

    /// See [`Host::measured`].
    pub(crate) fn measured(&mut self, nanoseconds: i64) -> Res<i64> {
        self.lend_to_host(|host, vm| host.measured(vm, nanoseconds)).unwrap_or(Ok(nanoseconds))
    }

    pub fn timezone(&self) -> &str {
        self.config.timezone.as_deref().unwrap_or("UTC")
    }

    /// Sleeps, unless that would pass `max_sleep`. The time limit cuts it short.
    pub fn sleep(&mut self, seconds: f64) -> Res<()> {
        let duration = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        self.meter.slept = self.meter.slept.saturating_add(duration);
        if self.meter.slept > self.config.max_sleep {
            return Err(self.limit_exceeded(Limit::SLEEP));
        }
        // Even the shortest sleep is a system call.
        self.charge(100)?;
        let left = self.time_left().unwrap_or(duration);
        self.clocks.stop_computing();
        self.blocking(|vm| vm.ask_host(|host, vm| host.sleep(vm, duration.min(left))))?;
        self.clocks.start_computing();
        self.poll()
    }
}
