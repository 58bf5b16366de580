//! A list of distinct items, numbered in order of arrival.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;

/// Up to this many items are searched in order, which spares a short script the hash table.
const SEARCHED_IN_ORDER: usize = 12;

pub struct Pool<T> {
    items: Vec<T>,
    index: Option<(HashTable<u32>, RandomState)>,
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self { items: Vec::new(), index: None }
    }
}

impl<T: Hash + Eq> Pool<T> {
    pub fn find(&self, item: &T) -> Option<u32> {
        match &self.index {
            Some((table, hasher)) => table.find(hasher.hash_one(item), |&at| self.get(at) == item).copied(),
            None => self.items.iter().position(|known| known == item).map(|at| at as u32),
        }
    }

    /// The number of `item`, which is added if it is new.
    pub fn intern(&mut self, item: T) -> u32 {
        if let Some(at) = self.find(&item) {
            return at;
        }
        self.items.push(item);
        if self.items.len() > SEARCHED_IN_ORDER {
            let (table, hasher) = self.index.get_or_insert_default();
            let hash = |at: &u32| hasher.hash_one(&self.items[*at as usize]);
            for at in table.len() as u32..self.items.len() as u32 {
                table.insert_unique(hash(&at), at, hash);
            }
        }
        self.items.len() as u32 - 1
    }

    /// Adds `item`, and tells whether it is new.
    pub fn insert(&mut self, item: T) -> bool {
        let known = self.items.len();
        self.intern(item) as usize == known
    }

    pub fn get(&self, at: u32) -> &T {
        &self.items[at as usize]
    }

    pub fn into_items(self) -> Vec<T> {
        self.items
    }
}
