//! Keyword arguments that come from a dict, or go into one.
//!
//! The name of a keyword is always a plain string. Where a dict's key is of a subclass, such as a `StrEnum`, the name is
//! a copy that is made for that call, and by which the key can be found again.

use hashbrown::HashMap;

use crate::prelude::*;

/// The key that each such name stands for. It keeps nothing alive.
#[derive(Default)]
pub struct KeywordKeys(HashMap<StrId, Value>);

impl KeywordKeys {
    /// After a collection.
    pub fn forget_freed(&mut self, heap: &Heap) {
        self.0.retain(|&name, &mut key| heap.is_alive(name.into()) && heap.is_alive(key));
    }
}

impl Vm {
    /// The entries of a dict as keyword arguments, rooted.
    pub fn keywords_of(&mut self, dict: DictId) -> Res<Vec<(StrId, Value)>> {
        self.charge_items(self[dict].len())?;
        let mut keywords = Vec::with_capacity(self[dict].len());
        let mut position = 0;
        while let Some((key, value, next)) = self[dict].entry_from(position) {
            position = next;
            self.roots.extend_from_slice(&[key, value]);
            let name = if let Value::Str(name) = key { name } else { self.name_standing_for(key)? };
            keywords.push((name, value));
        }
        Ok(keywords)
    }

    #[cold]
    fn name_standing_for(&mut self, key: Value) -> Res<StrId> {
        let Some(text) = self.as_text(key) else { fail!(TypeError, "keywords must be strings") };
        let name = self.new_str_id(&text)?;
        if !self.follows_first_revision() {
            self.keyword_keys.0.insert(name, key);
        }
        Ok(name)
    }

    /// The key under which a keyword argument goes into a dict.
    #[inline]
    pub fn key_of_keyword(&self, name: StrId) -> Value {
        self.keyword_keys.0.get(&name).copied().unwrap_or(name.into())
    }
}
