//! What every embedder shares. [`session`] is its door.

pub mod replay;
pub mod session;
pub mod tools;
pub mod values;
