//! Conversion to an int through `__index__`.

use crate::builtins::int;
use crate::prelude::*;

impl Vm {
    fn exact_int(&self, value: Value) -> Option<Value> {
        let value = self.heap.payload(value);
        value.small_int().map(Value::Int).or(matches!(value, Value::BigInt(_)).then_some(value))
    }

    /// The exact int that `value` stands for, if it has `__index__`.
    pub fn try_index(&mut self, value: Value) -> Res<Option<Value>> {
        if let Some(int) = self.exact_int(value) {
            return Ok(Some(int));
        }
        let Some(result) = self.call_special(value, names::INDEX, &[])? else { return Ok(None) };
        match self.exact_int(result) {
            None => fail!(TypeError, "__index__ returned non-int (type {})", self.type_name(result)),
            int => Ok(int),
        }
    }

    /// `operator.index(value)`
    pub fn index(&mut self, value: Value) -> Res {
        self.try_index(value)?
            .ok_or_else(|| error!(TypeError, "'{}' object cannot be interpreted as an integer", self.type_name(value)))
    }

    #[inline]
    pub fn to_index(&mut self, value: Value) -> Res<i64> {
        if let Value::Int(int) = value {
            return Ok(int);
        }
        self.index(value)?
            .small_int()
            .ok_or_else(|| error!(OverflowError, "Python int too large to convert to C ssize_t"))
    }

    /// Like [`to_index`](Self::to_index), with a big int clamped and `None` for a value without `__index__`.
    pub fn to_clamped_index(&mut self, value: Value) -> Res<Option<i64>> {
        Ok(match self.try_index(value)? {
            Some(Value::BigInt(id)) => Some(if int::is_negative(&self[id]) { i64::MIN } else { i64::MAX }),
            int => int.and_then(Value::small_int),
        })
    }
}
