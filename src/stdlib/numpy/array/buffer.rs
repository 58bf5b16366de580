//! The memory that an array and its views share.

use std::cell::Cell;
use std::sync::Arc;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::prelude::*;
use crate::stdlib::numpy::dtype::{DType, Kind};

pub static BUFFER: Type = Type::new("numpy.buffer").inert();

const SMALL_WORDS: usize = 16;
const WORD: usize = size_of::<u64>();

/// Items are kept in words, so that they are aligned for every dtype.
#[derive(Clone)]
pub enum Buffer {
    Small([u64; SMALL_WORDS]),
    /// Copies of an interpreter share it until one of them writes.
    Large(Arc<Vec<u64>>),
    Objects(Vec<Value>),
}

thread_local! {
    /// While room is being made for a buffer: its number of words, and those of an equal one that has just been freed.
    static WANTED: Cell<usize> = const { Cell::new(0) };
    static FREED: Cell<Option<Arc<Vec<u64>>>> = const { Cell::new(None) };
}

impl Drop for Buffer {
    #[inline]
    fn drop(&mut self) {
        if let Self::Large(words) = self
            && words.len() == WANTED.get()
            && Arc::strong_count(words) == 1
        {
            WANTED.set(0);
            FREED.set(Some(words.clone()));
        }
    }
}

impl Default for Buffer {
    fn default() -> Self {
        Self::Objects(Vec::new())
    }
}

impl Object for Buffer {
    fn class(&self) -> &'static Type {
        &BUFFER
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.values(self.objects());
    }

    fn extra_bytes(&self) -> usize {
        match self {
            Self::Small(_) => 0,
            Self::Large(words) => words.capacity() * WORD,
            Self::Objects(items) => items.capacity() * size_of::<Value>(),
        }
    }
}

/// The memory that `count` items take.
pub fn bytes_for(dtype: DType, count: usize) -> usize {
    count.saturating_mul(if dtype.kind == Kind::Object { size_of::<Value>() } else { dtype.item_bytes() })
}

/// A very large block comes fresh from the system each time, and touching its pages takes longer than filling them.
#[inline]
pub fn pay_for_pages(vm: &mut Vm, bytes: usize) -> Res<()> {
    const MAPPED: usize = 32 << 20;
    if bytes < MAPPED { Ok(()) } else { crate::stdlib::numpy::spend(vm, bytes / WORD, 5) }
}

impl Buffer {
    /// Room for `count` items, to be [opened](Self::open) piece by piece. A piece is then cleared while it is in the
    /// processor's cache. The caller has reserved the memory.
    #[inline]
    pub fn with_room(dtype: DType, count: usize) -> Self {
        match (count * dtype.item_bytes()).div_ceil(WORD) {
            _ if dtype.kind == Kind::Object => Self::Objects(Vec::with_capacity(count)),
            ..=SMALL_WORDS => Self::Small([0; SMALL_WORDS]),
            words => Self::Large(Arc::new(Vec::with_capacity(words))),
        }
    }

    /// As [`with_room`](Self::with_room), for a caller that writes every item, and with the memory reserved here.
    ///
    /// A large one takes over the words of a temporary that this collects. They need no clearing, and are mapped already.
    #[inline]
    pub fn to_overwrite(vm: &mut Vm, dtype: DType, count: usize) -> Res<Self> {
        const LARGE: usize = 256 << 10;
        let bytes = bytes_for(dtype, count);
        if bytes < LARGE || dtype.kind == Kind::Object {
            return vm.reserve(bytes).map(|()| Self::with_room(dtype, count));
        }
        WANTED.set(bytes.div_ceil(WORD));
        let room = vm.reserve(bytes);
        if room.is_ok() && WANTED.get() != 0 {
            vm.collect_in_place_of_growing(bytes);
        }
        WANTED.set(0);
        let freed = FREED.take();
        room.and_then(|()| pay_for_pages(vm, bytes))?;
        let Some(mut words) = freed else { return Ok(Self::with_room(dtype, count)) };
        // The items may not fill the last word.
        Arc::make_mut(&mut words).pop();
        Ok(Self::Large(words))
    }

    /// Makes the first `count` items usable. New ones are zero, or None.
    #[inline]
    pub fn open(&mut self, dtype: DType, count: usize) {
        match self {
            Self::Small(_) => {}
            Self::Large(words) => {
                let length = (count * dtype.item_bytes()).div_ceil(WORD);
                if length > words.len() {
                    Arc::make_mut(words).resize(length, 0);
                }
            }
            Self::Objects(items) => items.resize(count.max(items.len()), Value::None),
        }
    }

    /// `count` items that are zero, or None. The caller has reserved the memory.
    #[inline]
    pub fn zeroed(dtype: DType, count: usize) -> Self {
        match (count * dtype.item_bytes()).div_ceil(WORD) {
            _ if dtype.kind == Kind::Object => Self::Objects(vec![Value::None; count]),
            ..=SMALL_WORDS => Self::Small([0; SMALL_WORDS]),
            words => Self::Large(Arc::new(vec![0; words])),
        }
    }

    /// Its content as numbers of one type, perhaps with some spare ones at the end.
    #[inline]
    pub fn cells<T: Pod>(&self) -> &[T] {
        let words = match self {
            Self::Small(words) => &words[..],
            Self::Large(words) => words,
            Self::Objects(_) => &[],
        };
        cast_slice(&words[..words.len() - words.len() % size_of::<T>().div_ceil(WORD)])
    }

    #[inline]
    pub fn cells_mut<T: Pod>(&mut self) -> &mut [T] {
        let words = match self {
            Self::Small(words) => &mut words[..],
            Self::Large(words) => Arc::make_mut(words),
            Self::Objects(_) => &mut [],
        };
        let length = words.len() - words.len() % size_of::<T>().div_ceil(WORD);
        cast_slice_mut(&mut words[..length])
    }

    #[inline]
    pub fn objects(&self) -> &[Value] {
        if let Self::Objects(items) = self { items } else { &[] }
    }

    #[inline]
    pub fn objects_mut(&mut self) -> &mut [Value] {
        if let Self::Objects(items) = self { items } else { &mut [] }
    }

    /// The bytes of `count` items from the position `start`.
    #[inline]
    pub fn bytes(&self, dtype: DType, start: usize, count: usize) -> &[u8] {
        &self.cells()[start * dtype.item_bytes()..][..count * dtype.item_bytes()]
    }

    #[inline]
    pub fn bytes_mut(&mut self, dtype: DType, start: usize, count: usize) -> &mut [u8] {
        &mut self.cells_mut()[start * dtype.item_bytes()..][..count * dtype.item_bytes()]
    }

    /// How many items of `dtype` fit in it.
    pub fn capacity(&self, dtype: DType) -> usize {
        if dtype.kind == Kind::Object { self.objects().len() } else { self.cells::<u8>().len() / dtype.item_bytes() }
    }
}

/// Runs `work` with the buffer `target` to write to, and the heap to read any other from.
#[inline]
pub fn writing<T>(heap: &mut Heap, target: Ref<Buffer>, work: impl FnOnce(&Heap, &mut Buffer) -> T) -> T {
    let mut buffer = std::mem::take(&mut heap[target]);
    let result = work(heap, &mut buffer);
    heap[target] = buffer;
    result
}
