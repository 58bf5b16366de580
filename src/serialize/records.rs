//! Lets the dicts that are being rebuilt share key tables, as those that they were made from did.

use hashbrown::{HashMap, HashSet};

use crate::builtins::dict;
use crate::prelude::*;
use crate::state::malformed;

/// The most keys of a dict that may share its key table with others.
const RECORD_KEYS: usize = 64;

#[derive(Default)]
pub struct Records {
    /// The templates stay rooted until the caller releases its scope.
    templates: HashMap<Vec<StrId>, DictId>,
    keys: Vec<StrId>,
    values: Vec<Value>,
}

impl Records {
    /// Fills a dict from its keys and values in turn, if it has a few strings for keys. Returns false for any other.
    pub fn fill(&mut self, vm: &mut Vm, target: DictId, parts: &[Value]) -> Res<bool> {
        let (pairs, []) = parts.as_chunks::<2>() else { return Err(malformed()) };
        if pairs.is_empty() || pairs.len() > RECORD_KEYS {
            return Ok(pairs.is_empty());
        }
        self.keys.clear();
        self.values.clear();
        for &[key, value] in pairs {
            let Value::Str(key) = key else { return Ok(false) };
            self.keys.push(key);
            self.values.push(value);
        }
        let template = match self.templates.get(&self.keys) {
            Some(&template) => template,
            None if self.keys.iter().map(|&key| vm.str(key)).collect::<HashSet<_>>().len() < pairs.len() => {
                return Ok(false);
            }
            None => {
                let template = dict::template(vm, &self.keys)?;
                *self.templates.entry(self.keys.clone()).or_insert(template)
            }
        };
        vm.grow(size_of_val(&self.values[..]))?;
        vm[target] = vm[template].with_values(&self.values);
        Ok(true)
    }
}
