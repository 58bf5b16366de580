//! `float`.

use crate::prelude::*;

pub static FLOAT: Type = Type::new("float");

/// Converts anything with `__float__` or `__index__`: "must be real number, not str".
#[inline]
pub fn to_f64(_vm: &mut Vm, _value: Value) -> Res<f64> { todo!() }
/// Appends `repr(float)`: at most 32 bytes.
pub fn write_repr(_out: &mut String, _float: f64) { todo!() }
pub fn hash(_float: f64) -> i64 { todo!() }
