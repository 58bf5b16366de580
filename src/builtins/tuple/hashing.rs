//! The hash of a tuple. It has to be CPython's, since it decides the order of a set of tuples.

use std::cell::{Cell, OnceCell};

use crate::builtins::int::hash_small;
use crate::prelude::*;

/// The most items, nested ones included, that a quick hash takes in.
const QUICK_ITEMS: usize = 32;
/// A string up to this long is hashed in line.
const QUICK_CHARACTERS: usize = 64;

type Entry = Cell<(TupleId, i64)>;

/// The hashes of tuples that were lately met inside others, since keys are often built of shared parts. A handle is
/// never given twice. An entry outlasts a change to an item's `__hash__`, as the hash that CPython keeps in a tuple does.
#[derive(Clone, Default)]
pub struct RecentHashes(OnceCell<Box<[Entry]>>);

impl RecentHashes {
    const ENTRIES: usize = 512;

    #[inline]
    fn entry(&self, tuple: TupleId) -> &Entry {
        let vacant = || vec![Cell::new((Id::DANGLING, 0)); Self::ENTRIES].into_boxed_slice();
        &self.0.get_or_init(vacant)[tuple.index() % Self::ENTRIES]
    }
}

/// One lane of xxHash64.
pub struct Hasher(u64);

impl Hasher {
    const PRIME_1: u64 = 0x9E37_79B1_85EB_CA87;
    const PRIME_2: u64 = 0xC2B2_AE3D_27D4_EB4F;
    const PRIME_5: u64 = 0x27D4_EB2F_1656_67C5;

    #[inline]
    pub(crate) fn new() -> Self {
        Self(Self::PRIME_5)
    }

    #[inline]
    pub fn add(&mut self, hash: i64) {
        let sum = self.0.wrapping_add((hash as u64).wrapping_mul(Self::PRIME_2));
        self.0 = sum.rotate_left(31).wrapping_mul(Self::PRIME_1);
    }

    /// Never -1.
    #[inline]
    pub fn finish(self) -> i64 {
        if self.0 == u64::MAX { 1_546_275_796 } else { self.0 as i64 }
    }

    #[inline]
    fn finish_with_length(self, length: usize) -> i64 {
        Self(self.0.wrapping_add(length as u64 ^ Self::PRIME_5 ^ 3_527_539)).finish()
    }
}

/// CPython's hash of a tuple.
pub fn hash(vm: &mut Vm, tuple: TupleId) -> Res<i64> {
    let length = vm[tuple].len();
    let mut hasher = Hasher::new();
    for position in 0..length {
        let item = vm[tuple][position];
        vm.charge(usize::from(item.is_on_heap() || position % 8 == 0))?;
        hasher.add(vm.hash(item)?);
    }
    Ok(hasher.finish_with_length(length))
}

/// The hash of a short, shallow tuple of values that have a `Heap::quick_hash`.
#[inline]
pub fn quick_hash(heap: &Heap, tuple: TupleId) -> Option<i64> {
    if let [Value::Int(first), Value::Int(second)] = *heap[tuple].as_slice() {
        let mut hasher = Hasher::new();
        hasher.add(hash_small(first));
        hasher.add(hash_small(second));
        return Some(hasher.finish_with_length(2));
    }
    hash_within(heap, tuple, &mut { QUICK_ITEMS })
}

fn hash_within(heap: &Heap, tuple: TupleId, budget: &mut usize) -> Option<i64> {
    let items = heap[tuple].as_slice();
    *budget = budget.checked_sub(items.len())?;
    let mut hasher = Hasher::new();
    for &item in items {
        hasher.add(match heap.compared_as(item) {
            Value::Int(int) => hash_small(int),
            Value::Str(id) if heap[id].char_count() <= QUICK_CHARACTERS => heap.str_hash(id),
            Value::Tuple(inner) => hash_of_part(heap, inner, budget)?,
            _ => heap.quick_hash(item)?,
        });
    }
    Some(hasher.finish_with_length(items.len()))
}

fn hash_of_part(heap: &Heap, tuple: TupleId, budget: &mut usize) -> Option<i64> {
    let entry = heap.tuple_hashes.entry(tuple);
    match entry.get() {
        (known, hash) if known == tuple => Some(hash),
        _ => hash_within(heap, tuple, budget).inspect(|&hash| entry.set((tuple, hash))),
    }
}
