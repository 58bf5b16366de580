//! The iterator protocol, through which every native consumes an iterable.

use super::Sink;
use crate::builtins::object::ITERATOR_NEXT;
use crate::builtins::{iter, list};
use crate::prelude::*;

impl Vm {
    pub fn is_iterable(&mut self, value: Value) -> bool {
        match self.special(value, names::ITER) {
            Some(method) => !method.is_none(),
            None => self.special(value, names::GETITEM).is_some(),
        }
    }

    pub fn iter(&mut self, value: Value) -> Res {
        if let Some(iterator) = iter::over(self, value)? {
            return Ok(iterator);
        }
        if matches!(value, Value::Iter(_)) || self.is_generator(value) {
            return Ok(self.rooted(value));
        }
        if !self.is_iterable(value) {
            fail!(TypeError, "'{}' object is not iterable", self.type_name(value));
        }
        match self.call_special(value, names::ITER, &[])? {
            Some(iterator) if self.special(iterator, names::NEXT).is_some() => Ok(iterator),
            Some(other) => fail!(TypeError, "iter() returned non-iterator of type '{}'", self.type_name(other)),
            None => iter::over_indices(self, value),
        }
    }

    /// The next item, rooted; `None` at the end.
    #[inline]
    pub fn next(&mut self, iterator: Value) -> Res<Option<Value>> {
        self.charge(1)?;
        if let Value::Iter(id) = iterator {
            match iter::quick_next(&mut self.heap, id) {
                Value::Unbound if iter::quick_end(&mut self.heap, id) => return Ok(None),
                Value::Unbound => {}
                item => return Ok(Some(self.rooted(item))),
            }
        }
        self.full_next(iterator)
    }

    /// `next(iterator)`. Unlike [`next`](Self::next) it passes on the StopIteration, which may carry a value.
    #[inline]
    pub fn call_next(&mut self, iterator: Value) -> Res {
        self.call_special(iterator, names::NEXT, &[])?.ok_or_else(|| self.not_an_iterator(iterator))
    }

    #[cold]
    fn not_an_iterator(&self, value: Value) -> Raise {
        error!(TypeError, "'{}' object is not an iterator", self.type_name(value))
    }

    fn full_next(&mut self, iterator: Value) -> Res<Option<Value>> {
        let scope = self.scope();
        let item = self.nested(|vm| vm.unguarded_next(iterator))?;
        self.release(scope);
        Ok(item.map(|item| self.rooted(item)))
    }

    /// For a caller that guards the depth, pays for the step and roots the item.
    #[inline]
    pub(super) fn unguarded_next(&mut self, iterator: Value) -> Res<Option<Value>> {
        match self.step_iterator(iterator) {
            Err(raise) if raise.is(self, &exceptions::StopIteration) => Ok(None),
            result => result,
        }
    }

    /// May end either way: with `None`, or with StopIteration.
    fn step_iterator(&mut self, iterator: Value) -> Res<Option<Value>> {
        match iterator {
            Value::Iter(id) => iter::next(self, id),
            Value::Generator(id) if self.is_generator(iterator) => self.next_of_generator(id),
            Value::Object(id) if let Some(next) = self[id].object().class().next => next(self, iterator),
            _ => match self.special(iterator, names::NEXT) {
                Some(Value::Native(native)) if native == &ITERATOR_NEXT => self.step_builtin(iterator),
                Some(method) => self.call_found(method, iterator, Args::default()).map(Some),
                None => Err(self.not_an_iterator(iterator)),
            },
        }
    }

    /// Steps a value of a built-in iterator class, whatever a subclass has overridden.
    pub fn step_builtin(&mut self, iterator: Value) -> Res<Option<Value>> {
        let payload = self.heap.payload(iterator);
        match self.builtin_base(self.type_of(payload)).next {
            Some(next) => next(self, payload),
            None => Err(self.not_an_iterator(iterator)),
        }
    }

    /// Visits each item. What a visit has rooted is released after it.
    #[inline]
    pub fn for_each(&mut self, iterable: Value, mut visit: impl FnMut(&mut Self, Value) -> Res<()>) -> Res<()> {
        self.try_each(iterable, |vm, item| visit(vm, item).map(|()| true)).map(drop)
    }

    /// Like [`for_each`](Self::for_each), until a visit returns false. Returns whether none did.
    #[inline]
    pub fn try_each(&mut self, iterable: Value, mut visit: impl FnMut(&mut Self, Value) -> Res<bool>) -> Res<bool> {
        self.pour(iterable, &mut { Sink::NONE }, &mut |vm, _, item| visit(vm, item))
    }

    /// A new list of the items.
    pub fn collect(&mut self, iterable: Value) -> Res<ListId> {
        self.root(iterable);
        let items = self.empty_list()?;
        list::extend(self, items, iterable)?;
        Ok(items)
    }

    /// The items, kept alive until the current scope is released, whatever happens to the iterable.
    pub fn items(&mut self, iterable: Value) -> Res<Vec<Value>> {
        let kept = if let Value::Tuple(_) = iterable { self.rooted(iterable) } else { self.collect(iterable)?.into() };
        let length = self.heap.quick_len(kept).unwrap_or_default();
        self.charge_items(length)?;
        self.reserve(length * size_of::<Value>())?;
        Ok(self.heap.sequence(kept).unwrap_or_default().to_vec())
    }

    fn iter_to_unpack(&mut self, iterable: Value) -> Res {
        if !self.is_iterable(iterable) {
            fail!(TypeError, "cannot unpack non-iterable {} object", self.type_name(iterable));
        }
        self.iter(iterable)
    }

    /// Fills `targets` with exactly as many items, rooted.
    pub fn unpack(&mut self, iterable: Value, targets: &mut [Value]) -> Res<()> {
        let expected = targets.len();
        if let Some(items) = self.heap.sequence(iterable).filter(|items| items.len() == expected) {
            targets.copy_from_slice(items);
            self.roots.extend_from_slice(targets);
            return Ok(());
        }
        let iterator = self.iter_to_unpack(iterable)?;
        for (count, target) in targets.iter_mut().enumerate() {
            let Some(item) = self.next(iterator)? else {
                fail!(ValueError, "not enough values to unpack (expected {expected}, got {count})");
            };
            *target = item;
        }
        if self.next(iterator)?.is_none() {
            return Ok(());
        }
        // CPython gives the length only of a list, a tuple or a dict.
        match self.heap.quick_len(iterable).filter(|_| !matches!(iterable, Value::Str(_) | Value::Set(_))) {
            Some(count) => fail!(ValueError, "too many values to unpack (expected {expected}, got {count})"),
            None => fail!(ValueError, "too many values to unpack (expected {expected})"),
        }
    }

    /// A tuple of `before` items, a list of the middle ones, and `after` items.
    pub fn unpack_starred(&mut self, iterable: Value, before: usize, after: usize) -> Res {
        let source = if self.heap.sequence(iterable).is_some() { iterable } else { self.iter_to_unpack(iterable)? };
        let middle = self.collect(source)?;
        let (count, least) = (self[middle].len(), before + after);
        if count < least {
            fail!(ValueError, "not enough values to unpack (expected at least {least}, got {count})");
        }
        let last = self[middle].split_off(count - after);
        let parts: Vec<Value> = self[middle].drain(..before).chain([middle.into()]).chain(last).collect();
        self.new_tuple(&parts)
    }
}
