//! The vectors that kernels fill, and the lists that they are given.

use crate::builtins::bytes;
use crate::prelude::*;
use crate::security::Hold;

/// A vector whose memory counts against the limit.
pub struct Counted<T> {
    pub items: Vec<T>,
    hold: Option<Hold>,
}

impl<T> Default for Counted<T> {
    fn default() -> Self {
        Self { items: Vec::new(), hold: None }
    }
}

impl<T: Copy> Counted<T> {
    #[cold]
    pub fn make_room(&mut self, vm: &mut Vm, additional: usize) -> Res<()> {
        let capacity = self.items.len().saturating_add(additional.max(self.items.len() / 2));
        // The old hold goes first, so that the two do not count together.
        self.hold = None;
        self.hold = Some(vm.hold(capacity.saturating_mul(size_of::<T>()))?);
        self.items.reserve_exact(capacity - self.items.len());
        Ok(())
    }

    #[inline]
    pub fn extend(&mut self, vm: &mut Vm, items: &[T]) -> Res<()> {
        if self.items.capacity() - self.items.len() < items.len() {
            self.make_room(vm, items.len())?;
        }
        self.items.extend_from_slice(items);
        Ok(())
    }
}

impl Counted<u8> {
    pub fn into_bytes(mut self, vm: &mut Vm) -> Res {
        self.hold = None;
        self.items.shrink_to_fit();
        bytes::from_vec(vm, self.items)
    }

    pub fn into_text(mut self, vm: &mut Vm) -> Res {
        self.hold = None;
        vm.new_string(String::from_utf8(self.items).map_err(|_| error!(UnicodeError, "the text is not UTF-8"))?)
    }
}

/// An item of a list or a tuple.
pub fn item(vm: &Vm, sequence: Value, position: usize) -> Res {
    let found = vm.heap.sequence(sequence).and_then(|items| items.get(position).copied());
    found.ok_or_else(|| error!(TypeError, "expected a longer list"))
}

pub fn length(vm: &Vm, sequence: Value) -> Res<usize> {
    vm.heap.sequence(sequence).map(<[Value]>::len).ok_or_else(|| error!(TypeError, "expected a list"))
}

pub fn text_at(vm: &mut Vm, sequence: Value, position: usize) -> Res<Text> {
    let value = item(vm, sequence, position)?;
    Text::from_arg(vm, value)
}

pub fn count_at(vm: &mut Vm, sequence: Value, position: usize) -> Res<usize> {
    let value = item(vm, sequence, position)?;
    Ok(usize::try_from(i64::from_arg(vm, value)?).unwrap_or(0))
}
