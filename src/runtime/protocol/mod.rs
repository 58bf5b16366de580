//! Python's operations on any value: a fast path for exact built-ins, then the special method.

mod arithmetic;
mod call;
mod comparison;
mod hash;
mod identity;
mod index;
mod isinstance;
mod items;
mod iteration;
mod keywords;
mod quick_comparison;
mod sink;
mod text;
mod truth;

pub use hash::spread_hash;
pub use identity::{IDENTITY_BYTES, stable_hash};
pub use keywords::KeywordKeys;
pub use sink::{Sink, SinkState};
