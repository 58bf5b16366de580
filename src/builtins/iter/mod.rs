//! The built-in iterators that loops step without leaving the VM.

mod adapters;
mod classes;
mod copying;
mod quick;
mod step;
mod stored;

pub use adapters::{ENUMERATE, FILTER, MAP, REVERSED, ZIP, iterators_of, next_where};
pub use classes::CLASSES;
pub use quick::{quick_end, quick_item, quick_item_if, quick_next, quick_next_pair, quick_pair};
pub use step::next;
pub use stored::{load, save};

use super::dict::Part;
use crate::prelude::*;
use crate::runtime::heap::Trace;

/// Over lists, tuples, strings, ranges, dicts and sets; `enumerate`, `zip`, `reversed`; over `__getitem__`.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum Iter {
    /// An empty slot of the arena.
    #[default]
    Free,
    /// One that has ended for good, and let go of what it walked.
    Exhausted(&'static Type),
    List {
        list: ListId,
        position: usize,
    },
    ReversedList {
        list: ListId,
        remaining: usize,
    },
    Tuple {
        tuple: TupleId,
        position: usize,
    },
    /// `offset` counts bytes, and `remaining` characters.
    Str {
        is_ascii: bool,
        string: StrId,
        offset: usize,
        remaining: usize,
    },
    Range {
        next: i64,
        remaining: i64,
        step: i64,
    },
    /// A range whose items or length do not fit `i64`.
    LongRange {
        range: Ref<super::range::Range>,
        position: Value,
    },
    /// Backward, the walk's position is the one after the next entry.
    Dict {
        part: Part,
        is_backward: bool,
        dict: DictId,
        walk: Walk,
    },
    Set {
        set: SetId,
        walk: Walk,
    },
    /// Calls `sequence[0]`, `sequence[1]`, ...
    Indices {
        sequence: Value,
        position: usize,
    },
    Reversed {
        sequence: Value,
        remaining: usize,
    },
    /// `iter(function, sentinel)`
    Calls {
        function: Value,
        sentinel: Value,
    },
    Enumerate {
        source: Value,
        count: Value,
    },
    Zip {
        is_strict: bool,
        sources: TupleId,
    },
    Map {
        is_strict: bool,
        sources: TupleId,
        function: Value,
    },
    Filter {
        source: Value,
        predicate: Value,
    },
}

/// Progress through a hash table.
#[derive(Clone, Copy)]
pub struct Walk {
    position: usize,
    remaining: usize,
    /// The table's length at the start, or [`Walk::CHANGED`].
    length: usize,
}

impl Walk {
    /// No length matches it, so every step fails once a change has been seen.
    const CHANGED: usize = usize::MAX;

    fn new(position: usize, length: usize) -> Self {
        Self { position, remaining: length, length }
    }
}

impl Trace for Iter {
    fn trace(&self, tracer: &mut Tracer) {
        match *self {
            Self::Free | Self::Exhausted(_) | Self::Range { .. } => {}
            Self::List { list, .. } | Self::ReversedList { list, .. } => tracer.value(list),
            Self::Tuple { tuple, .. } | Self::Zip { sources: tuple, .. } => tracer.value(tuple),
            Self::Str { string, .. } => tracer.value(string),
            Self::LongRange { range, position } => tracer.values(&[range.into(), position]),
            Self::Dict { dict, .. } => tracer.value(dict),
            Self::Set { set, .. } => tracer.value(set),
            Self::Indices { sequence, .. } | Self::Reversed { sequence, .. } => tracer.value(sequence),
            Self::Calls { function, sentinel } => tracer.values(&[function, sentinel]),
            Self::Enumerate { source, count: other } | Self::Filter { source, predicate: other } => {
                tracer.values(&[source, other]);
            }
            Self::Map { sources, function, .. } => tracer.values(&[sources.into(), function]),
        }
    }

    #[inline]
    fn extra_bytes(&self) -> usize {
        0
    }
}

impl Iter {
    #[inline]
    pub fn over_dict(heap: &Heap, dict: DictId, part: Part) -> Self {
        Self::Dict { part, is_backward: false, dict, walk: Walk::new(heap[dict].positions().start, heap[dict].len()) }
    }

    pub fn over_reversed_dict(heap: &Heap, dict: DictId, part: Part) -> Self {
        Self::Dict { part, is_backward: true, dict, walk: Walk::new(heap[dict].positions().end, heap[dict].len()) }
    }

    #[inline]
    pub fn over_set(heap: &Heap, set: SetId) -> Self {
        Self::Set { set, walk: Walk::new(0, heap[set].len()) }
    }

    /// The iterator of an exact list, tuple, str, dict, set, view of a dict or small range.
    #[inline]
    pub fn over(heap: &Heap, value: Value) -> Option<Self> {
        Some(match value {
            Value::List(list) => Self::List { list, position: 0 },
            Value::Tuple(tuple) => Self::Tuple { tuple, position: 0 },
            Value::Str(string) => {
                let remaining = heap[string].char_count();
                Self::Str { is_ascii: remaining == heap.str(string).len(), string, offset: 0, remaining }
            }
            Value::Dict(dict) => Self::over_dict(heap, dict, Part::Keys),
            Value::Set(set) => Self::over_set(heap, set),
            Value::Object(_) => match super::range::small_parts(heap, value) {
                Some((next, remaining, step)) => Self::Range { next, remaining, step },
                None => {
                    heap.object::<super::dict::View>(value).map(|view| Self::over_dict(heap, view.dict, view.part))?
                }
            },
            _ => return None,
        })
    }
}

/// `iter(value)` where [`Iter::over`] knows it; else `None`.
#[inline]
pub fn over(vm: &mut Vm, value: Value) -> Res<Option<Value>> {
    Iter::over(&vm.heap, value).map(|iterator| vm.alloc(iterator).map(Value::from)).transpose()
}

/// An iterator that calls `value[0]`, `value[1]`, ...
pub fn over_indices(vm: &mut Vm, sequence: Value) -> Res {
    Ok(vm.alloc(Iter::Indices { sequence, position: 0 })?.into())
}
