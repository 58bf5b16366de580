//! Source to instructions, and instructions to results.

pub mod code;
pub mod compile;
pub mod vm;
