//! The loops behind the functions that are not ufuncs.

pub mod bounds;
pub mod making;
pub mod ordering;
pub mod tallies;
pub mod truths;
