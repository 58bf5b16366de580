//! What scripts may not do, and how much they may do.

mod limit;
mod memory;
mod meter;
pub mod policy;

pub use limit::Limit;
pub use memory::{Hold, Memory, list_growth};
pub use meter::Meter;
