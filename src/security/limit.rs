//! The limits that end a run.

use crate::prelude::*;
use crate::runtime::raise::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Operations,
    WhileIterations,
    Memory,
    Output,
    Time,
    IntBits,
    Sleep,
    ToolCalls,
    /// A budget of the file system, by its name.
    Files(&'static str),
}

impl Limit {
    /// The name of the setting.
    pub fn name(self) -> &'static str {
        match self {
            Self::Operations => "max_operations",
            Self::WhileIterations => "max_while_iterations",
            Self::Memory => "max_memory_bytes",
            Self::Output => "max_stdout_bytes",
            Self::Time => "max_execution_time",
            Self::IntBits => "max_int_bits",
            Self::Sleep => "max_sleep_seconds",
            Self::ToolCalls => "max_tool_calls",
            Self::Files(name) => name,
        }
    }
}

impl Vm {
    #[cold]
    pub fn limit_exceeded(&self, limit: Limit) -> Raise {
        let limits = &self.config;
        let (what, amount) = match limit {
            Limit::Operations => ("the script did too much work", limits.max_operations.to_string()),
            Limit::WhileIterations => ("a while loop ran too often", limits.max_while_iterations.to_string()),
            Limit::Memory => ("the script needs too much memory", limits.max_memory_bytes.to_string()),
            Limit::Output => ("the script printed too much", limits.max_stdout_bytes.to_string()),
            Limit::Time => {
                ("the script ran too long", limits.max_execution_time.unwrap_or_default().as_secs_f64().to_string())
            }
            Limit::IntBits => ("an integer grew too large", limits.max_int_bits.to_string()),
            Limit::ToolCalls => {
                ("the script called too many tools", limits.max_tool_calls.unwrap_or_default().to_string())
            }
            Limit::Files(_) => unreachable!("a file system words its own limits"),
            Limit::Sleep => ("the script slept too long", limits.max_sleep.as_secs_f64().to_string()),
        };
        let message = format!("{what}: {} is {amount} (see CONFORMANCE.md#limits)", limit.name());
        Stop::Limit { limit, message }.into()
    }
}
