//! Links that do not keep their targets alive. Any object can be the holder of one; `weakref` gives them their meaning.

use std::collections::VecDeque;

use foldhash::fast::FixedState;
use indexmap::IndexMap;

use crate::prelude::*;

const LINK_BYTES: usize = 8 * size_of::<Value>();

#[derive(Clone, Copy)]
struct Link {
    target: Value,
    /// A script made it, and may print whether its target has gone. Packages use theirs for caches.
    is_prompt: bool,
}

#[derive(Clone, Default)]
pub struct WeakLinks {
    by_holder: IndexMap<Value, Link, FixedState>,
    /// For a target, the holder that all may share.
    shared: hashbrown::HashMap<Value, Value>,
    prompt_count: usize,
    /// The holders whose targets have gone, and that have yet to be told.
    pub(super) cut: VecDeque<Value>,
}

impl WeakLinks {
    pub fn count(&self) -> usize {
        self.by_holder.len()
    }

    pub fn bytes(&self) -> usize {
        self.count() * LINK_BYTES
    }

    #[inline]
    pub fn has_prompt(&self) -> bool {
        self.prompt_count > 0
    }

    pub fn target(&self, holder: Value) -> Option<Value> {
        self.by_holder.get(&holder).map(|link| link.target)
    }

    pub fn shared_holder(&self, target: Value) -> Option<Value> {
        self.shared.get(&target).copied()
    }

    /// Each holder and its target, which is None if the holder has yet to be told that it has gone.
    pub fn all(&self) -> impl Iterator<Item = (Value, Value)> {
        let cut = self.cut.iter().map(|&holder| (holder, Value::None));
        self.by_holder.iter().map(|(&holder, link)| (holder, link.target)).chain(cut)
    }

    /// Reports the targets that have not been reached. Returns whether there are any.
    pub(super) fn keep_targets(&self, heap: &Heap, tracer: &mut Tracer) -> bool {
        let lost = self.by_holder.values().filter(|link| !heap.is_marked(link.target));
        lost.map(|link| tracer.value(link.target)).count() > 0
    }

    /// After all marking: drops the links whose holders or targets are about to be freed.
    pub(super) fn cut_unmarked(&mut self, heap: &Heap) {
        let count = self.count();
        self.by_holder.retain(|&holder, link| {
            let (is_held, is_reached) = (heap.is_marked(holder), heap.is_marked(link.target));
            if is_held && !is_reached {
                self.cut.push_back(holder);
            }
            self.prompt_count -= usize::from(link.is_prompt && !(is_held && is_reached));
            is_held && is_reached
        });
        if self.count() < count {
            self.shared.retain(|_, holder| self.by_holder.contains_key(holder));
        }
    }
}

impl Vm {
    /// With None for a target, the holder is told at the next occasion that its target has gone.
    pub fn link_weakly(&mut self, holder: Value, target: Value, is_shared: bool, is_prompt: bool) -> Res<()> {
        self.grow(LINK_BYTES)?;
        let links = &mut self.finalizers.weak;
        if target.is_none() {
            links.cut.push_back(holder);
        } else if !links.by_holder.contains_key(&holder) {
            links.by_holder.insert(holder, Link { target, is_prompt });
            links.prompt_count += usize::from(is_prompt);
            links.shared.extend(is_shared.then_some((target, holder)));
        }
        Ok(())
    }
}
