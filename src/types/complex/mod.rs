//! `complex`.

use crate::prelude::*;

pub static COMPLEX: Type = Type::new("complex");

pub fn new(_vm: &mut Vm, _real: f64, _imaginary: f64) -> Res { todo!() }
/// The parts of a complex number or an instance of a subclass.
pub fn parts(_heap: &Heap, _value: Value) -> Option<(f64, f64)> { todo!() }
