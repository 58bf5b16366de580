//! The arguments and results of tool calls, as a journal holds them.
//!
//! A value is written in pre-order. Each array takes the next number, by which later parts refer to it. A result is
//! written as the host built it, so that reading it repeats the same steps: sets get the same order, and records the same
//! stand-in class.

mod read;
mod write;

pub use crate::host::values::makers::Recipes;
pub use read::read;
pub use write::{write_arguments, write_result};
