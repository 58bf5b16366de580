//! The natives and values that cannot look at a placeholder, or do what could not be undone.

use crate::builtins::dict;
use crate::builtins::handle::Handle;
use crate::eval::code::Reg;
use crate::prelude::*;

/// How many objects are searched for a placeholder, from one call to the next, before it is quicker to wait.
const MAX_SEARCH: usize = 50_000;

/// The types and modules whose natives only compute a result. The built-in functions have no owner.
#[rustfmt::skip]
const PURE_OWNERS: &[&str] = &[
    "", "bool", "int", "float", "complex", "str", "bytes", "tuple", "frozenset", "range", "slice", "mappingproxy",
    "math", "cmath", "Decimal", "date", "datetime", "timedelta", "timezone", "ZoneInfo", "unicodedata",
    "re", "Pattern", "Match", "json", "binascii", "hashlib",
];

/// Their natives that print, assign or read the clock.
const IMPURE_NAMES: &[&str] = &["print", "setattr", "delattr", "now", "utcnow", "today"];

/// The mutable types, and the names of their methods that only read.
const CONTAINERS: &[&str] = &["list", "dict", "set", "bytearray", "deque"];
const READERS: &[&str] = &["get", "keys", "values", "items", "copy", "index", "count"];

/// What makes the instance of an ordinary class or a named tuple.
const MAKERS: &[&str] = &["object.__new__", "object.__init__", "_structure.new_tuple"];

/// Whether it is known to change nothing and to reach nothing outside. One that is not listed here waits for the calls.
pub fn is_pure(native: &Native) -> bool {
    PURE_OWNERS.contains(&native.owner()) && !IMPURE_NAMES.contains(&native.name)
        || CONTAINERS.contains(&native.owner()) && READERS.contains(&native.name)
        || MAKERS.contains(&native.qualified_name)
}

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
                Value::Object(_) => self.heap.object::<Handle>(value).is_some(),
                Value::Native(native) => !is_pure(native),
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
        match (native.qualified_name, arguments) {
            ("len", [Value::List(_) | Value::Tuple(_) | Value::Dict(_) | Value::Set(_)]) => true,
            ("dict.get", &[Value::Dict(dict), key, ..]) => dict::quick_get(&self.heap, dict, key).is_some(),
            _ => false,
        }
    }
}
