//! `range`.

use crate::prelude::*;

pub static RANGE: Type = Type::new("range");

/// The start, number of items and step of a range, if no item, nor the one past the last, overflows.
pub fn small_parts(_heap: &Heap, _value: Value) -> Option<(i64, i64, i64)> { todo!() }
