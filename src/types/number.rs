//! Arithmetic and order among exact bools, ints and floats.

use crate::prelude::*;

/// `None` unless both are exact bools, ints (of any size) or floats, and their types have the operator.
pub fn binary(_vm: &mut Vm, _op: BinaryOp, _left: Value, _right: Value) -> Res<Option<Value>> { todo!() }
/// The outer `None` unless both are exact bools, ints or floats; the inner for NaN. Exact at any size.
pub fn compare(_heap: &Heap, _left: Value, _right: Value) -> Option<Option<std::cmp::Ordering>> { todo!() }
