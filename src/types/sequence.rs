//! What lists and tuples share.

use crate::prelude::*;

/// Compares two exact lists or two exact tuples.
pub fn compare(_vm: &mut Vm, _op: CompareOp, _left: Value, _right: Value) -> Res { todo!() }
/// Searches an exact list or tuple.
pub fn contains(_vm: &mut Vm, _sequence: Value, _item: Value) -> Res<bool> { todo!() }
