//! The workspace's guarantees, from Rust. The Python tests show the same ones, with more cases.

mod approval;
mod containment;
mod crashes;
mod sessions;
mod support;
mod truth;
