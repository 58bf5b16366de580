//! The instructions that format and join the parts of an f-string.

use crate::builtins::format;
use crate::eval::code::{Conversion, Reg};
use crate::prelude::*;

impl Vm {
    /// Gives a string, or a small int for [`build_string`](Self::build_string) to write out.
    pub(super) fn format_field(&mut self, value: Value, conversion: Conversion, spec: Option<Value>) -> Res {
        let value = match conversion {
            Conversion::None => value,
            Conversion::Str => self.str_value(value)?,
            Conversion::Repr => self.repr_value(value)?,
            Conversion::Ascii => crate::builtins::str::ascii(self, value)?,
        };
        let spec = match (spec, value) {
            (Some(Value::Str(spec)), _) => spec,
            (_, Value::Str(_) | Value::Int(_)) => return Ok(value),
            (_, Value::Float(_) | Value::None | Value::List(_) | Value::Tuple(_) | Value::Dict(_)) => {
                return self.str_value(value);
            }
            _ => self.interned(""),
        };
        let formatted = format::format(self, value, spec)?;
        Ok(self.heap.payload(formatted))
    }

    /// The parts are strings and small ints.
    pub(super) fn build_string(&mut self, first: Reg, count: usize) -> Res {
        const LONGEST_INT: usize = 20;
        let length = match self.registers(first, count) {
            [only @ Value::Str(_)] => return Ok(*only),
            parts => {
                parts.iter().map(|&part| if let Value::Str(id) = part { self.str(id).len() } else { LONGEST_INT }).sum()
            }
        };
        self.reserve(length)?;
        let mut text = self.heap.strings.take_spare();
        text.reserve(length);
        for &part in self.registers(first, count) {
            match part {
                Value::Str(id) => crate::builtins::str::append(&mut text, self.str(id)),
                _ => text.push_str(itoa::Buffer::new().format(part.small_int().unwrap_or_default())),
            }
        }
        self.new_string(text)
    }
}
