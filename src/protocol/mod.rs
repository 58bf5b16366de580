//! Python's operations on any value: a fast path for exact built-ins, then the special method.

mod arithmetic;
mod call;
mod comparison;
mod hash;
mod index;
mod items;
mod iteration;
mod sink;
mod text;
mod truth;

pub use hash::stable_hash;
pub use sink::{Sink, SinkState};
