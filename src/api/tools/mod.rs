//! The tools of a Rust host.

mod callback;
mod driver;
mod mailbox;
mod threads;
mod timer;
mod tool;

pub use callback::{Callback, catching_panic};
pub use driver::Driver;
pub use mailbox::{Job, Mailbox};
pub use threads::Threads;
pub use tool::{Answer, Arguments, Tool, ToolCall, ToolError, ToolRequest};
