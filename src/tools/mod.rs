//! Tools: the host's functions that scripts may call.

mod ledger;
mod registry;
mod signal;
mod signature;

pub use ledger::{Ending, Ledger, Record};
pub use registry::{Declaration, Registry};
pub use signal::{Signal, Woken};
pub use signature::Signature;
