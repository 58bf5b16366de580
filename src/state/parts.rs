//! The parts of a node, as values. Whatever is read is checked, since a checkpoint is untrusted.

use crate::prelude::*;
use crate::runtime::heap::Stored;

#[cold]
pub fn malformed() -> Raise {
    error!(ValueError, "its parts do not fit together")
}

/// A field that is stored as one part.
pub trait Part: Sized {
    fn save(&self) -> Value;
    fn load(heap: &Heap, part: Value) -> Option<Self>;
}

impl Part for Value {
    fn save(&self) -> Value {
        *self
    }

    fn load(_: &Heap, part: Value) -> Option<Self> {
        part.bound()
    }
}

impl Part for bool {
    fn save(&self) -> Value {
        (*self).into()
    }

    fn load(_: &Heap, part: Value) -> Option<Self> {
        matches!(part, Value::False | Value::True).then_some(part == Value::True)
    }
}

impl Part for i64 {
    fn save(&self) -> Value {
        (*self).into()
    }

    fn load(_: &Heap, part: Value) -> Option<Self> {
        if let Value::Int(int) = part { Some(int) } else { None }
    }
}

impl Part for usize {
    fn save(&self) -> Value {
        i64::try_from(*self).unwrap_or(i64::MAX).into()
    }

    fn load(heap: &Heap, part: Value) -> Option<Self> {
        i64::load(heap, part)?.try_into().ok()
    }
}

/// No count gets as far as `i64::MAX`, so that serves for any larger bound.
impl Part for u64 {
    fn save(&self) -> Value {
        i64::try_from(*self).unwrap_or(i64::MAX).into()
    }

    fn load(heap: &Heap, part: Value) -> Option<Self> {
        i64::load(heap, part)?.try_into().ok()
    }
}

impl<T: Part> Part for Option<T> {
    fn save(&self) -> Value {
        self.as_ref().map_or(Value::Unbound, T::save)
    }

    fn load(heap: &Heap, part: Value) -> Option<Self> {
        if part.is_bound() { T::load(heap, part).map(Some) } else { Some(None) }
    }
}

impl<T: Stored> Part for Id<T> {
    fn save(&self) -> Value {
        (*self).into()
    }

    fn load(_: &Heap, part: Value) -> Option<Self> {
        T::id(part)
    }
}

/// The object must be of an earlier [`Stage`](super::Stage).
impl<T: Object> Part for Ref<T> {
    fn save(&self) -> Value {
        (*self).into()
    }

    fn load(heap: &Heap, part: Value) -> Option<Self> {
        heap.downcast(part)
    }
}

/// Stores an enum without data as the position of its variant in this list, which may only grow.
macro_rules! choice {
    ($enum:ident: $($variant:ident),*) => {
        impl $crate::state::Part for $enum {
            fn save(&self) -> Value {
                [$(Self::$variant),*].iter().position(|known| known == self).unwrap_or_default().into()
            }

            fn load(heap: &Heap, part: Value) -> Option<Self> {
                [$(Self::$variant),*].get(<usize as $crate::state::Part>::load(heap, part)?).copied()
            }
        }
    };
}

pub(crate) use choice;

/// The parts that are left to read. An absent one is unbound.
pub struct Parts<'a>(pub &'a [Value]);

impl<'a> Parts<'a> {
    pub fn optional(&mut self) -> Res {
        self.0.split_off_first().copied().ok_or_else(malformed)
    }

    pub fn take<T: Part>(&mut self, heap: &Heap) -> Res<T> {
        T::load(heap, self.optional()?).ok_or_else(malformed)
    }

    pub fn text(&mut self, vm: &Vm) -> Res<Text> {
        Ok(vm.text(self.take(&vm.heap)?))
    }

    /// All that are left, of which none may be absent.
    pub fn rest(&mut self) -> Res<&'a [Value]> {
        let rest = std::mem::take(&mut self.0);
        if rest.iter().all(|part| part.is_bound()) { Ok(rest) } else { Err(malformed()) }
    }

    /// A count, and then that many rows.
    pub fn rows<const WIDTH: usize>(&mut self, heap: &Heap) -> Res<&'a [[Value; WIDTH]]> {
        let length = self.take::<usize>(heap)?.saturating_mul(WIDTH);
        Ok(self.0.split_off(..length).ok_or_else(malformed)?.as_chunks().0)
    }

    /// Rows of a name and a value that is not absent.
    pub fn named(&mut self, vm: &mut Vm) -> Res<Vec<(Name, Value)>> {
        let rows = self.rows(&vm.heap)?.iter();
        rows.map(|&[name, value]| Ok((name_of(vm, name)?, value.bound().ok_or_else(malformed)?))).collect()
    }

    /// Writes what [`rows`](Self::rows) reads.
    pub fn write_rows<const WIDTH: usize>(parts: &mut Vec<Value>, rows: impl IntoIterator<Item = [Value; WIDTH]>) {
        let start = parts.len();
        parts.push(Value::None);
        parts.extend(rows.into_iter().flatten());
        parts[start] = ((parts.len() - start - 1) / WIDTH).into();
    }

    /// Writes what [`named`](Self::named) reads, leaving out what is unbound.
    pub fn write_named(vm: &mut Vm, parts: &mut Vec<Value>, pairs: impl IntoIterator<Item = (Name, Value)>) {
        let bound = pairs.into_iter().filter(|(_, value)| value.is_bound());
        Self::write_rows(parts, bound.map(|(name, value)| [vm.name_str(name).into(), value]));
    }
}

pub fn name_of(vm: &mut Vm, part: Value) -> Res<Name> {
    let Value::Str(text) = part else { return Err(malformed()) };
    vm.computed_name(&vm.text(text))
}
