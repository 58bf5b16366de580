//! Saves what moves on merely by being read, so that a failed call can wind it back: iterators, generators, streams and
//! the keys of a `defaultdict`.
//!
//! A failure goes back to the moment of some call, so each object is saved once between two calls, before it first moves.

use super::Parallel;
use super::rollback::Write;
use crate::builtins::generator::{Generator, State};
use crate::builtins::iter::Iter;
use crate::prelude::*;
use crate::runtime::heap::Trace;

/// Past this the VM settles. It bounds the copies of streams, which hold their text.
const MAX_SAVED_BYTES: usize = 1 << 20;

/// Whether reading it may change it.
pub fn moves_when_read(heap: &Heap, value: Value) -> bool {
    match heap.payload(value) {
        Value::Iter(_) => true,
        Value::Object(id) => heap[id].object().class().is_rewindable,
        Value::Dict(_) => matches!(value, Value::Instance(_)),
        _ => false,
    }
}

impl Parallel {
    /// Saves what reading the value may change. Returns false if it cannot, and the VM must settle.
    pub fn save(&mut self, heap: &Heap, value: Value) -> bool {
        let mut pending = Vec::from_iter(Some(value).filter(|&value| moves_when_read(heap, value)));
        while let Some(object) = pending.pop().map(|value| heap.payload(value)) {
            if matches!(object, Value::Dict(dict) if heap[dict].is_about_to_compact()) {
                return false;
            }
            if self.saved.contains(&object) {
                continue;
            }
            if let Value::Object(id) = object {
                self.saved_bytes += heap[id].extra_bytes();
            }
            if !self.can_log() {
                return false;
            }
            self.saved.insert(object);
            self.writes.push(match object {
                Value::Iter(id) => Write::Iter { id, old: heap[id] },
                Value::Object(id) => Write::Object { id, old: heap[id].clone() },
                Value::Dict(dict) => Write::Keys { dict, length: heap[dict].len() },
                Value::List(list) => Write::Append { list, length: heap[list].len() },
                _ => unreachable!("nothing else moves when it is read"),
            });
            pending.extend(sources(heap, object));
        }
        self.can_log()
    }

    pub(super) fn has_room_to_save(&self) -> bool {
        self.saved_bytes <= MAX_SAVED_BYTES
    }

    /// Saves a generator that is about to be resumed, or to yield. Returns true.
    pub(super) fn save_generator(&mut self, heap: &Heap, id: Id<Generator>) -> bool {
        if self.saved.insert(id.into()) {
            let mut old = Box::new(heap[id].clone());
            // It has been running since the call, whose failure would have ended it.
            if old.state == State::Running {
                old.finish();
            }
            self.saved_bytes += size_of::<Generator>() + old.extra_bytes();
            self.writes.push(Write::Generator { id, old });
        }
        true
    }
}

/// What an iterator may change besides itself: those that it draws on, and the lists in which `cycle` and `tee` keep items.
fn sources(heap: &Heap, iterator: Value) -> Vec<Value> {
    let mut parts = match iterator {
        Value::Iter(id) if let Iter::Zip { sources, .. } = heap[id] => heap[sources].to_vec(),
        Value::Iter(_) | Value::Object(_) => heap.children(iterator),
        _ => Vec::new(),
    };
    parts.retain(|&part| moves_when_read(heap, part) || matches!((iterator, part), (Value::Object(_), Value::List(_))));
    parts
}
