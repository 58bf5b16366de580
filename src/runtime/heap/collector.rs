//! Mark and sweep, with a work list in place of recursion.

use super::{Arena, Heap, Id, Trace, Value};
use crate::eval::vm::Linked;
use crate::runtime::object::Shape;

/// Gathers the objects that are reachable but not yet marked.
pub struct Tracer<'a> {
    heap: &'a Heap,
    /// False when it only lists what it is told of.
    is_marking: bool,
    /// The generation of the young objects, if it passes over all others.
    young: Option<u32>,
    /// How many values it has been told of.
    pub visited: usize,
    values: Vec<Value>,
    /// The address of the shared table of keys that was reported last.
    last_keys: usize,
    shapes: Vec<Id<Shape>>,
    codes: Vec<Id<Linked>>,
}

impl<'a> Tracer<'a> {
    pub fn new(heap: &'a Heap) -> Self {
        let young = heap.strs.young_generation().filter(|_| heap.spares_old);
        let (values, shapes, codes) = Default::default();
        Self { heap, is_marking: true, young, visited: 0, values, last_keys: 0, shapes, codes }
    }

    /// The objects that `report` tells of. Nothing is marked.
    pub fn list(heap: &'a Heap, report: impl FnOnce(&mut Self)) -> Vec<Value> {
        let mut tracer = Self { is_marking: false, young: None, ..Self::new(heap) };
        report(&mut tracer);
        tracer.values
    }

    /// Whether it passes over all but the young objects.
    pub fn spares_old(&self) -> bool {
        self.young.is_some()
    }

    /// Whether it needs to be told of values of which none is later than this generation.
    pub fn looks_for(&self, generation: Option<u32>) -> bool {
        !self.spares_old() || self.young == generation
    }

    #[inline]
    pub fn value(&mut self, value: impl Into<Value>) {
        let value = value.into();
        self.visited += 1;
        let generation = Heap::generation_of(value);
        if generation.is_some() && (self.young.is_none() || self.young == generation) {
            self.reach(value);
        }
    }

    #[inline]
    fn reach(&mut self, value: Value) {
        match value {
            // Strings are the commonest objects and hold no values, so they skip the work list.
            Value::Str(id) if self.is_marking => {
                if let Some(string) = self.heap.strs.mark(id).filter(|_| self.young.is_none()) {
                    self.heap.strings.mark(string);
                }
            }
            _ => self.values.push(value),
        }
    }

    /// Whether the keys at this address need reporting. Neighbouring records usually share theirs.
    #[inline]
    pub fn lacks_keys(&mut self, address: usize) -> bool {
        std::mem::replace(&mut self.last_keys, address) != address
    }

    #[inline]
    pub fn values(&mut self, values: &[Value]) {
        for &value in values {
            self.value(value);
        }
    }

    #[inline]
    pub fn shape(&mut self, shape: Id<Shape>) {
        if self.is_marking && self.young.is_none() && self.heap.shapes.mark(shape).is_some() {
            self.shapes.push(shape);
        }
    }

    pub fn code(&mut self, code: Id<Linked>) {
        if self.young.is_none() {
            self.codes.push(code);
        }
    }

    /// Marks all that is reachable from what has been reported.
    pub fn finish(&mut self, codes: &Arena<Linked>) {
        let heap = self.heap;
        loop {
            if let Some(value) = self.values.pop() {
                heap.mark(value, self);
            } else if let Some(shape) = self.shapes.pop() {
                heap.shapes[shape].trace(self);
            } else if let Some(code) = self.codes.pop() {
                if let Some(code) = codes.mark(code) {
                    code.trace(self);
                }
            } else {
                return;
            }
        }
    }
}

impl Heap {
    /// Frees what is not marked, and returns the bytes of the rest.
    pub fn sweep(&mut self) -> usize {
        // Survivors can also pin the blocks of other types, which a sweep does not see.
        const UNSEEN_SHARE: usize = 8;
        let swept = self.strings.sweep() + self.sweep_arenas();
        let freed = self.bytes.saturating_sub(swept.live_bytes);
        self.pinned_bytes += swept.pinned_bytes.clamp(freed / UNSEEN_SHARE, freed);
        swept.live_bytes
    }
}
