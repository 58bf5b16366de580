//! Closes abandoned generators before a tool call, so that the calls in their `finally` come first, as in CPython.
//!
//! Only a collection proves a generator abandoned, and that takes time in proportion to the heap. Nearly every generator
//! that is still in use is a few steps from a variable, so a short search from the variables comes first.

use std::collections::VecDeque;

use hashbrown::HashSet;

use super::MAIN;
use crate::prelude::*;

/// The most objects that the short search visits, and the largest container that it opens.
const MAX_VISITS: usize = 2000;
const MAX_LENGTH: usize = 256;

impl Vm {
    #[inline]
    pub(super) fn finalize_before_call(&mut self) -> Res<()> {
        if self.finalizers.is_idle() { Ok(()) } else { self.close_abandoned_generators() }
    }

    #[cold]
    fn close_abandoned_generators(&mut self) -> Res<()> {
        if self.follows_first_revision() {
            return Ok(());
        }
        let mut distant = self.open_generators()?;
        self.drop_those_nearby(&mut distant)?;
        if distant.is_empty() && !self.finalizers.is_due() {
            return Ok(());
        }
        self.settle()?;
        self.finalize_unless_reachable(distant)
    }

    pub(super) fn drop_those_nearby(&mut self, wanted: &mut HashSet<Value>) -> Res<()> {
        if wanted.is_empty() {
            return Ok(());
        }
        let mut pending = VecDeque::from(Tracer::list(&self.heap, |tracer| {
            self.frames.iter().rev().for_each(|frame| frame.trace(&self.codes[frame.code], &self.stack, tracer));
            self.globals.variables(MAIN).for_each(|(_, value)| tracer.value(value));
        }));
        pending.iter().for_each(|value| _ = wanted.remove(value));
        let (mut seen, mut work) = (HashSet::new(), pending.len());
        while let Some(value) = pending.pop_front().filter(|_| !wanted.is_empty() && work < MAX_VISITS) {
            let is_worth_opening = self.heap.is_alive(value)
                && !matches!(value, Value::Str(_) | Value::Class(_))
                && self.heap.quick_len(self.heap.payload(value)).is_none_or(|length| length <= MAX_LENGTH);
            if is_worth_opening && seen.insert(value) {
                let children = self.heap.children(value);
                children.iter().for_each(|child| _ = wanted.remove(child));
                work += 1 + children.len();
                pending.extend(children);
            }
        }
        self.charge_items(work)
    }
}
