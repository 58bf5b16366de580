#![forbid(unsafe_code)]

pub mod eval;
pub mod security;
