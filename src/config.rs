//! The limits and settings of an interpreter.

use std::time::Duration;

/// The limits and settings of an interpreter. Start from [`Config::default`] and change fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Config {
    /// Loop turns, calls and the work inside builtins, in one run.
    pub max_operations: u64,
    /// Turns of a `while` loop, each time it is entered.
    pub max_while_iterations: u64,
    /// What the script keeps alive. Garbage does not count.
    pub max_memory_bytes: usize,
    /// Standard output and standard error together, in one run.
    pub max_stdout_bytes: usize,
    /// Nested calls.
    pub max_recursion_depth: usize,
    /// Wall-clock time of one run.
    pub max_execution_time: Option<Duration>,
    /// The size of an integer.
    pub max_int_bits: u64,
    /// The size of a script.
    pub max_source_bytes: usize,
    /// Time spent sleeping, in one run. An error calls this limit `max_sleep_seconds`.
    pub max_sleep: Duration,
    /// Tool calls in one run.
    pub max_tool_calls: Option<u64>,
    /// Tool calls in progress at once. Others wait their turn.
    pub max_concurrent_tools: usize,
    /// Whether to refuse `getattr`, `vars`, `__class__` and the like, which can reach only sandbox objects.
    pub strict: bool,
    /// The IANA name of the local time zone. The default is UTC. An unknown one fails the script that asks for it.
    pub timezone: Option<String>,
    /// Fixes `random`, `uuid` and the order of sets of strings.
    pub random_seed: Option<u64>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            max_operations: 10_000_000,
            max_while_iterations: 100_000,
            max_memory_bytes: 128 << 20,
            max_stdout_bytes: 64 << 10,
            max_recursion_depth: 1000,
            max_execution_time: None,
            max_int_bits: 1 << 20,
            max_source_bytes: 1 << 20,
            max_sleep: Duration::from_secs(30),
            max_tool_calls: None,
            max_concurrent_tools: 10,
            strict: true,
            timezone: None,
            random_seed: None,
        }
    }
}
