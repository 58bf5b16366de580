//! What every embedder shares.

pub mod tools;
