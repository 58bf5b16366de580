//! The iterator protocol, through which every native consumes an iterable.

use super::Sink;
use crate::builtins::object::ITERATOR_NEXT;
use crate::builtins::{iter, list};
use crate::eval::vm::Outcome;
use crate::prelude::*;
use crate::runtime::native::Depth;
use crate::runtime::raise::Fault;

impl Vm {
    pub fn is_iterable(&mut self, value: Value) -> bool {
        match self.special(value, names::ITER) {
            Some(method) => !method.is_none(),
            None => {
                self.special(value, names::GETITEM).is_some()
                    && !self.builtin_base(self.type_of(value)).lineage().any(|class| class.is_uniterable)
            }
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
                Value::Unbound if iter::quick_end(&mut self.heap, id) => return Ok(self.end_with(Value::Unbound)),
                Value::Unbound => {}
                item => return Ok(Some(self.rooted(item))),
            }
        } else if let Value::Object(_) = iterator
            && let Some(item) = iter::quick_item(&mut self.heap, iterator, Depth::TOP)
        {
            return Ok(Some(self.rooted(item)));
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
            Err(raise) if raise.is(self, &exceptions::StopIteration) => Ok(self.end_by(&raise)),
            result => result,
        }
    }

    /// Notes the value with which an iterator has ended, for an adapter such as `map` to pass on.
    #[inline]
    pub fn end_with(&mut self, value: Value) -> Option<Value> {
        self.end_value = value;
        None
    }

    fn end_by(&mut self, stop_iteration: &Raise) -> Option<Value> {
        let value = match *stop_iteration.0 {
            Fault::Thrown(exception) | Fault::Unwinding(exception) => self.exception_field(exception, "value"),
            _ => Value::Unbound,
        };
        self.end_with(value)
    }

    /// One step, and the value that it has ended with if it has. That is rooted.
    pub fn step_to_end(&mut self, iterator: Value, step: fn(&mut Self, Value) -> Res<Option<Value>>) -> Res<Outcome> {
        self.end_value = Value::Unbound;
        if let Some(item) = step(self, iterator)? {
            return Ok(Outcome::Yielded(item));
        }
        let value = self.end_value.bound().filter(|&value| self.heap.is_alive(value) && !self.follows_first_revision());
        Ok(Outcome::Returned(self.rooted(value.unwrap_or(Value::None))))
    }

    #[inline]
    fn step_of_class(&mut self, class: &Type, iterator: Value) -> Res<Option<Value>> {
        let Some(next) = class.next else { return Err(self.not_an_iterator(iterator)) };
        Ok(match next(self, iterator)? {
            None if !class.passes_on_end_value => self.end_with(Value::Unbound),
            item => item,
        })
    }

    /// May end either way: with `None`, or with StopIteration.
    fn step_iterator(&mut self, iterator: Value) -> Res<Option<Value>> {
        match iterator {
            Value::Iter(id) => iter::next(self, id),
            Value::Generator(id) if self.is_generator(iterator) => self.next_of_generator(id),
            Value::Object(id) if let class @ Type { next: Some(_), .. } = self[id].object().class() => {
                self.step_of_class(class, iterator)
            }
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
        self.step_of_class(self.builtin_base(self.type_of(payload)), payload)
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

    /// What `__len__` or `__length_hint__` says. A TypeError from either means that the object cannot tell.
    pub fn length_hint(&mut self, object: Value) -> Res<Option<i64>> {
        if self.has_special(object, names::LEN) {
            match self.len(object) {
                Err(raise) if raise.is(self, &exceptions::TypeError) => {}
                length => return Ok(Some(i64::try_from(length?).unwrap_or(i64::MAX))),
            }
        }
        let hint = match self.call_special(object, names::LENGTH_HINT, &[]) {
            Err(raise) if raise.is(self, &exceptions::TypeError) => None,
            hint => hint?.filter(|&hint| hint != Value::NotImplemented),
        };
        let Some(hint) = hint else { return Ok(None) };
        if !self.is_a(hint, &crate::builtins::int::INT) {
            fail!(TypeError, "__length_hint__ must be an integer, not {}", self.type_name(hint));
        }
        match self.to_index(hint)? {
            ..0 => fail!(ValueError, "__length_hint__() should return >= 0"),
            hint => Ok(Some(hint)),
        }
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
