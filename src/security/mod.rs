//! What scripts may not do, and how much they may do.

pub mod policy;
