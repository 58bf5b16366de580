//! Adding and removing at the ends of a deque.

use super::Deque;
use crate::builtins::cost;
use crate::prelude::*;
use crate::security::list_growth;

/// Spare capacity that is not worth giving back.
const SLACK: usize = 256;

#[derive(Clone, Copy)]
pub enum End {
    Left,
    Right,
}

macro_rules! methods {
    ($($end:ident $suffix:literal),*) => {
        &[
            $(
                native!(
                    |vm: &mut Vm, this: Ref<Deque>, item: Value| push(vm, this, item, End::$end),
                    concat!("deque.append", $suffix, "(self, item, /)")
                )
                .quick(|heap, arguments| quick_push(heap, arguments, End::$end)),
                native!(
                    |vm: &mut Vm, this: Ref<Deque>| pop(vm, this, End::$end),
                    concat!("deque.pop", $suffix, "(self)")
                )
                .quick(|heap, arguments| quick_pop(heap, arguments, End::$end)),
                native!(
                    |vm: &mut Vm, this: Ref<Deque>, iterable: Value| extend(vm, this, iterable, End::$end),
                    concat!("deque.extend", $suffix, "(self, iterable, /)")
                ),
            )*
            native!(rotate, "deque.rotate(self, n=, /)"),
        ]
    };
}

pub static METHODS: &[Native] = methods!(Left "left", Right "");

impl Deque {
    pub(super) fn is_full(&self) -> bool {
        self.max_length.is_some_and(|length| self.items.len() >= length)
    }

    /// Adds an item and returns true, if that allocates nothing.
    #[inline]
    fn try_push(&mut self, item: Value, end: End) -> bool {
        if self.is_full() {
            let opposite = if matches!(end, End::Left) { End::Right } else { End::Left };
            // With a maximum length of zero, the item is dropped.
            if self.pop(opposite).is_none() {
                return true;
            }
        } else if self.items.len() == self.items.capacity() {
            return false;
        }
        match end {
            End::Left => self.change().push_front(item),
            End::Right => self.change().push_back(item),
        }
        true
    }

    #[inline]
    fn pop(&mut self, end: End) -> Option<Value> {
        let item = match end {
            End::Left => self.items.pop_front(),
            End::Right => self.items.pop_back(),
        };
        item.inspect(|_| self.version += 1)
    }

    #[inline]
    fn is_oversized(&self) -> bool {
        self.items.capacity() > 4 * self.items.len() + SLACK
    }
}

/// Makes room for `additional` items, and counts it.
pub fn make_room(vm: &mut Vm, this: Ref<Deque>, additional: usize) -> Res<()> {
    let (length, capacity) = (vm[this].items.len(), vm[this].items.capacity());
    if additional > capacity - length {
        let additional = additional.max(list_growth(length));
        vm.grow(additional.saturating_mul(size_of::<Value>()))?;
        vm[this].items.reserve_exact(additional);
    }
    Ok(())
}

fn push(vm: &mut Vm, this: Ref<Deque>, item: Value, end: End) -> Res<()> {
    while !vm[this].try_push(item, end) {
        make_room(vm, this, 1)?;
    }
    Ok(())
}

#[inline]
fn quick_push(heap: &mut Heap, arguments: &[Value], end: End) -> Value {
    match *arguments {
        [this, item] if Deque::of(heap, this).is_some_and(|deque| deque.try_push(item, end)) => Value::None,
        _ => Value::Unbound,
    }
}

fn pop(vm: &mut Vm, this: Ref<Deque>, end: End) -> Res {
    let deque = &mut vm[this];
    if deque.is_oversized() {
        deque.items.shrink_to(2 * deque.items.len());
    }
    deque.pop(end).ok_or_else(|| error!(IndexError, "pop from an empty deque"))
}

#[inline]
fn quick_pop(heap: &mut Heap, arguments: &[Value], end: End) -> Value {
    let &[this] = arguments else { return Value::Unbound };
    Deque::of(heap, this).filter(|deque| !deque.is_oversized()).and_then(|deque| deque.pop(end)).unwrap_or_default()
}

pub fn extend(vm: &mut Vm, this: Ref<Deque>, iterable: Value, end: End) -> Res<()> {
    let iterable = if vm.heap.payload(iterable) == this.into() { vm.collect(iterable)?.into() } else { iterable };
    vm.for_each(iterable, |vm, item| push(vm, this, item, end))
}

fn rotate(vm: &mut Vm, this: Ref<Deque>, Opt(steps): Opt<i64>) -> Res<()> {
    let length = vm[this].items.len();
    if length > 1 {
        let steps = steps.unwrap_or(1).rem_euclid(length as i64) as usize;
        vm.charge(cost::shifting(steps.min(length - steps)))?;
        vm[this].change().rotate_right(steps);
    }
    Ok(())
}
