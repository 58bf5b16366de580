//! A rough measure of the memory behind some values, from a small sample of what they hold.

use hashbrown::HashSet;

use super::{Heap, Value};

/// The objects that one estimate looks at, and the least for each of the values that it starts from.
const VISITS: usize = 512;
const LEAST_VISITS_EACH: usize = 16;

/// A container with more items than this is judged by a sample of them.
const FEW_ITEMS: usize = 16;
const SAMPLE_ITEMS: usize = 4;

/// Listing what an object holds takes time in proportion to its size.
const LARGEST_LISTED_BYTES: usize = 2048;

impl Heap {
    /// It may be far out, but it takes a few microseconds for a heap of any size, and it falls when data is let go.
    pub fn estimate_bytes(&self, values: &[Value]) -> usize {
        let visits = (VISITS / values.len().max(1)).max(LEAST_VISITS_EACH);
        let mut seen = HashSet::new();
        values.iter().map(|&value| self.estimate(value, visits, &mut seen)).fold(0, usize::saturating_add)
    }

    fn estimate(&self, value: Value, visits: usize, seen: &mut HashSet<Value>) -> usize {
        // A generator's register that is not in use may hold a stale handle.
        if visits == 0 || !value.is_on_heap() || !self.is_alive(value) || !seen.insert(value) {
            return 0;
        }
        let own = match value {
            // The text of a long string may be in a buffer that is counted elsewhere.
            Value::Str(id) => self.bytes_of(value).max(self.str(id).len()),
            _ => self.bytes_of(value),
        };
        let (sample, count) = self.sample_of(value);
        if sample.is_empty() {
            return own;
        }
        // Halving bounds the depth, also along a chain.
        let visits_each = (visits - 1).div_ceil(sample.len()).min(visits / 2);
        let sampled = sample.iter().map(|&item| self.estimate(item, visits_each, seen)).fold(0, usize::saturating_add);
        own.saturating_add(sampled.saturating_mul(count) / sample.len())
    }

    /// Some of the values that an object holds, and how many they stand for.
    fn sample_of(&self, value: Value) -> (Vec<Value>, usize) {
        match (value, self.sequence(value)) {
            (_, Some(items)) => (spread(items.len()).map(|position| items[position]).collect(), items.len()),
            (Value::Dict(id), _) => {
                let (dict, positions) = (&self[id], self[id].positions());
                let entries = spread(positions.len()).filter_map(|offset| dict.entry_at(positions.start + offset));
                (entries.map(|(_, item)| item).collect(), dict.len())
            }
            _ if self.bytes_of(value) > LARGEST_LISTED_BYTES => (Vec::new(), 0),
            _ => {
                let children = self.children(value);
                (spread(children.len()).map(|position| children[position]).collect(), children.len())
            }
        }
    }
}

/// The positions of a sample of `count` items.
fn spread(count: usize) -> impl Iterator<Item = usize> {
    (0..count).step_by(if count > FEW_ITEMS { count.div_ceil(SAMPLE_ITEMS) } else { 1 })
}
