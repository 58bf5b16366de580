//! The limits and refusals that end a run.

use crate::config::{Amount, SETTINGS};
use crate::prelude::*;
use crate::runtime::raise::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// That of a setting, or of a budget of the file system.
    pub name: &'static str,
    complaint: &'static str,
}

impl Limit {
    pub const OPERATIONS: Self = Self::of("max_operations", "the script did too much work");
    pub const WHILE_ITERATIONS: Self = Self::of("max_while_iterations", "a while loop ran too often");
    pub const MEMORY: Self = Self::of("max_memory_bytes", "the script needs too much memory");
    pub const OUTPUT: Self = Self::of("max_stdout_bytes", "the script printed too much");
    pub const TIME: Self = Self::of("max_execution_time", "the script ran too long");
    pub const INT_BITS: Self = Self::of("max_int_bits", "an integer grew too large");
    pub const SLEEP: Self = Self::of("max_sleep_seconds", "the script slept too long");
    pub const TOOL_CALLS: Self = Self::of("max_tool_calls", "the script called too many tools");

    const fn of(name: &'static str, complaint: &'static str) -> Self {
        Self { name, complaint }
    }

    /// A file system words its own limits.
    pub const fn of_files(name: &'static str) -> Self {
        Self::of(name, "")
    }
}

impl Vm {
    /// What the policy refuses ends a strict run, and is an ordinary exception in any other.
    #[cold]
    pub fn refusal(&self, message: String) -> Raise {
        if self.config.strict { Stop::Security(message).into() } else { error!(SecurityError, "{message}") }
    }

    #[cold]
    pub fn limit_exceeded(&self, limit: Limit) -> Raise {
        let setting = SETTINGS.iter().find(|setting| setting.name == limit.name);
        let amount = match setting.map(|setting| (setting.get)(&self.config)) {
            Some(Amount::Whole(count)) => count.to_string(),
            Some(Amount::Seconds(seconds)) => seconds.to_string(),
            _ => "0".to_owned(),
        };
        let message = format!("{}: {} is {amount} (see CONFORMANCE.md#limits)", limit.complaint, limit.name);
        Stop::Limit { limit, message }.into()
    }
}
