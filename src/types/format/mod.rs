//! `format`, `str.format` and `%`.

use crate::prelude::*;

/// `format(value, spec)`: an exact str, or what a `__format__` returned. Quick for exact ints, floats and strings.
pub fn format(_vm: &mut Vm, _value: Value, _spec: StrId) -> Res { todo!() }
