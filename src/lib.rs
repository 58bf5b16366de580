//! A sandboxed Python interpreter for untrusted and LLM-written code.

#![forbid(unsafe_code)]

mod builtins;
mod config;
mod eval;
mod exceptions;
mod heap;
mod native;
mod object;
mod prelude;
mod protocol;
mod raise;
mod security;
mod serialize;
mod state;
mod stdlib;
mod types;

pub use config::Config;

/// The engine's own interface, for the Python bindings. It may change in any release.
#[doc(hidden)]
pub mod engine {
    pub use crate::eval::compile::{CompileError, CompileErrorKind, Options, compile};
    pub use crate::eval::vm::{Cause, Failure, Host, Stream, ToolKind, Vm};
    pub use crate::heap::Value;
    pub use crate::native::Args;
    pub use crate::raise::{Raise, Res, Stop};
}
