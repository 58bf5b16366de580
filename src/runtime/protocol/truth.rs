//! Truth and length.

use crate::prelude::*;

impl Heap {
    /// The truth of an exact built-in value.
    #[inline]
    pub fn quick_truth(&self, value: Value) -> Option<bool> {
        Some(match value {
            Value::True | Value::BigInt(_) | Value::Function(_) => true,
            Value::False | Value::None => false,
            Value::Int(int) => int != 0,
            Value::Float(float) => float.get() != 0.0,
            _ => self.quick_len(value)? != 0,
        })
    }

    /// The length of an exact built-in container.
    #[inline]
    pub fn quick_len(&self, value: Value) -> Option<usize> {
        Some(match value {
            Value::List(id) => self[id].len(),
            Value::Str(id) => self[id].char_count(),
            Value::Tuple(id) => self[id].len(),
            Value::Dict(id) => self[id].len(),
            Value::Set(id) => self[id].len(),
            _ => return None,
        })
    }
}

impl Vm {
    #[inline]
    pub fn truth(&mut self, value: Value) -> Res<bool> {
        self.heap.quick_truth(value).map_or_else(|| self.special_truth(value), Ok)
    }

    fn special_truth(&mut self, value: Value) -> Res<bool> {
        match self.special(value, names::BOOL) {
            Some(Value::None) => fail!(TypeError, "'{}' cannot be interpreted as a boolean", self.type_name(value)),
            Some(method) => match self.call_found(method, value, Args::default())? {
                Value::True => Ok(true),
                Value::False => Ok(false),
                other => fail!(TypeError, "__bool__ should return bool, returned {}", self.type_name(other)),
            },
            None => Ok(self.special(value, names::LEN).is_none() || self.len(value)? != 0),
        }
    }

    pub fn len(&mut self, value: Value) -> Res<usize> {
        if let Some(length) = self.heap.quick_len(value) {
            return Ok(length);
        }
        let Some(length) = self.call_special(value, names::LEN, &[])? else {
            fail!(TypeError, "object of type '{}' has no len()", self.type_name(value));
        };
        let length = self.index(length)?;
        match (self.to_clamped_index(length)?, length) {
            (Some(..0), _) => fail!(ValueError, "__len__() should return >= 0"),
            (_, Value::Int(length)) => Ok(length as usize),
            _ => fail!(OverflowError, "cannot fit 'int' into an index-sized integer"),
        }
    }
}
