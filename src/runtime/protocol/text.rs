//! `repr` and `str`.

use crate::builtins::{dict, float, int, list, str, tuple};
use crate::prelude::*;

impl Vm {
    pub fn write_repr(&mut self, out: &mut TextBuf, value: Value) -> Res<()> {
        self.charge(1)?;
        let scope = self.scope();
        self.root(value);
        match value {
            Value::None => out.push_str(self, "None"),
            Value::True => out.push_str(self, "True"),
            Value::False => out.push_str(self, "False"),
            Value::Int(_) | Value::BigInt(_) => int::write_decimal(self, out, value),
            Value::Float(number) => out.room(self, 32).map(|out| float::write_repr(out, number.get())),
            Value::Str(id) => {
                let text = self.text(id);
                str::write_repr(self, out, &text)
            }
            Value::List(id) => self.nested(|vm| list::write_repr(vm, out, id)),
            Value::Tuple(id) => self.nested(|vm| tuple::write_repr(vm, out, id)),
            Value::Dict(id) => self.nested(|vm| dict::write_repr(vm, out, id)),
            _ => self.special_text(value, names::REPR).and_then(|(_, id)| out.push_id(self, id)),
        }?;
        self.release(scope);
        Ok(())
    }

    pub fn write_str(&mut self, out: &mut TextBuf, value: Value) -> Res<()> {
        match value {
            Value::Str(id) => {
                self.root(value);
                out.push_id(self, id)
            }
            _ if has_one_text(value) => self.write_repr(out, value),
            _ => self.special_text(value, names::STR).and_then(|(_, id)| out.push_id(self, id)),
        }
    }

    /// What `__repr__` or `__str__` returned, and the string in it.
    fn special_text(&mut self, value: Value, name: Name) -> Res<(Value, StrId)> {
        let result = self.call_special(value, name, &[])?.unwrap_or(Value::None);
        match self.heap.payload(result) {
            Value::Str(id) => Ok((result, id)),
            _ => fail!(TypeError, "{} returned non-string (type {})", self.name_text(name), self.type_name(result)),
        }
    }

    /// `repr(value)`
    pub fn repr_value(&mut self, value: Value) -> Res {
        if let Value::Int(int) = value {
            return self.new_str(itoa::Buffer::new().format(int));
        }
        if !has_one_text(value) && !matches!(value, Value::Str(_)) {
            return Ok(self.special_text(value, names::REPR)?.0);
        }
        let mut out = TextBuf::new();
        self.write_repr(&mut out, value)?;
        out.finish(self)
    }

    /// `str(value)`
    pub fn str_value(&mut self, value: Value) -> Res {
        match value {
            Value::Str(_) => Ok(self.rooted(value)),
            _ if has_one_text(value) => self.repr_value(value),
            _ => Ok(self.special_text(value, names::STR)?.0),
        }
    }

    pub fn repr(&mut self, value: Value) -> Res<Text> {
        let string = self.repr_value(value)?;
        Ok(self.as_text(string).unwrap_or_default())
    }

    /// `str(value)`
    pub fn to_text(&mut self, value: Value) -> Res<Text> {
        let string = self.str_value(value)?;
        Ok(self.as_text(string).unwrap_or_default())
    }

    /// Runs `show` and returns true, unless `value` is already being shown further up.
    pub fn guard_repr(&mut self, value: Value, show: impl FnOnce(&mut Self) -> Res<()>) -> Res<bool> {
        self.charge_items(self.being_shown.len() / 4)?;
        if self.being_shown.contains(&value) {
            return Ok(false);
        }
        self.being_shown.push(value);
        let result = show(self);
        self.being_shown.pop();
        result.map(|()| true)
    }
}

/// Whether it is an exact built-in whose `str` is its `repr`.
fn has_one_text(value: Value) -> bool {
    use Value::{BigInt, Dict, False, Float, Int, List, None, True, Tuple};
    matches!(value, None | True | False | Int(_) | BigInt(_) | Float(_) | List(_) | Tuple(_) | Dict(_))
}
