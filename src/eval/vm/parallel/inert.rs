//! The natives and values that cannot look at a placeholder, or do what could not be undone.

use crate::builtins::dict;
use crate::eval::code::Reg;
use crate::prelude::*;

/// How many objects are searched for a placeholder, from one call to the next, before it is quicker to wait.
const MAX_SEARCH: usize = 50_000;

impl Vm {
    /// Whether a native can be given these: they hold no placeholder, and nothing that would run script code or
    /// have an effect if it were called. It saves the iterators among them, which the native may advance.
    pub(super) fn are_inert(&mut self, registers: &[Reg]) -> bool {
        let mut pending: Vec<Value> = registers.iter().map(|&register| self.register(register)).collect();
        let searched_before = self.parallel.searched;
        let is_inert = loop {
            let Some(value) = pending.pop() else { break true };
            let size = 1 + self.heap.quick_len(value).filter(|_| !matches!(value, Value::Str(_))).unwrap_or_default();
            let runs_code = match value {
                Value::Function(_) | Value::Method(_) | Value::Generator(_) | Value::Class(_) | Value::Tool(_) => true,
                Value::Instance(_) => matches!(self.type_of(value), Value::Class(_)),
                Value::Object(id) => !self[id].object().class().is_inert,
                Value::Type(class) => !class.is_inert,
                Value::Native(native) => !self.library.is_pure(native),
                _ => false,
            };
            if runs_code
                || size > MAX_SEARCH - self.parallel.searched
                || self.heap.placeholder(value).is_some()
                || !self.parallel.save(&self.heap, value)
            {
                break false;
            }
            self.parallel.searched += size;
            pending.append(&mut self.heap.children(value));
        };
        self.owe_items(self.parallel.searched - searched_before);
        is_inert
    }

    /// Whether this call of a native looks at none of a container's values, which then need no search.
    pub(super) fn is_shallow(&self, native: &Native, arguments: &[Value]) -> bool {
        match (native.known, arguments) {
            (Some(Known::Len), [Value::List(_) | Value::Tuple(_) | Value::Dict(_) | Value::Set(_)]) => true,
            (Some(Known::DictGet), &[Value::Dict(dict), key, ..]) => dict::quick_get(&self.heap, dict, key).is_some(),
            _ => false,
        }
    }
}
