//! The Rust embedding: the types that the crate makes public.

pub mod interpreter;
pub mod tools;
pub mod value;
