//! What keeps values alive.
//!
//! A handle in a Rust variable is invisible to the collector. So a native's arguments, allocations and call results are
//! pushed on a stack of roots, which is cut back when the instruction that called it is done, or earlier by
//! [`Vm::release`].

use std::any::Any;

use crate::prelude::*;

/// A height of the stack of roots.
#[derive(Clone, Copy)]
pub struct RootScope(usize);

/// A root that can be given another value.
#[derive(Clone, Copy)]
pub struct Pin(usize);

/// State that a module keeps in each interpreter.
pub trait Local: Any + Send + CloneLocal {
    fn trace(&self, _tracer: &mut Tracer) {}

    fn extra_bytes(&self) -> usize {
        0
    }

    /// Restoring a checkpoint has put the object `to` in the place of `from`.
    fn moved(&mut self, _from: Value, _to: Value) {}

    /// If the run `was_stopped`, by a limit or the host, its `with` statements have not been exited.
    fn run_ended(&mut self, _was_stopped: bool) {}
}

/// Lets an interpreter be cloned. Deriving `Clone` provides it.
pub trait CloneLocal {
    fn clone_local(&self) -> Box<dyn Local>;
}

impl<T: Local + Clone> CloneLocal for T {
    fn clone_local(&self) -> Box<dyn Local> {
        Box::new(self.clone())
    }
}

impl Vm {
    #[inline]
    pub fn root(&mut self, value: impl Into<Value>) {
        let value = value.into();
        if value.is_on_heap() {
            self.roots.push(value);
        }
    }

    #[inline]
    pub fn rooted(&mut self, value: Value) -> Value {
        self.root(value);
        value
    }

    #[inline]
    pub fn scope(&self) -> RootScope {
        RootScope(self.roots.len())
    }

    /// Drops the roots made since `scope` was taken.
    #[inline]
    pub fn release(&mut self, scope: RootScope) {
        self.roots.truncate(scope.0);
    }

    pub fn pin(&mut self, value: Value) -> Pin {
        self.roots.push(value);
        Pin(self.roots.len() - 1)
    }

    #[inline]
    pub fn repin(&mut self, pin: Pin, value: Value) {
        self.roots[pin.0] = value;
    }

    /// This interpreter's `T`, made on first use.
    pub fn local<T: Local + Default>(&mut self) -> &mut T {
        let known = self.locals.iter().position(|local| (&**local as &dyn Any).is::<T>());
        let index = known.unwrap_or_else(|| {
            self.locals.push(Box::new(T::default()));
            self.locals.len() - 1
        });
        (&mut *self.locals[index] as &mut dyn Any).downcast_mut().expect("the type was just checked")
    }

    /// This interpreter's `T`, if it has been made.
    pub fn existing_local<T: Local>(&mut self) -> Option<&mut T> {
        self.locals.iter_mut().find_map(|local| (&mut **local as &mut dyn Any).downcast_mut())
    }

    /// Marks what is reachable, and returns how many values that took a look at.
    fn mark(&mut self) -> usize {
        let mut tracer = Tracer::new(&self.heap);
        if self.heap.spares_old {
            self.heap.trace_from_old(&mut tracer);
            self.codes.keep_young(&mut tracer);
            self.codes.trace_changed(&mut tracer);
        }
        for frame in &self.frames {
            frame.trace(&self.codes[frame.code], &self.stack, &mut tracer);
        }
        tracer.values(&self.roots);
        if tracer.looks_for(self.names.newest) {
            tracer.values(&self.names.strings);
        }
        tracer.values(&self.heap.strings.characters);
        tracer.values(&self.output.redirections);
        self.globals.trace(&mut tracer);
        self.parallel.trace(&mut tracer);
        self.locals.iter().for_each(|local| local.trace(&mut tracer));
        self.constants.iter().for_each(|&(_, value)| tracer.value(value));
        self.heap.builtin_shapes.iter().for_each(|&shape| tracer.shape(shape));
        tracer.finish(&self.codes);
        self.finalizers.rescue(&self.heap, &mut tracer);
        tracer.finish(&self.codes);
        self.finalizers.rescue_weak(&self.heap, &mut tracer);
        tracer.finish(&self.codes);
        let visited = tracer.visited;
        self.finalizers.weak.cut_unmarked(&self.heap);
        self.note_forgotten(|heap, value| !heap.is_marked(value));
        visited + self.finalizers.count() + self.unawaited.count()
    }

    /// Frees the unreachable objects that were made since the last collection. Returns how many values it looked at.
    pub fn collect_young(&mut self) -> usize {
        /// What a look at an entry of `identities` costs, beside one at a value.
        const IDENTITY_WEIGHT: usize = 4;
        self.heap.spares_old = true;
        let visited = self.mark();
        let known = self.identities.len();
        self.identities.retain(|&value, _| self.heap.is_marked(value));
        let forgotten = (known - self.identities.len()) * crate::runtime::protocol::IDENTITY_BYTES;
        self.heap.spares_old = false;
        let freed = self.heap.sweep_young() + self.codes.sweep_young() + forgotten;
        self.heap.bytes = self.heap.bytes.saturating_sub(freed);
        self.globals.rest();
        self.keyword_keys.forget_freed(&self.heap);
        visited + IDENTITY_WEIGHT * known
    }

    /// Frees all that is unreachable, and makes `heap.bytes` exact.
    pub fn collect_garbage(&mut self) {
        self.memory.last_visits = self.mark();
        let objects = self.heap.sweep() + self.codes.sweep().live_bytes;
        if self.cache.growth() > 0 {
            self.cache.empty()
        } else {
            self.cache.clear()
        }
        self.globals.rest();
        self.keyword_keys.forget_freed(&self.heap);
        self.identities.retain(|&value, _| self.heap.is_alive(value));
        let locals = self.locals.iter().map(|local| local.extra_bytes()).sum::<usize>() + self.finalizers.weak.bytes();
        let tables =
            self.names.bytes + self.globals.bytes() + crate::runtime::protocol::IDENTITY_BYTES * self.identities.len();
        let stacks = size_of_val(&self.stack[..]) + size_of_val(&self.roots[..]) + size_of_val(&self.frames[..]);
        self.heap.bytes = objects + locals + tables + stacks + self.parallel.bytes() + self.close_abandoned_files();
    }
}
