//! What scripts may not do, and how much they may do.

mod effort;
mod limit;
mod memory;
mod meter;
pub mod policy;
mod tidiness;

pub use effort::Effort;
pub use limit::Limit;
pub use memory::{Hold, Memory, list_growth};
pub use meter::Meter;
