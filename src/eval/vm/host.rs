//! The only way out of the sandbox: tools, output, the clock and sleep.

use std::time::{Duration, Instant};

use super::Stream;
use crate::heap::ToolId;
use crate::prelude::*;
use crate::security::Limit;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolKind {
    Function,
    /// The first parts of the dotted name of a tool.
    Namespace,
}

/// What a run is given by its embedder. Any method may block, and may end the run with a `Stop::Host`.
pub trait Host: Send + std::any::Any {
    fn tool_kind(&self, name: &str) -> Option<ToolKind>;

    fn tool_names(&self) -> Vec<String>;

    fn call_tool(&mut self, vm: &mut Vm, name: &str, args: Args<'_>) -> Res;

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

impl Vm {
    fn host(&mut self) -> Res<&mut dyn Host> {
        self.host.as_deref_mut().ok_or_else(|| error!(RuntimeError, "the host cannot be reached from here"))
    }

    pub fn call_tool(&mut self, tool: ToolId, args: Args<'_>) -> Res {
        let name = compact_str::CompactString::new(self.name_text(tool.name()));
        match self.tool_kind(&name) {
            Some(ToolKind::Function) => {}
            Some(ToolKind::Namespace) => fail!(TypeError, "'{name}' is a namespace of tools, and is not callable"),
            None => fail!(NameError, "the tool '{name}' is not available in this run"),
        }
        let Some(mut host) = self.host.take() else { unreachable!("a host knew the tool") };
        let result = host.call_tool(self, &name, args);
        self.host = Some(host);
        let value = result?;
        if self.meter.deadline.is_some() {
            self.poll()?;
        }
        Ok(value)
    }

    pub fn now_ns(&mut self) -> Res<i128> {
        self.host()?.now_ns()
    }

    pub fn monotonic_ns(&mut self) -> Res<i64> {
        self.host()?.monotonic_ns()
    }

    pub fn timezone(&self) -> &str {
        self.limits.timezone.as_deref().unwrap_or("UTC")
    }

    /// Sleeps, unless that would pass `max_sleep`. The time limit cuts it short.
    pub fn sleep(&mut self, seconds: f64) -> Res<()> {
        let duration = Duration::try_from_secs_f64(seconds.max(0.0)).unwrap_or(Duration::MAX);
        self.meter.slept = self.meter.slept.saturating_add(duration);
        if self.meter.slept > self.limits.max_sleep {
            return Err(self.limit_exceeded(Limit::Sleep));
        }
        // Even the shortest sleep is a system call.
        self.charge(100)?;
        let left = self.meter.deadline.map_or(duration, |deadline| deadline.saturating_duration_since(Instant::now()));
        self.host()?.sleep(duration.min(left))?;
        self.poll()
    }

    pub fn warn(&mut self, category: &'static Type, message: &str) -> Res<()> {
        let (warn, message) = (self.import_member("warnings", "warn")?, self.new_str(message)?);
        self.call(warn, &[message, category.into()]).map(drop)
    }
}
