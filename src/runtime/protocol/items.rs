//! Subscripts and membership.

use crate::builtins::slice::Slice;
use crate::builtins::{bytes, dict, list, sequence, set, str};
use crate::prelude::*;

/// The position that `index` means among `length` items. One that is out of range stays so.
#[inline(always)]
fn position(index: i64, length: usize) -> usize {
    if index < 0 { (index as usize).wrapping_add(length) } else { index as usize }
}

impl Heap {
    /// `container[key]`; unbound if that fails, or takes script code or much work.
    #[inline(always)]
    pub fn quick_get_item(&mut self, container: Value, key: Value) -> Value {
        let at = |items: &[Value], index| items.get(position(index, items.len())).copied().unwrap_or_default();
        match (container, key) {
            (Value::List(id), Value::Int(index)) => at(&self[id], index),
            (Value::Dict(id), _) => dict::quick_get(self, id, key).unwrap_or_default(),
            (Value::Tuple(id), Value::Int(index)) => at(&self[id], index),
            (Value::Str(id), Value::Int(index)) => self.quick_char(id, index),
            (Value::Object(_), Value::Int(index)) => bytes::quick::get_item(self, container, index),
            _ => Value::Unbound,
        }
    }

    #[inline]
    fn quick_char(&mut self, string: StrId, index: i64) -> Value {
        let bytes = self.str(string).as_bytes();
        match bytes.get(position(index, bytes.len())) {
            Some(&code) if bytes.len() == self[string].char_count() => self.ascii_char(code),
            _ => self.quick_character(string, index),
        }
    }

    /// `container[key] = value`; false, having changed nothing, if it takes the general rules.
    #[inline(always)]
    pub fn quick_set_item(&mut self, container: Value, key: Value, value: Value) -> bool {
        match (container, key) {
            (Value::List(id), Value::Int(index)) => {
                let items = &mut self[id];
                let position = position(index, items.len());
                items.get_mut(position).map(|item| *item = value).is_some()
            }
            (Value::Dict(id), _) => dict::quick_set(self, id, key, value),
            (Value::Object(_), Value::Int(index)) => bytes::quick::set_item(self, container, index, value),
            _ => false,
        }
    }

    /// `item in container`, if that takes no script code and little work to tell.
    pub fn quick_contains(&self, container: Value, item: Value) -> Option<bool> {
        const SHORT: usize = 16;
        match (container, item) {
            (Value::Dict(id), _) => dict::quick_get(self, id, item).map(Value::is_bound),
            (Value::Set(id), _) => set::quick_contains(self, id, item),
            (Value::Str(_), _) => self.quick_has_substring(container, item),
            _ => {
                for &known in self.sequence(container).filter(|items| items.len() <= SHORT)? {
                    if self.quick_equal(known, item)? {
                        return Some(true);
                    }
                }
                Some(false)
            }
        }
    }
}

impl Vm {
    pub fn get_item(&mut self, container: Value, key: Value) -> Res {
        if let Some(item) = self.heap.quick_get_item(container, key).bound() {
            return Ok(self.rooted(item));
        }
        if let Value::Dict(dict) = container {
            self.roots.extend_from_slice(&[container, key]);
            let item = dict::get(self, dict, key)?.ok_or_else(|| dict::key_error(self, key))?;
            return Ok(self.rooted(item));
        }
        if let Some(item) = self.call_special(container, names::GETITEM, &[key])? {
            return Ok(item);
        }
        if !container.is_class() {
            fail!(TypeError, "'{}' object is not subscriptable", self.type_name(container));
        }
        if container == Value::Type(&crate::builtins::class::TYPE) {
            return crate::builtins::object::generic_alias(self, container, key);
        }
        match self.find_attr(container, names::CLASS_GETITEM)? {
            Some(hook) if !hook.is_none() => self.call(hook, &[key]),
            _ => fail!(TypeError, "type '{}' is not subscriptable", self.shown_name(container)),
        }
    }

    pub fn get_slice(&mut self, container: Value, slice: Slice) -> Res {
        match container {
            Value::Str(id) => str::get_slice(self, id, slice),
            Value::List(id) => list::get_slice(self, id, slice),
            _ => {
                let slice = self.new_object(slice)?;
                self.get_item(container, slice.into())
            }
        }
    }

    pub fn set_item(&mut self, container: Value, key: Value, value: Value) -> Res<()> {
        if self.heap.quick_set_item(container, key, value) {
            return Ok(());
        }
        match self.call_special(container, names::SETITEM, &[key, value])? {
            Some(_) => Ok(()),
            None => fail!(TypeError, "'{}' object does not support item assignment", self.type_name(container)),
        }
    }

    pub fn delete_item(&mut self, container: Value, key: Value) -> Res<()> {
        if self.call_special(container, names::DELITEM, &[key])?.is_some() {
            return Ok(());
        }
        let is_position = key.small_int().is_some() && self.has_special(container, names::LEN);
        let verb = if is_position { "doesn't" } else { "does not" };
        fail!(TypeError, "'{}' object {verb} support item deletion", self.type_name(container))
    }

    pub fn contains(&mut self, container: Value, item: Value) -> Res<bool> {
        match container {
            Value::List(_) | Value::Tuple(_) => return sequence::contains(self, container, item),
            Value::Str(id) => return str::contains(self, id, item),
            Value::Set(id) => return set::contains(self, id, item),
            _ => {}
        }
        match self.special(container, names::CONTAINS) {
            Some(Value::None) => fail!(TypeError, "'{}' object is not a container", self.type_name(container)),
            Some(method) => {
                let answer = self.call_found(method, container, Args::new(&[item]))?;
                self.truth(answer)
            }
            None if self.is_iterable(container) => {
                Ok(!self.try_each(container, |vm, known| Ok(!vm.equal(known, item)?))?)
            }
            None => fail!(TypeError, "argument of type '{}' is not a container or iterable", self.type_name(container)),
        }
    }
}
