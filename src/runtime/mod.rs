//! What all values rest on: the heap, classes and attributes, the protocols, and how natives are declared.

pub mod heap;
pub mod native;
pub mod object;
pub mod protocol;
pub mod raise;
