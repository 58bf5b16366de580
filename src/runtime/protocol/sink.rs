//! Consuming an iterable with as little work for each item as possible.

use crate::builtins::generator::Generator;
use crate::builtins::{iter, list};
use crate::prelude::*;
use crate::runtime::native::Depth;

/// What a [`Sink`] works on. The collector does not see it, so any object in it must be rooted elsewhere.
pub type SinkState = [Value; 2];

/// The part of a consumer that needs no VM. A generator feeds it without being suspended.
#[derive(Clone, Copy)]
pub struct Sink {
    /// Takes the item and returns true, or changes nothing. It does a small, fixed amount of work.
    pub take: fn(&mut Heap, &mut SinkState, Value) -> bool,
    pub state: SinkState,
}

impl Sink {
    /// Declines every item.
    pub const NONE: Self = Self { take: |_, _, _| false, state: [Value::Unbound; 2] };

    pub fn new(target: impl Into<Value>, take: fn(&mut Heap, &mut SinkState, Value) -> bool) -> Self {
        Self { take, state: [target.into(), Value::Unbound] }
    }

    pub fn list(list: ListId) -> Self {
        Self::new(list, |heap, state, item| matches!(state[0], Value::List(id) if list::quick_push(heap, id, item)))
    }

    #[inline(always)]
    pub fn offer(&mut self, heap: &mut Heap, item: Value) -> bool {
        (self.take)(heap, &mut self.state, item)
    }
}

/// Sees an item that the sink has declined, and says whether to go on.
pub type Visit<'a> = &'a mut dyn FnMut(&mut Vm, &mut SinkState, Value) -> Res<bool>;

impl Vm {
    /// Offers each item to `sink` and else to `visit`, until a visit returns false. Returns whether none did.
    ///
    /// What a visit has rooted is released after it.
    pub fn pour(&mut self, iterable: Value, sink: &mut Sink, visit: Visit<'_>) -> Res<bool> {
        if let Value::Generator(id) = iterable
            && self.is_generator(iterable)
        {
            return self.pour_generator(id, sink, visit);
        }
        if self.heap.sequence(iterable).is_some() {
            self.root(iterable);
            return self.pour_from(iterable, sink, visit);
        }
        let iterator = self.iter(iterable)?;
        self.nested(|vm| vm.pour_from(iterator, sink, visit))
    }

    /// The generator offers its items to the sink itself, and is suspended only for one that is declined.
    fn pour_generator(&mut self, id: Id<Generator>, sink: &mut Sink, visit: Visit<'_>) -> Res<bool> {
        self.root(id);
        let scope = self.scope();
        self.nested(|vm| {
            loop {
                let outer = vm.sink.replace((vm.frames.len(), *sink));
                let item = vm.next_of_generator(id);
                if let Some((_, used)) = std::mem::replace(&mut vm.sink, outer) {
                    sink.state = used.state;
                }
                let Some(item) = item? else { return Ok(true) };
                vm.root(item);
                if !visit(vm, &mut sink.state, item)? {
                    return Ok(false);
                }
                vm.release(scope);
            }
        })
    }

    /// `source` is rooted, and an exact list or tuple or else an iterator.
    fn pour_from(&mut self, source: Value, sink: &mut Sink, visit: Visit<'_>) -> Res<bool> {
        let scope = self.scope();
        for index in 0.. {
            self.charge(1)?;
            let item = match source {
                _ if let Some(items) = self.heap.sequence(source) => items.get(index).copied(),
                Value::Iter(id) => match iter::quick_next(&mut self.heap, id) {
                    Value::Unbound if iter::quick_end(&mut self.heap, id) => None,
                    Value::Unbound => self.unguarded_next(source)?,
                    item => Some(item),
                },
                _ if let item @ Some(_) = iter::quick_item(&mut self.heap, source, Depth::TOP) => item,
                _ => self.unguarded_next(source)?,
            };
            let Some(item) = item else { break };
            if !sink.offer(&mut self.heap, item) {
                self.root(item);
                if !visit(self, &mut sink.state, item)? {
                    return Ok(false);
                }
            }
            self.release(scope);
        }
        Ok(true)
    }
}
