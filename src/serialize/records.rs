//! Lets the dicts that are being rebuilt share key tables, as those that they were made from may have done.

use std::hash::{BuildHasher, Hash, Hasher};

use hashbrown::HashMap;

use crate::builtins::dict;
use crate::prelude::*;
use crate::state::malformed;

#[derive(Default)]
pub struct Records {
    /// The first dict that had some keys, by their fingerprint. The caller keeps these dicts alive.
    models: HashMap<u64, DictId>,
    values: Vec<Value>,
}

impl Records {
    /// Fills a dict from its keys and values in turn, if the keys are strings or ints. Returns false for any other.
    pub fn fill(&mut self, vm: &mut Vm, target: DictId, parts: &[Value]) -> Res<bool> {
        let (pairs, []) = parts.as_chunks::<2>() else { return Err(malformed()) };
        if !pairs.iter().all(|[key, _]| matches!(key, Value::Str(_) | Value::Int(_))) {
            return Ok(false);
        }
        self.share_or_fill(vm, target, parts, 2, &mut |vm| {
            dict::reserve(vm, target, pairs.len())?;
            pairs.iter().try_for_each(|&[key, value]| dict::set(vm, target, key, value))?;
            Ok(true)
        })
    }

    /// Gives `target` the key table of an earlier dict that has the very same keys, or else calls `fill`.
    ///
    /// A row is `width` of the `parts`: a key, its value and perhaps its hash. Returns false if `fill` does.
    pub(super) fn share_or_fill(
        &mut self,
        vm: &mut Vm,
        target: DictId,
        parts: &[Value],
        width: usize,
        fill: &mut dyn FnMut(&mut Vm) -> Res<bool>,
    ) -> Res<bool> {
        if parts.is_empty() {
            return Ok(true);
        }
        let rows = parts.chunks_exact(width);
        let mut hasher = self.models.hasher().build_hasher();
        rows.clone().for_each(|row| (row[0], row.get(2)).hash(&mut hasher));
        let fingerprint = hasher.finish();

        if let Some(&model) = self.models.get(&fingerprint)
            && vm[model].has_exactly(rows.clone().map(|row| row[0]))
        {
            self.values.clear();
            self.values.extend(rows.map(|row| row[1]));
            vm.grow(size_of_val(&self.values[..]))?;
            vm[model].share_as_template();
            vm[target] = vm[model].with_values(&self.values);
            return Ok(true);
        }
        if !fill(vm)? {
            return Ok(false);
        }
        // The original may have been a copy, which has no room to spare.
        let freed = vm[target].shrink_to_fit();
        vm.heap.bytes = vm.heap.bytes.saturating_sub(freed);
        self.models.insert(fingerprint, target);
        Ok(true)
    }
}
